package facts

import (
	"iter"
	"strings"
)

// A key is one of these prefixes and a name.
const (
	KeyDeclares  = "d" // the full name of a symbol that other files can name without a receiver
	KeyPackage   = "p" // a package or namespace that the file adds to
	KeyOwns      = "o" // Type.member, declared outside the type; "Type." for an extension block
	KeyExtends   = "x" // the name of a symbol that Extends a type
	KeyMethod    = "f" // the name of a method that belongs to an interface
	KeyAttached  = "a" // the name of a method outside the body of a type: it has an Owner, or is of an object literal
	KeyDerives   = "b" // a name that the file extends, implements, or passes on under another name
	KeyImports   = "i" // an import's Key or Name
	KeyRefers    = "r" // the last name of a reference
	KeyTyped     = "m" // the same, on a receiver whose type the file names; that type is under KeyRefers
	KeyUntyped   = "u" // the same, on a receiver about which nothing is known
	KeyMark      = "k" // a mark's kind, and also "kind value"
	KeyGlobalUse = "g" // with no name: the file has a Global import
)

// Keys gives the strings under which the index posts this file, each once.
func (f *File) Keys() []string {
	k := keySet{seen: make(map[string]struct{}, len(f.refs)/8+len(f.Symbols)+len(f.Imports))}
	if f.Package != "" {
		k.add(KeyPackage, f.Package)
	}
	for i := range f.Symbols {
		f.symbolKeys(&k, i)
	}
	for i := range f.Imports {
		m := &f.Imports[i]
		k.add(KeyImports, m.Key)
		if m.Name != "" {
			k.add(KeyImports, m.Name)
		}
		if m.Flags&(Reexport|Global) != 0 && m.Name != "" && m.Local != m.Name {
			k.add(KeyDerives, m.Name)
		}
		if m.Flags&Global != 0 {
			k.add(KeyGlobalUse, "")
		}
	}
	for _, e := range f.Exports {
		if name := f.NameOf(e.Expr); name != e.Name {
			k.add(KeyDerives, name)
		}
		if inner := f.Wrapped(e.Expr); inner != 0 {
			k.add(KeyDerives, f.NameOf(inner))
		}
	}
	for _, m := range f.Marks {
		k.add(KeyMark, m.Kind)
		k.add(KeyMark, m.Kind+" "+m.Value)
	}
	for ref := range f.Refs(nil) {
		f.refKeys(&k, ref.Expr)
	}
	return k.list
}

func (f *File) symbolKeys(k *keySet, i int) {
	s := &f.Symbols[i]
	for name := range f.Derives(i) {
		k.add(KeyDerives, name)
	}
	if s.Is(Extends) {
		k.add(KeyExtends, s.Name)
	}
	if s.Is(Callable) && (s.Owner != 0 || s.Bases != 0) {
		k.add(KeyAttached, s.Name)
	}
	switch owner := f.OwnerOf(i); {
	case s.Is(Extension):
		k.add(KeyOwns, f.NameOf(owner)+".")
	case s.Is(Callable) && s.Parent >= 0 && f.Symbols[s.Parent].Kind == "interface":
		k.add(KeyMethod, s.Name)
	case s.Is(Local):
	case owner != 0 && !(s.Is(Extends) && s.Owner != 0):
		k.add(KeyOwns, f.NameOf(owner)+"."+s.Name)
	case s.Is(Namespace):
		k.add(KeyPackage, f.FullName(i))
	case f.IsGlobal(i):
		k.add(KeyDeclares, f.FullName(i))
	}
}

// IsGlobal reports whether a symbol is posted under its full name. Keys of data files and headings are not.
func (f *File) IsGlobal(symbol int) bool {
	s := &f.Symbols[symbol]
	ownedElsewhere := s.Owner != 0 && !s.Is(Extends)
	if s.Is(Local|Extension|Namespace) || ownedElsewhere || s.IsData() {
		return false
	}
	return s.Parent < 0 || s.Is(Partial) || f.Symbols[s.Parent].Is(Namespace)
}

// Derives yields the names of the types whose members a symbol takes on: its bases, or what it is an alias of.
func (f *File) Derives(symbol int) iter.Seq[string] {
	return func(yield func(string) bool) {
		s := &f.Symbols[symbol]
		for base := range f.Items(s.Bases) {
			if !f.alternatives(base, yield) {
				return
			}
		}
		if s.Is(IsType) {
			f.alternatives(s.Type, yield)
		}
	}
}

// alternatives yields the name of a type, or of each type in a union.
func (f *File) alternatives(e Expr, yield func(string) bool) bool {
	if n := f.Node(e); n.Op == OpUnion {
		for item := range f.Items(n.Base) {
			if !f.alternatives(item, yield) {
				return false
			}
		}
	}
	name := f.NameOf(e)
	return name == "" || yield(name)
}

func (f *File) refKeys(k *keySet, e Expr) {
	name, n := f.NameOf(e), f.Node(e)
	if n.Op == OpCall {
		n = f.Node(n.Base)
	}
	switch receiver := f.ReceiverName(n); {
	case n.Op == OpSymbol:
	case n.Op == OpMember && n.Base == 0:
		k.add(KeyUntyped, name)
	case receiver != "":
		k.add(KeyTyped, name)
		k.add(KeyRefers, receiver)
	default:
		k.add(KeyRefers, name)
	}
}

// ReceiverName is the name of the type whose member n is, when this file spells that type out.
func (f *File) ReceiverName(n Node) string {
	if n.Op != OpMember || n.Want != WantCallable {
		return ""
	}
	receiver := f.Node(n.Base)
	if receiver.Op == OpGeneric {
		receiver = f.Node(receiver.Base)
	}
	switch receiver.Op {
	case OpSelf, OpSuper:
		// An object that a variable holds is no type, and may have members spread into it from anywhere.
		if self := &f.Symbols[receiver.N]; self.Is(IsType|Extension|Namespace) || self.Owner != 0 {
			return f.NameOf(n.Base)
		}
	case OpName, OpMember, OpImport, OpSymbol:
		if receiver.Want == WantType {
			return f.NameOf(n.Base)
		}
	}
	return ""
}

// Stem is the last part of a slash-separated path up to its first dot: "p" for "../p.test.js", and "" for "..".
func Stem(path string) string {
	path = strings.TrimRight(path, "/")
	name := strings.TrimLeft(path[strings.LastIndexByte(path, '/')+1:], ".")
	name, _, _ = strings.Cut(name, ".")
	return name
}

type keySet struct {
	seen    map[string]struct{}
	list    []string
	scratch []byte
}

func (k *keySet) add(prefix, name string) {
	k.scratch = append(append(k.scratch[:0], prefix...), name...)
	if _, ok := k.seen[string(k.scratch)]; !ok {
		key := string(k.scratch)
		k.seen[key] = struct{}{}
		k.list = append(k.list, key)
	}
}
