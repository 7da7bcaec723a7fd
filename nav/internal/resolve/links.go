package resolve

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/spec"
)

// Imports gives the files that a file imports, derives from or points to by a convention, in the order of their paths.
// An import of a package leads to the files of it that are used.
func (r *Resolver) Imports(file int) (links []Link) {
	u := r.unit(file)
	used := func() []Link { return r.used(u, nil) }
	for i := range u.Imports {
		links = append(links, r.importLinks(u, i, used)...)
	}
	for i := range u.language.Conventions {
		links = append(links, r.conventionLinks(u, &u.language.Conventions[i])...)
	}
	return sortLinks(append(links, r.baseLinks(u, nil)...), file)
}

type importersOf int

// Importers gives the files whose Imports hold a file.
func (r *Resolver) Importers(file int) []Link {
	return slices.Clone(spec.Cached(r, importersOf(file), func() []Link {
		return sortLinks(slices.Concat(r.importers(r.unit(file)), r.derivers(r.unit(file)), r.conventionSources(file)), file)
	}))
}

func (r *Resolver) importers(of *unit) (links []Link) {
	keys := r.importKeys(of)
	var candidates []int
	for _, key := range keys.List() {
		candidates = append(candidates, r.WithKey(facts.KeyImports+key)...)
	}
	slices.Sort(candidates)
	var names facts.Names
	for i := range of.Symbols {
		names.Add(of.Symbols[i].Name)
	}
	for _, from := range slices.Compact(candidates) {
		u := r.unit(from)
		used := func() []Link { return r.used(u, &names) }
		for i := range u.Imports {
			if m := &u.Imports[i]; keys.Has(m.Key) || m.Name != "" && keys.Has(m.Name) {
				links = appendReversed(links, from, of.id, r.importLinks(u, i, used))
			}
		}
	}
	return links
}

func appendReversed(reversed []Link, from, to int, links []Link) []Link {
	for _, link := range links {
		if link.File == to {
			reversed = append(reversed, Link{from, link.Line, link.Kind})
		}
	}
	return reversed
}

// importKeys gives what the imports of a file have as their Key or Name.
func (r *Resolver) importKeys(u *unit) *facts.Names {
	keys := &facts.Names{}
	keys.Add(facts.Stem(r.Path(u.id)))
	if u.Package != "" {
		keys.Add(spec.LastPart(u.Package))
	}
	for i := range u.Symbols {
		s := &u.Symbols[i]
		importable := u.IsGlobal(i) && !s.Is(facts.Private) && s.Name != facts.Default
		if s.Is(facts.Namespace) || importable && !u.language.ImportsPackagesOnly {
			keys.Add(spec.LastPart(s.Name))
		}
	}
	for _, e := range u.Exports {
		if e.Name != facts.Default {
			keys.Add(e.Name)
		}
	}
	if u.language.ImportKeys != nil {
		for _, key := range u.language.ImportKeys(r, u.id) {
			keys.Add(key)
		}
	}
	// A stylesheet or a data file has no resolver of its own, and a folder's index may be in any language.
	if facts.Stem(r.Path(u.id)) == "index" {
		keys.Add(facts.Stem(spec.Dir(r.Path(u.id))))
		keys.Add("")
	}
	return keys
}

// importLinks gives the files that one import leads to. used gives those that the importer refers to.
func (r *Resolver) importLinks(u *unit, i int, used func() []Link) (links []Link) {
	m := &u.Imports[i]
	if u.onlyShortens(m) {
		return nil
	}
	add := func(kind string, files ...int) {
		for _, file := range files {
			links = append(links, Link{file, m.Line, kind})
		}
	}
	addUsed := func(belongs func(file int) bool) {
		for _, link := range used() {
			if belongs(link.File) {
				add(KindImport, link.File)
			}
		}
	}
	taken := r.takes(u, i)
	var from value
	if u.language.Import != nil {
		from = r.module(u, i)
	}
	switch {
	case taken.kind == namespace:
		addUsed(func(file int) bool { return slices.Contains(r.WithKey(facts.KeyPackage+taken.name), file) })
	case taken.kind == module && len(taken.target.Files) > 1 && (m.Local != "" || m.Flags&facts.Wildcard != 0):
		addUsed(func(file int) bool { return slices.Contains(taken.target.Files, file) })
	case taken.kind == module && (from.kind != module || !u.language.LinksWrittenModule):
		add(KindImport, taken.files()...)
	case from.kind == module && len(from.target.Files) > 0:
		add(KindImport, from.files()...)
		// Under another name, the file that declares it could not find this importer.
		first := taken.each()[0]
		keepsName := first.kind == symbol && first.symbol().Name == m.Name && m.Name != facts.Default
		if keepsName && first.unit.IsGlobal(int(first.n)) {
			add(KindReexport, taken.files()...)
		}
	case u.language.Import == nil && m.Key != m.Name && r.outermost(u, m).kind == symbol:
		add(KindImport, r.outermost(u, m).files()...) // a member, which the type may only inherit
	default:
		add(KindImport, taken.files()...)
	}
	return links
}

// outermost is the top-level type in a dotted import.
func (r *Resolver) outermost(u *unit, m *facts.Import) value {
	for name := r.fullName(u, m); name != ""; name = name[:max(len(name)-len(spec.LastPart(name))-1, 0)] {
		if spec.LastPart(name) == m.Key {
			return r.global(u, name, facts.WantType)
		}
	}
	return value{}
}

