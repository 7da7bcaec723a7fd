// Package spec is what a language tells the engine: a [Language], and a query in the captures below.
// docs/adding-a-language.md has the steps for a new one.
//
// # Patterns
//
// Queries are a subset of tree-sitter's, run by our own matcher: nodes, "tokens", (_), _, field:, !field,
// [alternatives], . anchors, ?, and * or + (every matching child, in one match). Children match in order, and a
// child without a quantifier gives one match for each node that fits. The first alternative that fits wins,
// wildcards and anchors pass over comments, and a node may have more than three captures. There are no supertypes,
// no groups of siblings, and no wildcard at the root.
//
// Predicates, each also with not-: #eq?, #any-of?, #match?, #kind? @x KIND…, #parent? @x KIND…, #field? @x FIELD….
// (#set! name TEXT) stands in for @name, and likewise spec, alias and key; (#set! suffix "=") adds to the name of a
// member. Captures that begin with _ serve predicates only.
//
// Each pattern gives one node, not always its root, a role, and captures that role's parts. When several patterns
// declare the same @name node, or give one node a shape, the first in the file wins.
//
// # Declarations
//
// Each role is listed with its parts in brackets:
//
//   - @def.KIND [@name; @type (a function's result, an alias's target) or @value; @base…; @owner; @body; @lambda;
//     @context; @qualifier (A in class A::B)]: A symbol. Its node is a scope. A variable inside a function becomes a
//     local instead.
//   - @attach.KIND [as above]: A field of the enclosing type, declared from inside a method (self.x = …).
//   - No role [@base…, @type, @context, @is.FLAG]: Adds to the nearest @def at or around the pattern's root.
//   - @package [@name]: The file's package or namespace; several are joined.
//   - @import [@spec; @name; @alias; @is.FLAG]: Binds @alias or @name. The node is also an expression, as require(…)
//     is.
//   - @imports: The language's ReadImports takes the node apart (use a::{b, c::*}).
//   - @export [@name, @value]: Exports a value. Without @value: all that the node declares.
//   - @use.key [@name; @object, or else the type that the node's place expects]: The field that a literal or an
//     initializer sets.
//   - @use.label [@name]: The label of an argument, which sets a field if the call makes an instance.
//   - @use.injected [@name]: A name that a framework provides, as pytest does a fixture.
//   - @use [@name, @object]: A name or member that is used where no expression shows it.
//   - @mark.KIND [@value (text); @arg… (texts); @of (an expression)]: A use of a framework convention, which
//     ReadMark may complete.
//
// The signature ends where @body starts. @owner is the type of a member declared outside it (a Go receiver, impl T,
// T::f); it may be the @name node too. @lambda is the function literal in f = () => …. @context is more syntax for
// the fingerprint.
//
// The KIND of a declaration says what it is:
//
//   - function method constructor macro: callable; a function in a type becomes a method.
//   - class interface struct enum trait type record object union annotation protocol module: types.
//   - namespace: a namespace, left out of qualified names.
//   - impl extension: a block that adds members and @bases to its @owner.
//   - key heading: never named from another file.
//   - any other: a variable; variable in a type becomes field.
//
// The flags of a symbol are private, static, partial, prototype, anonymous, and these:
//
//   - accessor: a field that is read by a call.
//   - enumerator: a value of its enclosing type.
//   - extends: an extension function. With the language's Extensions, it is a member of its @owner wherever it is in scope.
//   - member: it is a symbol only directly inside a type.
//   - alternative: a member that other parts of a union may have too.
//   - callable, type, namespace, extension: for kinds that are not listed above.
//
// The flags of an import are wildcard, reexport, global, system and declares.
//
// # Scopes and locals
//
// Each role is listed with its parts in brackets:
//
//   - @scope, @scope.this: A block; one that rebinds this.
//   - @bind [@name; one of @type, @value, @each (an element of), @keys]: A local, visible after its value, or
//     everywhere with @is.hoisted. #set! name gives an implied one; the members of one named this can be named bare.
//   - @param, @param.optional, @param.rest [the same]: Also counts as a parameter of the enclosing function, or of a
//     type's primary constructor. @key is its label; @is.callable lets it be called.
//   - @self [@name]: A local that is the receiver.
//   - @typeparam, @typeparam.owner [@name, @type (its bound)]: A type parameter; of a method's @owner.
//   - @assign [@name, @value]: Gives a value to a local that was declared without one.
//   - @narrow [@name, @type]: Inside the node, the name has that type.
//   - @amend [@name]: A statement outside functions that changes a variable, and so its fingerprint.
//   - @return [@value]: A result of a function that declares none.
//   - @unpack.items, .results, .each, .field (@key, @name), @unpack (@name): A destructuring @name: by position,
//     Go's multiple results, the same for each child, a member, a plain wrapper.
//   - @unpack.declarator [@name, @owner]: One layer of a C declarator, around the name of a function or variable.
//   - @wrap: Belongs to the one declaration inside it (export, a decorated definition).
//   - @prefix: Belongs to the declaration after it, and is left out of signatures (an attribute).
//   - @suffix: Belongs to the declaration before it (the body of a heredoc).
//   - @ignore: An identifier that refers to nothing.
//
// # Expressions and types
//
// A type and a value of it are the same expression. A node without a shape is unknown.
//
// The shapes, with their parts:
//
//   - @ref, @ref.type, @ref.call, @ref.key, @ref.path: An identifier; of a type; one that is a call unless it is a
//     local (Ruby); one that only fingerprints follow; the a of a::b.
//   - @ref.qualified [@object, its first name]: A qualified name, read from its text. Without @object it starts at
//     the root namespace.
//   - @ref.words: Text in which fingerprints take any word for a name (the body of a C macro).
//   - @this, @super
//   - @member, @member.type [@object, @name]: a.b, a::B. Without @object, a member of this (@x).
//   - @member.expected, @new.expected [@name; @args]: A member of the type that its place asks for, as Swift's .red;
//     a new one, as C#'s new().
//   - @call, @new [@callee, or @name and perhaps @object; @args (the list) or @arg…; @lambda… (after the
//     parentheses)]
//   - @same [@of, @value or @type]: Parentheses, await, pointers, casts; with @key, an argument that has a label;
//     with both @of and @value, an assignment.
//   - @generic [@of; @args or @arg…]: List<T>; the language's Lists, Maps and Wrappers apply.
//   - @list, @list.pairs [@of, and @key for a map; or @each]: A collection; of the elements of another, perhaps each
//     after its key.
//   - @element [@of]: a[i].
//   - @tuple, @union [@of…, or else the children]
//   - @func [@type]: A function literal or type. It is a scope, and its untyped @params take the types expected of
//     it.
//   - @record, @field [@key; @value or @type]: An object or type without a name, and its children.
//   - @literal.TYPE, @literal.text: A value of a built-in type; the name of one.
//
// # Resolution
//
// A name that its file does not bind is looked for in the enclosing types (ImplicitSelf), the package or enclosing
// namespaces (Globals, limited by Sees), wildcard imports, global imports, and last Unbound. Full names have dots
// whatever the language writes.
//
// Import returns a spec.Target: files, or a full name, with members to follow from there. It sets Missing for what
// should be in the repository and is not. Importers are found from the other end through keys, so ImportKeys must
// give every Key under which a file can be imported, beyond its own stem and names. Keep parsed manifests with
// spec.Cached.
//
// For special needs:
//
//   - No grammar: Finish alone, which appends symbols in source order with Parent, Line, StartLine and EndLine set;
//     lex and outline help. RestsOn widens fingerprints, Tokens keeps comments out of them, and MaxSymbols bounds
//     the index.
//   - No good grammar: a syntax.Parser written in Go, on whose tree queries run as on any other: see groovy.
//   - Script blocks in markup: copy javascript.TypeScript, and Prepare with spec.Blank over all else.
//   - Syntax newer than the grammar: Prepare respells it, with the help of respell, and signatures stay as written;
//     Declaration recovers what errors swallow.
//   - Framework conventions: @mark captures, or marks added in Finish, and Conventions, each with Values so that a
//     query opens few files.
//   - Members that a tool generates: marks of facts.KindGenerated, added in Finish: see java/lombok.go.
//   - Scripts without an extension: the interpreter's name, in lang/scripts.go.
//   - Symbols shared between languages: Family, such as jvm and javascript.
package spec
