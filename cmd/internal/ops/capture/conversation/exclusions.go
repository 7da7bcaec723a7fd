package conversation

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/gitint"
)

// notWorthANote comes before the user's own rules, which can take a pattern back with "!".
const notWorthANote = `*.json
*.jsonl
*.lock
*-lock.yaml
go.sum
*.min.*
*.map
*.snap
*.log
*.svg
node_modules/
vendor/
dist/
/build/
/out/
/target/
/coverage/
`

// Interest is how much of a touched file belongs on the worklist.
type Interest int

// The interests.
const (
	// Excluded files are named by .coldstartignore.
	Excluded Interest = iota
	// ClaimsOnly files are not worth a new note, but a claim on them can go stale: data, build output, deleted files.
	ClaimsOnly
	Noteworthy
)

// Interests judges paths of the work tree.
func Interests(repo *gitint.Repo, paths []string) (map[string]Interest, error) {
	scratch, err := os.MkdirTemp("", "coldstart-capture-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	l := lister{repo: repo, scratch: scratch, paths: paths}
	if !repo.IsGit() {
		l.repo = &gitint.Repo{Root: repo.Root, GitDir: scratch, CommonDir: scratch}
		_, l.err = (&gitint.Repo{Root: scratch}).Git("init", "--quiet", "--bare", "--template=")
	}
	own := userRules(repo)
	visible, excluded, dull := l.list("--exclude-standard"), l.matching(own), l.matching(notWorthANote+own)
	interests := map[string]Interest{}
	for _, path := range paths {
		switch {
		case excluded[path]:
			interests[path] = Excluded
		case dull[path] || !visible[path] || gitint.IsSecret(path) || !isText(repo.Abs(path)):
			interests[path] = ClaimsOnly
		default:
			interests[path] = Noteworthy
		}
	}
	return interests, l.err
}

func userRules(repo *gitint.Repo) (rules string) {
	for _, name := range []string{".coldstartignore", ".coldstart/.coldstartignore"} {
		if text := UserFile(repo, name); text != "" {
			rules += text + "\n"
		}
	}
	return rules
}

// UserFile reads a file that a person keeps in the work tree or, being ignored, only in the main one.
// It follows no link out of either, and gives "" if there is no such file.
func UserFile(repo *gitint.Repo, name string) string {
	const most = 64 << 10
	for _, top := range []string{repo.Root, repo.MainRoot()} {
		if file, err := os.OpenInRoot(top, name); err == nil {
			defer file.Close()
			data, _ := io.ReadAll(io.LimitReader(file, most))
			return strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
		}
	}
	return ""
}

func isText(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 8000))
	return err == nil && !bytes.Contains(start, []byte{0})
}

// lister asks git about some paths, and keeps the first error.
type lister struct {
	repo    *gitint.Repo
	scratch string
	paths   []string
	err     error
}

func (l *lister) matching(rules string) map[string]bool {
	if rules == "" || l.err != nil {
		return nil
	}
	file := filepath.Join(l.scratch, "rules")
	l.err = os.WriteFile(file, []byte(rules), 0o600)
	return l.list("--ignored", "--exclude-from="+file)
}

func (l *lister) list(options ...string) map[string]bool {
	const pathsPerCall = 500
	listed := map[string]bool{}
	for paths := range slices.Chunk(l.paths, pathsPerCall) {
		if l.err != nil {
			break
		}
		var out []byte
		out, l.err = l.repo.Git(slices.Concat([]string{"--literal-pathspecs", "ls-files", "-z", "--cached", "--others"}, options, []string{"--"}, paths)...)
		for _, path := range gitint.SplitNUL(out) {
			listed[path] = true
		}
	}
	return listed
}
