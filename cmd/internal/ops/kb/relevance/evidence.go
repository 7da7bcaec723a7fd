package relevance

import (
	"math"
	"path"
	"slices"
	"strings"

	"coldstart/notes"
)

// The unit of evidence is a rare word that only one note has, in its names. docs/recall.md says how these were tuned.
const (
	everydayWorth = 0.3
	proseWeight   = 0.7
	// A compound such as ClearOnRebuild is no accident, in whichever field it stands. Its parts alone say less.
	compoundWeight = 1.5
	partWeight     = 0.5
	// phraseBonus is for two neighbours in the prompt that are neighbours in the note too, and nameBonus for a whole name.
	phraseBonus = 0.4
	nameBonus   = 0.5
)

// A profile is a note's text, ready to be compared.
type profile struct {
	// weights has each term, and each two neighbours joined, with the weight of the best field that holds it.
	weights map[string]float64
	// names are the title, the aliases, the symbols and the names of the files.
	names          [][]word
	paths, symbols []string
}

func profileOf(note *notes.Note) profile {
	p := profile{weights: map[string]float64{}}
	names, code, prose := notes.SearchFields(note)
	for _, anchor := range note.Anchors {
		p.paths = append(p.paths, anchor.Path)
	}
	for _, claim := range note.Claims() {
		if claim.Path != "" {
			p.paths = append(p.paths, claim.Path)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(p.paths, name) })
	for _, name := range code {
		if !slices.Contains(p.paths, name) && !slices.Contains(note.Covers, name) {
			p.symbols = append(p.symbols, name)
			continue
		}
		prose = append(prose, strings.TrimSuffix(name, path.Ext(name)))
		if note.Type == notes.File {
			names = append(names, stem(name))
		}
	}
	for _, text := range prose {
		p.add(wordsOf(text), proseWeight)
	}
	for _, name := range append(names, p.symbols...) {
		words := wordsOf(name)
		p.add(words, 1)
		p.names = append(p.names, words)
	}
	return p
}

func (p profile) add(words []word, weight float64) {
	for i, w := range words {
		p.weights[w.term] = max(p.weights[w.term], weight)
		for _, part := range w.parts {
			p.weights[part] = max(p.weights[part], min(weight, proseWeight))
		}
		if i > 0 {
			pair := words[i-1].term + w.term
			p.weights[pair] = max(p.weights[pair], weight)
		}
	}
}

// A query is a prompt's words, with what the notebook says of them.
type query struct {
	words []word
	found notes.Scores
}

// worth is highest for a term that is neither an everyday word nor common in this notebook.
func (q *query) worth(term string) float64 {
	all := float64(q.found.Notes + 1)
	return worthOf(term) * math.Log(all/float64(max(q.found.Holders[term], 1))) / math.Log(all)
}

// evidence sums what the prompt shares with a note. Each term and phrase counts once, however often it is typed.
// Everyday words add to the evidence of a rare one, and alone are none.
func (q *query) evidence(p profile) float64 {
	if !slices.ContainsFunc(q.words, func(w word) bool { return isRare(w.term) && p.weights[w.term] > 0 }) {
		return 0
	}
	sum, counted := 0.0, map[string]bool{}
	count := func(key string, amount float64) {
		if !counted[key] && amount > 0 {
			sum, counted[key] = sum+amount, true
		}
	}
	for i, w := range q.words {
		switch weight := p.weights[w.term]; {
		case len(w.parts) == 0:
			count(w.term, weight*q.worth(w.term))
		case weight > 0:
			count(w.term, (compoundWeight+weight-proseWeight)*q.worth(w.term))
		default:
			for _, part := range w.parts {
				count(part, partWeight*p.weights[part]*q.worth(part))
			}
		}
		if i > 0 {
			before := q.words[i-1].term
			count(before+" "+w.term, phraseBonus*p.weights[before+w.term]*(worthOf(before)+worthOf(w.term)))
		}
	}
	whole := 0.0
	for _, name := range p.names {
		worth := 0.0
		for _, w := range name {
			if !slices.ContainsFunc(q.words, func(typed word) bool { return typed.term == w.term }) {
				worth = 0
				break
			}
			worth += q.worth(w.term)
		}
		whole = max(whole, min(worth, 1))
	}
	return sum + nameBonus*whole
}
