package commits

import (
	"strings"

	"coldstart/gitint"
)

// Replaced gives the lines of a file that differ in a later commit. For lines that were only added, it gives their two neighbours.
func Replaced(repo *gitint.Repo, from, to, path string) (replaced []Lines, err error) {
	patch, err := gitIn(repo).Run("--literal-pathspecs", "diff-tree", "-p", "-U0", "--text", from, to, "--", path)
	for line := range strings.Lines(string(patch)) {
		switch h, ok := hunkOf(line); {
		case ok && h.removed == 0:
			replaced = append(replaced, Lines{h.from, h.from + 1})
		case ok:
			replaced = append(replaced, Lines{h.from, h.from + h.removed - 1})
		}
	}
	return replaced, err
}
