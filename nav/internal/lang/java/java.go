// Package java describes Java.
package java

import (
	_ "embed"
	"strings"

	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is Java.
var Language = spec.Language{
	Name: "java", Family: "jvm", Files: ".java", Revision: 1,
	Extraction: spec.Extraction{
		Grammar: syntax.Java, Queries: []*string{&query}, Prepare: prepare,
		Imported: spec.Dotted, Finish: finishLombok,
		Declaration: `(?:(?:public|protected|private|static|final|abstract|sealed|` +
			`non-sealed) )*(?:class (?P<class>\w+)|interface (?P<interface>\w+)|enum (?P<enum>\w+)|` +
			`record (?P<record>\w+))`,
	},
	Rules: spec.Rules{
		ImplicitSelf: true, LocalsInOrder: true, TypesApart: true, MethodsApart: true,
		Globals: spec.PackageGlobals, Overloads: true, SingleMethodTypes: true,
	},
	Collections: spec.Collections{
		Lists: "List ArrayList LinkedList Set HashSet TreeSet LinkedHashSet SortedSet NavigableSet " +
			"EnumSet Collection Iterable Iterator Queue Deque ArrayDeque PriorityQueue BlockingQueue Stack Stream " +
			"Optional Supplier Callable Future CompletableFuture AtomicReference ThreadLocal WeakReference",
		Maps: "Map HashMap TreeMap LinkedHashMap SortedMap NavigableMap EnumMap ConcurrentMap " +
			"ConcurrentHashMap Entry",
		ElementMethods: "get getOrDefault getValue getFirst getLast first last next peek peekFirst peekLast poll " +
			"pollFirst pop take remove put computeIfAbsent orElse orElseGet orElseThrow join call",
		KeyMethods: "getKey",
		SameMethods: "stream parallelStream iterator filter sorted distinct limit skip findFirst findAny " +
			"toList subList reversed",
		ValuesMethods:  "values",
		KeysMethods:    "keySet",
		EntriesMethods: "entrySet",
		EachMethods: "forEach map flatMap filter anyMatch allMatch noneMatch mapToInt mapToLong removeIf " +
			"ifPresent thenApply thenAccept",
	},
}

// prepare gives a Scala object its own name, in place of the Name$.MODULE$ by which Java knows it.
func prepare(source string) string {
	const instance = "$.MODULE$"
	if !strings.Contains(source, instance) {
		return source
	}
	return strings.NewReplacer(instance, strings.Repeat(" ", len(instance)), "$;\n", " ;\n").Replace(source)
}
