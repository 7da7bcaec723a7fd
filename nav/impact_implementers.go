package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
)

// addImplementers lists what implements or overrides a target. It must follow suit, but its users need not.
func (w *impactWalk) addImplementers(starts []part) {
	for _, start := range starts {
		known := w.files.Facts(start.file)
		for _, symbol := range w.symbolsOf(start) {
			if start.symbol == wholeFile && !known.Symbols[symbol].Is(facts.IsType) {
				continue
			}
			for _, found := range w.resolver().Implementations(start.file, symbol) {
				w.addImplementer(part{found.File, found.Symbol}, w.path(start.file), known.Symbols[symbol].Qualified)
			}
		}
	}
}

// addFormerImplementers lists what implemented a symbol before it changed. Having not followed suit, it may no longer do so.
func (w *impactWalk) addFormerImplementers(change *Change, path string, e edit) {
	v := change.versions[path]
	for _, symbol := range v.contractsChanged(e) {
		for _, found := range change.before.resolver().Implementations(v.old.file, symbol) {
			now := w.version(change.before.files.Path(found.File))
			name := change.before.files.Facts(found.File).Symbols[found.Symbol].Qualified
			for _, implementer := range now.byName()[name] {
				w.addImplementer(part{now.file, implementer}, path, v.old.nameOf(symbol))
			}
		}
	}
}

// contractsChanged gives the old symbols that are gone or edited, and the interfaces that have gained a member.
func (v *versions) contractsChanged(e edit) (symbols []int) {
	old, current := v.old.byName(), v.new.byName()
	for i, s := range v.old.Symbols {
		if current[s.Qualified] == nil {
			symbols = append(symbols, i)
		}
	}
	for _, i := range e.changed {
		s := &v.new.Symbols[i]
		symbols = append(symbols, old[s.Qualified]...)
		if old[s.Qualified] == nil && s.Parent >= 0 && isOfInterface(v.new.File, i) {
			symbols = append(symbols, old[v.new.nameOf(s.Parent)]...)
		}
	}
	slices.Sort(symbols)
	return slices.DeleteFunc(slices.Compact(symbols), func(i int) bool {
		s := &v.old.Symbols[i]
		return s.Is(facts.Local) || !s.Is(facts.IsType|facts.Callable)
	})
}

func (w *impactWalk) addImplementer(implementer part, via, of string) {
	declared := &w.files.Facts(implementer.file).Symbols[implementer.symbol]
	how, known := w.reached[implementer.file]
	if known && how.Distance == 0 {
		return
	}
	if len(how.Implementations) == 0 {
		how = Dependent{Via: via, Line: declared.Line, Uses: strings.Clone(of)}
		how.Path, how.Distance = w.path(implementer.file), w.distance
	}
	how.Implementations = outermost(append(how.Implementations, strings.Clone(declared.Qualified)))
	w.reached[implementer.file] = how
}
