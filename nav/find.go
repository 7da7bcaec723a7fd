package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/gitint/globs"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/exact"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
)

// MaxQuery is the length in bytes of the longest query.
const MaxQuery = 256 << 10

// Query is a question for Find.
type Query struct {
	Text    string   // identifiers, paths, or a whole bug report
	Globs   []string // each may hold several, with commas between them; "!" excludes
	Tests   bool     // rank tests like source
	Via     bool     // give the edges between the listed files
	Explain bool     // give each signal's share
	Limit   int      // how many files to list; at least 1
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
	// Spans are the functions and other blocks of the best files, the best first.
	Spans []RankedSpan `json:"spans"`
	// Exact has the lines that hold each literal of the query, and each name of it that the repository declares.
	Exact []Occurrences `json:"exact,omitempty"`
	// Excerpts are the lines to show, the most valuable first.
	Excerpts []Excerpt `json:"-"`
	// Settled says that the query is one name or literal, and that its lines are the whole answer.
	Settled bool `json:"-"`
}

// Match is a ranked file, and the evidence for it.
type Match struct {
	Path                  string             `json:"path"`
	Score                 float64            `json:"score"`
	Coverage              int                `json:"coverage"` // how many of the terms it holds
	Defines               []string           `json:"defines"`  // the terms that it declares, spelled exactly so
	InPath                []string           `json:"inPath"`
	DefinesDiscriminating []string           `json:"definesDiscriminating"`
	Imports               []string           `json:"imports,omitempty"` // told apart from Mentions in the best files
	Mentions              []string           `json:"mentions"`
	Declares              []string           `json:"declares,omitempty"` // its names, as it spells them, that hold a term
	Class                 string             `json:"class,omitempty"`    // unless it is source
	Signals               map[string]float64 `json:"signals,omitempty"`
	Uses                  []string           `json:"uses,omitempty"` // the listed files that it depends on
	Passage               *Passage           `json:"passage,omitempty"`
}

// Find ranks the files for a query, and then the functions of the best files.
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
	return x.find(q, options)
}

func (x *Index) find(q Query, options rank.Options) (*Found, error) {
	query := rank.Parse(q.Text)
	query.Complete(x.files)
	spelled, err := exact.New(x.files, &query, options, SymbolSegments)
	if err != nil {
		return nil, err
	}
	ranked := rank.Rank(x.files, &query, spelled.Options(options), max(q.Limit, filesRead))
	best, err := x.readBest(&query, ranked, spelled, q.Tests)
	if err != nil {
		return nil, err
	}

	hits := ranked.Hits[:min(len(ranked.Hits), max(q.Limit, 1))]
	found := &Found{Files: rank.Indexed(x.files), Matching: ranked.Matching, Ranked: make([]Match, len(hits))}
	for i, hit := range hits {
		found.Ranked[i] = x.matchOf(hit, q.Explain)
	}
	x.addEvidence(found, &query, hits)
	for i, hit := range hits[:min(len(hits), filesRead)] {
		best.addPassage(&found.Ranked[i], hit.File)
	}
	found.Spans, found.Exact = best.spans(q.Explain), x.occurrences(spelled)
	found.Excerpts, found.Settled = best.excerpts(), spelled.IsSettled()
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
