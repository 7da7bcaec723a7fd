package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnalyze(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.go": "", "b.go": "", "sub/c.go": "", "fix.patch": "--- a/b.go\n+++ b/b.go\n"} {
		if os.MkdirAll(filepath.Join(dir, "sub"), 0o777) != nil || os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for _, c := range []struct{ command, want string }{
		{`cat a.go "my file.go" b\ c.go`, "reads[a.go my file.go b c.go]"},
		{`head -n 20 a.go; tail -5 b.go`, "reads[a.go:1-20 b.go]"},
		{`nl -ba a.go | sed -n '1,9p'`, "reads[a.go:1-9]"},
		{`cat a.go | head -3; cat b.go | grep x | head -3`, "reads[a.go:1-3 b.go]"},
		{`sed -n '3p;10,+2p' a.go; sed -n /x/p b.go`, "reads[a.go:3-3:10-12 b.go]"},
		{"apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a.go\n@@ f\n x\n-y\n+z\n@@\n-w\n*** End Patch\nEOF", `edits[a.go:"x\ny\n":"w\n"]`},
		{`sed -n '1,20p' a.go`, "reads[a.go:1-20]"},
		{`sed -n -e 1p -e 2p a.go`, "reads[a.go]"},
		{`awk -F , -v n=1 '{print}' a.go`, "reads[a.go]"},
		{`cat *.go`, "reads[a.go b.go]"},
		{`cat < a.go`, "reads[a.go]"},
		{`LC_ALL=C timeout 5 /bin/cat a.go`, "reads[a.go]"},
		{`cd sub && cat c.go ../a.go`, "reads[sub/c.go a.go]"},
		{`(cd sub; cat c.go); cat a.go`, "reads[sub/c.go a.go]"},
		{`cd "$THERE" && cat a.go`, ""},
		{`cat $DIR/a.go "$(which x)" ${X}b.go`, ""},
		{`bash -lc 'cat a.go'`, "reads[a.go]"},
		{`echo "cat a.go" # cat b.go`, ""},
		{`f() { cat a.go; }`, ""},
		{`sed -i 's/a/b/' a.go b.go`, "edits[a.go b.go]"},
		{`sed -i '' 's/a/b/' a.go`, "edits[a.go]"},
		{`sed -i '' -e 's/a/b/' a.go`, "edits[a.go]"},
		{`sed -Ei.bak "s/$A/b/" a.go`, "edits[a.go]"},
		{`sed -i "s/$A/b/" a.go b.go sub/c.go`, "edits[a.go b.go sub/c.go]"},
		{`perl -pi -e 's/a/b/' a.go`, "edits[a.go]"},
		{"cat > new.go <<'EOF'\ncat a.go\nEOF", "edits[new.go]"},
		{`echo x | tee -a a.go >> b.go 2>&1`, "edits[b.go a.go]"},
		{`mv a.go sub; cp b.go d.go; rm -f e.go`, "edits[a.go sub/a.go d.go e.go]"},
		{`git -C sub mv c.go d.go && git commit -m x`, "edits[sub/c.go sub/d.go] commits"},
		{`git rm --cached a.go; git apply --check fix.patch`, ""},
		{`git apply fix.patch`, "edits[b.go]"},
		{`patch -p1 < fix.patch`, "edits[b.go]"},
		{"git apply <<EOF\n--- a/a.go\n+++ /dev/null\nEOF", "edits[a.go]"},
		{"apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: d.go\n+*** Add File: no.go\n*** End Patch\nEOF", "edits[d.go]"},
		{`python3 -c "print(open('a.go').read())"`, "reads[a.go]"},
		{"python3 - <<'EOF'\n# it's here\np='a.go';s=open(p).read()\nopen(p,'w').write(s)\nEOF", "edits[a.go]"},
		{`grep -rn Backoff . | head`, "searches"},
		{`git grep Backoff`, "searches"},
		{`go test ./... | grep FAIL`, ""},
		{`coldstart gs --symbol A c.go`, "outlines[c.go]"},
		{`coldstart find "a b" c 2>&1`, "find[a b c]"},
		{`coldstart find a && make`, ""},
		{`coldstart find a; make`, ""},
		{`coldstart find a | head -3`, ""},
		{`coldstart find a > out`, "edits[out]"},
		{`coldstart find $(make)`, ""},
		{`coldstart find "$TERMS"`, ""},
		{`bash -c 'make; coldstart find a'`, ""},
		{"coldstart find a\nfi", ""},
		{"cat a.go\nfi ((", "reads[a.go]"},
		{strings.Repeat("(", 1<<20), ""},
	} {
		if got := strings.ReplaceAll(describe(Analyze(c.command, dir)), dir+"/", ""); got != c.want {
			t.Errorf("%.80s\n got: %s\nwant: %s", c.command, got, c.want)
		}
	}
}

func describe(e Effects) string {
	var parts []string
	for i, list := range [][]string{describeParts(e.Reads), describeParts(e.Edits), e.Outlines, e.Find} {
		if len(list) > 0 {
			parts = append(parts, fmt.Sprint([]string{"reads", "edits", "outlines", "find"}[i], list))
		}
	}
	if e.Searches {
		parts = append(parts, "searches")
	}
	if e.Commits {
		parts = append(parts, "commits")
	}
	return strings.Join(parts, " ")
}

func describeParts(parts []Part) (described []string) {
	for _, part := range parts {
		text := part.Path
		for _, lines := range part.Lines {
			text += fmt.Sprintf(":%d-%d", lines[0], lines[1])
		}
		for _, passage := range part.Texts {
			text += fmt.Sprintf(":%q", passage)
		}
		described = append(described, text)
	}
	return described
}
