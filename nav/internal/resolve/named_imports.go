package resolve

import (
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Importer is a file with its imports.
type Importer struct {
	File    int
	Imports []Link
}

// Survey gives the [Resolver.NamedImports] of many files, in no useful order.
func (r *Resolver) Survey(files []int) []Importer {
	return scanFiles(r, files, func(r *Resolver, files []int) (importers []Importer) {
		for _, file := range files {
			importers = append(importers, Importer{file, r.NamedImports(file)})
		}
		return importers
	})
}

// NamedImports is [Resolver.Imports] for a survey of many files, at a fraction of its cost. An import of a whole
// namespace leads only to the files whose declarations the importer names, and not to those that it meets as results.
func (r *Resolver) NamedImports(file int) (links []Link) {
	u := r.unit(file)
	for i := range u.Imports {
		if declaring, ok := r.plainImport(u, &u.Imports[i]); ok {
			for _, to := range declaring {
				links = append(links, Link{to, u.Imports[i].Line, KindImport})
			}
			continue
		}
		links = append(links, r.importLinks(u, i, func() []Link {
			if taken := r.takes(u, i); taken.kind == namespace {
				return r.used(u, r.namesDeclaredIn(taken.name))
			}
			return r.used(u, nil)
		})...)
	}
	for i := range u.language.Conventions {
		links = append(links, r.conventionLinks(u, &u.language.Conventions[i])...)
	}
	return sortLinks(append(links, r.baseLinks(u, nil)...), file)
}

// plainImport answers from the index alone for an import of a full name that one file declares, or that is a library's.
func (r *Resolver) plainImport(u *unit, m *facts.Import) (files []int, ok bool) {
	if u.language.Import != nil || m.Name == "" || u.onlyShortens(m) {
		return nil, false
	}
	name := r.fullName(u, m)
	files = r.WithKey(facts.KeyDeclares + name)
	if len(files) > 0 {
		return files, len(files) == 1 && r.sees(u, files[0])
	}
	return nil, r.namesLibrary(m, name)
}

// namesLibrary reports whether an import that no file declares can be neither a member of a type nor a package of the repository.
func (r *Resolver) namesLibrary(m *facts.Import, fullName string) bool {
	_, _, mayBeMember := cutOwner(fullName)
	return !mayBeMember && m.Key == m.Name && len(r.WithKey(facts.KeyPackage+fullName)) == 0
}

type namespaceName string

func (r *Resolver) namesDeclaredIn(namespace string) *facts.Names {
	return spec.Cached(r, namespaceName(namespace), func() *facts.Names {
		names := &facts.Names{}
		for _, file := range r.WithKey(facts.KeyPackage + namespace) {
			u := r.unit(file)
			for i := range u.Symbols {
				if u.IsGlobal(i) {
					names.Add(u.Symbols[i].Name)
				}
			}
		}
		return names
	})
}
