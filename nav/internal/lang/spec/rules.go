package spec

// Rules are a language's rules of scope and type. Each decides one thing, and none stands for a language.
type Rules struct {
	// Names.

	ImplicitSelf    bool  // a bare name may be a member of the enclosing type
	LocalsInOrder   bool  // a local is visible only after its declaration, even to closures
	TypesApart      bool  // a name in a type's place is never a variable
	MethodsApart    bool  // a called name is never a variable
	FieldsApart     bool  // a called member is never a field, though a called name may be a variable
	StaticsApart    bool  // a static and an instance method may share a name
	LambdaReceivers bool  // a function type may have a parameter labelled "this", whose members a literal names bare
	Prelude         Words // functions of the standard library that need no import
	Globals         Globals

	// Calls.

	Overloads           bool   // functions and constructors of one name are told apart by their arguments
	Prototypes          bool   // a call of a prototype reaches its definition in any file
	QualifiedCallsExact bool   // Type::f() runs that type's method, and never an override
	BareCalls           bool   // naming a function calls it
	CallsTypes          bool   // a called name that has a capital is looked up among types too
	CapitalsConstruct   bool   // calling a library's name that has a capital gives a value of that type
	TypeCallsConvert    bool   // calling a type converts a value, and is no call
	Constructor         string // the name of constructors that do not bear their type's name
	Invoke              string // the method that a call of an object runs
	Indexer             string // the method that a[i] runs
	Then                string // the method of a promise that hands its value to a function

	// Types.

	Structural          bool   // a type implements an interface by having its methods
	CommonMethods       Words  // without parameters; a Structural interface of just one is implemented only in its package
	DistinctNamedTypes  bool   // a type that is declared as another does not derive from it
	MethodsInTypeFolder bool   // methods outside a type's declaration are in its folder
	OpenTypes           bool   // declarations of one full name are one type, without saying so
	SingleMethodTypes   bool   // a function literal may stand for a type that has one method
	Extensions          bool   // a member may be a symbol that Extends the receiver's type
	ReceiverFirst       bool   // which is then the type of its first parameter, and not its owner
	Union               string // the generic type that means any of its arguments

	// Imports.

	ExportsListed        bool // other files see only what is exported
	ReexportsUnbound     bool // a file cannot itself use a name that it re-exports
	ReexportsOnlyShorten bool // a re-export shortens a name and brings in no file, as `using` does
	LinksWrittenModule   bool // taking one module from another links to the other, which the import spells
	ImportsPackagesOnly  bool // an import never names a declaration
	RelativeImports      bool // a dotted import may start from a name that is in scope
	NoBaseLinks          bool // deriving from a type makes no link of its own to that type's file
}

// Globals says which declarations of other files a bare name can mean.
type Globals uint8

const (
	NoGlobals      Globals = iota // only what is imported
	PackageGlobals                // those of the same package
	NestedGlobals                 // those of each enclosing namespace, out to the root
)
