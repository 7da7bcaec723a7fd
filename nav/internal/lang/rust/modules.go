package rust

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// maxNesting bounds the way up from a module, since #[path] can make a cycle.
const maxNesting = 32

// inline gives the names of the `mod x { … }` blocks around a symbol, outermost first.
func inline(f *facts.File, symbol int) (names []string) {
	for ; symbol >= 0; symbol = f.Symbols[symbol].Parent {
		if f.Symbols[symbol].Is(facts.Namespace) {
			names = append(names, f.Symbols[symbol].Name)
		}
	}
	slices.Reverse(names)
	return names
}

// declaredFile finds the file that a `mod x;` names.
func declaredFile(r spec.Repo, file int, m *facts.Import) (int, bool) {
	from := r.Path(file)
	name, written, explicit := strings.Cut(m.Spec, " = ")
	blocks := path.Join(inline(r.Facts(file), m.Scope)...)
	// Only a crate's root and a mod.rs have their modules beside them, but any file can be a root.
	dirs := []string{strings.TrimSuffix(from, ".rs"), spec.Dir(from)}
	if spec.Words("mod.rs lib.rs main.rs").Has(path.Base(from)) || explicit && blocks == "" {
		dirs = dirs[1:]
	}
	names := []string{name + ".rs", name + "/mod.rs"}
	if explicit {
		names = []string{written}
	}
	for _, dir := range dirs {
		for _, name := range names {
			if found, ok := r.Lookup(spec.Join(dir, blocks, name)); ok {
				return found, true
			}
		}
	}
	return 0, false
}

func declaredName(m *facts.Import) string {
	name, _, _ := strings.Cut(m.Spec, " = ")
	return name
}

// children gives the files of a module's submodule: several where each platform has its own.
func children(r spec.Repo, module spec.Target, name string) (files []int) {
	for _, file := range module.Files {
		f := r.Facts(file)
		for i := range f.Imports {
			m := &f.Imports[i]
			if m.Flags&facts.Declares != 0 && declaredName(m) == name &&
				slices.Equal(inline(f, m.Scope), module.Members) {
				if child, ok := declaredFile(r, file, m); ok && !slices.Contains(files, child) {
					files = append(files, child)
				}
			}
		}
	}
	return files
}

// declaration is the `mod x;` that brings a file into its crate. Its import is nil for a root.
type declaration struct {
	file int
	*facts.Import
}

type declarationKey int

func declarationOf(r spec.Repo, file int) declaration {
	return spec.Cached(r, declarationKey(file), func() declaration {
		dir := spec.Dir(strings.TrimSuffix(r.Path(file), "/mod.rs"))
		var usual []int
		for _, name := range []string{
			dir + ".rs", spec.Join(dir, "mod.rs"), spec.Join(dir, "lib.rs"), spec.Join(dir, "main.rs"),
		} {
			if parent, ok := r.Lookup(name); ok {
				usual = append(usual, parent)
			}
		}
		if found := declaredAmong(r, usual, file); found.Import != nil {
			return found
		}
		return declaredAmong(r, r.WithKey(facts.KeyImports+moduleName(r.Path(file))), file)
	})
}

func declaredAmong(r spec.Repo, parents []int, file int) declaration {
	for _, parent := range parents {
		f := r.Facts(parent)
		for i := range f.Imports {
			if m := &f.Imports[i]; m.Flags&facts.Declares != 0 && parent != file {
				if child, ok := declaredFile(r, parent, m); ok && child == file {
					return declaration{parent, m}
				}
			}
		}
	}
	return declaration{}
}

// rootOf is the file that `crate` means in another.
func rootOf(r spec.Repo, file int) int {
	for range maxNesting {
		d := declarationOf(r, file)
		if d.Import == nil {
			break
		}
		file = d.file
	}
	// A file among a library's sources that no `mod` names is declared by a macro, or not yet.
	m, name := packageOf(r, file), r.Path(file)
	if m != nil && path.Base(name) != "main.rs" && !strings.Contains(name, "src/bin/") {
		if library, ok := m.library(r); ok && strings.HasPrefix(name, spec.Join(m.dir, "src")+"/") {
			return library
		}
	}
	return file
}

