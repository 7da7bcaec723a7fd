package rank

import (
	"math"
	"path"
	"slices"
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
func IDF(inFiles, all int) float32 {
	return float32(math.Log(1 + (float64(all-inFiles)+0.5)/(float64(inFiles)+0.5)))
}

// rarity is the weight of a term in a score. It is steeper than IDF, since a query holds many words by the way.
func rarity(inFiles, all int) float32 { return float32(math.Pow(float64(IDF(inFiles, all)), 1.25)) }

// saturation is BM25's two settings: how slowly repeats stop counting, and how much a long field is held against a file.
type saturation struct{ k1, b float32 }

func (s saturation) of(count, relativeLength float32) float32 {
	return count / (count + s.k1*(1-s.b+s.b*relativeLength))
}

func (s *scorer) measure(query *Query) []Term {
	rows, paths := s.Rows(), s.PathFacts()
	textLength := func(file int) float32 { return float32(rows[file].TextLength) }
	symbolLength := func(file int) float32 { return float32(rows[file].SymbolLength) }
	pathLength := func(file int) float32 { return float32(paths[file].Length) }

	all := s.bm25(byText, query.weightedTerms(), In(s.Snapshot, segment.Text), saturation{0.8, 0.3}, textLength)
	s.bm25(bySymbols, all, In(s.Snapshot, segment.Symbol), saturation{2, 0.5}, symbolLength)
	s.bm25(byPath, all, InPath(s.Snapshot, store.InPath), saturation{1, 0.95}, pathLength)
	s.definitions(all)
	s.mentions(query)
	s.history(all)
	s.fileNames(query, all)
	return all
}

func (s *scorer) collect(source Source, term string) []posting {
	s.scratch = s.scratch[:0]
	for file, count := range source(term) {
		s.scratch = append(s.scratch, posting{int32(file), float32(count)})
	}
	return s.scratch
}

// meanLength is that of the files that have any.
func (s *scorer) meanLength(length func(file int) float32) float32 {
	var total, counted float32
	for file := range s.Len() {
		if n := length(file); n > 0 {
			total, counted = total+n, counted+1
		}
	}
	return max(total, 1) / max(counted, 1)
}

// bm25 scores one field, and gives the terms with how many files hold each term there.
func (s *scorer) bm25(
	signal Signal, terms []Term, source Source, curve saturation, length func(file int) float32,
) []Term {
	perLength, values := 1/s.meanLength(length), s.values[signal]
	terms = slices.Clone(terms)
	for i, t := range terms {
		found := s.collect(source, t.Text)
		terms[i].InFiles = len(found)
		weight := t.Weight * rarity(len(found), s.indexed)
		for _, p := range found {
			values[p.file] += weight * curve.of(p.count, length(int(p.file))*perLength)
			s.matched[p.file] = true
		}
	}
	return terms
}

// definitions finds the files that declare a word of the query as it stands, and those whose own types and functions a term names.
func (s *scorer) definitions(terms []Term) {
	for _, t := range terms {
		if t.IsName {
			found := s.collect(In(s.Snapshot, segment.Defines), t.Text)
			weight := t.Weight * rarity(len(found), s.indexed)
			for _, p := range found {
				s.values[byDefines][p.file] += weight
			}
		}
		found := s.collect(In(s.Snapshot, segment.TopLevel), t.Text)
		weight := float32(math.Sqrt(float64(t.Weight))) * IDF(len(found), s.indexed) * IDF(t.InFiles, s.indexed)
		for _, p := range found {
			s.values[byTopLevel][p.file] += weight
		}
	}
}

// fileNames finds the files whose name, without its extension, the query spells. A name counts by its share of the query.
func (s *scorer) fileNames(query *Query, all []Term) {
	weights, total := map[string]float32{}, float32(0)
	for _, t := range all {
		weights[t.Text] = t.Weight * IDF(t.InFiles, s.indexed)
	}
	for _, word := range query.Words {
		for _, term := range word.Split.Words {
			total += weights[term]
		}
	}
	stems, split := terms.Stems{}, terms.Split{}
	for _, t := range all {
		if !t.Title && !t.Code {
			continue
		}
		for file := range s.PathPostings(store.BeginsName, t.Text) {
			split = stems.Split(store.NameAsIdentifier(s.Path(file)), split)
			var spelled float32
			for _, term := range split.Words {
				if weights[term] == 0 {
					spelled = 0
					break
				}
				spelled += weights[term]
			}
			if spelled > 0 { // Neither v1.py nor the query v1 has a word of two letters.
				s.values[byName][file] = float32(math.Sqrt(float64(min(spelled/total, 1))))
			}
		}
	}
}

// history scores the subjects of each matching file's commits, and how much it changed of late.
func (s *scorer) history(terms []Term) {
	history, curve := s.History, saturation{1.5, 0.9}
	counts, scores := make([]float32, history.Files()), make([]float32, history.Files())
	perLength := 1 / s.meanLength(func(file int) float32 {
		if past, ok := s.InHistory(file); ok {
			return history.SubjectLength(past)
		}
		return 0
	})
	var touched []int
	for _, t := range terms {
		touched = touched[:0]
		for commit, files := range history.Mentioning(t.Text) {
			share := cochange.Share(files)
			for past := range history.FilesOf(commit) {
				if counts[past] == 0 {
					touched = append(touched, past)
				}
				counts[past] += share
			}
		}
		weight := t.Weight * rarity(len(touched), history.Files())
		for _, past := range touched {
			scores[past] += weight * curve.of(counts[past], history.SubjectLength(past)*perLength)
			counts[past] = 0
		}
	}
	for file := range s.Len() {
		if past, ok := s.InHistory(file); ok && s.matched[file] {
			s.values[byCommits][file] = scores[past]
			s.values[byChurn][file] = float32(math.Log1p(float64(history.Churn(past))))
		}
	}
}

// folderLeaders is how many of the best files speak for their folders.
const folderLeaders = 10

// spreadToFolders favours the files that lie beside the best ones.
func (s *scorer) spreadToFolders(best []Hit) {
	for place, hit := range best {
		folder, _ := path.Split(s.Path(hit.File))
		from, to := s.Under(folder)
		for file := from; file < to; file++ {
			if s.matched[file] && file != hit.File && !strings.Contains(s.Path(file)[len(folder):], "/") {
				s.values[byFolder][file] += 1 / float32(place+1)
			}
		}
	}
}
