package notes

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"coldstart/gitint/cache"
)

// Whatever changes the parts, the catalog must answer as a new one would.
func TestTheCatalogFollowsPartsAndLogs(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(1, 2))
	kinds := []string{Thread, Landmark}
	write := func() {
		p.note(fmt.Sprintf(`{"type":"lesson","id":"n%d","title":"T","kind":%q,"body":"%d"}`,
			random.IntN(6), kinds[random.IntN(2)], random.Int()%1000))
	}
	commits := []string{p.Commit("Share")}
	moves := []func(){
		write, write, write,
		func() { commits = append(commits, p.Commit("Notes")) },
		func() { p.Git("checkout", "-qf", commits[random.IntN(len(commits))]) },
		func() { p.Git("clean", "-fdq") },
		func() { _, _, err := p.open().Migrate(); p.check(err) },
	}
	threads := func(nb *Notebook) []string {
		index, err := nb.catalog()
		p.check(err)
		return slices.Sorted(slices.Values(index.OfKind(Thread)))
	}
	found := 0
	for step := range 40 {
		moves[random.IntN(len(moves))]()
		time.Sleep(25 * time.Millisecond) // What has just changed is never trusted, and so would test nothing.
		if step%5 == 0 {
			p.remove(".git/coldstart")
		}
		nb := p.open()
		fresh := Open(nb.repo, lineCode{}, func() *cache.Folder { return cache.For(nb.repo, t.TempDir()) })
		got, want := threads(nb), threads(fresh)
		if !slices.Equal(got, want) {
			t.Fatalf("at step %d the threads are %v, want %v", step, got, want)
		}
		found += len(got)
		fresh.Close()
	}
	if found == 0 {
		t.Error("there never was a thread")
	}
}

func TestAPartThatWasEditedInPlaceIsFoundByItsNewWords(t *testing.T) {
	p := newProject(t)
	p.note(`{"type":"lesson","id":"n","title":"T","kind":"thread","body":"B"}`)
	landmarks := func() []string {
		time.Sleep(25 * time.Millisecond) // What has just changed is never trusted, and so would test nothing.
		index, err := p.open().catalog()
		p.check(err)
		return index.OfKind(Landmark)
	}
	p.remove(".git/coldstart")
	if got := landmarks(); len(got) > 0 {
		t.Fatalf("the landmarks are %v", got)
	}
	nb := p.open()
	part := nb.repo.Abs(nb.PathOf("n"))
	text, err := os.ReadFile(part)
	p.check(err)
	p.check(os.WriteFile(part, bytes.Replace(text, []byte(Thread), []byte(Landmark), 1), 0o666))
	if got := landmarks(); !slices.Equal(got, []string{"n"}) {
		t.Errorf("after the edit the landmarks are %v", got)
	}
}

func TestNotesAtReadsLogsAndParts(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	_, _, err := p.open().Migrate()
	p.check(err)
	p.note(`{"type":"file-hub","path":"cart.src","summary":"Committed."}`)
	commit := p.Commit("Notes")
	p.note(`{"type":"file-hub","path":"cart.src","summary":"Later."}`)
	for _, ids := range [][]string{nil, {cartID}} {
		found, err := p.open().NotesAt(commit, ids...)
		p.check(err)
		if note := found[cartID]; note == nil || note.Summary != "Committed." || len(note.Facets) != 2 {
			t.Errorf("for %v the commit has %+v", ids, note)
		}
	}
}