// takes is what an import brings in, whether that is a type, a value or a function.
func (r *Resolver) takes(u *unit, i int) (v value) {
	for _, want := range []facts.Want{facts.WantType, facts.WantValue, facts.WantCallable} {
		v = r.imported(u, i, want)
		if v.found() || !u.language.MethodsApart {
			break
		}
	}
	return v
}

type usedKey struct {
	file  int
	names *facts.Names
}

// used gives the files whose symbols a file refers to, under one of names if those are given.
func (r *Resolver) used(u *unit, names *facts.Names) []Link {
	return spec.Cached(r, usedKey{u.id, names}, func() (links []Link) {
		for _, call := range r.outgoing(u, names, func(to int, _ bool) bool { return to != u.id }) {
			links = append(links, Link{call.To, call.Line, r.useKind(u.id, call.To)})
		}
		return sortLinks(links, u.id)
	})
}

func (r *Resolver) useKind(from, to int) string {
	a, b := r.unit(from), r.unit(to)
	if a.language.Globals != spec.NoGlobals && a.Package == b.Package && a.Package != "" && r.sees(a, to) {
		return KindPackage
	}
	return KindUse
}

// conventionLinks follows the marks of a convention, or only those with one of some values.
func (r *Resolver) conventionLinks(u *unit, c *spec.Convention, values ...string) (links []Link) {
	for i := range u.Marks {
		if m := &u.Marks[i]; m.Kind == c.Mark && (values == nil || slices.Contains(values, m.Value)) {
			for _, file := range c.Targets(r, u.id, m) {
				links = append(links, Link{file, m.Line, cmp.Or(c.Kind, c.Mark)})
			}
		}
	}
	return links
}

type conventionKey struct {
	file       int
	convention *spec.Convention
}

func (r *Resolver) conventionSources(file int) (links []Link) {
	for _, language := range lang.All() {
		for i := range language.Conventions {
			c := &language.Conventions[i]
			if c.Reaches != nil && !c.Reaches(r.Path(file)) {
				continue
			}
			for _, from := range r.marking(c, file) {
				if u := r.unit(from); u.language == language && c.Values != nil {
					links = appendReversed(links, from, file, r.conventionLinks(u, c, c.Values(r, file)...))
				} else if u.language == language {
					outgoing := spec.Cached(r, conventionKey{from, c}, func() []Link { return r.conventionLinks(u, c) })
					links = appendReversed(links, from, file, outgoing)
				}
			}
		}
	}
	return links
}

// marking gives the files whose marks of a convention may point to a file.
func (r *Resolver) marking(c *spec.Convention, file int) (files []int) {
	if all := r.WithKey(facts.KeyMark + c.Mark); c.Values == nil || len(all) == 0 {
		return all
	}
	for _, value := range c.Values(r, file) {
		files = append(files, r.WithKey(facts.KeyMark+c.Mark+" "+value)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Unresolved gives the imports of a file that should lead into the repository and do not.
func (r *Resolver) Unresolved(file int) (missing []facts.Import) {
	u := r.unit(file)
	for i := range u.Imports {
		if internal, found := r.Resolves(file, i); internal && !found {
			missing = append(missing, u.Imports[i])
		}
	}
	return missing
}

// Resolves reports whether an import is of something in the repository, and whether that was found.
func (r *Resolver) Resolves(file, imported int) (internal, found bool) {
	u := r.unit(file)
	m := &u.Imports[imported]
	if u.onlyShortens(m) {
		return false, false
	}
	t := r.target(u, m)
	switch {
	case t.Name == "":
		found = len(t.Files) > 0 || t.Dir != ""
		return found || t.Missing, found && (len(t.Members) == 0 || r.module(u, imported).kind != unknown)
	case r.takes(u, imported).found(), u.language.Import == nil && r.outermost(u, m).found():
		return true, true
	}
	// It is ours if its package is.
	parent := t.Name[:max(len(t.Name)-len(spec.LastPart(t.Name))-1, 0)]
	return t.Missing || m.Name != "" && parent != "" && r.dotted(u, parent, facts.WantType).found(), false
}

// Uses gives the files that a file depends on by any evidence: its Imports, and those whose symbols it calls or names.
func (r *Resolver) Uses(file int) []Link {
	return sortLinks(append(r.Imports(file), r.used(r.unit(file), nil)...), file)
}

// UsedBy gives the files whose Uses hold a file.
func (r *Resolver) UsedBy(file int) []Link {
	links, s := r.Importers(file), r.search(r.unit(file), false)
	importers := len(links)
	for _, from := range s.candidates() {
		_, known := slices.BinarySearchFunc(links[:importers], from, func(l Link, file int) int {
			return l.File - file
		})
		if !known {
			links = appendReversed(links, from, file, r.used(r.unit(from), &s.names))
		}
	}
	return sortLinks(links, file)
}

// sortLinks keeps the strongest and then the first link to each file but one. A convention says more than an import.
func sortLinks(links []Link, except int) []Link {
	weakness := func(l Link) int {
		return slices.Index([]string{KindImport, spec.KindConstant, KindReexport, KindBase, KindPackage, KindUse}, l.Kind)
	}
	links = slices.DeleteFunc(links, func(l Link) bool { return l.File == except })
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(a.File-b.File, weakness(a)-weakness(b), a.Line-b.Line, cmp.Compare(a.Kind, b.Kind))
	})
	return slices.CompactFunc(links, func(a, b Link) bool { return a.File == b.File })
}
