package store

import (
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"coldstart/cochange"
	"coldstart/gitint/cache"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/segment"
)

// Snapshot is the files of a worktree, numbered in the order of their paths. Several goroutines may read it,
// and its strings are valid until the Store is closed.
type Snapshot struct {
	state
	History *cochange.History

	pack      *cache.Pack // of the state
	paths     cache.List
	pathFacts []PathFacts
	byPath    cache.Terms
	opened    []*segment.Segment // nil for one that is gone
	readBytes func(path string, buffer []byte) ([]byte, error)

	// Files with the same content share a document. Both hold a file's number plus one, so that 0 ends a chain.
	firstFile [][]int32
	nextFile  []int32
	chained   sync.Once

	decoded  []atomic.Pointer[facts.File]
	decoding sync.Once
}

func (s *Snapshot) setTree(tree *cache.Pack) {
	s.paths, s.byPath = tree.List(sectionPaths), tree.Terms(sectionPathTerms)
	s.pathFacts = cache.Rows[PathFacts](tree.Section(sectionPathFacts))
}

// Len is the number of listed files, the skipped ones too.
func (s *Snapshot) Len() int { return len(s.rows) }

// Path is the path of a file.
func (s *Snapshot) Path(file int) string { return s.paths.String(file) }

// Lookup finds a file by its path.
func (s *Snapshot) Lookup(path string) (int, bool) { return s.paths.Search(path) }

// Under gives the range of the files below a folder.
func (s *Snapshot) Under(folder string) (from, to int) {
	if folder == "" || folder == "." {
		return 0, s.Len()
	}
	prefix := strings.TrimSuffix(folder, "/") + "/"
	from, _ = s.paths.Search(prefix)
	return from, from + sort.Search(s.Len()-from, func(i int) bool { return !strings.HasPrefix(s.Path(from+i), prefix) })
}

// Rows gives what is known of each file's content.
func (s *Snapshot) Rows() []Row { return s.rows }

// PathFacts gives what each file's path says.
func (s *Snapshot) PathFacts() []PathFacts { return s.pathFacts }

// Class is the kind of a file, by its path, attributes and content.
func (s *Snapshot) Class(file int) class.Class {
	if s.rows[file].generated {
		return max(s.pathFacts[file].Class, class.Generated)
	}
	return s.pathFacts[file].Class
}

// Language is the name of a file's language, or "" for plain text.
func (s *Snapshot) Language(file int) string {
	if lang.MayBeScript(s.Path(file)) {
		return strings.Clone(s.Facts(file).Language)
	}
	return lang.NameOf(s.Path(file))
}

// InHistory gives the file's number in the history.
func (s *Snapshot) InHistory(file int) (int, bool) {
	return int(s.rows[file].history), s.rows[file].history >= 0
}

// Facts gives a file's facts, which are empty for plain text.
func (s *Snapshot) Facts(file int) *facts.File {
	s.decoding.Do(func() { s.decoded = make([]atomic.Pointer[facts.File], s.Len()) })
	if known := s.decoded[file].Load(); known != nil {
		return known
	}
	decoded := new(facts.File)
	if row := &s.rows[file]; row.Skip == Indexed {
		if encoded := s.opened[row.segment].Facts(int(row.number)); len(encoded) > 0 {
			var err error
			decoded, err = facts.Decode(encoded)
			if err != nil {
				decoded = &facts.File{Failure: err.Error()}
			}
		}
	}
	s.decoded[file].Store(decoded)
	return decoded
}

// Postings yields each file that holds a term, and how often. The order depends on how the cache grew.
func (s *Snapshot) Postings(field segment.Field, term string) iter.Seq2[int, int] {
	s.chained.Do(s.chainFiles)
	key := string(field) + term
	return func(yield func(file, count int) bool) {
		for i, opened := range s.opened {
			first := s.firstFile[i]
			for doc, count := range opened.Terms.Get(key).All() {
				for link := first[doc]; link != 0; link = s.nextFile[link-1] {
					if !yield(int(link-1), count) {
						return
					}
				}
			}
		}
	}
}

func (s *Snapshot) chainFiles() {
	s.firstFile, s.nextFile = make([][]int32, len(s.opened)), make([]int32, s.Len())
	for i, opened := range s.opened {
		s.firstFile[i] = make([]int32, opened.Len())
	}
	for file := range s.rows {
		if row := &s.rows[file]; row.Skip == Indexed {
			first := &s.firstFile[row.segment][row.number]
			s.nextFile[file], *first = *first, int32(file+1)
		}
	}
}

// TermsFrom gives, sorted, the terms of a field that begin with a prefix. Some may be in no file any more.
func (s *Snapshot) TermsFrom(field segment.Field, prefix string) []string {
	found := map[string]bool{}
	prefix = string(field) + prefix
	for _, opened := range s.opened {
		keys := opened.Terms.Keys
		for i, _ := keys.Search(prefix); i < keys.Len() && strings.HasPrefix(keys.String(i), prefix); i++ {
			found[keys.String(i)[len(field):]] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// PathPostings yields each indexed file whose path holds a term, and how often.
func (s *Snapshot) PathPostings(field PathField, term string) iter.Seq2[int, int] {
	return func(yield func(file, count int) bool) {
		for file, count := range s.byPath.Get(string(field) + term).All() {
			if s.rows[file].Skip == Indexed && !yield(file, count) {
				return
			}
		}
	}
}

// WithKey gives, in order, the files whose facts have a key.
func (s *Snapshot) WithKey(key string) []int {
	var files []int
	for file := range s.Postings(segment.Resolver, key) {
		files = append(files, file)
	}
	slices.Sort(files)
	return files
}

// Fingerprint changes whenever a path, a file's text or the history does.
func (s *Snapshot) Fingerprint() uint64 {
	digest := xxhash.New()
	_, _ = digest.WriteString(s.tree + s.history)
	for i := range s.rows {
		_, _ = digest.Write(s.rows[i].Key[:])
	}
	return digest.Sum64()
}
