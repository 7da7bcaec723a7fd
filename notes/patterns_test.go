package notes

import (
	"slices"
	"testing"

	"coldstart/gitint/globs"
	"coldstart/notes/internal/disk"
)

var treeFiles = []string{"a.sql", "db/b.sql", "deep/top.py", "src/deep/d.py", "src/deeper/e.py"}

func newTree(t *testing.T) project {
	p := newProject(t)
	for _, file := range treeFiles {
		p.Write(file, "x\n")
	}
	return p
}

func (p project) wantCovered(want ...string) {
	p.t.Helper()
	var got []string
	for _, file := range treeFiles {
		reports, err := p.open().Covering([]string{file})
		p.check(err)
		if len(reports) > 0 {
			got = append(got, file)
		}
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("the notes cover %v, want %v", got, want)
	}
}

func ruleCovering(patterns ...string) string {
	return `{"type":"lesson","kind":"rule","id":"rule","title":"Rule","body":"Hold.","covers":` + quoted(patterns) + `}`
}

func TestTypedCoversMeanWhatTheyDoInAPolicy(t *testing.T) {
	for _, typed := range []string{"deep", "deep/", "/deep", "./deep", "src/deep", "d.py", "*.sql", "/*.sql", "./*.sql", "/"} {
		t.Run(typed, func(t *testing.T) {
			policy, err := globs.New(typed)
			if err != nil {
				t.Fatal(err)
			}
			want := slices.DeleteFunc(slices.Clone(treeFiles), func(file string) bool { return !policy.Accepts(file) })
			p := newTree(t)
			if warnings := p.note(ruleCovering(typed)).Warnings; len(warnings) > 0 {
				t.Error(warnings)
			}
			p.wantCovered(want...)

			other := newTree(t)
			_, err = p.open().Share([]*Note{p.report("rule").Note}, other.open())
			p.check(err)
			other.wantCovered(want...)
		})
	}
}

func TestAStoredNameIsAPathFromTheTop(t *testing.T) {
	p := newTree(t)
	p.Write(disk.LogPath("rule"), `{"v":1,"id":"rule","ts":"2026-01-01T00:00:00.000Z","op":"put","type":"lesson",`+
		`"x-kind":"rule","title":"Rule","body":"Hold.","x-covers":["deep"]}`+"\n")
	p.wantCovered("deep/top.py")
	p.note(ruleCovering("deep", "db"))
	p.wantCovered("db/b.sql", "deep/top.py")
	p.remove("deep")
	p.wantStates("rule", Missing)
}

func TestAFolderIsThatFolderAlone(t *testing.T) {
	for _, spec := range []string{
		`{"type":"lesson","kind":"subsystem","body":"Storage.","covers":["deep"]}`,
		`{"type":"lesson","kind":"rule","title":"Rule","body":"Hold.","anchors":[{"path":"deep"}]}`,
	} {
		p := newTree(t)
		p.note(spec)
		p.wantCovered("deep/top.py")
	}
}
