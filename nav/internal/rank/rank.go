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
	Text Signal = iota
	Symbols
	Path
	Name
	Commits
	Defines
	Churn
	Mentioned
	signalCount
)

var signals = [signalCount]struct {
	name   string
	weight float32
}{
	Text:      {"text", 1},
	Symbols:   {"symbols", 0.3},
	Path:      {"path", 0.2},
	Name:      {"name", 0.2},
	Commits:   {"commits", 0.3},
	Defines:   {"defines", 0.2},
	Churn:     {"churn", 0.4},
	Mentioned: {"mentioned", 0.5},
}

func (s Signal) String() string { return signals[s].name }

// Options narrow a ranking.
type Options struct {
	Accept func(file int) bool // nil accepts all
	Tests  bool                // rank tests like source
}

// Hit is a ranked file. Its score is the sum of its shares.
type Hit struct {
	File   int
	Score  float32
	Shares [signalCount]float32
}

// Rank gives the best files, at most limit, and how many match at all.
func Rank(snapshot *store.Snapshot, query *Query, options Options, limit int) (hits []Hit, matching int) {
	s := newScorer(snapshot)
	s.measure(query)
	var candidates []int
	for file, matched := range s.matched {
		if matched && (options.Accept == nil || options.Accept(file)) {
			candidates = append(candidates, file)
		}
	}
	// Each signal counts relative to its best value. Files that rank low by their class set that scale only so far.
	var scale [signalCount]float32
	for signal, values := range s.values {
		var best float32
		for _, file := range candidates {
			best = max(best, values[file]*standing(snapshot.Class(file), options))
		}
		if best > 0 {
			scale[signal] = signals[signal].weight / best
		}
	}
	last := func(hit Hit) int {
		if snapshot.Class(hit.File) >= class.Generated && s.values[Mentioned][hit.File] == 0 {
			return 1
		}
		return 0
	}
	order := func(a, b Hit) int { return cmp.Or(last(a)-last(b), cmp.Compare(b.Score, a.Score), a.File-b.File) }
	for _, file := range candidates {
		hit, factor := Hit{File: file}, standing(snapshot.Class(file), options)
		for signal, values := range s.values {
			hit.Shares[signal] = values[file] * scale[signal] * factor
			hit.Score += hit.Shares[signal]
		}
		if len(hits) < limit || order(hit, hits[limit-1]) < 0 {
			place, _ := slices.BinarySearchFunc(hits, hit, order)
			hits = slices.Insert(hits[:min(len(hits), limit-1)], place, hit)
		}
	}
	return hits, len(candidates)
}

// standing is what a file's class leaves of its score.
func standing(kind class.Class, options Options) float32 {
	if kind == class.Test && options.Tests {
		return 1
	}
	return [...]float32{class.Source: 1, class.Data: 0.8, class.Prose: 0.6, class.Example: 0.6, class.Test: 0.5, class.Generated: 0.3, class.Vendored: 0.3}[kind]
}
