// Package syntax parses source into a flat tree with one call into tree-sitter, and matches query patterns on it.
// No other package imports tree-sitter or a grammar.
package syntax

// #include "flatten.h"
import "C"

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Grammar is a tree-sitter language with the names of its node kinds and fields.
type Grammar struct {
	language unsafe.Pointer
	parser   *Parser // instead of that
	kinds    []kind  // the last is ERROR
	fields   []string
}

type kind struct {
	name                   string
	named, hidden, comment bool
}

// newGrammar reads the tables of a TSLanguage.
func newGrammar(language unsafe.Pointer) *Grammar {
	g := &Grammar{language: language, fields: []string{""}}
	for i := range C.uint16_t(C.ts_language_symbol_count(g.language)) {
		name := C.GoString(C.ts_language_symbol_name(g.language, i))
		class := sitter.SymbolType(C.ts_language_symbol_type(g.language, i))
		named := class == sitter.SymbolTypeRegular
		g.kinds = append(g.kinds, kind{name, named, class == sitter.SymbolTypeAuxiliary, named &&
			strings.HasSuffix(name, "comment")})
	}
	g.kinds = append(g.kinds, kind{name: "ERROR", named: true})
	for i := range C.uint16_t(C.ts_language_field_count(g.language)) {
		g.fields = append(g.fields, C.GoString(C.ts_language_field_name_for_id(g.language, i+1)))
	}
	return g
}

// ID is a node's position in preorder. The root is 0.
type ID = int32

// None is the absent node.
const None ID = -1

// Node is one node. Its descendants are the nodes between it and After.
type Node struct {
	kind, field   uint16
	Start, End    uint32 // bytes
	Line          uint32
	Parent, After ID
}

// Tree is a parsed source.
type Tree struct {
	Source   string
	Nodes    []Node
	HasError bool
	grammar  *Grammar
}

// Parse builds the tree of source. A process has one tree at a time: the next call frees this one, and calls must
// not overlap.
// A grammar can abort or stall the process.
func (g *Grammar) Parse(source string) (*Tree, error) {
	if g.parser != nil {
		return g.parseWritten(source), nil
	}
	text := (*C.char)(unsafe.Pointer(unsafe.StringData(source)))
	flat := C.flat_parse(g.language, text, C.uint32_t(len(source)), C.uint16_t(len(g.kinds)-1))
	if flat.count == 0 {
		return nil, errors.New("the grammar gave no tree")
	}
	return &Tree{source, unsafe.Slice((*Node)(unsafe.Pointer(flat.nodes)), flat.count), flat.has_error != 0, g}, nil
}

// CPUTime is the processor time that this process has used.
func CPUTime() time.Duration {
	return time.Duration(float64(C.flat_cpu_seconds()) * float64(time.Second))
}

// Kind is the grammar's name for a node.
func (t *Tree) Kind(n ID) string { return t.grammar.kinds[t.Nodes[n].kind].name }

// Field is the name of the field that a node fills in its parent, or "".
func (t *Tree) Field(n ID) string { return t.grammar.fields[t.Nodes[n].field] }

// IsNamed reports whether a node is neither punctuation, a keyword nor a comment.
func (t *Tree) IsNamed(n ID) bool {
	k := &t.grammar.kinds[t.Nodes[n].kind]
	return k.named && !k.comment
}

// IsComment reports whether a node is a comment.
func (t *Tree) IsComment(n ID) bool { return t.grammar.kinds[t.Nodes[n].kind].comment }

// IsLeaf reports whether a node has no children.
func (t *Tree) IsLeaf(n ID) bool { return t.Nodes[n].After == n+1 }

// Contains reports whether inner is outer or lies below it.
func (t *Tree) Contains(outer, inner ID) bool { return outer <= inner && inner < t.Nodes[outer].After }

// Text is the source of a node, and "" for None.
func (t *Tree) Text(n ID) string {
	if n == None {
		return ""
	}
	return t.Source[t.Nodes[n].Start:t.Nodes[n].End]
}

// Line is the line on which a node starts.
func (t *Tree) Line(n ID) int { return int(t.Nodes[n].Line) }

// EndLine is the last line that holds text of a node.
func (t *Tree) EndLine(n ID) int {
	last := t.Nodes[n].After - 1
	for last > n && strings.TrimSpace(t.Text(last)) == "" {
		last--
	}
	rest := t.Source[t.Nodes[last].Start:max(t.Nodes[last].Start, t.Nodes[n].End)]
	return t.Line(last) + strings.Count(strings.TrimRight(rest, " \t\n"), "\n")
}

// Children yields the named children of a node.
func (t *Tree) Children(n ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
			if t.IsNamed(c) && !yield(c) {
				return
			}
		}
	}
}

// Child is the first child of a node in a field, or None.
func (t *Tree) Child(n ID, field string) ID {
	for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
		if t.Field(c) == field {
			return c
		}
	}
	return None
}

// Previous is the sibling before a node, or None.
func (t *Tree) Previous(n ID) ID {
	parent := t.Nodes[n].Parent
	if n-1 == parent {
		return None
	}
	for n--; t.Nodes[n].Parent != parent; {
		n = t.Nodes[n].Parent
	}
	return n
}

// At is the smallest node that holds a byte of the source.
func (t *Tree) At(offset int) ID {
	n := ID(0)
	for c := n + 1; c < t.Nodes[n].After; {
		if int(t.Nodes[c].Start) <= offset && offset < int(t.Nodes[c].End) {
			n, c = c, c+1
		} else {
			c = t.Nodes[c].After
		}
	}
	return n
}

// String shows the tree in the notation of queries, for people who write them.
func (t *Tree) String() string {
	var b strings.Builder
	depth := make([]int, len(t.Nodes))
	for n := range ID(len(t.Nodes)) {
		if n > 0 {
			depth[n] = depth[t.Nodes[n].Parent] + 1
		}
		b.WriteString(strings.Repeat(" ", depth[n]))
		if field := t.Field(n); field != "" {
			b.WriteString(field + ": ")
		}
		switch {
		case !t.grammar.kinds[t.Nodes[n].kind].named:
			fmt.Fprintf(&b, "%q\n", t.Kind(n))
		case t.IsLeaf(n):
			fmt.Fprintf(&b, "(%s) %.40q\n", t.Kind(n), t.Text(n))
		default:
			fmt.Fprintf(&b, "(%s\n", t.Kind(n))
		}
	}
	return b.String()
}
