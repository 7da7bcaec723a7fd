package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"coldstart/gitint/globs"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
)

// MaxQuery is the length in bytes of the longest query.
const MaxQuery = 256 << 10

// Query is a question for Find.
type Query struct {
	Text     string   // identifiers, paths, or a whole bug report
	Globs    []string // each may hold several, with commas between them; "!" excludes
	Tests    bool     // rank tests like source
	Via      bool     // give the edges between the listed files
	Explain  bool     // give each signal's share
	Limit    int      // how many files to list; at least 1
	Detailed int      // how many of them get a Passage
}

// Found is the answer of Find. Its lists of terms put the rarest first, except Terms.
type Found struct {
	Terms     []string           `json:"terms"`
	Files     int                `json:"nFiles"`
	RareTerms []string           `json:"rareTerms"` // in at most one file of twenty
	DiscTerms []string           `json:"discTerms"` // in at most one of eight
	IDF       map[string]float64 `json:"idf"`
	Missing   []string           `json:"missing"`  // in no file
	Matching  int                `json:"matching"` // how many files match, listed or not
	Ranked    []Match            `json:"ranked"`
}

// Match is a ranked file, and the evidence for it.
type Match struct {
	Path                  string             `json:"path"`
	Score                 float64            `json:"score"`
	Coverage              int                `json:"coverage"` // how many of the terms it holds
	Defines               []string           `json:"defines"`
	InPath                []string           `json:"inPath"`
	DefinesDiscriminating []string           `json:"definesDiscriminating"`
	Imports               []string           `json:"imports,omitempty"` // told apart from Mentions in detailed files
	Mentions              []string           `json:"mentions"`
	Class                 string             `json:"class,omitempty"` // unless it is source
	Signals               map[string]float64 `json:"signals,omitempty"`
	Uses                  []string           `json:"uses,omitempty"` // the listed files that it depends on
	Passage               *Passage           `json:"passage,omitempty"`
}

// Find ranks the files for a query.
func (x *Index) Find(q Query) (*Found, error) {
	if len(q.Text) > MaxQuery {
		return nil, fmt.Errorf("the query is longer than %d KB", MaxQuery>>10)
	}
	if strings.TrimSpace(q.Text) == "" {
		return nil, errors.New("the query is empty; give identifiers, paths or a description")
	}
	options := rank.Options{Tests: q.Tests}
	if len(q.Globs) > 0 {
		filter, err := globs.New(q.Globs...)
		if err != nil {
			return nil, err
		}
		options.Accept = func(file int) bool { return filter.Accepts(x.files.Path(file)) }
	}
	query := rank.Parse(q.Text)
	query.Complete(x.files)
	hits, matching := rank.Rank(x.files, &query, options, max(q.Limit, 1))

	found := &Found{Files: rank.Indexed(x.files), Matching: matching, Ranked: make([]Match, len(hits))}
	for i, hit := range hits {
		found.Ranked[i] = x.matchOf(hit, q.Explain)
	}
	words := x.addEvidence(found, &query, hits)
	for i := range hits[:min(q.Detailed, len(hits))] {
		x.addPassage(&found.Ranked[i], hits[i].File, words)
	}
	if q.Via {
		x.addUses(found, hits)
	}
	return found, nil
}

func (x *Index) matchOf(hit rank.Hit, explain bool) Match {
	none := []string{}
	match := Match{
		Path: x.path(hit.File), Score: rounded(hit.Score),
		Defines: none, InPath: none, DefinesDiscriminating: none, Mentions: none,
	}
	if kind := x.files.Class(hit.File); kind != class.Source {
		match.Class = kind.String()
	}
	if explain {
		match.Signals = map[string]float64{}
		for signal, share := range hit.Shares {
			if rounded(share) != 0 {
				match.Signals[rank.Signal(signal).String()] = rounded(share)
			}
		}
	}
	return match
}

func rounded(value float32) float64 { return math.Round(float64(value)*1e4) / 1e4 }

// queryWord is a word of the query, and what the index says of it.
type queryWord struct {
	*rank.Word
	spellings [][]string
	idf       float32
	inFiles   int
	rows      []int // the listed files that hold it
}

