package extract

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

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
}

// SymbolFingerprint is the fingerprint of a symbol.
type SymbolFingerprint struct {
	Name, Kind, Fingerprint string
	Lines                   [2]int
	RestsOn                 [][2]int
}

type sum [sha256.Size]byte

func digest(data []byte) sum { return sha256.Sum256(data) }

func (s sum) String() string { return hex.EncodeToString(s[:8]) }

// OutlineOf fingerprints a source. Without a language it covers the whole text.
func OutlineOf(language *spec.Language, source []byte) Outline {
	text := normalize(source)
	if language == nil {
		return Outline{Whole: digest([]byte(text)).String()}
	}
	turn.Lock()
	defer turn.Unlock()
	shared.forFingerprints = true
	p := fingerprinter{extractor: &shared, source: text, context: none, lines: slices.Collect(strings.Lines(text))}
	p.own = make([]sum, len(p.run(language, text).Symbols))
	outline := Outline{Whole: digest([]byte(text)).String()}
	if p.tree != nil {
		p.findDirectives()
		p.indexNames()
		outline.Whole = p.whole().String()
	}
	if language.RestsOn != nil {
		p.restsOn, p.stretches = language.RestsOn(p.lines, p.file), map[[2]int]sum{}
	}
	for i := range p.own {
		p.own[i] = p.symbol(i)
	}
	for i := range p.own {
		outline.Symbols = append(outline.Symbols, p.fingerprint(i))
	}
	return outline
}

