package extract

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// A mention is a node that names a symbol of the file or an import.
type mention struct {
	node syntax.ID
	to   partID
}

// linkParts makes each part rest on what it names, and each symbol on what encloses it.
func (p *fingerprinter) linkParts() {
	unbound := p.linkImports()
	mentions := p.mentions(unbound)
	for i, s := range p.file.Symbols {
		if p.hasNode(i) {
			d := &p.decls[i]
			p.stretches = append(p.stretches, stretch{d.first, p.tree.Nodes[d.last].After, p.entire(i), p.entire(i), ofSymbol})
			if d.context != none {
				p.byID[p.entire(i)].lines = append(p.byID[p.entire(i)].lines, [2]int{p.tree.Line(d.context), p.tree.EndLine(d.context)})
				p.stretches = append(p.stretches, stretch{d.context, p.tree.Nodes[d.context].After, p.entire(i), p.entire(i), ofSymbol})
			}
		}
		if !p.hasNode(i) || p.hasError(i) {
			// Without a sound tree, any word may be a name.
			p.link(p.entire(i), unbound)
			for word := range words(p.textOf([2]int{s.StartLine, s.EndLine})) {
				p.link(p.entire(i), p.anythingNamed(word)...)
			}
		}
		p.enclose(i)
	}
	for _, s := range p.stretches {
		for _, m := range between(mentions, s.from, s.to) {
			p.linkMention(s, m)
		}
		if s.kind == ofTypeBody {
			p.linkWords(s)
		}
	}
	p.linkWriters(mentions)
	p.tidyLinks()
}

func between(mentions []mention, from, to syntax.ID) []mention {
	at := func(n syntax.ID) int {
		i, _ := slices.BinarySearchFunc(mentions, n, func(m mention, n syntax.ID) int { return int(m.node - n) })
		return i
	}
	return mentions[at(from):at(to)]
}

// linkImports makes all rest on the imports that are there for their effect. It gives the part that stands for
// an undeclared name, which any import of unlisted names may supply.
func (p *fingerprinter) linkImports() (unbound partID) {
	unbound = p.add(part{})
	used := make([]bool, len(p.file.Imports))
	for n := range p.nodes {
		if b := &p.bindings[p.nodes[n].binding]; b.op == facts.OpImport {
			used[b.index] = true
		}
	}
	for i, m := range p.file.Imports {
		head, standsAlone := p.importHeads[i]
		p.byID[p.imported(i)].sum = chain(p.byID[p.imported(i)].sum, p.byID[head].place)
		switch {
		case m.Flags&facts.Reexport != 0 && p.ReexportsUnbound:
		case m.Flags&facts.Wildcard != 0, m.Flags&facts.Guessed != 0 && !used[i]:
			p.link(unbound, p.imported(i))
		case standsAlone && (m.Local == "" || m.Local == "_"):
			p.link(fileHead, p.imported(i))
		}
	}
	return unbound
}

// enclose makes a symbol rest on what is around it.
func (p *fingerprinter) enclose(i int) {
	s, at := &p.file.Symbols[i], p.inPlace(i)
	if !p.placed[i] && s.Parent >= 0 {
		// What a function declares can reach all of its variables. A field that a method declares is its type's.
		head, hasHead := p.heads[s.Parent]
		isField := p.file.Symbols[s.Parent].Is(facts.IsType|facts.Namespace) && !s.Is(opensScope)
		if hasHead && (isField || !s.Is(facts.Local)) {
			p.around[i] = head
		} else {
			p.link(at, p.inPlace(s.Parent))
		}
	}
	if !p.placed[i] && s.Parent < 0 && p.hasNode(i) {
		for _, statement := range p.stretches {
			if statement.kind == ofStatement && statement.from <= p.decls[i].node && p.decls[i].node < statement.to {
				p.link(at, statement.part)
			}
		}
	}
	if s.Kind == "constructor" { // It runs that of its base, named or not.
		for _, inherited := range p.inherited(p.ownerName(i), s.Name, 0) {
			p.link(p.entire(i), p.inPlace(inherited))
		}
	}
	p.link(at, p.around[i])
	hiddenAbove, _ := slices.BinarySearch(p.hiddenAt, s.StartLine)
	position := digest(fmt.Append(nil, p.ranks[i], hiddenAbove))
	p.byID[at].sum = chain(chain(p.own[i], p.byID[p.around[i]].place), position)
	if head, ok := p.heads[i]; ok && s.Is(facts.IsType) {
		// A type may be declared in several places.
		for _, other := range p.children[s.Parent] {
			if twin := &p.file.Symbols[other]; other != i && twin.Name == s.Name && twin.Is(facts.IsType) {
				p.link(head, p.headOrAll(other))
			}
		}
	}
}

