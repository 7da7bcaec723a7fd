// Package scala describes Scala 2 and 3.
package scala

import (
	_ "embed"

	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is Scala.
var Language = spec.Language{
	Name: "scala", Family: "jvm", Files: ".scala .sbt", Revision: 1,
	Extraction: spec.Extraction{
		Grammar: syntax.Scala, Queries: []*string{&query}, Prepare: prepare, ReadImports: readImports,
		Imported: spec.Dotted, Finish: openOuterPackages,
		Declaration: `(?:(?:private|protected|final|abstract|sealed|case|implicit|override|inline|open)(?:\[\w+\])? )*` +
			`(?:class (?P<class>\w+)|trait (?P<trait>\w+)|object (?P<object>\w+)|enum (?P<enum>\w+)|` +
			`def (?P<function>\w+))`,
	},
	Fingerprints: spec.Fingerprints{Layout: ";"},
	Rules: spec.Rules{
		ImplicitSelf: true, LocalsInOrder: true, TypesApart: true,
		Prelude: "print println require assert identity implicitly synchronized", Globals: spec.PackageGlobals,
		Overloads: true, BareCalls: true, CallsTypes: true, CapitalsConstruct: true, Constructor: "this",
		Invoke: "apply", SingleMethodTypes: true, Extensions: true, RelativeImports: true,
	},
	Collections: spec.Collections{
		Lists: "List Seq IndexedSeq Vector Array ArrayBuffer ListBuffer Buffer Set HashSet SortedSet " +
			"TreeSet Iterable Iterator LazyList Queue Option Some Try Future ArrayList Collection Optional " +
			"CompletableFuture AtomicReference",
		Maps: "Map HashMap TreeMap SortedMap LinkedHashMap TrieMap ConcurrentMap ConcurrentHashMap",
		ElementMethods: "apply get head last getOrElse getOrElseUpdate orNull next maxBy minBy dequeue poll peek " +
			"computeIfAbsent orElseThrow",
		SameMethods: "filter filterNot withFilter find headOption lastOption tail take drop takeWhile " +
			"dropWhile distinct reverse sorted sortBy sortWith iterator view toList toSeq toSet toArray toVector " +
			"toBuffer asScala asJava toScala toJava stream",
		ValuesMethods: "values valuesIterator",
		KeysMethods:   "keys keySet keysIterator",
		EachMethods: "foreach forEach map flatMap filter filterNot withFilter find exists forall count groupBy " +
			"sortBy maxBy minBy partition takeWhile dropWhile ifPresent",
		MapLoop: spec.LoopPairs,
	},
}
