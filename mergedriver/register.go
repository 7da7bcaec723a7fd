package mergedriver

import (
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
	section   = "merge.coldstart"
	driverKey = section + ".driver"
	// When a driver fails, git reports a conflict but leaves only our side in
	// the file, with no markers. So a binary that is missing, or that does not
	// know the command, falls back to the union merge. Pointers of git-lfs are
	// left to conflict, since their union names no file.
	command = "coldstart merge-driver %O %A %B 2>/dev/null || " +
		"{ ! grep -q '^oid sha256:' %A %B && git merge-file --union %A %O %B; }"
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
	configured, err := repo.LocalSetting(driverKey)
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
	if err := repo.SetLocalSetting(driverKey, command); err != nil {
		return configError(err)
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
	mark, rules := gitint.CutBOM(attributes)
	return safefile.ReplaceAt(file, []byte(mark+override+"\n"+rules), 0o666)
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
	if configured, err := repo.LocalSetting(driverKey); err != nil || configured == "" {
		return err
	}
	if err := repo.RemoveLocalSection(section); err != nil {
		return configError(err)
	}
	return nil
}

func configError(err error) error {
	return fmt.Errorf("cannot set the merge driver in git's config: %w", err)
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
		if mark, rule := gitint.CutBOM(line); strings.TrimSpace(rule) == unwanted {
			line = mark
		}
		rest.WriteString(line)
	}
	return rest.String()
}
