package gitint

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint/internal/git"
	"coldstart/gitint/safefile"
)

// Head is the id of the commit that is checked out. It is "" before the first commit, and outside git.
func (r *Repo) Head() (string, error) {
	if !r.IsGit() {
		return "", nil
	}
	// A detached HEAD, or a loose or packed ref, needs no process. Reftables are left to git.
	head := firstLine(filepath.Join(r.GitDir, "HEAD"))
	if ref, ok := strings.CutPrefix(head, "ref: "); ok {
		head = firstLine(filepath.Join(r.CommonDir, ref))
		if head == "" {
			head = r.packedRef(ref)
		}
	}
	if isObjectID(head) {
		return head, nil
	}
	out, err := r.git("rev-parse", "--quiet", "--verify", "HEAD")
	if git.ExitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(string(out)), err
}

// BlobID is the id that git gives these bytes in this repository, with no filter applied.
func (r *Repo) BlobID(content []byte) string {
	digest := sha1.New()
	if r.usesSHA256() {
		digest = sha256.New()
	}
	fmt.Fprintf(digest, "blob %d\x00", len(content))
	digest.Write(content)
	return hex.EncodeToString(digest.Sum(nil))
}

// ReadBlob gives the content of a blob. One that the clone lacks is an error, and is not fetched.
func (r *Repo) ReadBlob(id string) ([]byte, error) {
	if !isObjectID(id) {
		return nil, fmt.Errorf("%q is not an object id", id)
	}
	return r.git("cat-file", "blob", id)
}

// usesSHA256 reads the line that git init wrote; git takes it from no other file.
func (r *Repo) usesSHA256() bool {
	if !r.IsGit() {
		return false
	}
	r.readFormat.Do(func() {
		config, _ := os.ReadFile(filepath.Join(r.CommonDir, "config"))
		r.isSHA256 = strings.Contains(strings.ToLower(string(config)), "objectformat = sha256")
	})
	return r.isSHA256
}

func isObjectID(s string) bool {
	return (len(s) == 2*sha1.Size || len(s) == 2*sha256.Size) && strings.Trim(s, "0123456789abcdef") == ""
}

// packedRef gives the object of a ref that git has packed, or "". git searches a large file faster than we can read it.
func (r *Repo) packedRef(ref string) string {
	const largest = 1 << 20
	refs, _ := safefile.ReadBelow(r.CommonDir, "packed-refs", largest)
	before, _, found := bytes.Cut(refs, []byte(" "+ref+"\n"))
	if !found {
		return ""
	}
	return string(before[bytes.LastIndexByte(before, '\n')+1:])
}

func firstLine(file string) string {
	data, _ := os.ReadFile(file)
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}
