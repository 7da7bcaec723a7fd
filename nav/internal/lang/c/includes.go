package c

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	if m.Flags&facts.Reexport != 0 {
		return namespace(r, r.Facts(file), m)
	}
	return include(r, file, m.Spec, m.Flags&facts.System != 0)
}

// namespace finds what a `using` names, which may be relative to the namespaces around it.
func namespace(r spec.Repo, f *facts.File, m *facts.Import) spec.Target {
	for scope := m.Scope; scope >= 0; scope = f.Symbols[scope].Parent {
		if name := facts.Join(f.FullName(scope), m.Spec); len(r.WithKey(facts.KeyPackage+name)) > 0 {
			return spec.Target{Name: name}
		}
	}
	return spec.Target{Name: m.Spec}
}

// include stands in for the build's search path: the file's folder, those above it, their include folders,
// and last the closest file whose path ends as written. A bare <name.h> must lie in an include folder.
func include(r spec.Repo, file int, written string, system bool) spec.Target {
	anywhere := !system || strings.Contains(written, "/")
	ours := !system && (!strings.Contains(written, "/") || written[0] == '.')
	first, _, _ := strings.Cut(written, "/")
	for above := range spec.Ancestors(spec.Dir(r.Path(file))) {
		for _, root := range []string{above, spec.Join(above, "include")} {
			if found, ok := r.Lookup(spec.Join(root, written)); ok && (anywhere || path.Base(root) == "include") {
				return spec.File(found)
			}
			ours = ours || !system && spec.IsDir(r, spec.Join(root, first))
		}
	}
	candidates := slices.DeleteFunc(spec.Ending(r, written), func(other int) bool {
		return !anywhere && path.Base(spec.Dir(r.Path(other))) != "include"
	})
	if closest := spec.Closest(r, file, candidates); len(closest) == 1 {
		return spec.File(closest[0])
	}
	// Of several that are equally close, only the build knows which is meant.
	return spec.Target{Missing: ours || !system && len(candidates) > 0}
}

// neighbours are the files that one includes, and those that define the types which it only declares ahead.
type neighbours struct{ included, promised []int }

type neighboursKey int

func neighboursOf(r spec.Repo, file int) neighbours {
	return spec.Cached(r, neighboursKey(file), func() (n neighbours) {
		f := r.Facts(file)
		for i := range f.Imports {
			n.included = append(n.included, resolveImport(r, file, &f.Imports[i]).Files...)
		}
		for _, m := range f.Marks {
			defining := slices.Clone(r.WithKey(facts.KeyDeclares + facts.Join(namespaceOf(f, m.Enclosing), m.Value)))
			defining = slices.DeleteFunc(defining, func(other int) bool { return !dialects.Has(r.Facts(other).Language) })
			if !slices.Contains(defining, file) {
				n.promised = append(n.promised, spec.Closest(r, file, defining)...)
			}
		}
		return n
	})
}

// namespaceOf is the full name of the namespace around a symbol.
func namespaceOf(f *facts.File, symbol int) string {
	for symbol >= 0 && !f.Symbols[symbol].Is(facts.Namespace) {
		symbol = f.Symbols[symbol].Parent
	}
	return f.FullName(symbol)
}

type visibleKey int

// sees reports whether a file includes another, at any depth, or is promised a type that it defines.
func sees(r spec.Repo, from, to int) bool {
	return spec.Cached(r, visibleKey(from), func() map[int]bool {
		visible, included := map[int]bool{}, map[int]bool{from: true}
		for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
			n := neighboursOf(r, queue[0])
			for _, file := range n.promised {
				visible[file] = true
			}
			for _, file := range n.included {
				if !included[file] {
					visible[file], included[file], queue = true, true, append(queue, file)
				}
			}
		}
		return visible
	})[to]
}
