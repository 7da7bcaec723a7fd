// Package kotlin describes Kotlin.
package kotlin

import (
	_ "embed"

	sitter "github.com/smacker/go-tree-sitter"
	kotlin "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"

	"coldstart/nav/internal/lang/gradle"
	"coldstart/nav/internal/lang/spec"
)

//go:embed query.scm
var query string

// Language is Kotlin.
var Language = spec.Language{
	Name: "kotlin", Family: "jvm", Files: ".kt .kts", Grammar: grammar, Queries: []*string{&query},
	Prepare: prepare, Imported: spec.Dotted, Conventions: gradle.Conventions[:],
	Declaration: `(?:(?:public|protected|private|internal|final|open|abstract|sealed|data|enum|inner|override|suspend|inline|operator|actual|expect) )*` +
		`(?:class (?P<class>\w+)|(?:fun )?interface (?P<interface>\w+)|object (?P<object>\w+)|fun (?:<.*?> )?(?:[\w.<>?]+\.)?(?P<function>\w+)\()`,
	InOrder: true, ImplicitSelf: true, MethodsApart: true, Overloads: true, CallsTypes: true, Extensions: true, LambdaReceivers: true,
	Globals: spec.PackageGlobals, Constructor: "constructor", Invoke: "invoke", Indexer: "get",
	Prelude: "check checkNotNull require requireNotNull error assert repeat run with lazy print println synchronized minOf maxOf",

	Lists: "List MutableList ArrayList LinkedList Set MutableSet HashSet LinkedHashSet Collection MutableCollection Iterable Iterator " +
		"MutableIterator Sequence Array ArrayDeque Deque Queue BlockingQueue Flow StateFlow AtomicReference ThreadLocal WeakReference Deferred",
	Maps: "Map MutableMap HashMap LinkedHashMap TreeMap ConcurrentHashMap",
	ElementMethods: "value get getValue getOrNull getOrElse getOrPut first firstOrNull last lastOrNull single singleOrNull find next peek poll take " +
		"remove removeAt removeFirst removeLast await",
	SameMethods: "filter filterNot filterNotNull sorted sortedBy sortedWith distinct drop reversed asReversed asSequence iterator toList " +
		"toMutableList toSet toMutableSet toTypedArray orEmpty",
	ValuesMethods:  "values",
	KeysMethods:    "keys",
	KeyMethods:     "key",
	EntriesMethods: "entries",
	EachMethods: "forEach onEach map mapNotNull flatMap filter filterNot any all none count find first firstOrNull last lastOrNull " +
		"sortedBy groupBy associateBy sumOf collect",
	MapLoop: spec.LoopPairs,
}

// The maker's grammar knows `fun interface` and `..<`, which the one in smacker's module does not.
func grammar() *sitter.Language { return sitter.NewLanguage(kotlin.Language()) }
