package gitint

import (
	"bytes"

	"coldstart/gitint/internal/git"
)

// IsLFSPointer reports whether content is what git stores in place of a file that git-lfs holds.
func IsLFSPointer(content []byte) bool {
	return bytes.HasPrefix(content, []byte("version https://git-lfs"))
}

// StoresInLFS reports whether the attributes give a path to git-lfs.
func (r *Repo) StoresInLFS(path string) bool {
	out, _ := r.git("check-attr", "filter", "--", path) // Outside git there are no attributes.
	return bytes.HasSuffix(bytes.TrimSpace(out), []byte(": lfs"))
}

// FromLFS gives the file that a pointer stands for. git-lfs may fetch it, as it would for a checkout.
func (r *Repo) FromLFS(pointer []byte) ([]byte, error) { return r.filterByLFS("smudge", pointer) }

// ToLFS gives a file to git-lfs, and returns its pointer.
func (r *Repo) ToLFS(content []byte) ([]byte, error) { return r.filterByLFS("clean", content) }

func (r *Repo) filterByLFS(filter string, input []byte) ([]byte, error) {
	cmd := r.runner().AsTheUser("lfs", filter)
	cmd.Stdin = bytes.NewReader(input)
	return git.Output(cmd)
}
