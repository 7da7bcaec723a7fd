package notes

import (
	"errors"
	"maps"
	"testing"
)

func (p project) wantLost(want map[string]int) {
	p.t.Helper()
	lost, err := p.open().Lost()
	if err != nil || !maps.Equal(lost, want) {
		p.t.Errorf("lost are %v, want %v: %v", lost, want, err)
	}
}

func TestRecoverUndoesGitClean(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	p.Git("clean", "-fdx")
	p.wantLost(map[string]int{cartID: 1})
	_, err := p.open().Recover()
	p.check(err)
	p.wantStates(cartID, Fresh, Fresh)
	p.wantLost(nil)
}

func TestANoteOnAnotherBranchIsNotLost(t *testing.T) {
	p := newProject(t)
	p.Git("checkout", "-b", "side")
	p.note(cartNote)
	p.Commit("Note")
	p.Git("checkout", "-")
	p.wantLost(nil)
	p.Git("branch", "-D", "side")
	p.wantLost(map[string]int{cartID: 1})
}

func TestForgetLeavesNothingToRecoverAndSaysWhatGitHas(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	commit := p.Commit("Note")
	p.note(`{"type":"file-hub","path":"cart.src","summary":"Not yet committed."}`)
	left, err := p.open().Forget(cartID)
	p.check(err)
	if !left.Staged || len(left.Commits) != 1 || left.Commits[0] != commit[:len(left.Commits[0])] {
		t.Errorf("git is said to have %+v, want its index and %s", left, commit)
	}
	if _, err := p.open().Note(cartID); !errors.Is(err, ErrNoNote) {
		t.Errorf("reading the note gives %v", err)
	}
	p.wantLost(nil)
}
