package catalog

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// BM25 over three fields: what a note is called counts most, then the code that it names, then its prose.
const (
	saturation    = 1.2
	lengthPenalty = 0.75

	nameWeight  = 3
	codeWeight  = 2
	proseWeight = 1
)

// Keys that are not words begin with a byte that no word has.
const (
	pathKey    = "\x01"
	titleKey   = "\x02"
	shortKey   = "\x03"
	kindKey    = "\x04"
	coverKey   = "\x05"
	damagedKey = "\x06"
	symbolKey  = "\x07"
)

// facts hold a document's weighted length above one bit, which is set if the note is superseded.
type facts uint32

func (f facts) length() float64  { return float64(f >> 1) }
func (f facts) superseded() bool { return f&1 != 0 }

type entry struct {
	id     string
	facts  facts
	counts map[string]int
}

// Fields gives a note's searchable text: what it is called, the code that it names, and its prose.
func Fields(n *fold.Note) (names, code, prose []string) {
	names = slices.Concat([]string{n.Title}, n.IdentityAliases, n.IncidentAliases)
	prose = slices.Concat([]string{n.Summary, n.Body}, n.Invariants, n.Wording())
	code = slices.Clone(n.Covers)
	for _, c := range n.Claims() {
		code = append(append(code, c.Path), c.Symbols...)
		if c.Kind != fold.SummaryClaim {
			prose = append(prose, c.Text)
		}
	}
	for _, a := range n.Anchors {
		code = append(code, a.Symbols...)
	}
	for _, f := range n.Features {
		prose = append(prose, f.Role)
	}
	if n.Scope != nil {
		code = append(code, n.Scope.Terms...)
	}
	for _, contest := range n.Contests {
		for _, side := range contest.Sides[:len(contest.Sides)-1] {
			prose = append(prose, side.Text)
		}
	}
	slices.Sort(code)
	return names, slices.Compact(code), prose
}

func entryOf(id string, n *fold.Note, terms func(string) []string) entry {
	e := entry{id: id, counts: map[string]int{}}
	if n == nil {
		return e
	}
	e.counts[shortKey+record.ShortID(id)] = 1
	if n.Status == fold.Active {
		for _, c := range n.Claims() {
			e.counts[pathKey+c.Path] = 1
			for _, name := range c.Symbols {
				e.counts[keyOfSymbol(c.Path, name)] = 1
			}
		}
		for _, pattern := range n.Covers {
			e.counts[coverKey+pattern] = 1
		}
		if n.Kind != "" {
			e.counts[kindKey+n.Kind] = 1
		}
		if len(n.Invariants) > 0 {
			e.counts[kindKey+fold.Invariant] = 1
		}
	}
	if n.Status == fold.Retracted {
		return e
	}
	if n.Status == fold.Superseded {
		e.facts = 1
	} else if n.Type != record.File {
		e.counts[titleKey+sameTitle(n.Title)] = 1
	}
	names, code, prose := Fields(n)
	for weight, texts := range [...][]string{nameWeight: names, codeWeight: code, proseWeight: prose} {
		for _, term := range terms(strings.Join(texts, "\n")) {
			e.counts[term] += weight
			e.facts += facts(weight << 1)
		}
	}
	return e
}

func sameTitle(title string) string { return strings.ToLower(strings.Join(strings.Fields(title), " ")) }

func (c *Catalog) postings(key string) iter.Seq2[int, int] {
	return func(yield func(doc, count int) bool) {
		for doc, count := range c.pack.Terms(termSection).Get(key).All() {
			if !c.replaced[doc] && !yield(doc, count) {
				return
			}
		}
		if recent := c.recentBy[key]; recent != nil {
			for doc, count := range recent.Postings.All() {
				if !c.replaced[doc] && !yield(doc, count) {
					return
				}
			}
		}
	}
}

// id is valid until the pack is closed.
func (c *Catalog) id(doc int) string {
	if doc >= c.packed {
		return c.recent[doc-c.packed].id
	}
	return c.pack.List(nameSection).String(doc)
}

func (c *Catalog) factsOf(doc int) facts {
	if doc >= c.packed {
		return c.recent[doc-c.packed].facts
	}
	return facts(binary.LittleEndian.Uint32(c.facts[4*doc:]))
}

func (c *Catalog) under(key string) (ids []string) {
	c.guarded(func() {
		ids = nil
		for doc := range c.postings(key) {
			ids = append(ids, strings.Clone(c.id(doc)))
		}
	})
	slices.Sort(ids)
	return ids
}

