package notes

import (
	"slices"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// Verify stamps anew the claims of the notes that pick chooses, and gives each note as it was, with just those claims.
// A claim that is missing or already fresh is left as it is, and one on a symbol that does not exist counts as missing.
// A claim whose file or symbol has moved is anchored at the new place.
func (nb *Notebook) Verify(ids []string, pick func(id string, c Claim) bool) (picked []Report, err error) {
	err = nb.change(func(w *disk.Writer) error {
		for _, report := range nb.Assess(nb.loadAll(ids)...) {
			chosen := slices.DeleteFunc(slices.Clone(report.Claims), func(c Claim) bool { return !pick(report.ID, c) })
			if report.Status != Active || len(chosen) == 0 {
				continue
			}
			for i, c := range chosen {
				if len(c.Now) == 0 && c.State != Fresh && nb.judge.Undeclared(c.Claim) != "" {
					chosen[i].State = Missing
				}
			}
			picked = append(picked, Report{report.Note, slices.Clone(chosen)})
			if err := nb.verifyClaims(w, report, chosen); err != nil {
				return err
			}
		}
		return nil
	})
	return picked, err
}

func (nb *Notebook) verifyClaims(w *disk.Writer, report Report, chosen []Claim) error {
	inPlace := slices.DeleteFunc(slices.Clone(chosen), func(c Claim) bool {
		return c.State == Missing || c.State == Fresh && !c.OneFile || len(c.Now) > 0
	})
	if len(inPlace) > 0 {
		d, err := nb.restamp(report, inPlace)
		if err == nil {
			err = nb.save(w, d)
		}
		if err != nil {
			return err
		}
	}
	for _, c := range chosen {
		if len(c.Now) > 0 {
			if err := nb.followSymbols(w, report, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (nb *Notebook) restamp(report Report, chosen []Claim) (*draft, error) {
	d, err := nb.draft(report.ID)
	if err != nil {
		return nil, err
	}
	if where := chosen[0].MovedTo; report.Type == File && where != "" {
		if moved, err := nb.fileDraft(where); err == nil && moved.former != nil && moved.former.id == d.id {
			d = moved
		}
	}
	var paths []string
	for _, c := range chosen {
		if !slices.Contains(paths, c.Path) {
			paths = append(paths, c.Path)
		}
	}
	var anchors, verified []any
	for _, path := range paths {
		here := Report{Claims: chosen}.On(path)
		where, anchored := here[0].Where(), path
		allChosen := len(here) == len(report.On(path)) && len(here) == len(report.On(where))
		canReanchor := report.Type != File && allChosen && report.Contest("steps") == nil
		if d.former != nil {
			anchored = where
		} else if where != path && canReanchor {
			nb.reanchor(d, path, where)
			anchored = where
		}
		claims := slices.DeleteFunc(d.note.Claims(), func(c fold.Claim) bool {
			return c.Path != anchored || !slices.ContainsFunc(here, func(h Claim) bool {
				return h.Kind == c.Kind && h.Step == c.Step && h.Text == c.Text && slices.Equal(h.Symbols, c.Symbols)
			})
		})
		anchors, verified = append(anchors, nb.stamp(d, anchored, where, claims)), append(verified, anchored)
	}
	nb.add(d, record.Object{"op": record.Put, "anchors": anchors, "verified": verified})
	return d, nil
}

// reanchor makes a flow or lesson name its file's new path.
func (nb *Notebook) reanchor(d *draft, from, to string) {
	put := record.Object{"op": record.Put}
	steps := slices.Clone(d.note.Steps)
	for i := range steps {
		if steps[i].Path == from {
			steps[i].Path, put = to, movingSteps(d.note, steps)
		}
	}
	for _, a := range d.note.Anchors {
		if a.Path == from {
			put["anchors"] = []Anchor{{Path: to, Symbols: a.Symbols}}
		}
	}
	nb.add(d, put)
	nb.add(d, retraction("anchor", from))
}
