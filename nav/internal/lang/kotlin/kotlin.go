// Package kotlin describes Kotlin.
package kotlin

import (
	_ "embed"

	"coldstart/nav/internal/lang/gradle"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is Kotlin.
var Language = spec.Language{
	Name: "kotlin", Family: "jvm", Files: ".kt .kts", Revision: 1,
	Extraction: spec.Extraction{
		Grammar: syntax.Kotlin, Queries: []*string{&query}, Prepare: prepare, Imported: spec.Dotted,
		Declaration: `(?:(?:public|protected|private|internal|final|open|abstract|sealed|data|enum|inner|override|` +
			`suspend|inline|operator|actual|expect) )*` +
			`(?:class (?P<class>\w+)|(?:fun )?interface (?P<interface>\w+)|object (?P<object>\w+)|` +
			`fun (?:<.*?> )?(?:[\w.<>?]+\.)?(?P<function>\w+)\()`,
	},
	Rules: spec.Rules{
		ImplicitSelf: true, LocalsInOrder: true, TypesApart: true, MethodsApart: true, LambdaReceivers: true,
		Prelude: "check checkNotNull require requireNotNull error assert repeat run with lazy print " +
			"println synchronized minOf maxOf",
		Globals: spec.PackageGlobals, Overloads: true, CallsTypes: true, CapitalsConstruct: true,
		Constructor: "constructor", Invoke: "invoke", Indexer: "get", SingleMethodTypes: true, Extensions: true,
	},
	Collections: spec.Collections{
		Lists: "List MutableList ArrayList LinkedList Set MutableSet HashSet LinkedHashSet Collection " +
			"MutableCollection Iterable Iterator MutableIterator Sequence Array ArrayDeque Deque Queue " +
			"BlockingQueue Flow StateFlow AtomicReference ThreadLocal WeakReference Deferred",
		Maps: "Map MutableMap HashMap LinkedHashMap TreeMap ConcurrentHashMap",
		ElementMethods: "value get getValue getOrNull getOrElse getOrPut first firstOrNull last lastOrNull single " +
			"singleOrNull find next peek poll take remove removeAt removeFirst removeLast await",
		KeyMethods: "key",
		SameMethods: "filter filterNot filterNotNull sorted sortedBy sortedWith distinct drop reversed " +
			"asReversed asSequence iterator toList toMutableList toSet toMutableSet toTypedArray orEmpty",
		ValuesMethods:  "values",
		KeysMethods:    "keys",
		EntriesMethods: "entries",
		EachMethods: "forEach onEach map mapNotNull flatMap filter filterNot any all none count find first " +
			"firstOrNull last lastOrNull sortedBy groupBy associateBy sumOf collect",
		MapLoop: spec.LoopPairs,
	},
	Resolution: spec.Resolution{Conventions: gradle.Conventions[:]},
}