// addEvidence says which terms each listed file holds and where, and gives the words that some file holds, the rarest first.
func (x *Index) addEvidence(found *Found, query *rank.Query, hits []rank.Hit) []queryWord {
	rowOf := make([]int32, x.files.Len()) // plus one
	for row, hit := range hits {
		rowOf[hit.File] = int32(row + 1)
	}
	listed := func(files []int) (rows []int) {
		for _, file := range files {
			if rowOf[file] != 0 {
				rows = append(rows, int(rowOf[file]-1))
			}
		}
		return rows
	}
	finder, inPath := rank.NewFileFinder(x.files), rank.InPath(x.files, store.InPath)
	found.Terms, found.RareTerms, found.DiscTerms, found.Missing = []string{}, []string{}, []string{}, []string{}
	found.IDF = map[string]float64{}
	var words []queryWord
	for i := range query.Words {
		word := queryWord{Word: &query.Words[i], spellings: query.Words[i].Spellings()}
		files := finder.With(word.spellings, rank.In(x.files, segment.Text), inPath)
		word.inFiles, word.idf, word.rows = len(files), rank.IDF(len(files), found.Files), listed(files)
		found.Terms, found.IDF[word.Text] = append(found.Terms, word.Text), rounded(word.idf)
		if len(files) == 0 {
			found.Missing = append(found.Missing, word.Text)
		} else {
			words = append(words, word)
		}
	}
	slices.SortStableFunc(words, func(a, b queryWord) int { return cmp.Compare(a.inFiles, b.inFiles) })

	for _, word := range words {
		discriminates := word.inFiles <= max(1, found.Files/8)
		if discriminates {
			found.DiscTerms = append(found.DiscTerms, word.Text)
		}
		if word.inFiles <= max(1, found.Files/20) {
			found.RareTerms = append(found.RareTerms, word.Text)
		}
		if len(word.rows) == 0 {
			continue
		}
		defining := listed(finder.With(word.spellings, rank.In(x.files, segment.Symbol)))
		named := listed(finder.With(word.spellings, inPath))
		for _, row := range word.rows {
			match := &found.Ranked[row]
			match.Coverage++
			if slices.Contains(named, row) {
				match.InPath = append(match.InPath, word.Text)
			}
			if slices.Contains(defining, row) {
				match.Defines = append(match.Defines, word.Text)
				if discriminates {
					match.DefinesDiscriminating = append(match.DefinesDiscriminating, word.Text)
				}
			} else if !slices.Contains(named, row) {
				match.Mentions = append(match.Mentions, word.Text)
			}
		}
	}
	// A file that is named by a path such as a/b.c may hold no word of two letters.
	for _, mention := range query.Paths {
		for _, row := range listed(rank.Named(x.files, mention)) {
			if match := &found.Ranked[row]; match.Coverage == 0 {
				match.InPath = append(match.InPath, path.Base(mention))
			}
		}
	}
	return words
}

func (x *Index) addUses(found *Found, hits []rank.Hit) {
	for row, hit := range hits {
		uses := x.resolver().Uses(hit.File)
		for other := range hits {
			if slices.ContainsFunc(uses, func(link resolve.Link) bool { return link.File == hits[other].File }) {
				found.Ranked[row].Uses = append(found.Ranked[row].Uses, found.Ranked[other].Path)
			}
		}
	}
}

// Mentioning gives, sorted, the files within the globs whose text or path holds any of the terms.
// A term of several words needs all of them in the file.
func (x *Index) Mentioning(terms, patterns []string) ([]string, error) {
	filter, err := globs.New(patterns...)
	if err != nil {
		return nil, err
	}
	var paths []string
	finder := rank.NewFileFinder(x.files)
	inText, inPath := rank.In(x.files, segment.Text), rank.InPath(x.files, store.InPath)
	for _, term := range terms {
		words, held := rank.Parse(term).Words, map[int]int{}
		for i := range words {
			for _, file := range finder.With(words[i].Spellings(), inText, inPath) {
				held[file]++
				if held[file] == len(words) && filter.Accepts(x.files.Path(file)) {
					paths = append(paths, x.path(file))
				}
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
