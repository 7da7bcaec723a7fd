package worktree

import (
	"os"
	"strings"

	"golang.org/x/text/unicode/norm"

	"coldstart/gitint"
)

// leniency is what git has found out about the file system, and keeps in its settings.
type leniency struct {
	ignoresCase bool
	precomposes bool
}

func (l *leniency) read(setting string) {
	key, value, hasValue := strings.Cut(setting, "\n")
	on, _ := gitBoolean(value)
	switch key {
	case "core.ignorecase":
		l.ignoresCase = on || !hasValue
	case "core.precomposeunicode":
		l.precomposes = on || !hasValue
	}
}

// asGitSpells gives the name under which git, its history and the notes know a path that was read from a folder.
// On Windows and macOS the two can differ in case and in Unicode form.
func (w *walker) asGitSpells(onDisk string) string {
	if w.leniency == (leniency{}) || w.tracked[onDisk] != untracked {
		return onDisk
	}
	if w.byFolded == nil {
		w.byFolded = make(map[string]string, len(w.tracked))
		for name := range w.tracked {
			folded := gitint.FoldPath(name)
			w.byFolded[folded] = max(w.byFolded[folded], name)
		}
	}
	spelt := w.byFolded[gitint.FoldPath(onDisk)]
	if spelt == "" && w.precomposes {
		spelt = norm.NFC.String(onDisk)
	}
	// The settings may have come with a copy from another system.
	if spelt == "" || spelt == onDisk || !w.isOneEntry(onDisk, spelt) {
		return onDisk
	}
	return spelt
}

func (w *walker) isOneEntry(a, b string) bool {
	first, errA := os.Lstat(w.repo.Abs(a))
	second, errB := os.Lstat(w.repo.Abs(b))
	return errA == nil && errB == nil && os.SameFile(first, second)
}
