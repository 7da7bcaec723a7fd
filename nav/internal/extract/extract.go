package extract

import (
	"slices"
	"strings"
	"sync"

	"coldstart/gitint"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

const none = syntax.None

// extractor holds one file at a time, as a process holds one tree. Its buffers are reused.
type extractor struct {
	programs map[*spec.Language]*program
	*program
	tree    *syntax.Tree
	shown   string // the source as written, from which signatures are taken
	file    *facts.File
	builder facts.Builder

	nodes    []node
	matches  []match // the first is a placeholder
	captures []syntax.Capture
	scopes   []scope
	bindings []binding // likewise
	visible  map[scopedName]int32
	fields   map[scopedName]int // members, by the symbol of their type
	promoted map[syntax.ID]int  // the fields that parameters declare, by the node of the name
	bound    map[string]struct{}
	decls    []decl // by symbol
	exports  []export
	marks    []*match
	uses     []*match
	taken    []taken
	// destructured has, for fingerprints, the member that each key of a pattern takes.
	destructured map[syntax.ID]facts.Expr

	// forFingerprints leaves out what only the index needs. Notes store fingerprints, and those rest on what is known of
	// receivers, so a new way to infer a type must not count for them.
	forFingerprints bool
}

// node is what the passes know about a node of the tree.
type node struct {
	statements int32 // a list of matches, linked by next
	shape      int32
	unpack     int32
	valueOf    int32 // the match in which it is a @value
	scope      int32 // the one it opens, or else the one it is in
	symbol     int32 // one more than the first symbol that it declares
	binding    int32 // what it refers to
	expr       facts.Expr
	claim      uint16 // one more than the first pattern that declares it
	tags       tags
	want       facts.Want
}

type tags uint16

const (
	tagScope tags = 1 << iota
	tagOwnThis
	tagWrap
	tagPrefix
	tagSuffix
	tagIgnored  // a name that refers to nothing
	tagCallee   // recorded as part of its call
	tagLambda   // the function literal that a symbol is declared as
	tagExported // what it declares is exported
	tagSpec     // an import takes a name from this module
	tagMember   // the name in object.name
	tagUnbound  // a name that this file does not declare
	tagDeclares
	tagEvaluated
)

// match is one role of one match of a pattern.
type match struct {
	*meaning
	node     syntax.ID
	pattern  int32
	from, to int32 // in captures
	next     int32
}

var (
	turn   sync.Mutex
	shared extractor
)

// Facts extracts the facts of a source. A nil language has none.
func Facts(language *spec.Language, source []byte) *facts.File {
	turn.Lock()
	defer turn.Unlock()
	shared.forFingerprints = false
	file := shared.run(language, normalize(source))
	if language != nil && language.MaxSymbols > 0 {
		file.Symbols = outermost(file.Symbols, language.MaxSymbols)
	}
	return file
}

// Tree shows the syntax tree of a source, for people who write queries.
func Tree(language *spec.Language, source []byte) string {
	turn.Lock()
	defer turn.Unlock()
	if file := shared.run(language, normalize(source)); shared.tree == nil {
		return file.Failure
	}
	return shared.tree.String()
}

// normalize makes the ways in which editors save one text the same.
func normalize(source []byte) string {
	text := string(gitint.Text(source))
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

func (x *extractor) run(language *spec.Language, source string) *facts.File {
	x.file, x.tree, x.decls = &facts.File{}, nil, x.decls[:0]
	if language == nil {
		return x.file
	}
	x.file.Language = language.Name
	if language.Grammar != nil {
		if err := x.parse(language, source); err != nil {
			x.file.Failure = err.Error()
			return x.file
		}
		x.matchAll()
		x.declareAll()
		x.evaluateAll()
		if !x.forFingerprints {
			x.recordUses()
		}
	}
	if language.Finish != nil {
		x.builder.Show(x.file)
		language.Finish(source, x.file, &x.builder)
	}
	x.builder.Finish(x.file)
	qualify(x.file)
	return x.file
}

func (x *extractor) parse(language *spec.Language, source string) (err error) {
	x.program = x.programs[language]
	if x.program == nil {
		x.program, err = compile(language)
		if err != nil {
			return err
		}
		if x.programs == nil {
			x.programs = map[*spec.Language]*program{}
		}
		x.programs[language] = x.program
	}
	x.shown = source
	if x.Prepare != nil {
		source = x.Prepare(source)
	}
	x.tree, err = x.grammar.Parse(source)
	if err != nil {
		return err
	}
	x.nodes = slices.Grow(x.nodes[:0], len(x.tree.Nodes))[:len(x.tree.Nodes)]
	clear(x.nodes)
	x.matches, x.bindings = append(x.matches[:0], match{meaning: &meaning{}, node: none}), append(x.bindings[:0], binding{})
	x.captures, x.scopes, x.exports, x.marks = x.captures[:0], x.scopes[:0], x.exports[:0], x.marks[:0]
	x.uses, x.taken, x.destructured = x.uses[:0], x.taken[:0], map[syntax.ID]facts.Expr{}
	x.fields, x.promoted = map[scopedName]int{}, map[syntax.ID]int{}
	x.visible, x.bound = make(map[scopedName]int32, len(x.nodes)/32), make(map[string]struct{}, len(x.nodes)/64)
	return nil
}

// qualify gives each symbol that lacks one the name by which notes and people know it.
func qualify(f *facts.File) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if s.Qualified != "" {
			continue
		}
		parent := s.Parent
		for parent >= 0 && f.Symbols[parent].Is(facts.Namespace|facts.Anonymous) {
			parent = f.Symbols[parent].Parent
		}
		switch {
		case s.Owner != 0 && !s.Is(facts.Extension):
			s.Qualified = facts.Join(f.NameOf(s.Owner), s.Name)
		case parent >= 0:
			s.Qualified = facts.Join(f.Symbols[parent].Qualified, s.Name)
		default:
			s.Qualified = s.Name
		}
	}
}

