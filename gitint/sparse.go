package gitint

import (
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint/internal/git"
)

// OutsideSparseCheckout gives the blob of each file that a sparse checkout leaves out. Without one it does not run git.
func (r *Repo) OutsideSparseCheckout() (map[string]string, error) {
	blobs := map[string]string{}
	if _, err := os.Stat(filepath.Join(r.GitDir, "info", "sparse-checkout")); err != nil || !r.IsGit() {
		return blobs, nil
	}
	out, err := r.git("ls-files", "-z", "-t", "--stage")
	for _, entry := range git.SplitNUL(out) {
		about, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 4 && fields[0] == "S" && strings.HasPrefix(fields[1], "100") {
			blobs[path] = fields[2]
		}
	}
	return blobs, err
}
