// Package rank orders the files of a snapshot by how well they answer a query.
package rank

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/store"
)

// Signal is one named reason to rank a file.
type Signal int

const (
	byText Signal = iota
	bySymbols
	byPath
	byDefines
	byTopLevel
	byMention
	byCommits
	byChurn
	byFolder
	byName
	byExact
	signalCount
)

// docs/ranking.md says how the weights were chosen. These signals did not help: the best-matching function,
// similar commits, a test's match passed to its subject, a step along imports, and size.
var signals = [signalCount]struct {
	name   string
	weight float32
}{
	byText:     {"text", 1},
	bySymbols:  {"symbols", 0.17},
	byPath:     {"path", 0.27},
	byDefines:  {"defines", 0.14},
	byTopLevel: {"top-level", 0.17},
	byMention:  {"mentioned", 0.6},
	byCommits:  {"commits", 0.45},
	byChurn:    {"churn", 0.38},
	byFolder:   {"folder", 0.1},
	byName:     {"name", 0.3},
	byExact:    {"exact", 0.4},
}

// textOfReport is what is left of the text's weight for a report, many of whose words any long file holds by chance.
const textOfReport = 0.75

// A lookup asks where something is, and not where a change will go: a file's name says more, and its churn less.
const (
	nameOfLookup  = 2.3
	churnOfLookup = 0.3
)

func (s Signal) String() string { return signals[s].name }

// Options narrow a ranking.
type Options struct {
	Accept func(file int) bool // nil accepts all
	Tests  bool                // rank tests like source
	// Exact says, up to 1, how surely a file holds something that the query spells out: a definition, a literal, a message.
	Exact map[int]float32
	// First holds the files that come before all others.
	First map[int]bool
}

// Hit is a ranked file. Its score is the sum of its shares.
type Hit struct {
	File   int
	Score  float32
	Shares [signalCount]float32
}

// Ranked is the best files for a query.
type Ranked struct {
	Hits     []Hit
	Matching int // how many files match at all
	Terms    []Term
}

// Rank gives the best files, at most limit.
func Rank(snapshot *store.Snapshot, query *Query, options Options, limit int) Ranked {
	s := newScorer(snapshot)
	terms := s.measure(query)
	for file, sureness := range options.Exact {
		s.values[byExact][file], s.matched[file] = sureness, true
	}
	var candidates []int
	for file, matched := range s.matched {
		if matched && (options.Accept == nil || options.Accept(file)) {
			candidates = append(candidates, file)
		}
	}
	r := ranking{scorer: s, candidates: candidates, first: options.First, classWeights: make([]float32, len(candidates))}
	for i, file := range candidates {
		r.classWeights[i] = ClassWeight(snapshot.Class(file), options.Tests)
	}
	r.scale[byName], r.scale[byExact] = signals[byName].weight, signals[byExact].weight // These two are shares already.
	r.scaleSignals()
	switch {
	case query.IsReport():
		r.scale[byText] *= textOfReport
	case query.IsLookup():
		r.scale[byName] *= nameOfLookup
		r.scale[byChurn] *= churnOfLookup
	}
	s.spreadToFolders(r.best(folderLeaders))
	r.scaleSignals()
	return Ranked{r.best(limit), len(candidates), terms}
}

// ranking adds up the signals of the files that may be listed.
type ranking struct {
	*scorer
	candidates   []int
	first        map[int]bool
	classWeights []float32 // of each candidate
	scale        [signalCount]float32
}

// scaleSignals lets each signal count relative to its best value. Files that rank low by their class set that scale only so far.
func (r *ranking) scaleSignals() {
	for signal, values := range r.values {
		var best float32
		for i := 0; i < len(r.candidates) && r.scale[signal] == 0; i++ {
			best = max(best, values[r.candidates[i]]*r.classWeights[i])
		}
		if best > 0 {
			r.scale[signal] = signals[signal].weight / best
		}
	}
}

func (r *ranking) best(limit int) (hits []Hit) {
	tier := func(hit Hit) int {
		switch {
		case r.values[byExact][hit.File] > 0 && r.first[hit.File]:
			return -1
		case r.Class(hit.File) >= class.Generated && r.values[byMention][hit.File] == 0:
			return 1
		}
		return 0
	}
	order := func(a, b Hit) int { return cmp.Or(tier(a)-tier(b), cmp.Compare(b.Score, a.Score), a.File-b.File) }
	for i, file := range r.candidates {
		hit := Hit{File: file}
		for signal, values := range &r.values {
			hit.Shares[signal] = values[file] * r.scale[signal] * r.classWeights[i]
			hit.Score += hit.Shares[signal]
		}
		if len(hits) < limit || order(hit, hits[limit-1]) < 0 {
			place, _ := slices.BinarySearchFunc(hits, hit, order)
			hits = slices.Insert(hits[:min(len(hits), limit-1)], place, hit)
		}
	}
	return hits
}

// ClassWeight is what a file's class leaves of its score.
func ClassWeight(kind class.Class, tests bool) float32 {
	if kind == class.Test && tests {
		return 1
	}
	return [...]float32{
		class.Source: 1, class.Data: 0.8, class.Prose: 0.6, class.Example: 0.6,
		class.Translation: 0.4, class.Test: 0.5, class.Generated: 0.3, class.Vendored: 0.3,
	}[kind]
}
