package extract

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// A stretch is the nodes from one up to another, and the part that names what they name.
type stretch struct {
	from, to syntax.ID
	part     partID
	text     partID // the part that holds their text
	kind     stretchKind
}

type stretchKind uint8

const (
	ofSymbol     stretchKind = iota
	ofHead                   // a type's annotations and bases, a block's condition
	ofStatement              // a statement of the file or a namespace
	ofTypeBody               // a statement in a type: a filter, a static block
	ofUnnameable             // a declaration without a name, or an assignment to a part of a variable
)

// cutter gives each token of a file to a declaration, an import or a head. What it does not know is a statement, on which
// all that stands beside it rests, so no construct has to be listed to count.
type cutter struct {
	*fingerprinter
	starting            map[syntax.ID][]int // the symbols whose syntax begins at a node
	imports, amendments map[syntax.ID]bool
	holds               []bool // by node: a declaration or an import lies below it
	shown               [][2]int
}

// A holder is the file or the declaration whose members are being cut.
type holder struct {
	head   partID
	symbol int
}

func (p *fingerprinter) cutIntoParts() {
	c := cutter{fingerprinter: p, starting: map[syntax.ID][]int{}, imports: map[syntax.ID]bool{}}
	c.holds, c.amendments = make([]bool, len(p.tree.Nodes)), map[syntax.ID]bool{}
	for i, d := range p.decls {
		for _, n := range d.amendments {
			c.amendments[n] = !p.file.Symbols[i].Is(opensScope)
		}
	}
	for i, s := range p.file.Symbols {
		if p.hasNode(i) && p.decls[i].first > 0 && !s.Is(facts.Local) && !p.liesInFunction(i) {
			c.starting[p.decls[i].first] = append(c.starting[p.decls[i].first], i)
			c.markAbove(p.decls[i].first)
		}
	}
	for i := range p.matches {
		if m := &p.matches[i]; (m.role == roleImport || m.role == roleImports) && p.enclosing(m.node, isFunction) == nil {
			if statement := c.importStatement(m.node); statement != none {
				c.imports[statement] = true
				c.markAbove(statement)
			}
		}
	}
	c.cut(1, p.tree.Nodes[0].After, fileHead, holder{fileHead, -1}, false)
	c.addHidden()
	c.settle(fileHead, sum{}, sum{}, -1)
}

// liesInFunction reports whether a symbol is declared by a function's code, as self.size is.
func (p *fingerprinter) liesInFunction(symbol int) bool {
	return p.enclosing(p.tree.Nodes[p.decls[symbol].first].Parent, isFunction) != nil
}

func (c *cutter) markAbove(n syntax.ID) {
	for n = c.tree.Nodes[n].Parent; n != none && !c.holds[n]; n = c.tree.Nodes[n].Parent {
		c.holds[n] = true
	}
}

// importStatement is the outermost node around an import that does nothing else, or none for one that an expression holds.
func (c *cutter) importStatement(n syntax.ID) syntax.ID {
	statement := none
	for ; n > 0; n = c.tree.Nodes[n].Parent {
		kind := c.tree.Kind(n)
		first, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(kind, "namespace_"), "preproc_"), "_")
		passesOn := kind == "export_statement" && c.tree.Child(n, "source") != none
		if spec.Words("import use using include").Has(first) && !strings.HasSuffix(kind, "using_statement") || passesOn {
			statement = n
		}
	}
	return statement
}

// cut goes over some siblings. Their text belongs to head, unless it is a statement and all of the holder rests on it.
func (c *cutter) cut(from, to syntax.ID, head partID, in holder, allHead bool) {
	t := c.tree
	for n := from; n < to; n = t.Nodes[n].After {
		switch {
		case c.starting[n] != nil && !slices.Contains(c.starting[n], in.symbol):
			n = c.declaration(c.starting[n], head, in)
		case c.imports[n]:
			c.placeImports(n, head)
		case c.holds[n] && in.symbol >= 0 && head == in.head && c.isBodyOf(n, in.symbol):
			c.cut(n+1, t.Nodes[n].After, head, in, allHead || c.nodes[n].tags&tagWrap != 0)
		case c.holds[n]:
			inner := c.add(part{sum: digest([]byte(t.Kind(n) + " " + t.Field(n))), next: []partID{head}})
			c.inner[head] = append(c.inner[head], innerHead{inner, -1})
			c.cut(n+1, t.Nodes[n].After, inner, in, c.nodes[n].tags&tagWrap != 0)
		case c.isLayout(n):
		case !allHead && c.isStatement(n, in.symbol):
			c.statement(n, head, in)
		default:
			c.addToHead(n, head, in)
		}
	}
}

