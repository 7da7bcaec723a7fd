package kb

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint/globs"
	"coldstart/notes"
)

// KBAddRequest is a note as a person types it.
type KBAddRequest struct {
	Path    string `json:"path,omitempty" arg:"" optional:"" paths:"" help:"The file, folder or glob that the note is about; none for project memory."`
	Symbol  string `json:"symbol,omitempty" arg:"" optional:"" help:"A symbol of that file; a method as Type.Method."`
	Message string `json:"message" short:"m" placeholder:"TEXT" help:"What to remember."`
	Kind    string `json:"kind,omitempty" help:"Write a lesson of this kind, instead of the file's summary or the symbol's facet."`
	KBLessonDetails
	Confidence string `json:"confidence,omitempty" help:"low holds the note for a person's review."`
	Private    bool   `json:"private,omitempty" help:"Keep the lesson in local state, out of git."`
}

// KBLessonDetails are what a lesson has beside its text. Each has the name that it has in a spec.
type KBLessonDetails struct {
	Title     string   `json:"title,omitempty" help:"The lesson's title; by default the start of its text."`
	Reason    string   `json:"reason,omitempty" placeholder:"TEXT" help:"Why a decision was made."`
	Rejected  []string `json:"rejected,omitempty" sep:"none" placeholder:"TEXT" help:"What a decision ruled out; repeatable."`
	Severity  string   `json:"severity,omitempty" help:"Of an incident: low, medium, high or critical."`
	FixedBy   string   `json:"fixedBy,omitempty" placeholder:"COMMIT" help:"The commit that fixed an incident."`
	Owns      []string `json:"owns,omitempty" sep:"none" placeholder:"TEXT" help:"What a folder owns; repeatable."`
	ReadsFrom []string `json:"readsFrom,omitempty" sep:"none" placeholder:"TEXT" help:"What a folder reads from; repeatable."`
	WritesTo  []string `json:"writesTo,omitempty" sep:"none" placeholder:"TEXT" help:"What a folder writes to; repeatable."`
}

// KBAdd writes a file's summary, a symbol's facet, a folder's subsystem note, or a lesson on any of them or on nothing.
func (w Operations) KBAdd(request KBAddRequest) (*KBWriteResult, error) {
	spec := map[string]any{}
	details, err := json.Marshal(request.KBLessonDetails)
	if err := cmp.Or(err, json.Unmarshal(details, &spec)); err != nil {
		return nil, err
	}
	if strings.TrimSpace(request.Message) == "" && len(request.Owns)+len(request.ReadsFrom)+len(request.WritesTo) == 0 {
		return nil, errors.New("the note's text is empty; give it with -m TEXT")
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBWriteResult, error) {
		if err := fillAdded(nb, spec, request); err != nil {
			return nil, err
		}
		if request.Confidence != "" {
			spec["confidence"] = request.Confidence
		}
		replaced := replacedBy(nb, spec, request)
		result, err := writeOne(nb, spec, notes.WriteOptions{Force: true, Private: request.Private})
		if err == nil && replaced != "" && result.Outcomes[0].Status == notes.Written {
			outcome := &result.Outcomes[0]
			outcome.Warnings = append(outcome.Warnings, "this replaces what the note said: "+replaced)
		}
		return result, err
	})
}

// replacedBy gives the sound claim that a summary or facet takes the place of, since "add" may be meant to keep it.
func replacedBy(nb *ops.Notebook, spec map[string]any, request KBAddRequest) string {
	path, isFileNote := spec["path"].(string)
	if !isFileNote {
		return ""
	}
	known, _ := nb.FileNotes([]string{path}) // The write reports a notebook that cannot be read.
	for _, c := range known[path].Claims {
		isRenamed := slices.ContainsFunc(c.Now, func(m notes.Move) bool { return m.Path == path && m.Symbol == request.Symbol })
		isSame := c.Kind == notes.SummaryClaim && request.Symbol == "" ||
			c.Kind == notes.FacetClaim && (isRenamed || slices.Contains(c.Symbols, request.Symbol))
		if isSame && !c.State.Stale() && !strings.Contains(request.Message, c.Text) {
			return text.ClaimGist(c, 3*text.GistLength)
		}
	}
	return ""
}

func fillAdded(nb *ops.Notebook, spec map[string]any, request KBAddRequest) error {
	if request.Path == "" {
		if request.Kind == "" {
			return fmt.Errorf("name a file, folder or glob; or for project memory pass %s, thread or landmark",
				nb.Workspace.Spell.Arg("kind", notes.Collaboration))
		}
		fillLesson(spec, request)
		return nil
	}
	path, err := nb.PathOrFolder(request.Path)
	if err != nil {
		return err
	}
	if nb.IsPattern(path) {
		return fillCovering(nb, spec, path, request)
	}
	if _, err := os.Stat(nb.Workspace.Repo.Abs(path)); err != nil {
		return fmt.Errorf("%s is not a file or folder of this repository", path)
	}
	switch {
	case request.Kind != "":
		anchor := notes.Anchor{Path: path}
		if request.Symbol != "" {
			anchor.Symbols = []string{request.Symbol}
		}
		fillLesson(spec, request)
		spec["anchors"], spec["verified"] = []notes.Anchor{anchor}, []string{path}
	case len(spec) > 0 || request.Private:
		spell := nb.Workspace.Spell
		return fmt.Errorf("%s, %s and the like are for a lesson; add %s",
			spell.Arg("title"), spell.Arg("private"), spell.Arg("kind", strings.Join(notes.LessonKinds(), "|")))
	case request.Symbol != "":
		spec["type"], spec["path"], spec["facets"] = "file-hub", path, []notes.Facet{{Symbol: request.Symbol, Detail: request.Message}}
	default:
		known, err := nb.FileNotes([]string{path})
		spec["type"], spec["path"], spec["summary"] = "file-single", path, request.Message
		if r, ok := known[path]; ok && r.Character != "" {
			spec["type"], spec["incidentAliases"] = notes.File, r.IncidentAliases
		}
		return err
	}
	return nil
}

func fillLesson(spec map[string]any, request KBAddRequest) {
	const titleLength = 70
	spec["type"], spec["kind"] = notes.Lesson, request.Kind
	if request.Message != "" {
		spec["body"] = request.Message
	}
	if request.Title == "" && request.Kind != notes.Subsystem {
		spec["title"] = text.Gist(request.Message, titleLength)
	}
}

// fillCovering makes a lesson on a folder or glob. A folder has one subsystem note, which this changes if it is there.
func fillCovering(nb *ops.Notebook, spec map[string]any, pattern string, request KBAddRequest) error {
	if request.Symbol != "" {
		return fmt.Errorf("%s is not one file, so it has no symbol %s; quote a glob so that the shell leaves it alone", pattern, request.Symbol)
	}
	request.Kind = cmp.Or(request.Kind, notes.Subsystem)
	fillLesson(spec, request)
	spec["covers"] = []string{pattern}
	if !globs.IsGlob(pattern) {
		spec["covers"] = []string{"./" + pattern} // this folder, and no other of its name
	}
	if request.Kind != notes.Subsystem {
		return nil
	}
	subsystems, err := nb.OfKind(notes.Subsystem)
	for _, note := range subsystems {
		if slices.Equal(note.Covers, []string{pattern}) && note.Private == request.Private {
			spec["id"] = note.ID
		}
	}
	return err
}
