package gitint

import (
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// FoldPath is the same for all the spellings that Windows or macOS take for one path: in any case and Unicode form.
func FoldPath(file string) string {
	if isASCII(file) {
		return strings.ToLower(file)
	}
	return strings.ToLower(strings.ToUpper(norm.NFC.String(file)))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// A Speller gives paths as git spells them, which is how every clone has them. It asks git once, and only if it must.
type Speller struct {
	repo *Repo
	// tracked holds git's files and their folders by folded path.
	tracked     func() map[string][]string
	precomposes func() bool
	ignoresCase func() bool
	// listed holds, for each folder that was read, its names by their folded form.
	listed map[string]map[string][]string
}

// Speller serves for one operation, and is not safe for concurrent use.
func (r *Repo) Speller() *Speller {
	return &Speller{
		repo:    r,
		listed:  map[string]map[string][]string{},
		tracked: sync.OnceValue(r.trackedByFoldedPath),
		precomposes: sync.OnceValue(func() bool {
			out, _ := r.git("config", "--type=bool", "core.precomposeUnicode") // It fails if that is not set.
			return trimmed(out) == "true"
		}),
		ignoresCase: sync.OnceValue(func() bool { return !r.IsGit() || r.lstat(".GIT") != nil }),
	}
}

func (r *Repo) trackedByFoldedPath() map[string][]string {
	files, _ := r.TrackedMatching() // Outside git nothing is tracked.
	byFolded := make(map[string][]string, len(files))
	for _, file := range files {
		for ; file != "."; file = path.Dir(file) {
			folded := FoldPath(file)
			if slices.Contains(byFolded[folded], file) {
				break
			}
			byFolded[folded] = append(byFolded[folded], file)
		}
	}
	return byFolded
}

func (r *Repo) lstat(file string) os.FileInfo {
	info, _ := os.Lstat(r.Abs(file))
	return info
}

// Spell gives a clean path from the root as git has it, or would have it once added. Of a path or glob that names
// nothing, it spells the folders that are there.
func (s *Speller) Spell(typed string) string {
	if typed == "." || typed == "" || path.IsAbs(typed) || s.isExact(typed) && s.repo.lstat(typed) != nil {
		return typed
	}
	spellings := s.tracked()[FoldPath(typed)]
	if slices.Contains(spellings, typed) {
		return typed
	}
	if len(spellings) == 1 && s.mayMean(typed, spellings[0]) {
		return spellings[0]
	}
	folder := s.Spell(path.Dir(typed))
	name, isThere := s.nameOnDisk(folder, path.Base(typed))
	if isThere && !isASCII(name) && s.precomposes() {
		name = norm.NFC.String(name)
	}
	return path.Join(folder, name)
}

// SpellIfLoose is Spell for a path that only the file system's leniency makes exist. It seldom runs git.
func (s *Speller) SpellIfLoose(typed string) string {
	if s.isExact(typed) || s.repo.lstat(typed) == nil {
		return typed
	}
	if !norm.NFC.IsNormalString(typed) {
		return s.Spell(typed)
	}
	for at := typed; at != path.Dir(at); at = path.Dir(at) {
		if name, _ := s.nameOnDisk(path.Dir(at), path.Base(at)); name != path.Base(at) {
			return s.Spell(typed)
		}
	}
	return typed
}

// IsLoose reports whether a path leads to a file here, but would not in a clone that tells case and Unicode forms apart.
func (s *Speller) IsLoose(file string) bool { return s.repo.IsGit() && s.SpellIfLoose(file) != file }

// isExact reports whether the file system can have a file of this path under no other spelling.
func (s *Speller) isExact(typed string) bool { return isASCII(typed) && !s.ignoresCase() }

// mayMean is false where the typed path is a file of its own, as readme can be beside README.
func (s *Speller) mayMean(typed, spelt string) bool {
	own := s.repo.lstat(typed)
	return own == nil || os.SameFile(own, s.repo.lstat(spelt))
}

func (s *Speller) nameOnDisk(folder, typed string) (name string, isThere bool) {
	if s.listed[folder] == nil {
		s.listed[folder] = map[string][]string{}
		entries, _ := os.ReadDir(s.repo.Abs(folder)) // A folder that cannot be listed has no other spelling to offer.
		for _, entry := range entries {
			folded := FoldPath(entry.Name())
			s.listed[folder][folded] = append(s.listed[folder][folded], entry.Name())
		}
	}
	alike := s.listed[folder][FoldPath(typed)]
	if len(alike) == 1 {
		return alike[0], true
	}
	return typed, slices.Contains(alike, typed)
}
