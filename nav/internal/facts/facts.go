// Package facts holds what is known about one blob: its declarations, its imports and the names it refers to.
// Facts are a pure function of the blob's bytes and its language, never of its path.
package facts

// File is the facts of one blob.
type File struct {
	Language string
	Package  string // the declared package or namespace, with dots between its parts
	Failure  string // why it has no symbols
	Symbols  []Symbol
	Imports  []Import
	Exports  []Export
	Marks    []Mark

	// Expressions and references stay encoded, and are read in place.
	exprs, refs string
}

// Symbol is a declaration. Symbols are in source order, so a parent precedes its members.
type Symbol struct {
	Name      string
	Qualified string // Type.Method; namespaces are left out
	Qualifier string // the namespace that the declaration spells before Name, with dots: A in `class A::B`
	Kind      string
	Signature string
	Parent    int // -1 at top level
	Line      int // the line of the name
	StartLine int
	EndLine   int

	Owner  Expr // the type that a member declared outside it belongs to
	Type   Expr // a variable's type or value, a function's result, an alias's target
	Bases  Expr // a tuple of the types it extends, implements or embeds
	Params Expr // a tuple of parameter types, in languages that overload or match methods by signature
	Flags  Flags
	// MinArgs and MaxArgs bound the arguments that a function takes.
	MinArgs, MaxArgs uint8
}

// ManyArgs is the MaxArgs of a variadic function, and the argument count of a call that does not show it.
const ManyArgs = 255

// Trailing is the label of a function literal that follows the parentheses of a call.
const Trailing = "{}"

// This is the label of the receiver of a function type.
const This = "this"

// Flags describe a symbol.
type Flags uint32

const (
	Callable    Flags = 1 << iota // a function, method, constructor or macro
	IsType                        // may have members and be extended
	Namespace                     // its members are named through it, from any file
	Extension                     // a block that adds members and bases to its Owner
	Local                         // declared inside a function
	Private                       // other files cannot name it
	Static                        // never dispatched on a receiver
	Partial                       // other declarations of the same full name are the same type
	Inferred                      // Type is a value's expression, not a written type
	Prototype                     // declares what is defined elsewhere
	Anonymous                     // has no name in the source
	Accessor                      // a field that is also called, to read it
	Unexported                    // only files of its own folder can name it
	Extends                       // is used as a member of a type that it is no part of, wherever it is in scope
	Property                      // a function that is read as a field is
	Generates                     // a type that has generated members, or a field for which some stand: see KindGenerated
	Alternative                   // a member of one part of a union or intersection, whose other parts may have the name too
)

// Is reports whether the symbol has any of the flags.
func (s *Symbol) Is(flags Flags) bool { return s.Flags&flags != 0 }

// Accepts reports whether a call with that many arguments fits.
func (s *Symbol) Accepts(args int) bool {
	return args == ManyArgs || !s.Is(Callable) || int(s.MinArgs) <= args && args <= int(s.MaxArgs)
}

// Import is one imported module, or one name taken from it.
type Import struct {
	Spec  string // as written, without quotes
	Name  string // the member taken from the module; "" for the module itself
	Local string // the name it is given here, if any
	Key   string // the last part of Spec, by which importers are found
	Line  int
	Scope int // the enclosing type or namespace symbol, or -1
	Flags ImportFlags
}

// ImportFlags describe an import.
type ImportFlags uint8

const (
	Wildcard ImportFlags = 1 << iota // every member becomes visible
	Reexport                         // what it binds is a member of this module too
	Global                           // holds for other files as well (C# global using)
	System                           // written as a system import: <stdio.h>
	Declares                         // declares a submodule (Rust mod)
	Guessed                          // Local is a guess: the imported module chooses its own name
	Rooted                           // Local is the first part of Spec, and names that (Python's import a.b)
)

// Export gives an expression a name that other files import.
type Export struct {
	Name string
	Expr Expr
}

// Default is the name of a module's default export, and of what is called when the module itself is.
const Default = "default"

// Root is the name of the outermost namespace, from which `::A` and `\A` start.
const Root = "::"

// Mark is a use of a framework convention, such as `has_many :comments`.
type Mark struct {
	Kind      string
	Value     string
	Args      []string
	Expr      Expr
	Line      int
	Enclosing int // symbol index, or -1
}

// Provides is the kind of a mark whose Enclosing function is injected wherever the name Value is asked for.
const Provides = "provides"

// Unasked is the name under which a function is provided that runs although nobody asks for it.
const Unasked = "(unasked)"

// KindGenerated marks a member that a tool adds to the Enclosing type. Value is its name, and Expr what it stands for,
// with the Want under which it is found.
const KindGenerated = "generated"

// FullName is a symbol's name with its package, namespaces and enclosing types, joined by dots.
// For -1 it is the package.
func (f *File) FullName(symbol int) string {
	if symbol < 0 {
		return f.Package
	}
	s := &f.Symbols[symbol]
	return Join(Join(f.FullName(s.Parent), s.Qualifier), s.Name)
}

// Join puts a dot between two names, unless one is empty.
func Join(prefix, name string) string {
	if prefix == "" || name == "" {
		return prefix + name
	}
	return prefix + "." + name
}

// OwnerOf is the type that a symbol is attached to from outside: its own Owner, or its extension block's.
func (f *File) OwnerOf(symbol int) Expr {
	s := &f.Symbols[symbol]
	if s.Owner == 0 && s.Parent >= 0 && f.Symbols[s.Parent].Is(Extension) {
		return f.Symbols[s.Parent].Owner
	}
	return s.Owner
}

// IsData reports whether a symbol is a key of a data file or a heading, which no other file names.
func (s *Symbol) IsData() bool { return s.Kind == "key" || s.Kind == "heading" }
