package extract

import (
	"slices"
	"strings"

	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

const (
	assigners spec.Words = "= += -= *= /= %= &= |= ^= <<= >>= >>>= &^= **= //= ||= &&= ??= .= ++ -- <- <<"
	// mutators are the first words of the methods that change what they are called on.
	mutators spec.Words = "add append clear delete extend insert merge pop push put register remove set setdefault shift " +
		"splice store unshift update"
)

// linkWriters makes each variable and field rest on the code that may set it.
func (p *fingerprinter) linkWriters(mentions []mention) {
	for _, s := range p.stretches {
		symbol := int(s.part - p.entire(0))
		// A function's local declarations are covered by it, and a type's members each by their own stretch.
		if s.kind == ofHead || s.kind == ofSymbol && (!p.placed[symbol] || p.heads[symbol] != 0) {
			continue
		}
		setsUp := s.kind != ofSymbol || p.file.Symbols[symbol].Name == "init" && p.file.Symbols[symbol].Parent < 0
		named := between(mentions, s.from, s.to)
		for _, m := range named {
			variable, declared := p.symbolAt(m.to)
			switch {
			case !declared:
				if m.to == p.undeclared[p.file.Node(p.nodes[m.node].expr).Name] && p.isWritten(m.node) {
					p.link(m.to, s.part)
				}
			case p.file.Symbols[variable].Is(opensScope):
			case p.isWritten(m.node), setsUp && p.isHandedOn(m.node, variable):
				p.addWriter(variable, s)
			}
		}
		p.linkLiterals(s, named)
	}
	// The code that declares a field by assigning to it sets it too.
	for i, s := range p.file.Symbols {
		if p.hasNode(i) && !p.placed[i] && !s.Is(opensScope) {
			for _, method := range p.children[s.Parent] {
				if p.tree.Contains(p.decls[method].node, p.decls[i].node) {
					p.addWriter(i, stretch{part: p.entire(method), text: p.entire(method)})
				}
			}
		}
	}
}

func (p *fingerprinter) addWriter(variable int, by stretch) {
	if by.text != p.entire(variable) && !slices.Contains(p.writers[variable], by.text) {
		p.writers[variable] = append(p.writers[variable], by.text)
		p.link(p.inPlace(variable), by.part)
	}
}

// isHandedOn reports whether code that runs once, at the start, may change a variable that it does not assign to.
func (p *fingerprinter) isHandedOn(n syntax.ID, variable int) bool {
	startsExpression := p.tree.Nodes[n].Parent == n-1 && p.tree.Nodes[n].After < p.tree.Nodes[n-1].After
	return p.file.Symbols[variable].Kind != "constant" || startsExpression
}

// isWritten reports whether a name is assigned to, alone or as the start of a path; has its address taken; or is
// the receiver of a method that changes it. It goes by tokens, which all grammars have.
func (p *fingerprinter) isWritten(n syntax.ID) bool {
	t := p.tree
	for ; t.Nodes[n].Parent > 0; n = t.Nodes[n].Parent {
		parent, before, after := t.Nodes[n].Parent, t.Previous(n), t.Nodes[n].After
		previous, next := t.Text(before), ""
		if after < t.Nodes[parent].After {
			next = t.Text(after)
		}
		isPrefixed := before == parent+1 && next == "" && spec.Words("& ++ -- delete del").Has(previous)
		switch {
		case assigners.Has(next) && (next != "<<" || t.Kind(parent) == "binary"), isPrefixed, previous == "mut":
			return true
		case callsMutator(t.Source[t.Nodes[n].End:]):
			return true
		case p.matches[p.nodes[parent].shape].role == roleCall:
			return false
		}
		isMemberName := p.part(&p.matches[p.nodes[parent].shape], partName) == n
		isListed := spec.Words("expression_list pattern_list left_assignment_list array_pattern").Has(t.Kind(parent))
		if before != none && previous != "*" && previous != "(" && !isMemberName && !isListed {
			return false
		}
	}
	return false
}

func callsMutator(rest string) bool {
	rest, ok := strings.CutPrefix(rest, ".")
	if !ok {
		rest, ok = strings.CutPrefix(rest, "->")
	}
	end := strings.IndexFunc(rest[min(1, len(rest)):], func(r rune) bool { return r < 'a' || r > 'z' }) + 1
	name := leadingName(rest[:min(len(rest), maxValue)])
	return ok && end > 0 && mutators.Has(strings.ToLower(rest[:end])) && strings.HasPrefix(rest[len(name):], "(")
}

// linkLiterals takes a literal such as Cart{size: 1} for code that names and sets the fields that it lists.
func (p *fingerprinter) linkLiterals(s stretch, named []mention) {
	t := p.tree
	for n := s.from; n < s.to; n++ {
		if !spec.Words("keyed_element field_initializer shorthand_field_initializer initializer_pair").Has(t.Kind(n)) {
			continue
		}
		for _, field := range p.byName[leadingName(strings.TrimPrefix(t.Text(n), "."))] {
			owner := p.file.Symbols[field].Parent
			if owner < 0 || p.file.Symbols[field].Is(opensScope) {
				continue
			}
			namesOwner := slices.ContainsFunc(named, func(m mention) bool { return m.to == p.inPlace(owner) })
			if namesOwner || s.kind == ofSymbol && p.ownerName(int(s.part-p.entire(0))) == p.file.Symbols[owner].Name {
				p.addWriter(field, s)
				p.link(s.part, p.inPlace(field))
			}
		}
	}
}
