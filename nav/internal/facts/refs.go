package facts

import (
	"encoding/binary"
	"iter"
	"slices"
	"unsafe"
)

// Ref is every place where a file calls or mentions one expression in one role. A call is an OpCall.
type Ref struct {
	Expr  Expr
	Role  Role
	sites string
}

// Role is what the syntax around a reference does with it.
type Role uint8

const (
	RolePlain Role = iota
	RoleWrite      // the target of an assignment
	RoleKey        // the key of a literal, or the label of an argument
	RoleBase       // a base of the enclosing type
	roles
)

// Site is one place of a reference.
type Site struct {
	Line      int
	Enclosing int // symbol index, or -1
	Role      Role
}

// Sites yields the places of a reference of f, by line.
func (f *File) Sites(ref Ref) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		line := 0
		for r := (reader{data: ref.sites}); r.more(); {
			line += r.int()
			enclosing := r.int() - 1
			if r.bad || enclosing >= len(f.Symbols) || !yield(Site{line, enclosing, ref.Role}) {
				return
			}
		}
	}
}

// Names is a set of names that can pick references without decoding the others.
type Names struct {
	set  map[string]bool
	list []string
	bits [1 << 16 / 64]uint64
}

// Add puts a name in the set and reports whether it is new.
func (n *Names) Add(name string) bool {
	if n.set[name] {
		return false
	}
	if n.set == nil {
		n.set = map[string]bool{}
	}
	n.set[name] = true
	n.list = append(n.list, name)
	h := nameHash(name)
	n.bits[h/64] |= 1 << (h % 64)
	return true
}

// Has reports whether the name is in the set.
func (n *Names) Has(name string) bool { return n.set[name] }

// List gives the names in the order they were added.
func (n *Names) List() []string { return n.list }

func nameHash(name string) uint16 {
	h := uint32(2166136261)
	for i := range len(name) {
		h = (h ^ uint32(name[i])) * 16777619
	}
	return uint16(h ^ h>>16)
}

// Refs yields the references whose last name is one of names, or all of them for nil.
func (f *File) Refs(names *Names) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for r := (reader{data: f.refs}); r.at+2 < len(r.data); {
			h := uint16(r.data[r.at]) | uint16(r.data[r.at+1])<<8
			r.at += 2
			head := r.int()
			ref := Ref{Expr(head / int(roles)), Role(head % int(roles)), r.string()}
			if r.bad {
				return
			}
			if names != nil && (names.bits[h/64]&(1<<(h%64)) == 0 || !names.Has(f.NameOf(ref.Expr))) {
				continue
			}
			if !yield(ref) {
				return
			}
		}
	}
}

// Builder collects the expressions and references of a file. Its zero value is ready, and Finish makes it ready again.
type Builder struct {
	exprs  []byte
	known  map[Node]Expr
	places []place
}

type place struct {
	head            int // the expression and the role
	line, enclosing int32
}

// Add stores a node once and returns its expression.
func (b *Builder) Add(n Node) Expr {
	if e, ok := b.known[n]; ok {
		return e
	}
	if b.known == nil {
		b.known = map[Node]Expr{}
	}
	e := Expr(len(b.exprs) + 1)
	b.exprs = n.appendTo(b.exprs)
	b.known[n] = e
	return e
}

// Tuple stores a list of expressions.
func (b *Builder) Tuple(items []Expr) (tuple Expr) {
	for _, item := range slices.Backward(items) {
		tuple = b.Add(Node{Op: OpTuple, Base: item, Arg: tuple})
	}
	return tuple
}

// Node reads back a node that was added.
func (b *Builder) Node(e Expr) Node { return readNode(view(b.exprs), e) }

// Show lets f read the expressions added so far, until the next is added.
func (b *Builder) Show(f *File) { f.exprs = view(b.exprs) }

// Refer records one place of a reference.
func (b *Builder) Refer(e Expr, site Site) {
	b.places = append(b.places, place{int(e)*int(roles) + int(site.Role), int32(site.Line), int32(site.Enclosing)})
}

// Finish moves what was collected into f, whose symbols and imports must be complete.
func (b *Builder) Finish(f *File) {
	f.exprs = string(b.exprs)
	slices.SortFunc(b.places, func(x, y place) int {
		if x.head != y.head {
			return x.head - y.head
		}
		if x.line != y.line {
			return int(x.line - y.line)
		}
		return int(x.enclosing - y.enclosing)
	})
	var refs, sites []byte
	for rest := slices.Compact(b.places); len(rest) > 0; {
		head, line := rest[0].head, int32(0)
		for sites = sites[:0]; len(rest) > 0 && rest[0].head == head; rest = rest[1:] {
			sites = appendInts(sites, int(rest[0].line-line), int(rest[0].enclosing+1))
			line = rest[0].line
		}
		refs = binary.LittleEndian.AppendUint16(refs, nameHash(f.NameOf(Expr(head/int(roles)))))
		refs = appendString(appendInts(refs, head), view(sites))
	}
	f.refs = view(refs)
	// Clearing a map costs its capacity, which one large file would make every small one pay.
	if len(b.known) > 2048 {
		b.known = nil
	}
	clear(b.known)
	b.exprs, b.places = b.exprs[:0], b.places[:0]
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
