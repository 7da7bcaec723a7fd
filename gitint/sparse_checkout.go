package gitint

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint/internal/git"
)

// mayBeSparse needs no process. The file stays when a sparse checkout is turned off.
func (r *Repo) mayBeSparse() bool {
	_, err := os.Stat(filepath.Join(r.GitDir, "info", "sparse-checkout"))
	return r.IsGit() && err == nil
}

// SparseOmits reports whether a sparse checkout keeps tracked files below a folder out of the work tree.
func (r *Repo) SparseOmits(dir string) bool {
	if !r.mayBeSparse() {
		return false
	}
	out, _ := r.git("ls-files", "-z", "-t", "--", dir) // Without an answer nothing is known to be left out.
	return bytes.HasPrefix(out, []byte("S ")) || bytes.Contains(out, []byte("\x00S "))
}

// WidenSparseCheckout adds a folder to the checkout, if that is sparse. A partial clone may fetch for it.
func (r *Repo) WidenSparseCheckout(dir string) error {
	if !r.mayBeSparse() {
		return nil
	}
	if sparse, err := r.git("config", "--type=bool", "--default=false", "core.sparseCheckout"); trimmed(sparse) != "true" {
		return err
	}
	if patterns, _ := r.git("sparse-checkout", "list"); len(WithLine(patterns, dir)) == len(patterns) {
		return nil
	}
	_, err := git.Output(r.runner().AsTheUser("sparse-checkout", "add", dir))
	return err
}

// OutsideSparseCheckout gives the blob of each file that a sparse checkout leaves out. Without one it does not run git.
func (r *Repo) OutsideSparseCheckout() (map[string]string, error) {
	blobs := map[string]string{}
	if !r.mayBeSparse() {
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
