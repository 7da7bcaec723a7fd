package navigate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/cochange"
	"coldstart/nav"
)

var gsViews = []string{"full", "symbols", "imports", "importers", "callers", "uses", "history"}

// GSRequest asks what a file or a symbol is, and who uses it.
type GSRequest struct {
	File   string   `arg:"" optional:"" name:"name" json:"file" paths:"" help:"A path or the end of one, NAME, Type.member, PATH:SYMBOL or PATH:LINE."`
	More   []string `arg:"" optional:"" json:"more,omitempty" paths:"" help:"More files or symbols."`
	Symbol []string `json:"symbol,omitempty" placeholder:"A,B" help:"Show these symbols of the file, each with its body and every use."`
	Match  string   `json:"match,omitempty" placeholder:"TEXT" help:"Keep the symbols and paths that hold TEXT, a|b or /regex/."`
	View   string   `json:"view,omitempty" placeholder:"PART" help:"One part, uncut: symbols, imports, importers, callers, uses or history."`
}

// GSResult describes the first file that the request names, or that declares a symbol which it names.
type GSResult struct {
	nav.Description
	// Note is the summary of the file's note, if it has one.
	Note *NoteSummary `json:"note,omitempty"`
	GSDetails
	More []GSFile `json:"more,omitempty"` // the other files
	// Misses say which names mean nothing or several things, where others were answered.
	Misses []string `json:"misses,omitempty"`
}

// GSFile is a file's symbols and its ties to other files, or some of its symbols and their ties.
type GSFile struct {
	nav.Description
	Note *NoteSummary `json:"note,omitempty"`
	GSDetails
}

// GSDetails are what the notebook and the history add to a description.
type GSDetails struct {
	Notes   []SymbolNote `json:"notes,omitempty"`
	History []History    `json:"history,omitempty"`
	// Namesakes are the other declarations of a bare name that was asked for.
	Namesakes []nav.Declaration `json:"namesakes,omitempty"`

	ofSymbols bool
	request   GSRequest
	spell     text.Spelling
}

// Files gives every file that is described, in the order asked.
func (r *GSResult) Files() []GSFile {
	return append([]GSFile{{r.Description, r.Note, r.GSDetails}}, r.More...)
}

// GS describes files and symbols. If each name is unknown or ambiguous, that is an ErrNotFound.
func (w Operations) GS(request GSRequest) (*GSResult, error) {
	if request.View != "" && !slices.Contains(gsViews, request.View) {
		return nil, fmt.Errorf("unknown view %q; the views are %s", request.View, strings.Join(gsViews, ", "))
	}
	matches, err := matcher(request.Match)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.Spell.Arg("match"), err)
	}
	request.Symbol = text.CommaSeparated(request.Symbol...)
	names := lists.Filter(append([]string{request.File}, request.More...), func(name string) bool { return name != "" })
	if len(names) == 0 {
		names, request.Symbol = request.Symbol, nil
	}
	if len(names) == 0 {
		return nil, errors.New("name a file or a symbol")
	}
	var files []GSFile
	var misses []string
	err = w.ReadIndex(func(index *nav.Index) (err error) {
		var subjects []nav.Subject
		subjects, misses = w.locateAll(index, names, len(request.Symbol) > 0)
		files, err = w.describeAll(index, subjects, request)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, ops.NotFound("%s", strings.Join(misses, "\n"))
	}
	summaries := noteSummaries(w.Workspace, lists.Map(files, func(file GSFile) string { return file.Path }))
	for i := range files {
		file := &files[i]
		keepMatching(&file.Description, matches)
		file.Note = summaries[file.Path]
		if file.ofSymbols {
			file.Notes = symbolNotes(w.Workspace, file.Path, file.Symbols)
		}
	}
	return &GSResult{files[0].Description, files[0].Note, files[0].GSDetails, files[1:], misses}, nil
}

