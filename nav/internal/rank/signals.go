package rank

import (
	"iter"
	"math"
	"path"
	"strings"

	"coldstart/cochange"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
	"coldstart/nav/internal/terms"
)

// scorer measures each signal for each file.
type scorer struct {
	*store.Snapshot
	indexed int
	values  [signalCount][]float32
	matched []bool
	scratch []posting
}

type posting struct {
	file  int32
	count float32
}

type weighted struct {
	term   string
	weight float32
}

func newScorer(snapshot *store.Snapshot) *scorer {
	s := &scorer{Snapshot: snapshot, indexed: Indexed(snapshot), matched: make([]bool, snapshot.Len())}
	for i := range s.values {
		s.values[i] = make([]float32, snapshot.Len())
	}
	return s
}

// Indexed counts the files that have text.
func Indexed(snapshot *store.Snapshot) (n int) {
	for i := range snapshot.Rows() {
		if snapshot.Rows()[i].Skip == store.Indexed {
			n++
		}
	}
	return n
}

// IDF is how much a term says that this many of all files hold.
func IDF(holding, all int) float32 {
	return float32(math.Log(1 + (float64(all-holding)+0.5)/(float64(holding)+0.5)))
}

func (q *Query) bag() []weighted {
	var bag []weighted
	seen := map[string]bool{}
	add := func(term string, weight float32) {
		if !seen[term] {
			seen[term], bag = true, append(bag, weighted{term, weight})
		}
	}
	for _, word := range q.Words {
		for _, term := range word.Split.Words {
			add(term, 1)
		}
		add(word.Name, 1)
		add(terms.Stem(word.Name), 1)
		for _, term := range word.Completions {
			add(term, 0.5)
		}
		for _, term := range word.Split.Pairs {
			add(term, 0.3)
		}
	}
	for _, phrase := range q.Phrases {
		add(phrase, 0.3)
	}
	return bag
}

func (s *scorer) measure(query *Query) {
	bag, rows, places := query.bag(), s.Rows(), s.Places()
	field := func(f segment.Field) func(string) iter.Seq2[int, int] {
		return func(term string) iter.Seq2[int, int] { return s.Postings(f, term) }
	}
	pathField := func(f store.PathField) func(string) iter.Seq2[int, int] {
		return func(term string) iter.Seq2[int, int] { return s.PathPostings(f, term) }
	}
	s.bm25(Text, bag, field(segment.Text), func(file int) float32 { return float32(rows[file].TextLength) })
	s.bm25(Symbols, bag, field(segment.Symbol), func(file int) float32 { return float32(rows[file].SymbolLength) })
	s.bm25(Path, bag, pathField(store.InPath), func(file int) float32 { return float32(places[file].PathLength) })
	s.bm25(Name, bag, pathField(store.InName), func(file int) float32 { return float32(places[file].NameLength) })
	for _, word := range query.Words {
		for _, p := range s.collect(s.Postings(segment.Defines, word.Name)) {
			s.values[Defines][p.file] += IDF(len(s.scratch), s.indexed)
		}
	}
	for _, mention := range query.Paths {
		files := Named(s.Snapshot, mention)
		for _, file := range files {
			s.values[Mentioned][file] = max(s.values[Mentioned][file], 1/float32(len(files)))
			s.matched[file] = true
		}
	}
	s.history(bag)
}

func (s *scorer) collect(postings iter.Seq2[int, int]) []posting {
	s.scratch = s.scratch[:0]
	for file, count := range postings {
		s.scratch = append(s.scratch, posting{int32(file), float32(count)})
	}
	return s.scratch
}

func (s *scorer) bm25(signal Signal, bag []weighted, postings func(string) iter.Seq2[int, int], length func(int) float32) {
	const k1, b = 1.5, 0.6
	var total, counted float32
	for file := range s.Len() {
		if n := length(file); n > 0 {
			total, counted = total+n, counted+1
		}
	}
	for _, t := range bag {
		found := s.collect(postings(t.term))
		weight := t.weight * IDF(len(found), s.indexed)
		for _, p := range found {
			s.values[signal][p.file] += weight * p.count / (p.count + k1*(1-b+b*length(int(p.file))*counted/max(total, 1)))
			s.matched[p.file] = true
		}
	}
}

func (s *scorer) history(bag []weighted) {
	const k1, b = 1.5, 0.6
	history := s.History
	counts, scores := make([]float32, history.Files()), make([]float32, history.Files())
	var total, counted float32
	for file := range s.Len() {
		if past, ok := s.InHistory(file); ok {
			total, counted = total+history.SubjectLength(past), counted+1
		}
	}
	var touched []int
	for _, t := range bag {
		touched = touched[:0]
		for commit, files := range history.Mentioning(t.term) {
			for past := range history.FilesOf(commit) {
				if counts[past] == 0 {
					touched = append(touched, past)
				}
				counts[past] += cochange.Share(files)
			}
		}
		weight := t.weight * IDF(len(touched), history.Files())
		for _, past := range touched {
			scores[past] += weight * counts[past] / (counts[past] + k1*(1-b+b*history.SubjectLength(past)*counted/max(total, 1)))
			counts[past] = 0
		}
	}
	for file := range s.Len() {
		if past, ok := s.InHistory(file); ok && s.matched[file] {
			s.values[Commits][file] = scores[past]
			s.values[Churn][file] = float32(math.Log1p(float64(history.Churn(past))))
		}
	}
}

// Named gives the files that a mention of a path could mean: those that share the most trailing parts with it.
func Named(snapshot *store.Snapshot, mention string) (files []int) {
	mention = strings.ToLower(mention)
	most := 0
	for file := range snapshot.PathPostings(store.IsName, path.Base(mention)) {
		switch shared := sharedTail(strings.ToLower(snapshot.Path(file)), mention); {
		case shared > most:
			most, files = shared, []int{file}
		case shared == most:
			files = append(files, file)
		}
	}
	return files
}

func sharedTail(a, b string) (parts int) {
	for a != "." && b != "." && b != "/" && path.Base(a) == path.Base(b) {
		a, b, parts = path.Dir(a), path.Dir(b), parts+1
	}
	return parts
}
