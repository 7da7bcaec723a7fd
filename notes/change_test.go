package notes

import (
	"slices"
	"testing"
)

// wantBlamed checks which symbols of the cart's note the work since a ref has made stale.
func (p project) wantBlamed(ref string, want ...string) {
	p.t.Helper()
	nb := p.open()
	change, err := nb.ChangeSince(ref)
	p.check(err)
	all, err := nb.All()
	p.check(err)
	var got []string
	for _, report := range nb.Assess(nb.Affected(change, all)...) {
		for _, c := range report.Claims {
			if c.State.Stale() && nb.Blames(change, report.ID, c) {
				got = append(got, c.Symbols...)
			}
		}
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("the work since %s is blamed for %v, want %v", ref, got, want)
	}
}

func TestAChangeIsBlamedForItsOwnEditsAlone(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	noted := p.Commit("Note")
	p.Write("cart.src", "a = 10\nb = 2\n")
	edited := p.Commit("Edit a")
	p.wantBlamed(edited)
	p.Write("cart.src", "a = 10\nb = 20\n")
	p.wantBlamed(edited, "b")
	p.wantBlamed(noted, "a", "b")
	p.remove("cart.src")
	p.wantBlamed(edited, "a", "b")
}

func TestAChangeBeginsWhereItsBranchParted(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	p.Write("cart.src", "a = 10\nb = 2\n")
	p.Commit("Note, and edit a")
	p.Git("checkout", "-b", "upstream")
	p.Write("cart.src", "a = 100\nb = 2\n")
	p.Commit("Edit a again")
	p.Git("checkout", "-")
	p.wantBlamed("upstream")
	if _, err := p.open().ChangeSince("nowhere"); err == nil {
		t.Error("an unknown ref gave a change")
	}
}
