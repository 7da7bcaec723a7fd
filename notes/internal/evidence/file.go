// Package evidence stamps claims with the code that they rest on, and judges them against the work tree.
package evidence

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"coldstart/gitint"
	"coldstart/notes/internal/fold"
)

const (
	// maxText is the size above which a file is only hashed.
	maxText = 4 << 20
	// missingHash is what format 2.3 stamps on a path that cannot be read.
	missingHash = "missing"
)

// A file is one version of an anchored file.
type file struct {
	path string
	// target is where path leads through links.
	target string
	hash   string
	// raw is the file's bytes, which hashes and blob ids describe, and text what is parsed and compared by line.
	// Both are nil for a file that is too large.
	raw, text []byte
	// blob is set for a file of which the clone has only the id.
	blob string
	// matched remembers how it compared with each stamped hash and blob, since many claims share those.
	matched map[[2]string]bool
}

func newFile(path string, raw []byte) *file {
	return &file{path: path, target: path, hash: hashOf(raw), raw: raw, text: gitint.Text(raw)}
}

func hashOf(raw []byte) string {
	sum := sha256.Sum256(raw)
	return formatHash(sum[:])
}

func formatHash(sum []byte) string { return "sha256:" + hex.EncodeToString(sum[:6]) }

// withLF converts line endings as git may on a commit. It decodes nothing.
func withLF(raw []byte) []byte {
	if bytes.IndexByte(raw, '\r') < 0 {
		return raw
	}
	return bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n"))
}

func (f *file) secret() bool { return gitint.IsSecret(f.path) || gitint.IsSecret(f.target) }

// plain reports whether the file is text that may be parsed and compared by line.
func (f *file) plain() bool { return f.raw != nil && !f.secret() && bytes.IndexByte(f.text, 0) < 0 }

// CleanPath gives the one spelling of a path in the repository, and refuses a path that leads out of it.
func CleanPath(repo *gitint.Repo, given string) (string, error) {
	if strings.ContainsFunc(given, unicode.IsControl) {
		return "", fmt.Errorf("the path %q holds a control character", given)
	}
	clean := filepath.ToSlash(given)
	if _, err := os.Lstat(repo.Abs(clean)); err != nil {
		clean = strings.ReplaceAll(clean, `\`, "/")
	}
	clean, inside := path.Clean(clean), true
	if filepath.IsAbs(given) {
		clean, inside = repo.Rel(filepath.Clean(given))
	}
	if clean == "." {
		return "", fmt.Errorf("%q names no file; give a path from the top of the repository", given)
	}
	if _, reachable := resolve(repo, clean); !inside || !reachable || len(clean) > 2 && clean[1:3] == ":/" {
		return "", fmt.Errorf("%q is outside the repository's files; give a path from its top, such as src/main.go", given)
	}
	return clean, nil
}

// resolve follows links as far as the path exists, and reports whether it stays among the work tree's own files.
func resolve(repo *gitint.Repo, rel string) (target string, ok bool) {
	if !filepath.IsLocal(rel) {
		return "", false
	}
	target = rel
	for known, rest := rel, ""; known != "."; known, rest = path.Dir(known), path.Join(path.Base(known), rest) {
		if real, err := filepath.EvalSymlinks(repo.Abs(known)); err == nil {
			target, ok = repo.Rel(filepath.Join(real, rest))
			if !ok {
				return "", false
			}
			break
		}
	}
	return target, !slices.Contains(strings.Split(strings.ToLower(target), "/"), ".git")
}

// read gives the file at a path as it is now, or nil.
func (j *Judge) read(path string) *file {
	f, known := j.files[path]
	if !known {
		// A path in the wrong case is followed to its file as if that had moved, so that all systems give one answer.
		if !j.speller.IsLoose(path) {
			f = readFile(j.repo, path)
		}
		if f == nil {
			f = j.readSparse(path)
		}
		if len(j.files) >= maxRemembered {
			clear(j.files)
		}
		j.files[path] = f
	}
	return f
}

func readFile(repo *gitint.Repo, path string) *file {
	target, ok := resolve(repo, path)
	if !ok {
		return nil
	}
	info, err := os.Stat(repo.Abs(target))
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	if info.Size() <= maxText {
		raw, err := os.ReadFile(repo.Abs(target))
		if err != nil {
			return nil
		}
		f := newFile(path, raw)
		f.target = target
		return f
	}
	large, err := os.Open(repo.Abs(target))
	if err != nil {
		return nil
	}
	defer large.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, large); err != nil {
		return nil
	}
	return &file{path: path, target: target, hash: formatHash(digest.Sum(nil))}
}

// Exists reports whether a path leads to a file of the work tree.
func (j *Judge) Exists(path string) bool { return j.read(path) != nil }

// matches reports whether f is the stamped file, allowing for the line endings that git changes on checkout.
func (j *Judge) matches(stamp *fold.Stamp, f *file) bool {
	if f.hash == stamp.Hash || f.blob != "" && f.blob == stamp.Blob {
		return true
	}
	key := [2]string{stamp.Hash, stamp.Blob}
	if _, known := f.matched[key]; !known {
		if f.matched == nil {
			f.matched = map[[2]string]bool{}
		}
		f.matched[key] = j.matchesButForLineEnds(stamp, f)
	}
	return f.matched[key]
}

func (j *Judge) matchesButForLineEnds(stamp *fold.Stamp, f *file) bool {
	if f.raw == nil || bytes.IndexByte(f.raw, 0) >= 0 {
		return false
	}
	lf := withLF(f.raw)
	if stamp.Blob != "" {
		return j.repo.BlobID(lf) == stamp.Blob || len(lf) < len(f.raw) && hashOf(lf) == stamp.Hash
	}
	return hashOf(lf) == stamp.Hash || hashOf(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))) == stamp.Hash
}

// stamped gives the file that a stamp describes, or nil if this clone does not have it.
func (j *Judge) stamped(stamp *fold.Stamp) *file {
	f, known := j.past[stamp.Hash+stamp.Blob]
	if known || gitint.IsSecret(stamp.Path) {
		return f
	}
	accept := func(text []byte, err error) bool {
		if candidate := newFile(stamp.Path, text); err == nil && j.matches(stamp, candidate) {
			f = candidate
		}
		return f != nil
	}
	kept := slices.ContainsFunc(j.keptTexts(stamp), func(text []byte) bool { return accept(text, nil) })
	switch {
	case kept || !j.repo.IsGit():
	case stamp.Blob != "":
		accept(j.readBlob(stamp.Blob, stamp.Path))
	case stamp.Head != "" && strings.Trim(stamp.Head, "0123456789abcdef") == "":
		accept(j.repo.ReadFileAt(stamp.Head, stamp.Path))
	}
	if len(j.past) >= maxRemembered {
		clear(j.past)
	}
	j.past[stamp.Hash+stamp.Blob] = f
	return f
}