// locateAll takes a name with commas as several, unless it means something as it stands.
func (w Operations) locateAll(index *nav.Index, names []string, onlyFiles bool) (subjects []nav.Subject, misses []string) {
	for _, name := range names {
		locate := index.LocateSubject
		if onlyFiles {
			locate = index.LocateFile
		}
		subject, err := locate(name, w.Path)
		switch parts := text.CommaSeparated(name); {
		case err == nil:
			subjects = append(subjects, subject)
		case len(parts) > 1:
			found, missed := w.locateAll(index, parts, onlyFiles)
			subjects, misses = append(subjects, found...), append(misses, missed...)
		default:
			misses = append(misses, err.Error())
		}
	}
	return subjects, misses
}

// describeAll gives the symbols of one file together.
func (w Operations) describeAll(index *nav.Index, subjects []nav.Subject, request GSRequest) (files []GSFile, _ error) {
	for len(subjects) > 0 {
		first := subjects[0]
		belongs := func(s nav.Subject) bool { return s.Path == first.Path && (s.Symbol == "") == (first.Symbol == "") }
		file, err := w.describe(index, lists.Filter(subjects, belongs), request)
		if err != nil {
			return nil, err
		}
		files, subjects = append(files, file), slices.DeleteFunc(subjects, belongs)
	}
	return files, nil
}

func (w Operations) describe(index *nav.Index, subjects []nav.Subject, request GSRequest) (GSFile, error) {
	first := subjects[0]
	file := GSFile{GSDetails: GSDetails{request: request, spell: w.Spell}}
	// These views are of files, so `gs Cart --view imports` is about the file that declares Cart.
	isFileView := slices.Contains([]string{"symbols", "imports", "importers"}, request.View)
	if first.Symbol != "" && !isFileView {
		file.Description, file.ofSymbols = *index.DescribeSymbols(subjects...), true
	} else {
		d, err := index.Describe(first.Path, request.Symbol...)
		if err != nil {
			return file, err
		}
		file.Description, file.ofSymbols = *d, len(request.Symbol) > 0
	}
	for _, subject := range subjects {
		file.Namesakes = append(file.Namesakes, subject.Namesakes...)
	}
	if request.View != "history" {
		return file, nil
	}
	if len(request.Symbol) > 0 {
		subjects = index.SubjectsIn(first, request.Symbol...)
	}
	for _, subject := range subjects {
		past, err := index.Past(subject)
		if err != nil {
			return file, err
		}
		file.History = append(file.History, History{subject.Symbol, *past})
	}
	return file, nil
}

func keepMatching(d *nav.Description, matches func(string) bool) {
	otherLink := func(link nav.Link) bool { return !matches(link.Path) }
	d.Symbols = slices.DeleteFunc(d.Symbols, func(s nav.Symbol) bool { return !matches(s.Name) && !matches(lastName(s.Name)) })
	d.Imports, d.Importers = slices.DeleteFunc(d.Imports, otherLink), slices.DeleteFunc(d.Importers, otherLink)
	d.EditedTogether = slices.DeleteFunc(d.EditedTogether, func(p cochange.Partner) bool { return !matches(p.Path) })
	d.Related = slices.DeleteFunc(d.Related, func(n nav.Neighbour) bool { return !matches(n.Path) })
}

// matcher reads "text", "a|b", "/regex/" or "/regex/i". Plain text matches in any case.
func matcher(pattern string) (func(string) bool, error) {
	if body, ok := strings.CutPrefix(pattern, "/"); ok && (strings.HasSuffix(body, "/") || strings.HasSuffix(body, "/i")) {
		expression := body[:strings.LastIndexByte(body, '/')]
		if strings.HasSuffix(body, "i") {
			expression = "(?i)" + expression
		}
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return nil, err
		}
		return compiled.MatchString, nil
	}
	parts := strings.FieldsFunc(strings.ToLower(pattern), func(r rune) bool { return r == '|' })
	return func(text string) bool {
		return len(parts) == 0 || slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(text), strings.TrimSpace(part)) })
	}, nil
}