func parentOf(r spec.Repo, module spec.Target) spec.Target {
	if len(module.Members) > 0 {
		return spec.Target{Files: module.Files, Members: module.Members[:len(module.Members)-1]}
	}
	if len(module.Files) > 0 {
		if d := declarationOf(r, module.Files[0]); d.Import != nil {
			return spec.Target{Files: []int{d.file}, Members: inline(r.Facts(d.file), d.Scope)}
		}
	}
	return spec.Target{Missing: true}
}

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	if m.Flags&facts.Declares != 0 {
		if child, ok := declaredFile(r, file, m); ok {
			return spec.File(child)
		}
		return spec.Target{Missing: true}
	}
	parts := strings.Split(m.Spec, separator)
	at := spec.Target{Files: []int{file}, Members: inline(r.Facts(file), m.Scope)}
	switch first := parts[0]; {
	case first == "crate":
		at, parts = spec.File(rootOf(r, file)), parts[1:]
	case first == "self" || first == "super" || children(r, at, first) != nil || binds(r.Facts(file), m, first):
	default:
		at, parts = otherCrate(r, file, first), parts[1:]
		if at.Files == nil {
			return at
		}
	}
	for _, part := range parts {
		switch files := children(r, at, part); {
		case part == "self":
		case part == "super":
			at = parentOf(r, at)
		case files != nil:
			at = spec.Target{Files: files}
		default:
			at.Members = append(slices.Clip(at.Members), part)
		}
	}
	return at
}

// binds reports whether the module of an import has a type or another import under a name.
func binds(f *facts.File, m *facts.Import, name string) bool {
	module := m.Scope
	for module >= 0 && !f.Symbols[module].Is(facts.Namespace) {
		module = f.Symbols[module].Parent
	}
	return slices.ContainsFunc(f.Symbols, func(s facts.Symbol) bool {
		return s.Name == name && s.Parent == module && s.Is(facts.IsType|facts.Namespace)
	}) || slices.ContainsFunc(f.Imports, func(other facts.Import) bool {
		first, _, _ := strings.Cut(other.Spec, separator)
		return other.Local == name && other.Scope == module && first != name
	})
}

// otherCrate finds a dependency, or else a module of the root, where paths began before the 2018 edition.
func otherCrate(r spec.Repo, file int, name string) spec.Target {
	m := packageOf(r, file)
	if m == nil {
		return spec.Target{}
	}
	if root, ok := crates(r, m)[name]; ok {
		return spec.File(root)
	}
	if m.Package.Edition == nil || m.Package.Edition == "2015" {
		return spec.Target{Files: children(r, spec.File(rootOf(r, file)), name)}
	}
	return spec.Target{}
}

func submodule(r spec.Repo, module spec.Target, name string) spec.Target {
	module.Members = nil
	if name == "super" {
		return parentOf(r, module)
	}
	if files := children(r, module, name); files != nil || len(module.Files) == 0 {
		return spec.Target{Files: files}
	}
	return macro(r, module.Files[0], name)
}

// macro finds a macro_rules of a crate, which needs no import there and is exported from its root.
func macro(r spec.Repo, root int, name string) (found spec.Target) {
	for _, file := range r.WithKey(facts.KeyDeclares + name) {
		f := r.Facts(file)
		declares := slices.ContainsFunc(f.Symbols, func(s facts.Symbol) bool { return s.Name == name && s.Kind == "macro" })
		if declares && f.Language == "rust" && rootOf(r, file) == root {
			return spec.Target{Files: []int{file}, Members: []string{name}}
		}
	}
	return found
}

// unbound resolves what a path in code starts with.
func unbound(r spec.Repo, file int, name string) spec.Target {
	switch name {
	case "crate":
		return spec.File(rootOf(r, file))
	case "self":
		return spec.File(file)
	}
	if t := submodule(r, spec.File(file), name); t.Files != nil {
		return t
	}
	if m := packageOf(r, file); m != nil {
		if root, ok := crates(r, m)[name]; ok {
			return spec.File(root)
		}
	}
	return macro(r, rootOf(r, file), name)
}

func importKeys(r spec.Repo, file int) []string {
	keys := []string{moduleName(r.Path(file))}
	if slices.ContainsFunc(r.Facts(file).Imports, func(m facts.Import) bool { return m.Flags&facts.Declares != 0 }) {
		keys = append(keys, "super")
	}
	if d := declarationOf(r, file); d.Import != nil {
		keys = append(keys, declaredName(d.Import))
		// `use platform as imp` gives it another name.
		for _, m := range r.Facts(d.file).Imports {
			if m.Local != "" && (m.Name == declaredName(d.Import) || m.Spec == declaredName(d.Import) && m.Name == "") {
				keys = append(keys, m.Local)
			}
		}
		return keys
	}
	keys = append(keys, "crate")
	for _, other := range r.Named("Cargo.toml") {
		for name, root := range crates(r, readManifest(r, other)) {
			if root == file {
				keys = append(keys, name)
			}
		}
	}
	return keys
}
