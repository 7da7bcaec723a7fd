package extract

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// Revision must be raised when a change to this package, to syntax or to a grammar changes facts. It renews the index.
// Fingerprints have versions of their own, in the package lang.
const Revision = 14

// Outline is the fingerprints of a file.
type Outline struct {
	Whole   string
	Symbols []SymbolFingerprint
	Imports map[int]string // by line, what is imported there
}

// SymbolFingerprint is the fingerprints of a symbol. nav.OutlineSymbol describes the fields.
type SymbolFingerprint struct {
	Name, Kind                     string
	Fingerprint, Own, Body, Around string
	Lines                          [2]int
	RestsOn, OwnLines              [][2]int
	Names                          []int
	Imports                        map[string]string
}

type sum [sha256.Size]byte

func digest(data []byte) sum { return sha256.Sum256(data) }

func (s sum) String() string { return hex.EncodeToString(s[:8]) }

// OutlineOf fingerprints a source. Without a language it covers the whole text.
func OutlineOf(language *spec.Language, source []byte) Outline {
	text := normalize(source)
	outline := Outline{Whole: digest([]byte(text)).String()}
	if language == nil {
		return outline
	}
	turn.Lock()
	defer turn.Unlock()
	shared.forFingerprints = true
	p := fingerprinter{extractor: &shared, language: language, source: text, context: none}
	p.lines = slices.Collect(strings.Lines(text))
	p.own = make([]sum, len(p.run(language, text).Symbols))
	if p.tree != nil {
		p.findDirectives()
		p.indexNames()
		outline.Whole = p.whole().String()
	} else if language.Tokens != nil {
		p.keepOnlyTokens()
		outline.Whole = digest([]byte(p.textOf([2]int{1, len(p.lines)}))).String()
	}
	for i := range p.own {
		p.own[i] = p.symbol(i)
	}
	p.startParts()
	if p.tree != nil {
		p.cutIntoParts()
		p.linkParts()
	} else {
		p.linkScanned()
	}
	for i := range p.own {
		outline.Symbols = append(outline.Symbols, p.fingerprint(i, outline.Whole))
	}
	outline.Imports = map[int]string{}
	for i, m := range p.file.Imports {
		outline.Imports[m.Line] += p.byID[p.imported(i)].sum.String() + " "
	}
	return outline
}

// fingerprinter computes the fingerprints of the file that its extractor holds.
type fingerprinter struct {
	*extractor
	graph
	language   *spec.Language
	source     string
	lines      []string
	own        []sum       // of each symbol's syntax alone
	directives []syntax.ID // comments that mean something
	heading    []byte      // those of them that govern the whole file
	members    map[[2]string][]int
	byName     map[string][]int // the members of all types
	context    syntax.ID        // the last that was hashed
	contextSum sum
	buffer     []byte
	unnamed    [2]string // names that are written as blanks
}

func (p *fingerprinter) findDirectives() {
	if p.directive == nil {
		p.directive = regexp.MustCompile(`^#!|` + cmp.Or(p.Directive, `^#!`))
	}
	t, inHeading := p.tree, true
	for n := range syntax.ID(len(t.Nodes)) {
		shebang := n > 0 && t.Nodes[n].Start == 0 && strings.HasPrefix(t.Source, "#!") && t.IsLeaf(n)
		switch {
		case p.RepeatedDirective != "" && len(p.heading) > 0 && t.IsComment(n) &&
			strings.HasPrefix(t.Text(n), p.RepeatedDirective):
		case shebang, t.IsComment(n) && p.directive.MatchString(t.Text(n)):
			p.directives = append(p.directives, n)
			if inHeading {
				p.heading = append(p.heading, strings.TrimSpace(t.Text(n))...)
			}
		case n > 0 && !t.IsComment(n) && !t.IsComment(t.Nodes[n].Parent):
			inHeading = false
		}
	}
}

// indexNames lists members under the name of their type and their own.
func (p *fingerprinter) indexNames() {
	p.members, p.byName = map[[2]string][]int{}, map[string][]int{}
	for i, s := range p.file.Symbols {
		if i < len(p.decls) && p.decls[i].apart {
			continue
		}
		if owner := p.ownerName(i); owner != "" {
			key := [2]string{owner, s.Name}
			p.members[key] = append(p.members[key], i)
			p.byName[s.Name] = append(p.byName[s.Name], i)
		}
	}
}

func (p *fingerprinter) ownerName(symbol int) string {
	f := p.file
	if owner := f.OwnerOf(symbol); owner != 0 {
		return f.NameOf(owner)
	}
	if parent := f.Symbols[symbol].Parent; parent >= 0 && !f.Symbols[parent].Is(facts.Callable) {
		return f.Symbols[parent].Name
	}
	return ""
}

func (p *fingerprinter) whole() sum {
	if p.tree.HasError {
		return digest([]byte(p.source)) // around an error the tree may not show what indentation means
	}
	p.buffer = p.buffer[:0]
	p.write(0, false)
	p.writeHidden(0, len(p.source))
	return digest(p.buffer)
}