// At lists the active notes with a claim on a path.
func (c *Catalog) At(path string) []string { return c.under(pathKey + path) }

// Titled lists the active flows and lessons with a title, ignoring case and spacing.
func (c *Catalog) Titled(title string) []string { return c.under(titleKey + sameTitle(title)) }

// Short lists the notes whose id is short, with or without its random digits.
func (c *Catalog) Short(short string) []string { return c.under(shortKey + short) }

// OfKind lists the active lessons of a kind. Any note that lists invariants counts as an invariant too.
func (c *Catalog) OfKind(kind string) []string { return c.under(kindKey + kind) }

// Covering lists the active notes that cover a folder or glob, as it is spelled.
func (c *Catalog) Covering(pattern string) []string { return c.under(coverKey + pattern) }

// Damaged lists the notes of which a record may be lost, so that no search can find what it said.
func (c *Catalog) Damaged() []string { return c.under(damagedKey) }

// Patterns lists the folders and globs that active notes cover, and perhaps some that they covered.
func (c *Catalog) Patterns() []string { return c.keys(coverKey) }

// paths lists the paths that active notes have claims on, and perhaps some that they had.
func (c *Catalog) paths() []string { return c.keys(pathKey) }

// keys lists what follows the prefix in each key that has it.
func (c *Catalog) keys(prefix string) (rests []string) {
	c.guarded(func() {
		rests = nil
		keys := c.pack.Terms(termSection).Keys
		for i, _ := keys.Search(prefix); i < keys.Len() && strings.HasPrefix(keys.String(i), prefix); i++ {
			rests = append(rests, strings.Clone(keys.String(i)[len(prefix):]))
		}
	})
	for key := range c.recentBy {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			rests = append(rests, rest)
		}
	}
	return rests
}

// A Match is a note that has some of the terms.
type Match struct {
	ID    string
	Score float64
}

// A Ranking is the answer to a search.
type Ranking struct {
	// Best holds the first matches: active notes before superseded ones, each by score. Retracted notes match nothing.
	Best []Match
	// Matching counts all matches, and Notes all notes that could have matched.
	Matching, Notes int
	// Holders counts the notes that have each term.
	Holders map[string]int
}

// Search ranks the notes by distinct terms, and gives at most limit of them.
func (c *Catalog) Search(terms []string, limit int) (ranking Ranking) {
	c.guarded(func() { ranking = c.search(terms, limit) })
	return ranking
}

func (c *Catalog) search(terms []string, limit int) Ranking {
	ranking := Ranking{Holders: map[string]int{}}
	scores, total := make([]float64, c.packed+len(c.recent)), 0.0
	for doc := range scores {
		if length := c.factsOf(doc).length(); length > 0 && !c.replaced[doc] {
			ranking.Notes++
			total += length
		}
	}
	var docs []int
	for _, term := range terms {
		holders := 0
		for range c.postings(term) {
			holders++
		}
		ranking.Holders[term] = holders
		rarity := math.Log(1 + (float64(ranking.Notes-holders)+0.5)/(float64(holders)+0.5))
		for doc, count := range c.postings(term) {
			if scores[doc] == 0 {
				docs = append(docs, doc)
			}
			relativeLength := c.factsOf(doc).length() * float64(ranking.Notes) / total
			damping := saturation * (1 - lengthPenalty + lengthPenalty*relativeLength)
			scores[doc] += rarity * float64(count) * (saturation + 1) / (float64(count) + damping)
		}
	}
	before := func(a, b int) int {
		if x, y := c.factsOf(a), c.factsOf(b); x.superseded() != y.superseded() {
			return int(x&1) - int(y&1)
		} else if scores[a] != scores[b] {
			return cmp.Compare(scores[b], scores[a])
		}
		return strings.Compare(c.id(a), c.id(b))
	}
	// A common word matches most of the notebook, so only the best are kept in order.
	var best []int
	for _, doc := range docs {
		if len(best) < limit || len(best) > 0 && before(doc, best[len(best)-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, doc, before)
			best = slices.Insert(best, at, doc)
			best = best[:min(len(best), limit)]
		}
	}
	for _, doc := range best {
		ranking.Best = append(ranking.Best, Match{strings.Clone(c.id(doc)), scores[doc]})
	}
	ranking.Matching = len(docs)
	return ranking
}
