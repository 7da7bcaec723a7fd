package segment

import (
	"slices"
	"strings"

	"coldstart/gitint/cache"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/terms"
)

// Builder collects documents for one segment. It is not safe for concurrent use.
type Builder struct {
	docs  []Doc
	facts cache.ListBuilder
	bytes int

	terms   []term
	termIDs map[string]int32
	touched []int32 // the terms of the current document
	scratch []byte

	// An identifier is split and stemmed once, however often it occurs.
	identifiers map[string]splitIdentifier
	splits      []int32
	stems       terms.Stems
	lastSplit   terms.Split
}

type term struct {
	key      string
	postings cache.PostingsBuilder
	count    int32
}

// splitIdentifier is a run of text terms in Builder.splits: the words, then what is joined from them.
type splitIdentifier struct {
	start, words, terms int32
}

// NewBuilder makes an empty builder.
func NewBuilder() *Builder {
	return &Builder{termIDs: map[string]int32{}, identifiers: map[string]splitIdentifier{}, stems: terms.Stems{}}
}

// Len is the number of documents.
func (b *Builder) Len() int { return len(b.docs) }

// Full reports whether the builder holds as much memory as it should.
func (b *Builder) Full() bool { return b.bytes+120*len(b.terms)+60*len(b.identifiers) > 12<<20 }

// AddText begins a document with its text. AddFacts ends it.
func (b *Builder) AddText(key Key, text []byte) {
	doc := Doc{Key: key}
	for _, identifier := range terms.Identifiers(cache.View(text)) {
		split := b.split(identifier)
		doc.TextLength += uint32(split.words)
		for _, id := range b.splits[split.start:][:split.terms] {
			b.count(id)
		}
	}
	b.docs = append(b.docs, doc)
}

// AddFacts ends a document with its encoded facts, which plain text does not have.
func (b *Builder) AddFacts(encoded []byte) error {
	b.facts.Add(encoded)
	b.bytes += len(encoded)
	if len(encoded) > 0 {
		file, err := facts.Decode(encoded)
		if err != nil {
			return err
		}
		b.countFacts(file)
	}
	for _, id := range b.touched {
		term := &b.terms[id]
		term.postings.Add(len(b.docs)-1, int(term.count))
		term.count = 0
	}
	b.bytes += 3 * len(b.touched)
	b.touched = b.touched[:0]
	return nil
}

func (b *Builder) countFacts(file *facts.File) {
	for i := range file.Symbols {
		symbol := &file.Symbols[i]
		if symbol.Is(facts.Local | facts.Extension) {
			continue
		}
		b.docs[len(b.docs)-1].SymbolLength += uint32(b.countWords(Symbol, symbol.Name))
		name := terms.Whole(symbol.Name)
		b.count(b.id(Defines, name))
		if symbol.Parent < 0 && symbol.Is(facts.Callable|facts.IsType) {
			b.count(b.id(TopLevel, name))
		}
	}
	for _, key := range file.Keys() {
		b.count(b.id(Resolver, key))
	}
}

// countWords counts the terms of a name in a field, and gives the number of its words.
func (b *Builder) countWords(field Field, name string) (words int) {
	for _, identifier := range terms.Identifiers(name) {
		split := b.split(identifier)
		for _, id := range b.splits[split.start:][:split.terms] {
			b.count(b.id(field, b.textTerm(id)))
		}
		words += int(split.words)
	}
	return words
}

func (b *Builder) textTerm(id int32) string { return b.terms[id].key[len(Text):] }

func (b *Builder) split(identifier string) splitIdentifier {
	split, ok := b.identifiers[identifier]
	if ok {
		return split
	}
	identifier = strings.Clone(identifier)
	b.lastSplit = b.stems.Split(identifier, b.lastSplit)
	split = splitIdentifier{start: int32(len(b.splits)), words: int32(len(b.lastSplit.Words))}
	b.lastSplit.Words = b.lastSplit.Joined(b.lastSplit.Words)
	for _, text := range b.lastSplit.Words {
		b.splits, split.terms = append(b.splits, b.id(Text, text)), split.terms+1
	}
	b.identifiers[identifier] = split
	return split
}

func (b *Builder) id(field Field, text string) int32 {
	b.scratch = append(append(b.scratch[:0], field...), text...)
	id, ok := b.termIDs[string(b.scratch)]
	if !ok {
		id = int32(len(b.terms))
		b.terms = append(b.terms, term{key: string(b.scratch)})
		b.termIDs[b.terms[id].key] = id
	}
	return id
}

func (b *Builder) count(id int32) {
	b.terms[id].count++
	if b.terms[id].count == 1 {
		b.touched = append(b.touched, id)
	}
}

// Finish gives the segment. The builder cannot be used again.
func (b *Builder) Finish() Content {
	order := make([]*term, 0, len(b.terms))
	for i := range b.terms {
		if len(b.terms[i].postings.Postings) > 0 {
			order = append(order, &b.terms[i])
		}
	}
	slices.SortFunc(order, func(x, y *term) int { return strings.Compare(x.key, y.key) })
	var keys, postings cache.ListBuilder
	for _, term := range order {
		keys.AddString(term.key)
		postings.Add(term.postings.Postings)
	}
	return assemble(b.docs, &b.facts, &keys, &postings)
}
