package notes

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func (p project) wantNoteAt(path, id string) {
	p.t.Helper()
	for _, call := range []string{"first", "second"} {
		found, err := p.open().FileNotes([]string{path})
		p.check(err)
		got := ""
		if found[path].Note != nil {
			got = found[path].ID
		}
		if got != id {
			p.t.Errorf("the %s call gives %s the note %q, want %q", call, path, got, id)
		}
	}
}

func TestManyMovedFilesAreEachFound(t *testing.T) {
	const count = 60
	p := newProject(t)
	text := func(i int) string {
		return fmt.Sprintf("shared = 0\nfirst%d = one of many\nsecond%d = two of many\n", i, i)
	}
	var specs []string
	for i := range count {
		// Twins differ only in their folders.
		for path, content := range map[string]string{"old/%d.src": text(i), "old/%d/twin.src": "same = 1\n"} {
			p.Write(fmt.Sprintf(path, i), content)
			specs = append(specs, fmt.Sprintf(`{"type":"file-single","path":"`+path+`","summary":"One."}`, i))
		}
	}
	p.note(strings.Join(specs, "\n"))
	p.Commit("Note")
	p.check(os.Rename(p.Dir+"/old", p.Dir+"/new"))
	p.wantNoteAt("new/7.src", FileID("old/7.src"))
	p.wantNoteAt("new/9/twin.src", FileID("old/9/twin.src"))

	// What is remembered gives way to a second move with an edit, and to another file at the place.
	p.Write("new/7.src", "quite = different\n")
	p.Write("seven.src", text(7)+"third = 3\n")
	p.wantNoteAt("new/7.src", "")
	p.wantNoteAt("seven.src", FileID("old/7.src"))
	p.Commit("Move")
	p.wantNoteAt("seven.src", FileID("old/7.src"))
	p.wantNoteAt("new/8.src", FileID("old/8.src"))
}

func TestATieEndsWhenOneCopyGoes(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	p.remove("cart.src")
	p.Write("x.src", "a = 1\nb = 2\n")
	p.Write("y.src", "a = 1\nb = 2\n")
	p.wantNoteAt("x.src", "")
	p.remove("y.src")
	p.wantNoteAt("x.src", cartID)
}

func TestANoteFollowsItsFilePastAStub(t *testing.T) {
	for name, commitsAfter := range map[string][2]bool{
		"neither committed": {}, "the move committed": {true, false}, "in one commit": {false, true}, "in two commits": {true, true},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.note(cartNote)
			p.Commit("Note")
			p.Git("mv", "cart.src", "basket.src")
			if commitsAfter[0] {
				p.Commit("Move")
			}
			p.wantNoteAt("basket.src", cartID)
			p.Write("cart.src", "see basket\n")
			if commitsAfter[1] {
				p.Commit("Leave a stub")
			}
			p.wantNoteAt("basket.src", cartID)
			p.wantStates(cartID, Moved, Moved)
			p.note(`{"type":"file","path":"basket.src","summary":"The basket."}`)
			p.wantStates(FileID("basket.src"), Fresh, Fresh, Fresh)
		})
	}
}

func TestABackupIsNotWhereARewrittenFileWent(t *testing.T) {
	p := newProject(t)
	p.note(`{"type":"file-hub","path":"cart.src","summary":"Small.","facets":[{"symbol":"a","detail":"Adds."}]}`)
	p.Commit("Note")
	p.Write("backup.src", "a = 1\nb = 2\n")
	p.Write("cart.src", "a = something else\n")
	p.wantStates(cartID, Changed, Changed)
	p.wantNoteAt("backup.src", "")
}
