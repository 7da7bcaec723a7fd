// Package rust describes Rust.
package rust

import (
	_ "embed"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is Rust.
var Language = spec.Language{
	Name: "rust", Files: ".rs",
	Extraction: spec.Extraction{
		Grammar: syntax.Rust, Queries: []*string{&query}, Prepare: prepare, ReadImports: readImports,
		Finish: finish,
		Declaration: `(?:pub(?:\([^)]*\))? )?(?:(?:const |async |unsafe |extern "\w+" )*fn (?P<function>\w+)|` +
			`struct (?P<struct>\w+)|enum (?P<enum>\w+)|(?:unsafe )?trait (?P<trait>\w+))`,
	},
	Rules: spec.Rules{LocalsInOrder: true, TypesApart: true, FieldsApart: true, CapitalsConstruct: true},
	Collections: spec.Collections{
		Lists: "Vec VecDeque LinkedList HashSet BTreeSet BinaryHeap Option Result Poll Weak NonNull " +
			"Mutex RwLock RefCell Cell OnceCell OnceLock",
		Maps: "HashMap BTreeMap IndexMap",
		Wrappers: "Box Rc Arc Pin Cow Ref RefMut ManuallyDrop MutexGuard RwLockReadGuard RwLockWriteGuard " +
			"LazyLock LazyCell",
		ElementMethods: "unwrap expect unwrap_or unwrap_or_else unwrap_or_default lock read write borrow " +
			"borrow_mut get_or_init get_or_insert_with",
		// What gives an Option of an element counts as the same collection, which the next step then opens.
		SameMethods: "iter iter_mut into_iter drain rev skip take filter cloned copied peekable collect to_vec " +
			"as_slice as_deref as_deref_mut get get_mut first last pop pop_front pop_back front back next find " +
			"upgrade ok ok_or ok_or_else map_err context with_context",
		ValuesMethods: "values values_mut into_values",
		KeysMethods:   "keys into_keys",
		EachMethods:   "map for_each filter filter_map flat_map any all find and_then is_some_and inspect retain",
		MapLoop:       spec.LoopPairs,
	},
	Resolution: spec.Resolution{
		Import: resolveImport, ImportKeys: importKeys, Submodule: submodule, Unbound: unbound,
	},
}

func finish(_ string, f *facts.File, _ *facts.Builder) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if s.Name == "0" {
			s.Signature = "0: " + s.Signature
		}
		// `impl<T: Read> ReadExt for T {}` gives the methods of ReadExt to whatever is Read.
		empty := i+1 == len(f.Symbols) || f.Symbols[i+1].Parent != i
		if owner := f.Node(s.Owner); owner.Op == facts.OpParam && empty && f.NameOf(owner.Base) != "" {
			s.Owner = owner.Base
		}
	}
}
