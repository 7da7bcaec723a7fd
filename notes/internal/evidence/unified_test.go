package evidence

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
)

func TestGitAppliesOurDiffs(t *testing.T) {
	repo, random := testrepo.New(t), rand.New(rand.NewPCG(1, 1))
	patch, want := "", map[string]string{}
	for n := range 100 {
		var before, after strings.Builder
		for range random.IntN(40) {
			text := fmt.Sprintln("line", random.IntN(12))
			if random.IntN(8) > 0 {
				before.WriteString(text)
			}
			if random.IntN(8) > 0 {
				after.WriteString(text)
			}
		}
		hunks, err := unified(splitLines([]byte(before.String())), splitLines([]byte(after.String())))
		if err != nil {
			t.Fatal(err)
		}
		name := fmt.Sprint("f", n)
		repo.Write(name, before.String())
		if want[name] = after.String(); hunks != "" {
			patch += fmt.Sprintf("diff --git a/%s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n%s", name, hunks)
		}
	}
	repo.Write("patch", patch)
	repo.Git("apply", "patch")
	for name, text := range want {
		if got, _ := os.ReadFile(filepath.Join(repo.Dir, name)); string(got) != text {
			t.Errorf("%s is\n%s\nwant\n%s", name, got, text)
		}
	}
}

func TestHunksOfPickedLinesKeepTheirNumbers(t *testing.T) {
	before := []line{{1, "N = 30"}, {10, "def f():"}, {11, "  a"}, {12, "  b"}, {30, "old"}}
	after := []line{{1, "N = 5"}, {14, "def f():"}, {15, "  a"}, {16, "  b"}, {17, "  c"}, {35, "old"}}
	got, _ := unified(before, after)
	if want := "@@ -1,1 +1,1 @@\n-N = 30\n+N = 5\n@@ -11,2 +15,3 @@\n   a\n   b\n+  c\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
