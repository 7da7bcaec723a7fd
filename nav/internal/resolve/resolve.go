package resolve

import (
	"math"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/spec"
)

// Corpus is the files of a repository.
type Corpus = spec.Corpus

// Link is an edge to or from File. Line is in the file that depends on the other.
type Link struct {
	File, Line int
	Kind       string // one of these constants, or the name of a framework convention
}

// The kinds of links.
const (
	KindImport   = "import"
	KindReexport = "re-export" // imported through another module that passes the name on
	KindBase     = "base"      // declares a type that is extended or implemented without an import
	KindPackage  = "package"   // named without an import, from the same package
	KindUse      = "use"       // reached in any other way, such as through the type of a result
)

// Call is a place in file From, inside its symbol Enclosing (or -1), that calls or mentions Symbol of file To.
type Call struct {
	From, Line, Enclosing, To, Symbol int
	Through                           string // the interface or base class on which the call is made, if it may reach Symbol that way
}

// Resolver answers questions about a corpus that does not change. It is not safe for concurrent use.
type Resolver struct {
	Corpus
	// Concurrent lets a search read the corpus from two goroutines.
	Concurrent bool

	units  map[int]*unit
	keys   map[string][]int
	memo   map[any]any
	values map[question]value

	omissions []spec.Words
	second    *Resolver // for the other goroutine of a search

	open    []question // those being answered, outermost first
	reached int        // the least depth to which the current answer has looped back
	steps   int
}

// unit is a file with its language.
type unit struct {
	*facts.File
	id       int
	language *spec.Language
	members  map[string][]int // the symbols of a large file, by name
}

// New makes a resolver.
func New(c Corpus) *Resolver {
	return &Resolver{
		Corpus: c, units: map[int]*unit{}, keys: map[string][]int{}, memo: map[any]any{},
		values: map[question]value{},
	}
}

var plainText = spec.Language{}

func (r *Resolver) unit(file int) *unit {
	u := r.units[file]
	if u == nil {
		u = &unit{File: r.Corpus.Facts(file), id: file, language: &plainText}
		if u.File == nil {
			u.File = &facts.File{}
		}
		if language := lang.Named(u.Language); language != nil {
			u.language = language
		}
		r.units[file] = u
	}
	return u
}

// Facts is the corpus's, decoded once and never nil.
func (r *Resolver) Facts(file int) *facts.File { return r.unit(file).File }

// WithKey is the corpus's, read once.
func (r *Resolver) WithKey(key string) []int {
	files, ok := r.keys[key]
	if !ok {
		files = r.Corpus.WithKey(key)
		r.keys[key] = files
	}
	return files
}

// Memo keeps what compute returns.
func (r *Resolver) Memo(key any, compute func() any) any {
	v, ok := r.memo[key]
	if !ok {
		v = compute()
		r.memo[key] = v
	}
	return v
}

type baseName string

// Named gives the files with a base name.
func (r *Resolver) Named(base string) []int {
	return spec.Cached(r, baseName(base), func() (files []int) {
		for i := range r.Len() {
			if dir, ok := strings.CutSuffix(r.Path(i), base); ok && (dir == "" || dir[len(dir)-1] == '/') {
				files = append(files, i)
			}
		}
		return files
	})
}

// Declaring gives the files that declare a dotted full name, as seen from a file.
func (r *Resolver) Declaring(from int, fullName string) []int {
	return r.dotted(r.unit(from), fullName, facts.WantType).files()
}

// Defining gives the files that declare what an expression denotes.
func (r *Resolver) Defining(file int, e facts.Expr) []int { return r.eval(r.unit(file), e).files() }

// sameFamily reports whether a file's language is of the same family, without opening it.
func (r *Resolver) sameFamily(u *unit, file int) bool {
	language := lang.Of(r.Path(file))
	if language == nil { // a script, whose facts tell
		language = r.unit(file).language
	}
	return language != &plainText && language.FamilyName() == u.language.FamilyName()
}

// question is something that is worth answering once: an expression of a file, or a name in one of its symbols.
type question struct {
	file, n int32
	about   topic
	want    facts.Want
	name    string
}

type topic uint8

const (
	aboutExpr topic = iota
	aboutName
	aboutModule
	aboutImport
	aboutMember
	aboutExport
	aboutBases
)

// Bounds on one answer. Code may be cyclic, or nested without end.
const (
	maxDepth = 96
	maxSteps = 20000
)

// answer computes a value once. A question that leads back to itself is unknown there, and an answer that
// rests on such a gap is not kept.
func (r *Resolver) answer(q question, compute func() value) value {
	if v, ok := r.values[q]; ok {
		return v
	}
	depth := len(r.open)
	if depth == 0 {
		r.steps = 0
	}
	r.steps++
	if depth > maxDepth || r.steps > maxSteps {
		r.reached = 0
		return value{}
	}
	if at := slices.Index(r.open, q); at >= 0 {
		r.reached = min(r.reached, at)
		return value{}
	}
	outer := r.reached
	r.open, r.reached = append(r.open, q), math.MaxInt
	v := compute()
	r.open = r.open[:depth]
	if r.reached >= depth {
		r.values[q] = v
	}
	r.reached = min(r.reached, outer)
	return v
}
