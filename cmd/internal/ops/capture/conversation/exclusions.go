package conversation

import (
	"bytes"
	"io"
	"os"
	"strings"
	"sync"

	ignore "github.com/sabhiram/go-gitignore"

	"coldstart/gitint"
)

// notWorthANote comes before the user's own rules, which can take a pattern back with "!".
// The library reads only plain forms as git does: no "?", no inner slash, and no character special to a regexp but ".".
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

var builtInList = sync.OnceValue(func() *ignore.GitIgnore {
	return ignore.CompileIgnoreLines(strings.Fields(notWorthANote)...)
})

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
	own := userRules(repo)
	excluded, err := repo.MatchedBy(own, paths)
	if err != nil {
		return nil, err
	}
	listed, err := onBuiltInList(repo, own, paths)
	if err != nil {
		return nil, err
	}
	interests := map[string]Interest{}
	var candidates []string
	for _, path := range paths {
		switch {
		case excluded[path]:
			interests[path] = Excluded
		case listed[path] || gitint.IsSecret(path) || !isText(repo.Abs(path)):
			interests[path] = ClaimsOnly
		default:
			interests[path] = ClaimsOnly // until git says that it does not ignore it
			candidates = append(candidates, path)
		}
	}
	unignored, err := repo.Unignored(candidates)
	for _, path := range candidates {
		if unignored[path] {
			interests[path] = Noteworthy
		}
	}
	return interests, err
}

// onBuiltInList picks the paths that are not worth a note. What a user's "!" takes back is for git to say.
func onBuiltInList(repo *gitint.Repo, own string, paths []string) (map[string]bool, error) {
	if strings.Contains("\n"+own, "\n!") {
		return repo.MatchedBy(notWorthANote+own, paths)
	}
	listed := map[string]bool{}
	for _, path := range paths {
		listed[path] = builtInList().MatchesPath(path)
	}
	return listed, nil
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
			return string(gitint.Text(data))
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
	return err == nil && !bytes.Contains(gitint.Text(start), []byte{0})
}
