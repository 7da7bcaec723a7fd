package kb

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/notes"
)

// KBClaimsRequest names some claims: those of notes, those on files, or those that some work has made stale.
type KBClaimsRequest struct {
	Subject string   `json:"subject" arg:"" optional:"" name:"id-or-path" paths:"" help:"A note's id, or a file."`
	Symbol  string   `json:"symbol,omitempty" arg:"" optional:"" paths:"" help:"Only the claims on this symbol; or a second id or file."`
	More    []string `json:"more,omitempty" arg:"" optional:"" paths:"" help:"More ids or files."`
	Since   string   `json:"since,omitempty" placeholder:"REF" help:"Only the claims that the work since this ref has made stale."`
}

// A selection is the claims that a request names, and no others.
type selection struct {
	reports []notes.Report
	// notes are those that were named by id, whole.
	notes []*notes.Note
	// without lists the paths, of several, that have no claim.
	without []string
}

func (s *selection) has(id string, c notes.Claim) bool {
	return slices.ContainsFunc(s.reports, func(r notes.Report) bool {
		return r.ID == id && slices.ContainsFunc(r.Claims, func(have notes.Claim) bool { return sameClaim(have, c) })
	})
}

func sameClaim(a, b notes.Claim) bool { return a.Key == b.Key && a.Step == b.Step }

// add takes the claims of some reports that pass a test, and reports whether there were any.
func (s *selection) add(reports []notes.Report, pick func(id string, c notes.Claim) bool) (found bool) {
	for _, r := range reports {
		i := slices.IndexFunc(s.reports, func(have notes.Report) bool { return have.ID == r.ID })
		for _, c := range r.Claims {
			if !pick(r.ID, c) {
				continue
			}
			if i < 0 {
				i, s.reports = len(s.reports), append(s.reports, notes.Report{Note: r.Note})
			}
			if !slices.ContainsFunc(s.reports[i].Claims, func(have notes.Claim) bool { return sameClaim(have, c) }) {
				s.reports[i].Claims = append(s.reports[i].Claims, c)
			}
			found = true
		}
	}
	return found
}

func selectClaims(nb *ops.Notebook, request KBClaimsRequest) (*selection, error) {
	subjects, symbol := request.split(nb)
	if len(subjects) == 0 && request.Since == "" {
		return nil, errors.New("name a note's id or a file, or pass " + nb.Workspace.Spell.Arg("since", "REF"))
	}
	s := &selection{}
	for _, subject := range subjects {
		err := s.addSubject(nb, subject, symbol)
		if errors.Is(err, errNoClaim) && len(subjects) > 1 {
			s.without = append(s.without, subject)
		} else if errors.Is(err, errNoClaim) {
			return nil, ops.NotFound("no note is anchored at %s", subject)
		} else if err != nil {
			return nil, err
		}
	}
	if len(subjects) > 1 && len(s.without) == len(subjects) {
		return nil, ops.NotFound("no note is anchored at %s", strings.Join(subjects, ", "))
	}
	if request.Since == "" {
		return s, nil
	}
	if err := nb.Workspace.Repo.CheckMergeBase(request.Since); err != nil {
		return nil, err
	}
	change, err := nb.ChangeSince(request.Since)
	if err != nil {
		return nil, err
	}
	reports := s.reports
	if len(subjects) == 0 {
		all, err := nb.WithPrivate()
		if err != nil {
			return nil, err
		}
		reports = nb.Assess(nb.Affected(change, ops.ActiveOf(all))...)
	}
	s.reports, s.notes = nil, nil
	s.add(reports, func(id string, c notes.Claim) bool { return c.State.Stale() && nb.Blames(change, id, c) })
	return s, nil
}

// split tells a symbol from a second subject, which is a file or a note's id that no claim of the first names.
func (r KBClaimsRequest) split(nb *ops.Notebook) (subjects []string, symbol string) {
	all := slices.DeleteFunc(append([]string{r.Subject, r.Symbol}, r.More...), func(word string) bool { return word == "" })
	if r.Subject == "" || r.Symbol == "" || len(r.More) > 0 {
		return all, ""
	}
	isSubject := false
	if path, err := nb.Path(r.Symbol); err == nil {
		_, err := os.Lstat(nb.Workspace.Repo.Abs(path))
		anchored, _ := nb.At(path)
		isSubject = err == nil && strings.ContainsAny(r.Symbol, "./") || len(anchored) > 0
	}
	if note, _ := nb.Note(r.Symbol); note != nil {
		isSubject = true
	}
	if isSubject && new(selection).addSubject(nb, r.Subject, r.Symbol) != nil {
		return all, ""
	}
	return all[:1], r.Symbol
}

var errNoClaim = errors.New("no claim")

// addSubject takes the claims on a path, or else those of the note with an id.
func (s *selection) addSubject(nb *ops.Notebook, idOrPath, symbol string) error {
	path, err := nb.Path(idOrPath)
	if err != nil {
		return err
	}
	reports, err := nb.At(path)
	if err != nil {
		return err
	}
	reports = nb.WithArrived(reports, path)
	onPath := len(reports) > 0
	if covering := notesOnFolder(nb, path); !onPath && symbol == "" && len(covering) > 0 {
		s.notes = append(s.notes, covering...)
		return nil
	}
	if !onPath {
		note, err := nb.Note(idOrPath)
		if errors.Is(err, notes.ErrNoNote) && strings.ContainsAny(idOrPath, "./") {
			return errNoClaim
		} else if err != nil {
			return ops.UnknownNote(err)
		}
		reports = nb.Assess(note)
		if symbol == "" {
			s.notes = append(s.notes, note)
		}
	}
	pick := func(_ string, c notes.Claim) bool {
		return (!onPath || c.On(path)) && (symbol == "" || c.Names(symbol))
	}
	if !s.add(reports, pick) && (onPath || symbol != "" || reports[0].AgeLabel(time.Now()) == "") {
		return ops.NotFound("%s has no claim on %s; `coldstart kb show %s` lists its claims", idOrPath, cmp.Or(symbol, "any code"), idOrPath)
	}
	return nil
}

// notesOnFolder gives the notes that cover just this folder. Whoever names it has not looked at a wider one, or at a note's other folders.
func notesOnFolder(nb *ops.Notebook, folder string) (found []*notes.Note) {
	if !nb.IsPattern(folder) {
		return nil
	}
	reports, _ := nb.Covering([]string{folder}) // The catalog has just been read.
	for _, r := range reports {
		if slices.Equal(r.Covers, []string{folder}) {
			found = append(found, r.Note)
		}
	}
	return found
}