// fingerprinter computes the fingerprints of the file that its extractor holds.
type fingerprinter struct {
	*extractor
	source     string
	lines      []string
	own        []sum       // of each symbol's syntax alone
	directives []syntax.ID // comments that mean something
	heading    []byte      // those of them that govern the whole file
	members    map[[2]string][]int
	methods    map[string][]int
	context    syntax.ID // the last that was hashed
	contextSum sum
	buffer     []byte
	restsOn    func(symbol int) [][2]int
	stretches  map[[2]int]sum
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
	p.members, p.methods = map[[2]string][]int{}, map[string][]int{}
	for i, s := range p.file.Symbols {
		if i < len(p.decls) && p.decls[i].apart {
			continue
		}
		if owner := p.ownerName(i); owner != "" {
			key := [2]string{owner, s.Name}
			p.members[key] = append(p.members[key], i)
			if s.Is(facts.Callable) {
				p.methods[s.Name] = append(p.methods[s.Name], i)
			}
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
	if i >= len(p.decls) || p.decls[i].node == none || p.hasError(i) {
		s := &p.file.Symbols[i]
		for line := max(s.StartLine, 1); line <= min(s.EndLine, len(p.lines)); line++ {
			p.buffer = append(p.buffer, p.lines[line-1]...)
		}
		return digest(p.buffer)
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
			mark := len(p.buffer)
			p.write(d.context, false)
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

// fingerprint combines a symbol's own syntax with what it names.
func (p *fingerprinter) fingerprint(i int) SymbolFingerprint {
	s := &p.file.Symbols[i]
	result := SymbolFingerprint{Name: s.Qualified, Kind: s.Kind, Lines: [2]int{s.StartLine, s.EndLine}}
	var parts [][]byte
	if p.tree != nil {
		symbols, imports := p.named(i)
		for _, j := range symbols {
			parts = append(parts, p.own[j][:])
			result.RestsOn = append(result.RestsOn, [2]int{p.file.Symbols[j].StartLine, p.file.Symbols[j].EndLine})
		}
		for _, j := range imports {
			m := &p.file.Imports[j]
			parts = append(parts, fmt.Appendf(nil, "%q %q %q", m.Spec, m.Name, m.Local))
			result.RestsOn = append(result.RestsOn, [2]int{m.Line, m.Line})
		}
	}
	if p.restsOn != nil {
		result.RestsOn, parts = p.scanned(i)
	}
	// Moving a declaration changes nothing.
	slices.SortFunc(parts, bytes.Compare)
	parts = append(slices.CompactFunc(parts, bytes.Equal), p.own[i][:], p.heading)
	result.Fingerprint = digest(bytes.Join(parts, nil)).String()
	slices.SortFunc(result.RestsOn, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	result.RestsOn = slices.Compact(result.RestsOn)
	return result
}

// named gives the symbols and imports outside a symbol that its code names.
func (p *fingerprinter) named(symbol int) (symbols, imports []int) {
	f, t := p.file, p.tree
	s := &f.Symbols[symbol]
	addBindings := func(i int32) {
		for ; i != 0; i = p.bindings[i].previous {
			switch b := &p.bindings[i]; b.op {
			case facts.OpSymbol:
				symbols = append(symbols, b.index)
			case facts.OpImport:
				imports = append(imports, b.index)
			}
		}
	}
	unbound := false
	if symbol >= len(p.decls) || p.decls[symbol].node == none || p.hasError(symbol) {
		// Without a sound tree, any word may be a name.
		for _, line := range p.lines[min(max(s.StartLine, 1)-1, len(p.lines)):min(s.EndLine, len(p.lines))] {
			for word := range words(line) {
				addBindings(p.visible[scopedName{0, word}])
				symbols = append(symbols, p.members[[2]string{p.ownerName(symbol), word}]...)
			}
		}
	} else {
		d := &p.decls[symbol]
		for n := d.first; n < t.Nodes[d.last].After; n++ {
			switch state := &p.nodes[n]; {
			case p.matches[state.shape].detail == "words":
				for word := range words(t.Text(n)) {
					addBindings(p.lookup(word, n, facts.WantValue))
					addBindings(p.visible[scopedName{0, word}])
				}
			case state.binding != 0:
				// Each declaration of the name counts: overloads, and a variable that is assigned again.
				addBindings(p.visible[scopedName{p.bindings[state.binding].scope, leadingName(t.Text(n))}])
			case state.tags&tagMember != 0:
				symbols = append(symbols, p.meantBy(f.Node(state.expr))...)
			case state.tags&tagUnbound != 0:
				unbound = true
				if s.Parent >= 0 || p.ImplicitSelf {
					symbols = append(symbols, p.membersOf(p.ownerName(symbol), t.Text(n), 0)...)
				}
				// A file may open one namespace several times.
				for outer := s.Parent; outer >= 0 && p.Globals == spec.NestedGlobals; outer = f.Symbols[outer].Parent {
					symbols = append(symbols, p.members[[2]string{f.Symbols[outer].Name, t.Text(n)}]...)
				}
			}
		}
	}
	for i := range f.Imports {
		if m := &f.Imports[i]; unbound && m.Flags&facts.Wildcard != 0 {
			imports = append(imports, i)
		}
	}
	inside := func(j int) bool {
		for j > symbol {
			j = f.Symbols[j].Parent
		}
		return j == symbol
	}
	slices.Sort(symbols)
	imports = slices.DeleteFunc(imports, func(j int) bool { return inside(f.Imports[j].Scope) })
	return slices.DeleteFunc(slices.Compact(symbols), inside), imports
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool {
		return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// meantBy gives the members of this file that an access may mean. Where the receiver is a field or a result,
// its type is not followed, and each method of that name counts.
func (p *fingerprinter) meantBy(member facts.Node) []int {
	if found := p.membersOf(p.file.NameOf(member.Base), member.Name, 0); found != nil {
		return found
	}
	root := p.file.Node(member.Base)
	derived := root.Base != 0
	for root.Base != 0 {
		root = p.file.Node(root.Base)
	}
	if derived && (root.Op == facts.OpSelf || root.Op == facts.OpSymbol) {
		return p.methods[member.Name]
	}
	return nil
}

// membersOf finds the members of a name in a type of this file, or in its bases here.
func (p *fingerprinter) membersOf(owner, name string, depth int) []int {
	found := p.members[[2]string{owner, name}]
	for i := p.visible[scopedName{0, owner}]; found == nil && i != 0 && depth < maxAlternatives; i = p.bindings[i].previous {
		if b := &p.bindings[i]; b.op == facts.OpSymbol {
			for base := range p.file.Derives(b.index) {
				if found == nil && base != owner {
					found = p.membersOf(base, name, depth+1)
				}
			}
		}
	}
	return found
}