func (p *fingerprinter) headOrAll(symbol int) partID {
	if head, ok := p.heads[symbol]; ok {
		return head
	}
	return p.inPlace(symbol)
}

// linkMention narrows what the name of a type stands for. In a head, as a base, it is that type's head. As the type of a variable
// it is also its fields, and inside the type its constructors too: the methods that are used are named. Anywhere else it is all of it.
func (p *fingerprinter) linkMention(from stretch, m mention) {
	symbol, ok := p.symbolAt(m.to)
	head, hasHead := p.heads[symbol]
	if !ok || !hasHead || !p.file.Symbols[symbol].Is(facts.IsType|facts.Namespace) {
		p.link(from.part, m.to)
		return
	}
	switch inside := p.tree.Contains(p.decls[symbol].node, m.node); {
	case from.kind == ofHead || from.part == p.entire(symbol) || p.file.Symbols[symbol].Is(facts.Namespace):
		p.link(from.part, head)
	case inside, p.isAnnotation(m.node) && p.file.Symbols[symbol].Kind == "class":
		p.link(from.part, head)
		mayConstruct := inside && !p.isErased(m.node)
		for _, member := range p.children[symbol] {
			if s := &p.file.Symbols[member]; s.Kind == "constructor" && mayConstruct || !s.Is(opensScope|facts.Static) {
				p.link(from.part, p.entire(member))
			}
		}
	default:
		p.link(from.part, m.to)
	}
}

// isAnnotation reports whether a name stands where only a type can, and makes no instance of it.
func (p *fingerprinter) isAnnotation(n syntax.ID) bool {
	const deepest = 3 // the name, its arguments, and perhaps a qualifier
	for up, hops := n, 0; up != none && hops <= deepest; up, hops = p.tree.Nodes[up].Parent, hops+1 {
		if p.matches[p.nodes[up].shape].role == roleNew {
			return false
		}
	}
	// In C++ to declare a variable is to make one.
	return p.tree.Kind(n) == "type_identifier" && p.tree.Kind(p.tree.Nodes[n].Parent) != "declaration"
}

// isErased reports whether a name is in a TypeScript annotation, of which nothing is left to run.
func (p *fingerprinter) isErased(n syntax.ID) bool {
	for p.language.Family == "javascript" && n != none {
		if p.tree.Kind(n) == "type_annotation" {
			return true
		}
		n = p.tree.Nodes[n].Parent
	}
	return false
}

// linkWords takes each word of a statement in a type for a member's name, as in before_action :require_admin.
func (p *fingerprinter) linkWords(s stretch) {
	owner := p.scopeOf(p.tree.Nodes[s.from].Parent).symbol
	for n := s.from; n < s.to && owner >= 0; n++ {
		if p.tree.IsComment(n) || p.isListedUnderLabel(n) {
			n = p.tree.Nodes[n].After - 1
		} else if p.tree.IsLeaf(n) {
			for word := range words(p.tree.Text(n)) {
				for _, member := range p.membersOf(p.file.Symbols[owner].Name, word, 0) {
					p.link(s.part, p.entire(member))
				}
			}
		}
	}
}

// isListedUnderLabel reports whether a node is a list such as that of only: [:show], which says what a statement applies to.
func (p *fingerprinter) isListedUnderLabel(n syntax.ID) bool {
	return p.tree.Kind(n) == "array" && p.tree.Field(n) == "value"
}

func (p *fingerprinter) anythingNamed(word string) (parts []partID) {
	for _, member := range p.byName[word] {
		parts = append(parts, p.inPlace(member))
	}
	return append(parts, p.boundTo(p.visible[scopedName{0, word}])...)
}

// boundTo gives the parts of a binding and of the earlier ones of its name: overloads, and a variable that is assigned again.
func (p *fingerprinter) boundTo(i int32) (parts []partID) {
	for ; i != 0; i = p.bindings[i].previous {
		switch b := &p.bindings[i]; b.op {
		case facts.OpSymbol:
			parts = append(parts, p.inPlace(b.index))
		case facts.OpImport:
			parts = append(parts, p.imported(b.index))
		}
	}
	return parts
}