// matchAll runs the query and files each match under the node of its role.
func (x *extractor) matchAll() {
	attribute := &meaning{role: roleAttribute}
	x.query.Run(x.tree, func(pattern int, root syntax.ID, captures []syntax.Capture) {
		if x.forFingerprints && x.query.Patterns[pattern].Settings["fingerprints"] == "skip" {
			return
		}
		m := match{pattern: int32(pattern), from: int32(len(x.captures))}
		for _, c := range captures {
			if x.meanings[c.Name].role >= partName {
				x.captures = append(x.captures, c)
			}
		}
		m.to = int32(len(x.captures))
		for _, c := range captures {
			if meaning := &x.meanings[c.Name]; meaning.role != noRole && meaning.role < partName {
				m.meaning, m.node = meaning, c.Node
				x.keep(m)
			}
		}
		if m.meaning == nil {
			m.meaning, m.node = attribute, root
			x.keep(m)
		}
	})
}

func (x *extractor) keep(m match) {
	n, index := &x.nodes[m.node], int32(len(x.matches))
	switch {
	case m.role >= roleScope && m.role <= roleIgnore:
		n.tags |= [...]tags{tagScope, tagWrap, tagPrefix, tagSuffix, tagIgnored}[m.role-roleScope]
		if m.detail == "this" {
			n.tags |= tagOwnThis
		}
		return
	case m.role == roleExport && x.part(&m, partValue) == none:
		n.tags |= tagExported
		return
	case m.role >= roleRef:
		slot := &n.shape
		if m.role == roleUnpack {
			slot = &n.unpack
		}
		if *slot != 0 && x.matches[*slot].pattern <= m.pattern {
			return
		}
		*slot = index
	default:
		m.next, n.statements = n.statements, index
		if m.role <= roleImport {
			x.claim(&m)
		}
	}
	x.matches = append(x.matches, m)
	for _, c := range x.captures[m.from:m.to] {
		switch part := &x.nodes[c.Node]; x.meanings[c.Name].role {
		case partType, partBase, partOwner:
			part.want = facts.WantType
		case partValue:
			if part.valueOf == 0 || x.part(&m, partType) != none {
				part.valueOf = index
			}
		}
	}
}

// claimed is the node for which the declaring matches compete.
func (x *extractor) claimed(m *match) syntax.ID {
	if alias := x.part(m, partAlias); alias != none {
		return alias
	}
	if name := x.part(m, partName); name != none {
		return name
	}
	return m.node
}

func (x *extractor) claim(m *match) {
	claimed := x.claimed(m)
	if n := &x.nodes[claimed]; n.claim == 0 || uint16(m.pattern+1) < n.claim {
		n.claim = uint16(m.pattern + 1)
	}
	if module := x.part(m, partSpec); module != none && claimed != m.node {
		x.nodes[module].tags |= tagSpec
	}
}

// part is the first node that a match captures as a part, or none.
func (x *extractor) part(m *match, part role) syntax.ID {
	for _, c := range x.captures[m.from:m.to] {
		if x.meanings[c.Name].role == part {
			return c.Node
		}
	}
	return none
}

func (x *extractor) parts(m *match, part role) (nodes []syntax.ID) {
	for _, c := range x.captures[m.from:m.to] {
		if x.meanings[c.Name].role == part {
			nodes = append(nodes, c.Node)
		}
	}
	return nodes
}

func (x *extractor) flags(m *match) (flags facts.Flags, imports facts.ImportFlags) {
	for _, c := range x.captures[m.from:m.to] {
		flags |= x.meanings[c.Name].flags
		imports |= x.meanings[c.Name].imports
	}
	return flags, imports
}

// word is the text of a part without its quotes, or else what the pattern sets under key. The part is no reference.
func (x *extractor) word(m *match, part role, key string) string {
	n := x.part(m, part)
	if n != none {
		x.ignore(n)
	}
	if set, ok := x.query.Patterns[m.pattern].Settings[key]; ok {
		return set
	}
	return unquote(x.tree.Text(n))
}

func (x *extractor) ignore(n syntax.ID) {
	for i := n; i < x.tree.Nodes[n].After; i++ {
		x.nodes[i].tags |= tagIgnored
	}
}

func unquote(text string) string {
	if len(text) >= 2 {
		first, last := text[0], text[len(text)-1]
		quoted := first == last && strings.IndexByte("\"'`", first) >= 0
		bracketed := first == '<' && last == '>' && len(text) > 3
		if quoted || bracketed {
			return text[1 : len(text)-1]
		}
	}
	return text
}

// dotted spells a qualified name with dots and without spaces.
func dotted(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(name, "::", "."), `\`, ".")
	return strings.Join(strings.Fields(name), "")
}
