package facts

import (
	"encoding/binary"
	"iter"
)

// Expr is an expression of one file with its local variables substituted, such as "field f of a value of type T".
// A type and a value of that type are the same expression. The zero Expr is unknown.
type Expr uint32

// Op is the form of an expression.
type Op uint8

const (
	Unknown    Op = iota
	OpName        // Name, not declared in this file, seen from inside symbol N-1; first a member of the receivers in the tuple Base
	OpSymbol      // symbol N of this file
	OpImport      // what import N binds
	OpSelf        // the receiver, inside type or method N
	OpSuper       // the bases of type N
	OpMember      // member Name of Base
	OpCall        // the result of calling Base with N arguments, of the types in the tuple Arg where known; WantType marks `new`
	OpElement     // an element of the collection Base; N is one of the Element constants
	OpList        // a collection of Base, with keys of type Arg if it is a map
	OpGeneric     // Base with the tuple of type arguments Arg
	OpTuple       // Base, then the tuple Arg
	OpNth         // item N of the tuple Base
	OpUnion       // any of the tuple Base
	OpFunc        // a function whose result is Base, with the tuple of parameters Arg
	OpParam       // type parameter N of the enclosing type, bounded by Base
	OpBuiltin     // a value of the built-in type Name
	OpArgument    // parameter N of a function literal that is expected to have the type Base; its receiver if Name is This
	OpExpected    // the type of parameter N of the function Base, or the one with the label Name
	OpResult      // result N of Base; what is not a tuple is its own first result
	OpRecord      // an object or a type without a name, with the tuple of fields Base
	OpField       // the field Name of a record, which holds Base; or an argument or parameter with the label Name
	OpKey         // the field Name that a literal of the type Base sets, or Arg if that is a map; N may be KeyOfCall
	OpInjected    // the function that provides Name to the code inside symbol N-1
	OpOmit        // the type Base without the members that Name lists, with spaces between them
)

// KeyOfCall marks an OpKey as the label of an argument. Its Base is the callee.
const KeyOfCall = 1

// The ways to take an element from a collection.
const (
	ElementIndexed  = iota // x[i]
	ElementIterated        // for e in x
	ElementKey             // the key of a map
)

// Want says what a name must denote, where a type, a value and a function may share it.
type Want uint8

const (
	WantValue Want = iota
	WantType
	WantCallable
)

// Node is one step of an expression.
type Node struct {
	Op        Op
	Want      Want
	Base, Arg Expr
	N         int
	Name      string
}

const opBits = 5

func (n Node) appendTo(b []byte) []byte {
	b = append(b, byte(n.Op)|byte(n.Want)<<opBits)
	b = binary.AppendUvarint(b, uint64(n.Base))
	b = binary.AppendUvarint(b, uint64(n.Arg))
	b = binary.AppendUvarint(b, uint64(n.N))
	return appendString(b, n.Name)
}

// Node reads the last step of e. Operands precede their users, so expressions hold no cycle,
// and the symbol or import that a node names exists.
func (f *File) Node(e Expr) Node {
	n := readNode(f.exprs, e)
	switch n.Op {
	case OpName, OpInjected:
		if n.N > len(f.Symbols) {
			return Node{}
		}
	case OpSymbol, OpSelf, OpSuper:
		if n.N >= len(f.Symbols) {
			return Node{}
		}
	case OpImport:
		if n.N >= len(f.Imports) {
			return Node{}
		}
	}
	return n
}

func readNode(exprs string, e Expr) Node {
	if e == 0 || int(e) > len(exprs) {
		return Node{}
	}
	r := reader{data: exprs, at: int(e)}
	head := exprs[e-1]
	n := Node{Op: Op(head & (1<<opBits - 1)), Want: Want(head >> opBits)}
	n.Base, n.Arg, n.N, n.Name = r.expr(), r.expr(), r.int(), r.string()
	if r.bad || n.Base >= e || n.Arg >= e {
		return Node{}
	}
	return n
}

// Items yields the items of a tuple.
func (f *File) Items(tuple Expr) iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		for n := f.Node(tuple); n.Op == OpTuple && yield(n.Base); {
			n = f.Node(n.Arg)
		}
	}
}

// NameOf is the last name in e, as its declaration spells it: "C" for a.b.C<T>() and for an import of C under another name.
func (f *File) NameOf(e Expr) string {
	switch n := f.Node(e); n.Op {
	case OpName, OpMember, OpBuiltin, OpKey, OpInjected:
		return n.Name
	case OpSymbol:
		return f.Symbols[n.N].Name
	case OpSelf, OpSuper:
		if owner := f.Symbols[n.N].Owner; owner != 0 && owner < e && !f.Symbols[n.N].Is(IsType) {
			return f.NameOf(owner)
		}
		return f.Symbols[n.N].Name
	case OpImport:
		return f.Imports[n.N].denotes()
	case OpCall, OpGeneric, OpOmit:
		return f.NameOf(n.Base)
	}
	return ""
}

// Wrapped is the innermost first argument of a call, where that was kept: f for a(b)(c(f)). Otherwise it is unknown.
func (f *File) Wrapped(e Expr) (inner Expr) {
	for n := f.Node(e); n.Op == OpCall; n = f.Node(inner) {
		inner = f.Node(n.Arg).Base
	}
	return inner
}

// denotes is the name of what the import binds, as its declaration spells it.
func (i *Import) denotes() string {
	if i.Name != "" {
		return i.Name
	}
	return Default
}