func (p *fingerprinter) symbol(i int) sum {
	p.buffer = p.buffer[:0]
	if s := &p.file.Symbols[i]; !p.hasNode(i) || p.hasError(i) {
		text := p.textOf([2]int{s.StartLine, s.EndLine})
		if p.unnamed[0] != "" {
			text = strings.Replace(text, p.unnamed[0], "", 1)
		}
		return digest([]byte(text))
	}
	t, d := p.tree, &p.decls[i]
	for before := p.commentBefore(d.first); before != none; before = p.commentBefore(before) {
		p.write(before, false)
	}
	for n := d.first; n <= d.last; n = t.Nodes[n].After {
		p.write(n, false)
	}
	if d.context != none {
		// The members of a group share it.
		if d.context != p.context {
			mark, unnamed := len(p.buffer), p.unnamed
			p.unnamed = [2]string{}
			p.write(d.context, false)
			p.unnamed = unnamed
			p.context, p.contextSum, p.buffer = d.context, digest(p.buffer[mark:]), p.buffer[:mark]
		}
		p.buffer = append(p.buffer, p.contextSum[:]...)
	}
	for _, n := range d.amendments {
		p.write(n, false)
	}
	p.writeHidden(p.hiddenBefore(int(t.Nodes[d.first].Start)), int(t.Nodes[d.last].End))
	return digest(p.buffer)
}

func (p *fingerprinter) hasNode(symbol int) bool {
	return symbol < len(p.decls) && p.decls[symbol].node != none
}

func (p *fingerprinter) textOf(lines [2]int) string {
	last := min(lines[1], len(p.lines))
	return strings.Join(p.lines[min(max(lines[0], 1)-1, last):last], "")
}

// commentBefore is the comment that precedes a node, passing over line ends that the grammar makes tokens of.
func (p *fingerprinter) commentBefore(n syntax.ID) syntax.ID {
	for n = p.tree.Previous(n); n != none && !p.tree.IsComment(n); n = p.tree.Previous(n) {
		if strings.TrimSpace(p.tree.Text(n)) != "" {
			return none
		}
	}
	return n
}

// hasError reports whether a symbol holds, lies in or borders on syntax that the grammar could not read.
func (p *fingerprinter) hasError(symbol int) bool {
	t, d := p.tree, &p.decls[symbol]
	if !t.HasError {
		return false
	}
	for n := d.first; n <= t.Nodes[d.last].After && int(n) < len(t.Nodes); n++ {
		if t.Kind(n) == "ERROR" {
			return true
		}
	}
	return false
}

// fingerprint gives all that is known of a symbol.
func (p *fingerprinter) fingerprint(i int, whole string) SymbolFingerprint {
	s := &p.file.Symbols[i]
	result := SymbolFingerprint{Name: s.Qualified, Kind: s.Kind, Lines: [2]int{s.StartLine, s.EndLine}}
	if p.isTooLarge() {
		result.Fingerprint, result.RestsOn = whole, [][2]int{{1, len(p.lines)}}
	} else {
		reached := p.reach(p.inPlace(i))
		result.Fingerprint = digest(slices.Concat(p.sumOf(reached), p.own[i][:], p.heading)).String()
		result.RestsOn = p.linesOf(reached)
	}
	seen := p.seenFromElsewhere(i)
	result.Own = digest(p.sumOf(seen)).String()
	if len(seen) > 1 || seen[0] != p.entire(i) {
		result.OwnLines = p.linesOf(seen)
	}
	result.Around = digest(slices.Concat(p.byID[p.around[i]].setting[:], p.heading)).String()
	result.Names, result.Imports = p.namedDirectly(i)

	p.unnamed = [2]string{s.Name, p.ownerName(i)}
	result.Body = p.symbol(i).String()
	p.unnamed = [2]string{}
	return result
}

// seenFromElsewhere gives the parts on which a use in another file rests. A class's methods are uses of their own.
func (p *fingerprinter) seenFromElsewhere(i int) []partID {
	s := &p.file.Symbols[i]
	if !s.Is(opensScope) && (s.Parent < 0 || s.Is(facts.Static)) {
		return append([]partID{p.entire(i)}, p.writers[i]...)
	}
	if head, opened := p.heads[i]; opened && s.Is(facts.IsType|facts.Namespace) && s.Kind != "interface" {
		seen, hasMethods := append([]partID{head}, p.byID[head].loose...), false
		for _, member := range p.children[i] {
			if p.file.Symbols[member].Is(opensScope) {
				hasMethods = true
			} else {
				seen = append(seen, p.entire(member))
			}
		}
		if hasMethods {
			return seen
		}
	}
	return []partID{p.entire(i)}
}

// namedDirectly gives the symbols outside a symbol that its own text names, and the module of each import that it names.
func (p *fingerprinter) namedDirectly(i int) (symbols []int, imports map[string]string) {
	for _, id := range p.byID[p.entire(i)].next {
		if j, ok := p.symbolAt(id); ok && !p.isWithin(j, i) {
			symbols = append(symbols, j)
		} else if m := p.importAt(id); m != nil && m.Local != "" {
			if imports == nil {
				imports = map[string]string{}
			}
			imports[m.Local] = strings.TrimSpace(m.Spec + " " + m.Name)
		}
	}
	return symbols, imports
}

// isWithin reports whether a symbol is another, or is nested in it.
func (p *fingerprinter) isWithin(inner, outer int) bool {
	for inner > outer {
		inner = p.file.Symbols[inner].Parent
	}
	return inner == outer
}
