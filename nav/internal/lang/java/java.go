// Package java describes Java.
package java

import (
	_ "embed"
	"strings"

	"github.com/smacker/go-tree-sitter/java"

	"coldstart/nav/internal/lang/spec"
)

//go:embed query.scm
var query string

// Language is Java.
var Language = spec.Language{
	Name: "java", Revision: 1, Family: "jvm", Files: ".java", Grammar: java.GetLanguage, Queries: []*string{&query},
	Prepare: prepare, ShowsOriginal: true, Imported: spec.Dotted,
	Declaration: `(?:(?:public|protected|private|static|final|abstract|sealed|non-sealed) )*(?:class (?P<class>\w+)|interface (?P<interface>\w+)|enum (?P<enum>\w+)|record (?P<record>\w+))`,
	InOrder:     true, ImplicitSelf: true, MethodsApart: true, Overloads: true, Globals: spec.PackageGlobals,

	Lists: "List ArrayList LinkedList Set HashSet TreeSet LinkedHashSet SortedSet NavigableSet EnumSet Collection Iterable Iterator " +
		"Queue Deque ArrayDeque PriorityQueue BlockingQueue Stack Stream Optional Supplier Callable Future CompletableFuture " +
		"AtomicReference ThreadLocal WeakReference",
	Maps:           "Map HashMap TreeMap LinkedHashMap SortedMap NavigableMap EnumMap ConcurrentMap ConcurrentHashMap Entry",
	ElementMethods: "get getOrDefault getValue getFirst getLast first last next peek peekFirst peekLast poll pollFirst pop take remove put computeIfAbsent orElse orElseGet orElseThrow join call",
	SameMethods:    "stream parallelStream iterator filter sorted distinct limit skip findFirst findAny toList subList reversed",
	ValuesMethods:  "values",
	KeyMethods:     "getKey",
	EntriesMethods: "entrySet",
	KeysMethods:    "keySet",
	EachMethods:    "forEach map flatMap filter anyMatch allMatch noneMatch mapToInt mapToLong removeIf ifPresent thenApply thenAccept",
}

// prepare gives a Scala object its own name, in place of the Name$.MODULE$ by which Java knows it.
func prepare(source string) string {
	const instance = "$.MODULE$"
	if !strings.Contains(source, instance) {
		return source
	}
	return strings.NewReplacer(instance, strings.Repeat(" ", len(instance)), "$;\n", " ;\n").Replace(source)
}