// isBodyOf reports whether a node is a symbol's own, lies around that, or directly in it.
func (c *cutter) isBodyOf(n syntax.ID, symbol int) bool {
	own := c.decls[symbol].node
	return c.tree.Contains(n, own) || c.tree.Nodes[n].Parent == own
}

func (c *cutter) isLayout(n syntax.ID) bool {
	t := c.tree
	if t.IsComment(n) {
		if _, counts := slices.BinarySearch(c.directives, n); !counts {
			return true
		}
		// A directive above a declaration is part of that.
		next := n
		for next < t.Nodes[t.Nodes[n].Parent].After && (t.IsComment(next) || strings.TrimSpace(t.Text(next)) == "") {
			next = t.Nodes[next].After
		}
		return c.starting[next] != nil
	}
	text := strings.TrimSpace(t.Text(n))
	isDocstring := t.Kind(n) == "expression_statement" && t.Kind(n+1) == "string" && t.Nodes[n+1].After == t.Nodes[n].After &&
		strings.HasPrefix(strings.TrimPrefix(text, "r"), `"""`)
	return text == "" || text == "," || text == ";" || isDocstring
}

// isStatement tells a statement from the keywords, the name and the condition of what holds it.
func (c *cutter) isStatement(n syntax.ID, symbol int) bool {
	t := c.tree
	if symbol >= 0 && !t.Contains(c.decls[symbol].node, n) {
		return false
	}
	if t.Nodes[n].Parent == 0 || t.IsComment(n) || t.Kind(t.Nodes[n].Parent) == "ERROR" {
		return true
	}
	inOwnNode := symbol >= 0 && t.Nodes[n].Parent == c.decls[symbol].node
	isBlock := spec.Words("body consequence alternative").Has(t.Field(n))
	return t.IsNamed(n) && !inOwnNode && (t.Field(n) == "" || isBlock)
}

// declaration places the symbols that begin at one node, cuts what they hold, and gives their last node.
func (c *cutter) declaration(symbols []int, head partID, in holder) (last syntax.ID) {
	t := c.tree
	for _, i := range symbols {
		d, s := &c.decls[i], &c.file.Symbols[i]
		c.around[i], c.children[in.symbol], last = head, append(c.children[in.symbol], i), max(last, d.last)
		c.placed[i] = true
		// What stands above a member can govern it, as private does; and a variable is set in its turn.
		if in.symbol >= 0 || !s.Is(opensScope) {
			c.ranks[i] = len(c.byID[in.head].loose)
		}
		if s.Is(facts.Callable) || !slices.Contains(c.holds[d.first:d.last+1], true) || i != symbols[0] {
			c.shown = append(c.shown, [2]int{c.hiddenBefore(int(t.Nodes[d.first].Start)), int(t.Nodes[d.last].End)})
			continue
		}
		inner := c.add(part{next: []partID{head}})
		c.heads[i], c.inner[head] = inner, append(c.inner[head], innerHead{inner, i})
		for before := c.commentBefore(d.first); before != none; before = c.commentBefore(before) {
			if _, counts := slices.BinarySearch(c.directives, before); counts {
				c.addToHead(before, inner, holder{inner, i})
			}
		}
		c.cut(d.first, t.Nodes[d.last].After, inner, holder{inner, i}, false)
	}
	return last
}

func (c *cutter) placeImports(statement syntax.ID, head partID) {
	first, last := c.tree.Line(statement), c.tree.EndLine(statement)
	for i, m := range c.file.Imports {
		if first <= m.Line && m.Line <= last {
			c.link(c.imported(i), head)
			c.importHeads[i] = head
		}
	}
}

func (c *cutter) sumOfNode(n syntax.ID) sum {
	if c.tree.Kind(n) == "ERROR" {
		return digest([]byte(c.tree.Text(n)))
	}
	c.buffer = c.buffer[:0]
	c.write(n, false)
	return digest(c.buffer)
}

func (c *cutter) linesOfNode(n syntax.ID) [2]int { return [2]int{c.tree.Line(n), c.tree.EndLine(n)} }

