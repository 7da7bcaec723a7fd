package mergedriver

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/notes"
)

const (
	section = "merge.coldstart"
	// When a driver fails, git reports a conflict but leaves only our side in
	// the file, with no markers. So a binary that is missing, or that does not
	// know the command, falls back to the union merge.
	command  = "coldstart merge-driver %O %A %B 2>/dev/null || git merge-file --union %A %O %B"
	override = notes.LogPattern + " merge=coldstart"
	// madeByUs tells an attributes file that Unregister may delete from an empty one of the user's.
	madeByUs = "# Created by coldstart."
)

// State is how much of the driver a clone has.
type State int

// The states.
const (
	Absent     State = iota // merges use the committed merge=union
	Incomplete              // Register repairs it; until then logs may conflict
	Registered
)

// Check reports the state of the driver in a clone.
func Check(repo *gitint.Repo) (State, error) {
	configured, err := configuredCommand(repo)
	if err != nil {
		return Absent, err
	}
	attributes, err := readAttributes(repo)
	overridden := withoutLine(attributes, override) != attributes
	switch {
	case configured == command && overridden:
		return Registered, err
	case configured != "" || overridden:
		return Incomplete, err
	}
	return Absent, err
}

// Register makes the clone, with all its worktrees, merge logs with the driver.
func Register(repo *gitint.Repo) error {
	// An override that names an unknown driver conflicts, so the config goes first.
	if err := configure(repo, "--replace-all", section+".driver", command); err != nil {
		return err
	}
	attributes, err := readAttributes(repo)
	if err != nil || withoutLine(attributes, override) != attributes {
		return err
	}
	file := attributesFile(repo)
	if _, err := os.Lstat(file); err != nil {
		attributes = madeByUs + "\n"
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	// As the first line it yields to the user's own rules, whatever the file ends in.
	rules := strings.TrimPrefix(attributes, "\ufeff")
	return safefile.ReplaceAt(file, []byte(strings.TrimSuffix(attributes, rules)+override+"\n"+rules), 0o666)
}

// Unregister undoes Register.
func Unregister(repo *gitint.Repo) error {
	attributes, err := readAttributes(repo)
	if err != nil {
		return err
	}
	switch rest := withoutLine(attributes, override); rest {
	case attributes:
	case madeByUs + "\n":
		err = os.Remove(attributesFile(repo))
	default:
		err = safefile.ReplaceAt(attributesFile(repo), []byte(withoutLine(rest, madeByUs)), 0o666)
	}
	if err != nil {
		return err
	}
	if configured, err := configuredCommand(repo); err != nil || configured == "" {
		return err
	}
	return configure(repo, "--remove-section", section)
}

func configure(repo *gitint.Repo, args ...string) error {
	git := repo.Command(append([]string{"config", "--local"}, args...)...)
	shield(git)
	if complaint, err := git.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot set the merge driver in git's config: %s", cmp.Or(strings.TrimSpace(string(complaint)), err.Error()))
	}
	return nil
}

func configuredCommand(repo *gitint.Repo) (string, error) {
	out, err := repo.Git("config", "--local", "--default", "", "--get", section+".driver")
	return strings.TrimSpace(string(out)), err
}

func attributesFile(repo *gitint.Repo) string {
	return filepath.Join(repo.CommonDir, "info", "attributes")
}

func readAttributes(repo *gitint.Repo) (string, error) {
	data, err := os.ReadFile(attributesFile(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

func withoutLine(text, unwanted string) string {
	var rest strings.Builder
	for line := range strings.Lines(text) {
		if rule := strings.TrimPrefix(line, "\ufeff"); strings.TrimSpace(rule) == unwanted {
			line = strings.TrimSuffix(line, rule)
		}
		rest.WriteString(line)
	}
	return rest.String()
}
