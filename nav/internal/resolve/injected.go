package resolve

import (
	"path"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// injected gives the function that provides a name to the code inside a symbol, as a fixture of pytest does.
// The nearest hides the others, except that all those count which nobody has to ask for.
func (r *Resolver) injected(u *unit, inside int, name string) (v value) {
	for _, provider := range r.providersFor(u, inside, name) {
		if provider.unit == u && int(provider.n) == inside {
			continue // one that asks for its own name builds on the next
		}
		if name != facts.Unasked {
			return provider
		}
		v = v.or(provider)
	}
	return value{kind: outside}.or(v)
}

// providersFor lists the providers of a name that are in force inside a symbol, nearest first: those of the classes
// around it, of its file, of the shared files above it, and last those of plugins.
func (r *Resolver) providersFor(u *unit, inside int, name string) (found []value) {
	all := r.providers(name)
	add := func(inForce func(provider value) bool) {
		for _, provider := range all {
			if inForce(provider) {
				found = append(found, provider)
			}
		}
	}
	for i := inside; i >= 0 && len(all) > 0; i = u.Symbols[i].Parent {
		if u.Symbols[i].Is(facts.IsType) {
			for _, class := range r.ancestors(symbolOf(u, i)) {
				add(func(provider value) bool { return r.ownerOf(provider).same(class) })
			}
		}
	}
	addModule := func(module *unit) {
		add(func(provider value) bool {
			s := provider.symbol()
			return s.Parent < 0 && (provider.unit == module || r.export(module, s.Name, facts.WantValue).same(provider))
		})
	}
	addModule(u)
	for dir := range spec.Ancestors(spec.Dir(r.Path(u.id))) {
		if shared, ok := r.Lookup(spec.Join(dir, u.language.SharedProviders)); ok && shared != u.id {
			addModule(r.unit(shared))
		}
	}
	if name != facts.Unasked {
		plugins := slices.DeleteFunc(slices.Clone(all), func(provider value) bool {
			return provider.symbol().Parent >= 0 || !u.language.MayBePlugin(path.Base(r.Path(provider.unit.id)))
		})
		closest := spec.Closest(r, u.id, value{kind: union, items: plugins}.files())
		found = append(found, prefer(plugins, func(v value) bool { return slices.Contains(closest, v.unit.id) })...)
	}
	return found
}

type providersOf string

func (r *Resolver) providers(name string) []value {
	return spec.Cached(r, providersOf(name), func() (found []value) {
		for _, file := range r.WithKey(facts.KeyMark + facts.Provides + " " + name) {
			for _, m := range r.unit(file).Marks {
				if m.Kind == facts.Provides && m.Value == name && m.Enclosing >= 0 {
					found = append(found, symbolOf(r.unit(file), m.Enclosing))
				}
			}
		}
		return found
	})
}

// provided is what the user of a provider receives: its result, or what it yields.
func provided(result value) value {
	const generators spec.Words = "Generator Iterator Iterable AsyncGenerator AsyncIterator"
	if result.kind == list && generators.Has(result.name) {
		return result.item(0)
	}
	return result
}
