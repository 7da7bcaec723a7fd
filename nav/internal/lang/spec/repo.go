package spec

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
)

// Corpus is the files of a repository, numbered in the order of their paths.
type Corpus interface {
	Len() int
	Path(i int) string
	Lookup(path string) (int, bool)
	// Under gives the files below a folder, which is written without a final slash; "" is the root.
	Under(dir string) (from, to int)
	Facts(i int) *facts.File
	// Text reads a file from the disk. It is for manifests, such as go.mod.
	Text(i int) []byte
	// WithKey gives, in order, the files whose facts have the key.
	WithKey(key string) []int
}

// Repo is what a language's resolver may ask.
type Repo interface {
	Corpus
	// Named gives the files with a base name, such as "go.mod".
	Named(base string) []int
	// Declaring gives the files that declare a dotted full name, as seen from a file.
	Declaring(from int, fullName string) []int
	// Defining gives the files that declare what an expression of a file denotes, such as a Mark's.
	Defining(file int, e facts.Expr) []int
	// Memo keeps what compute returns under a comparable key. Cached is its typed form.
	Memo(key any, compute func() any) any
}

// Target is what an import names. Its zero value is something outside the repository.
type Target struct {
	Files []int  // a module: its members are the top-level declarations and exports of these files
	Dir   string // for the language's own use in Submodule; a Target with a Dir needs no Files
	Name  string // instead of those, the dotted full name of a package, namespace or declaration
	// Members are followed from there, as in `use crate::a::B::C` once the file of a is known.
	Members []string
	Missing bool // it should be in the repository, and is not
}

// File is the target that consists of one file.
func File(i int) Target { return Target{Files: []int{i}} }

// Convention makes edges from the marks of one kind.
type Convention struct {
	Mark string
	Kind string // shown on the edge; the default is Mark
	// Targets gives the files that a mark points to.
	Targets func(r Repo, file int, m *facts.Mark) []int
	// Reaches may rule a file out as a target, which saves trying every such mark in the repository.
	Reaches func(path string) bool
	// Values gives every Value that a mark pointing to a file can have, so that only the files with those are opened.
	Values func(r Repo, file int) []string
}

// KindConstant is the kind of an edge to a constant that is loaded by its name. Any other kind of edge says more.
const KindConstant = "constant"

// Cached computes a value once per resolver. The key's type keeps users apart, so it should be their own.
func Cached[T any](r Repo, key any, compute func() T) T {
	return r.Memo(key, func() any { return compute() }).(T)
}

// Dir is the folder of a path, and "" at the root.
func Dir(file string) string { return file[:max(strings.LastIndexByte(file, '/'), 0)] }

// Join joins and cleans a path, giving "" for the root.
func Join(parts ...string) string {
	if joined := path.Join(parts...); joined != "." {
		return strings.TrimPrefix(joined, "/")
	}
	return ""
}

// Ancestors yields a folder and those above it, ending with "".
func Ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for d := dir; yield(d) && d != ""; {
			d = Dir(d)
		}
	}
}

// Nearest finds the file of a name in a folder or the closest one above it.
func Nearest(r Corpus, dir, name string) (int, bool) {
	for d := range Ancestors(dir) {
		if i, ok := r.Lookup(Join(d, name)); ok {
			return i, true
		}
	}
	return 0, false
}

// SharedFolders counts the folders that two paths start with.
func SharedFolders(a, b string) (count int) {
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

// Closest keeps those of some files that are nearest in the tree to another.
func Closest(r Corpus, to int, files []int) (closest []int) {
	best := 0
	for _, file := range files {
		if shared := SharedFolders(r.Path(to), r.Path(file)); shared > best {
			best, closest = shared, []int{file}
		} else if shared == best {
			closest = append(closest, file)
		}
	}
	return closest
}

type baseNamesKey struct{}

// Ending gives the files whose paths end with some folders and a name, after at least one more folder.
func Ending(r Repo, suffix string) []int {
	byName := Cached(r, baseNamesKey{}, func() map[string][]int {
		files := map[string][]int{}
		for i := range r.Len() {
			files[path.Base(r.Path(i))] = append(files[path.Base(r.Path(i))], i)
		}
		return files
	})
	return slices.DeleteFunc(slices.Clone(byName[path.Base(suffix)]), func(i int) bool {
		return !strings.HasSuffix(r.Path(i), "/"+suffix)
	})
}

// In yields the files directly in a folder.
func In(r Corpus, dir string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, to := r.Under(dir); i < to; {
			if below, _, nested := strings.Cut(strings.TrimPrefix(r.Path(i)[len(dir):], "/"), "/"); nested {
				_, i = r.Under(Join(dir, below))
				continue
			}
			if !yield(i) {
				return
			}
			i++
		}
	}
}

// IsDir reports whether a folder holds any file.
func IsDir(r Corpus, dir string) bool {
	from, to := r.Under(dir)
	return from < to
}

// Dotted completes an import whose Spec is a dotted full name, as in Java: it binds the last part,
// and is found by the outermost type that it names.
func Dotted(m *facts.Import) {
	m.Key = LastPart(m.Spec)
	if m.Flags&facts.Wildcard == 0 {
		m.Name, m.Local = m.Key, cmp.Or(m.Local, m.Key)
	}
	for part := range strings.SplitSeq(m.Spec, ".") {
		if part != "" && 'A' <= part[0] && part[0] <= 'Z' {
			m.Key = part
			return
		}
	}
}

// LastPart is what follows the last dot of a name.
func LastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
