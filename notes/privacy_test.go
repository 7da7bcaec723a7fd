package notes

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// holding lists the files below a folder of the project that have a word in their name or their text.
func (p project) holding(dir, word string) (files []string) {
	p.check(filepath.WalkDir(filepath.Join(p.Dir, dir), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(file)
		if strings.Contains(entry.Name()+string(text), word) {
			files = append(files, file)
		}
		return err
	}))
	return files
}

func (p project) verify(id string) error {
	_, err := p.open().Verify([]string{id}, func(string, Claim) bool { return true })
	return err
}

func TestForgetErasesEveryStampedText(t *testing.T) {
	for name, c := range map[string]struct{ text, more string }{
		"of a private note":    {"a = walrus\n", `,"private":true`},
		"that was kept masked": {"a = walrus\npassword = \"q8Zr3!xW7k\"\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.Write("cart.src", c.text)
			p.note(`{"type":"lesson","kind":"trap","id":"n","title":"T","body":"B","verified":["cart.src"]` + c.more + `}`)
			if p.holding(".git/"+LocalDir, "walrus") == nil {
				t.Fatal("the text was not kept")
			}
			_, err := p.open().Forget("n")
			p.check(err)
			if left := p.holding(".git/"+LocalDir, "walrus"); left != nil {
				t.Errorf("it is left in %v", left)
			}
		})
	}
}

func TestForgetLeavesTheTextThatAPrivateNoteRestsOn(t *testing.T) {
	p := newProject(t)
	p.Write("cart.src", "a = walrus\nb = 2\n")
	p.note(cartNote)
	p.note(`{"type":"lesson","kind":"trap","id":"n","title":"T","body":"B","verified":["cart.src"],"private":true}`)
	_, err := p.open().Forget(cartID)
	p.check(err)
	p.Write("cart.src", "a = 3\nb = 2\n")
	if diff, err := p.open().Diff(p.report("n").Claims[0]); !strings.Contains(diff, "walrus") {
		t.Errorf("the diff is %q: %v", diff, err)
	}
}

// A clone that shares comes to have private records on a branch that ignores the notebook.
func TestWhatBuildsOnPrivateRecordsStaysPrivate(t *testing.T) {
	const lesson = `{"type":"lesson","kind":"trap","id":"walrus","title":"T","body":"B","verified":["cart.src"]}`
	const facet = `{"type":"file-hub","path":"cart.src","facets":[{"symbol":"a","detail":"A walrus."}]}`
	for name, c := range map[string]struct {
		spec string
		then func(p project)
	}{
		"a verify": {lesson, func(p project) {
			p.Write("cart.src", "a = 5\n")
			p.check(p.verify("walrus"))
			p.wantStates("walrus", Fresh)
		}},
		"a link to it": {lesson, func(p project) {
			p.note(`{"type":"file-single","path":"tax.src","summary":"See [[walrus]]."}`)
		}},
		"a renamed file": {facet, func(p project) {
			p.Git("mv", "cart.src", "basket.src")
			p.check(p.verify(cartID))
			p.wantStates(FileID("basket.src"), Fresh)
		}},
		"a moved symbol": {facet, func(p project) {
			p.moveAToTax()
			p.wantStates(cartID, Moved)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newTaxProject(t)
			p.Write(".gitignore", ".coldstart/\n")
			p.note(c.spec)
			p.remove(".gitignore")
			c.then(p)
			if leaks := p.holding(Dir, "walrus"); leaks != nil {
				t.Errorf("the work tree has it in %v", leaks)
			}
			_, err := Publish(p.open().repo)
			p.check(err)
			if p.holding(Dir, "walrus") == nil {
				t.Error("it cannot be published")
			}
		})
	}
}

func TestARareTokenIsNeitherKeptNorShownToAReviewer(t *testing.T) {
	token := "dapi" + "3f9a1c7e5b2d8046" + "e1b7c93a5d2f6084"
	p := newProject(t)
	p.note(cartNote)
	base := p.Commit("Note")
	p.Write("cart.src", "a = open(\""+token+"\")\nb = 2\n")
	p.check(p.verify(cartID))
	nb := p.open()
	change, err := nb.ChangeSince(base)
	p.check(err)
	edits, err := nb.Edits(change)
	p.check(err)
	if shown := quoted(edits); strings.Contains(shown, token) || !strings.Contains(shown, "+a = open(") {
		t.Errorf("the edits are %s", shown)
	}
	if kept := p.holding(".git/"+LocalDir+"/texts", token); kept != nil {
		t.Errorf("the token is kept in %v", kept)
	}
}

func TestAFileThatASubmoduleIgnoresIsNeitherKeptNorShown(t *testing.T) {
	p := newProjectWithSubmodule(t)
	p.Write("lib/local.src", "a = walrus\n")
	id := p.note(`{"type":"file-single","path":"lib/local.src","summary":"Mine."}`).ID
	p.Write("lib/local.src", "a = walruses\n")
	diff, _ := p.open().Diff(p.report(id).Claims[0])
	if kept := p.holding(".git/"+LocalDir, "walrus"); kept != nil || diff != "" {
		t.Errorf("it is kept in %v, and shown as %q", kept, diff)
	}
}