// mentions lists, in order, each node that may name something of this file. A word that no pattern accounts for counts.
func (p *fingerprinter) mentions(unbound partID) (found []mention) {
	t := p.tree
	memberNames := map[syntax.ID]bool{}
	for n := range syntax.ID(len(p.nodes)) {
		state := &p.nodes[n]
		add := func(parts ...partID) {
			for _, to := range parts {
				found = append(found, mention{n, to})
			}
		}
		addSymbols := func(symbols []int) {
			for _, symbol := range symbols {
				add(p.inPlace(symbol))
			}
		}
		shape := &p.matches[state.shape]
		if shape.role == roleMember {
			memberNames[p.part(shape, partName)] = true
		}
		if pattern := &p.matches[state.unpack]; pattern.detail == "field" {
			add(p.takenBy(pattern)...)
		}
		switch {
		case shape.detail == "words":
			for word := range words(t.Text(n)) {
				add(p.boundTo(p.lookup(word, n, facts.WantValue))...)
				add(p.boundTo(p.visible[scopedName{0, word}])...)
			}
		case state.binding != 0:
			add(p.boundTo(p.visible[scopedName{p.bindings[state.binding].scope, leadingName(t.Text(n))}])...)
			if b := &p.bindings[state.binding]; b.op == facts.OpSymbol && p.ImplicitSelf {
				addSymbols(p.withOverrides([]int{b.index}))
			}
		case state.tags&tagMember != 0:
			add(p.accessed(p.file.Node(state.expr), n)...)
		case memberNames[n]:
			addSymbols(p.fitting(t.Text(n), n))
		case state.tags&tagUnbound != 0:
			add(unbound)
			addSymbols(p.membersInScope(t.Text(n), n))
		case p.isStrayWord(n):
			name := strings.TrimLeft(t.Text(n), ":")
			add(p.boundTo(p.lookup(name, n, facts.WantValue))...)
			addSymbols(p.membersInScope(name, n))
		}
	}
	return found
}

// accessed gives the parts that an access to a member may read.
func (p *fingerprinter) accessed(member facts.Node, name syntax.ID) (parts []partID) {
	for _, symbol := range p.meantBy(member, name) {
		parts = append(parts, p.inPlace(symbol))
	}
	if parts == nil && p.file.Node(member.Base).Op == facts.OpSelf {
		return []partID{p.undeclaredField(member.Name)}
	}
	return parts
}

// takenBy gives the parts that a field of a pattern reads, as size does in const { size } = this.
func (p *fingerprinter) takenBy(pattern *match) []partID {
	key := p.part(pattern, partKey)
	if key == none {
		return nil
	}
	if member := p.file.Node(p.destructured[key]); member.Op == facts.OpMember {
		return p.accessed(member, key)
	}
	name := unquote(p.tree.Text(key))
	return append(p.accessed(facts.Node{Name: name}, key), p.undeclaredField(name))
}

// undeclaredField gives the part that stands for a field which the file uses and does not declare, and rests on what sets it.
func (p *fingerprinter) undeclaredField(name string) partID {
	if _, known := p.undeclared[name]; !known {
		p.undeclared[name] = p.add(part{})
	}
	return p.undeclared[name]
}

// isStrayWord reports whether a node is an identifier or a symbol of which the query says nothing.
func (p *fingerprinter) isStrayWord(n syntax.ID) bool {
	t := p.tree
	if !t.IsLeaf(n) || !t.IsNamed(n) || p.nodes[n].tags&tagIgnored != 0 || p.nodes[n].claim != 0 {
		return false
	}
	kind := t.Kind(n)
	isLabel := spec.Words("key name label field").Has(t.Field(n)) && kind != "type_identifier"
	return kind == "simple_symbol" && !p.isListedUnderLabel(t.Nodes[n].Parent) ||
		strings.HasSuffix(kind, "identifier") && !isLabel && p.nodes[n].shape == 0
}

// membersInScope gives the members that a bare name may mean at a node.
func (p *fingerprinter) membersInScope(name string, at syntax.ID) (symbols []int) {
	if len(p.byName[name]) == 0 {
		return nil
	}
	for inside := p.scopeOf(at).symbol; inside >= 0; inside = p.file.Symbols[inside].Parent {
		if p.ImplicitSelf {
			symbols = append(symbols, p.withOverrides(p.membersOf(p.ownerName(inside), name, 0))...)
		}
		// A file may open one namespace several times.
		if p.Globals == spec.NestedGlobals {
			symbols = append(symbols, p.members[[2]string{p.file.Symbols[inside].Name, name}]...)
		}
	}
	return symbols
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool {
		return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
