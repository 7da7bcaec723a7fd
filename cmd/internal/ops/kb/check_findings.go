package kb

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBFinding is a claim, absence, contest or log that needs a look.
type KBFinding struct {
	// Check is symbol, file, uses, missing, absence, unreadable, contested or unverified.
	Check string `json:"check"`
	Fails bool   `json:"fails"`
	ops.KBClaim
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Diff is the change to the claim's code, given with the format markdown. Unavailable says why there is none.
	Diff        string `json:"diff,omitempty"`
	Unavailable string `json:"unavailable,omitempty"`

	// prose stands for a claim that has no words of its own.
	prose string
}

func (f KBFinding) level() string {
	if f.Fails {
		return "error"
	}
	return "warning"
}

// An inquiry gathers the findings on a notebook.
type inquiry struct {
	nb       *ops.Notebook
	all      []*notes.Note
	damage   []notes.Damage
	change   notes.Change
	findings []KBFinding
}

func newInquiry(nb *ops.Notebook, since string) (q *inquiry, err error) {
	q = &inquiry{nb: nb}
	q.all, q.damage, err = nb.AllWithDamage()
	if err == nil && since != "" {
		q.change, err = nb.ChangeSince(since)
	}
	if err == nil && since != "" && (len(q.all) > 0 || nb.Vanished(q.change)) {
		err = nb.Workspace.Repo.CheckMergeBase(since)
	}
	return q, err
}

// StaleFindings gives what needs a look, in private notes too: all of it, or what the work since a ref has caused.
func StaleFindings(nb *ops.Notebook, since string) ([]KBFinding, error) {
	q, err := newInquiry(nb, since)
	if err != nil {
		return nil, err
	}
	q.all = append(q.all, nb.PrivateNotes()...)
	q.checkClaims(false)
	q.checkNotes()
	return q.findings, nil
}

// addWhole adds a finding that is about no single claim.
func (q *inquiry) addWhole(check, id, path, message string) {
	finding := KBFinding{Check: check, Line: 1, Message: text.OneLine(message)}
	finding.Note, finding.Kind, finding.Path, finding.State = id, notes.WholeNote, path, notes.State(check)
	q.findings = append(q.findings, finding)
}

// checkLogs finds what keeps claims from being judged. It counts whoever caused it: a pass would vouch for them unseen.
func (q *inquiry) checkLogs() {
	for _, damage := range q.damage {
		q.addWhole(UnreadableLog, damage.ID, q.nb.PathOf(damage.ID),
			text.FirstOf(damage.Faults, 2)+"; what it claims cannot be judged, so mend the line or delete it")
	}
	switch {
	case !q.nb.Vanished(q.change):
	case q.nb.Workspace.Repo.SparseOmits(notes.Dir):
		q.addWhole(UnreadableLog, "", notes.Dir, "this sparse checkout leaves out the notebook; run: git sparse-checkout add "+notes.Dir)
	default:
		q.addWhole(UnreadableLog, "", notes.Dir, "the notebook was in git, and is gone from "+notes.Dir)
	}
}

func (q *inquiry) checkClaims(unverified bool) {
	absentSubmodules := q.nb.Workspace.Repo.AbsentSubmodules()
	for _, r := range q.nb.AssessClaims(q.nb.Affected(q.change, ops.ActiveOf(q.all))...) {
		for _, c := range ops.ClaimsOf(r) {
			i := slices.IndexFunc(absentSubmodules, func(folder string) bool { return strings.HasPrefix(c.Path, folder+"/") })
			if i >= 0 && q.change.Touches(c.Path) {
				q.addWhole(UnreadableLog, r.ID, absentSubmodules[i], c.Name()+" cannot be judged; run: git submodule update --init "+
					text.ShellWord(absentSubmodules[i]))
			}
			madeStale := i < 0 && c.State.Stale() && q.nb.Blames(q.change, r.ID, c.Claim)
			leftUnverified := unverified && c.State == notes.Unverified && q.change.Wrote(r.ID)
			if !madeStale && !leftUnverified {
				continue
			}
			gist := cmp.Or(text.ClaimGist(c.Claim, text.GistLength), text.Gist(r.Title, text.GistLength))
			q.findings = append(q.findings, KBFinding{
				Check: checkOf(c.Claim), KBClaim: c, Line: q.nb.Line(c.Claim),
				Message: text.Words(c.Name(), text.OneLine(c.Label())+":", gist), prose: cmp.Or(r.Prose(), r.Title),
			})
		}
	}
}

func (q *inquiry) checkNotes() {
	for _, note := range q.all {
		if note.Status == notes.Active {
			q.checkAbsence(note)
		}
		if len(note.Contests) > 0 && q.change.Wrote(note.ID) {
			q.addWhole(ContestedNote, note.ID, cmp.Or(note.Path(), q.nb.PathOf(note.ID)), text.NoteHeading(note))
		}
	}
}

func (q *inquiry) checkAbsence(note *notes.Note) {
	absence := q.nb.Absence(note)
	if absence == nil {
		return
	}
	message := text.Words(text.NoteHeading(note), absence.Label())
	switch i := slices.IndexFunc(absence.Matches, q.change.Touches); {
	case i >= 0:
		q.addWhole(brokenAbsence, note.ID, absence.Matches[i], message)
	case absence.Broken() && q.change.Wrote(note.ID):
		q.addWhole(brokenAbsence, note.ID, absence.Matches[0], message)
	case absence.Unchecked != "" && q.change.Wrote(note.ID):
		q.addWhole(neverVerified, note.ID, q.nb.PathOf(note.ID), message)
	}
}

func checkOf(c notes.Claim) string {
	switch {
	case c.State == notes.Missing:
		return missingAnchor
	case c.State == notes.Unverified:
		return neverVerified
	case c.OnlyUses:
		return changedUse
	case len(c.Symbols) > 0:
		return changedSymbol
	}
	return changedFile
}
