package extract

import (
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// scope is a region in which names are bound. The first is the file.
type scope struct {
	node       syntax.ID
	parent     int32
	symbol     int  // the innermost symbol that holds it, or -1
	own        bool // that symbol opens it
	local      bool // it is a function or a block, or lies in one and is no type
	function   bool
	ownThis    bool
	binds      bool
	typeParams int

	// Of a function.
	literal          syntax.ID
	result           syntax.ID
	returns          []syntax.ID
	params           []syntax.ID // their types
	labels           []string
	minArgs, maxArgs int
}

type scopedName struct {
	scope int32
	name  string
}

// lazy computes an expression once all names are declared.
type lazy func() facts.Expr

// binding is one meaning of a name in a scope.
type binding struct {
	op       facts.Op // OpSymbol or OpImport with index, OpParam for a type parameter, or Unknown for a variable
	index    int
	from     syntax.ID // the first node that can see it
	name     syntax.ID // where a variable is declared
	scope    int32
	previous int32 // of the same name and scope
	compute  lazy  // nil once it has run
	expr     facts.Expr
	callable bool // a variable that is declared to hold a function
}

func (x *extractor) scopeOf(n syntax.ID) *scope { return &x.scopes[x.nodes[n].scope] }

// open makes a node the start of a scope, unless it is one.
func (x *extractor) open(n syntax.ID) *scope {
	if outer := x.scopeOf(n); outer.node != n {
		x.scopes = append(x.scopes, scope{
			node: n, parent: x.nodes[n].scope, symbol: outer.symbol, local: true, literal: none, result: none,
		})
		x.nodes[n].scope = int32(len(x.scopes) - 1)
	}
	return x.scopeOf(n)
}

// enclosing is the innermost scope around a node that passes a test, or nil.
func (x *extractor) enclosing(n syntax.ID, test func(*scope) bool) *scope {
	for s := x.nodes[n].scope; s >= 0; s = x.scopes[s].parent {
		if test(&x.scopes[s]) {
			return &x.scopes[s]
		}
	}
	return nil
}

func isFunction(s *scope) bool { return s.function }

func (x *extractor) isType(s *scope) bool {
	return s.own && x.file.Symbols[s.symbol].Is(facts.IsType|facts.Extension)
}

func (x *extractor) bind(in int32, name string, b binding) {
	if name == "" || name == "_" {
		return
	}
	key := scopedName{in, name}
	b.scope, b.previous = in, x.visible[key]
	x.visible[key], x.bound[name], x.scopes[in].binds = int32(len(x.bindings)), struct{}{}, true
	x.bindings = append(x.bindings, b)
}

// lookup finds the binding that a name has at a node, or 0.
func (x *extractor) lookup(name string, at syntax.ID, want facts.Want) int32 {
	if _, ok := x.bound[name]; !ok {
		return 0
	}
	// A function body may run after the variables around it are all declared.
	deferred := false
	for s := x.nodes[at].scope; s >= 0; s = x.scopes[s].parent {
		if x.scopes[s].binds {
			var fallback int32
			for i := x.visible[scopedName{s, name}]; i != 0; i = x.bindings[i].previous {
				declared := x.bindings[i].from <= at
				visible := declared || deferred && !x.LocalsInOrder
				switch usable, apt := x.suits(&x.bindings[i], want); {
				case usable && apt && declared:
					return i
				case usable && visible && fallback == 0:
					fallback = i
				}
			}
			if fallback != 0 {
				return fallback
			}
		}
		deferred = deferred || x.scopes[s].function
	}
	return 0
}

// suits reports whether a binding can be what is wanted, and whether it is the best sort for that.
func (x *extractor) suits(b *binding, want facts.Want) (usable, apt bool) {
	var flags facts.Flags
	switch b.op {
	case facts.OpImport:
		return true, true
	case facts.OpParam:
		flags = facts.IsType
	case facts.OpSymbol:
		flags = x.file.Symbols[b.index].Flags
	}
	if b.callable && want == facts.WantCallable {
		return true, true
	}
	if x.MethodsApart && (want == facts.WantCallable) != (flags&facts.Callable != 0) && flags&facts.Accessor == 0 {
		return false, false
	}
	isType := flags&(facts.IsType|facts.Namespace) != 0
	if want == facts.WantType {
		// Where any value can be a type, as in Python, a variable in a type's place is meant.
		return isType || !x.TypesApart, isType
	}
	return true, !isType
}

// valueOf is the expression that a binding stands for.
func (x *extractor) valueOf(i int32, want facts.Want) facts.Expr {
	b := &x.bindings[i]
	if b.op == facts.OpSymbol || b.op == facts.OpImport {
		return x.builder.Add(facts.Node{Op: b.op, N: b.index, Want: want})
	}
	if compute := b.compute; compute != nil {
		b.compute = nil // so that a cycle ends in the unknown
		b.expr = compute()
	}
	return b.expr
}

// receiver is the symbol whose instance `this` is at a node, or -1.
func (x *extractor) receiver(n syntax.ID) int {
	for i := x.nodes[n].scope; i > 0; i = x.scopes[i].parent {
		s := &x.scopes[i]
		switch {
		case x.isType(s), s.own && x.decls[s.symbol].owner != none:
			return s.symbol
		case s.ownThis && !(s.own && x.isType(&x.scopes[s.parent])):
			if outer := &x.scopes[s.parent]; s.own && outer.own && !outer.function && x.decls[outer.symbol].written == none {
				return outer.symbol // a method of the object that a variable holds
			}
			return -1
		}
	}
	return -1
}