func (c *cutter) addToHead(n syntax.ID, head partID, in holder) {
	h, text := &c.byID[head], c.sumOfNode(n)
	h.sum, h.lines = chain(h.sum, text), append(h.lines, c.linesOfNode(n))
	if in.symbol < 0 || c.tree.Text(n) != c.file.Symbols[in.symbol].Name {
		h.setting = chain(h.setting, text)
	}
	c.stretches = append(c.stretches, stretch{n, c.tree.Nodes[n].After, head, head, ofHead})
}

func (c *cutter) statement(n syntax.ID, head partID, in holder) {
	order := digest(fmt.Append(nil, len(c.byID[in.head].loose)))
	text := c.add(part{sum: c.sumOfNode(n), lines: [][2]int{c.linesOfNode(n)}})
	followed, kind := c.add(part{next: []partID{text}}), ofStatement
	if head != in.head {
		c.link(text, head) // the condition under which it runs
	}
	switch {
	case c.declaresNothing(n), c.onlyAmends(n):
		kind = ofUnnameable
	case in.symbol >= 0 && !c.file.Symbols[in.symbol].Is(facts.Namespace):
		kind = ofTypeBody
		c.link(in.head, followed)
	default:
		c.link(in.head, text)
	}
	if kind != ofUnnameable {
		c.byID[text].sum = chain(order, c.byID[text].sum)
		c.byID[in.head].loose = append(c.byID[in.head].loose, text)
	}
	c.stretches = append(c.stretches, stretch{n, c.tree.Nodes[n].After, followed, text, kind})
}

// declaresNothing reports whether a statement is a declaration of the blank name, as in var _ Reader = File{}.
func (c *cutter) declaresNothing(n syntax.ID) bool {
	for inner := n; inner < c.tree.Nodes[n].After && !(c.tree.IsLeaf(inner) && c.tree.IsNamed(inner)); inner++ {
		if c.nodes[inner].tags&tagDeclares != 0 {
			return c.nodes[inner].symbol == 0 && c.tree.Text(inner+1) == "_"
		}
	}
	return false
}

// onlyAmends reports whether a statement sets a part of a variable of this file, and calls nothing.
func (c *cutter) onlyAmends(n syntax.ID) bool {
	amends := false
	for inner := n; inner < c.tree.Nodes[n].After; inner++ {
		if role := c.matches[c.nodes[inner].shape].role; role == roleCall || role == roleNew {
			return false
		}
		amends = amends || inner <= n+1 && c.amendments[inner]
	}
	return amends
}

// addHidden gives the file's head what was kept from the grammar outside all declarations.
func (c *cutter) addHidden() {
	if c.Prepare == nil {
		return
	}
	slices.SortFunc(c.shown, func(a, b [2]int) int { return a[0] - b[0] })
	var hidden part
	at, line, counted := 0, 1, 0
	for _, declared := range append(c.shown, [2]int{len(c.source), len(c.source)}) {
		for at < declared[0] {
			end := min(declared[0], at+strings.IndexByte(c.source[at:], '\n')+1)
			c.buffer = c.buffer[:0]
			c.writeHidden(at, end)
			if text := strings.Fields(string(c.buffer)); len(text) > 0 {
				line, counted = line+strings.Count(c.source[counted:at], "\n"), at
				hidden.sum = chain(hidden.sum, digest([]byte(strings.Join(text, " "))))
				hidden.lines = append(hidden.lines, [2]int{line, line})
				c.hiddenAt = append(c.hiddenAt, line)
			}
			at = end
		}
		at = max(at, declared[1])
	}
	c.link(fileHead, c.add(hidden))
}

// settle computes where each head stands, from the outside in.
func (c *cutter) settle(head partID, place, setting sum, symbol int) {
	h := &c.byID[head]
	h.place = chain(place, h.sum)
	if head == fileHead || symbol >= 0 && c.file.Symbols[symbol].Is(facts.Namespace) {
		h.setting = setting
	} else {
		h.setting = chain(chain(setting, h.setting), digest(c.sumOf(h.loose)))
	}
	for _, inner := range c.inner[head] {
		c.settle(inner.head, h.place, h.setting, inner.symbol)
	}
}

func chain(before, next sum) sum { return digest(append(before[:], next[:]...)) }
