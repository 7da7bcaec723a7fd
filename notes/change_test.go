package notes

import (
	"os"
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

func TestAChangeAffectsTheClaimsThatLeadToItsFile(t *testing.T) {
	const text = "a = 1\nb = 2\nc = 3\nd = 4\n"
	for name, noted := range map[string]func(p project){
		"behind a stub": func(p project) {
			p.Write("old.src", text)
			p.note(`{"type":"file-single","path":"old.src","summary":"Sums."}`)
			p.Commit("Note")
			p.Write("lib/real.src", text)
			p.Write("old.src", "see lib real\n")
		},
		"through a linked folder": func(p project) {
			p.Write("lib/real.src", text)
			if err := os.Symlink("lib", p.Dir+"/link"); err != nil {
				p.t.Skip(err)
			}
			p.note(`{"type":"file-single","path":"link/real.src","summary":"Sums."}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			noted(p)
			base := p.Commit("Base")
			p.Write("lib/real.src", text+"e = 5\n")
			nb := p.open()
			change, err := nb.ChangeSince(base)
			p.check(err)
			all, err := nb.All()
			p.check(err)
			reports := nb.Assess(nb.Affected(change, all)...)
			if len(reports) != 1 || !reports[0].Stale() || !nb.Blames(change, reports[0].ID, reports[0].Claims[0]) {
				t.Errorf("the change is not blamed for a claim that reads %s", nb.Assess(all...)[0].Claims[0].Label())
			}
		})
	}
}
