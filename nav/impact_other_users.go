package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

// symbolsOf gives the symbols that a part stands for.
func (x *Index) symbolsOf(p part) (symbols []int) {
	if p.symbol != wholeFile {
		return []int{p.symbol}
	}
	for i, s := range x.files.Facts(p.file).Symbols {
		if !s.Is(facts.Local) && !s.IsData() {
			symbols = append(symbols, i)
		}
	}
	return symbols
}

// addFormerUsers adds the users that nothing leads to any more: those of what a change removed, and those that a
// rename has missed. Those that have followed a rename are listed, and lead no further.
func (w *impactWalk) addFormerUsers(change *Change, edits map[string]edit) {
	for _, name := range change.paths {
		v, e := change.versions[name], edits[name]
		if v == nil {
			continue
		}
		w.addFormerImplementers(change, name, e)
		if len(e.renamed) > 0 {
			for _, use := range w.resolver().UsesOf(v.new.file, e.renamed...) {
				w.list(use.From, w.describeCall(use.Call))
			}
		}
		if len(e.removed) > 0 && !e.whole {
			w.addUsersOfRemoved(change, v.old.file, e.removed)
		}
		if e.whole {
			for _, link := range change.before.resolver().UsedBy(v.old.file) {
				if user, ok := w.indexed(change.before.files.Path(link.File)); ok {
					w.reach(part{user, wholeFile}, Dependent{Via: name, Line: link.Line})
				}
			}
		}
	}
	w.addBroken(change.Broken())
}

func (w *impactWalk) addBroken(all []Breakage) {
	var imports []usingFile
	for _, broken := range all {
		for _, at := range broken.Places {
			how := Dependent{Via: broken.Path, Line: at.Line, In: at.In, Uses: broken.Symbol}
			switch {
			case at.Possible:
				w.possible = append(w.possible, usingFile{at.file, how})
			case at.isImport:
				imports = append(imports, usingFile{at.file, how})
			default:
				w.reach(part{at.file, at.enclosing}, how)
			}
		}
	}
	for _, imported := range imports {
		w.list(imported.file, imported.how)
	}
}

func (w *impactWalk) addUsersOfRemoved(change *Change, file int, symbols []int) {
	for _, use := range change.before.resolver().UsesOf(file, symbols...) {
		how := change.before.describeCall(use.Call)
		user := w.version(how.Path)
		if !user.exists() || use.Kind == resolve.UseImport {
			continue
		}
		if use.Enclosing == wholeFile {
			w.reach(part{user.file, wholeFile}, how)
		}
		for _, symbol := range user.byName()[how.In] {
			w.reach(part{user.file, symbol}, how)
		}
	}
}

func (w *impactWalk) isCommonName(p part) bool {
	name, holders := w.files.Facts(p.file).Symbols[p.symbol].Name, 0
	for _, key := range []string{facts.KeyRefers, facts.KeyTyped, facts.KeyUntyped} {
		holders += len(w.resolver().WithKey(key + name))
	}
	return holders > manyFiles
}

// ownUsers names, after the first step, the symbols of a target's file that rest on those at which the walk began.
func (w *impactWalk) ownUsers(path string, starts []part) (names []string) {
	file, ok := w.indexed(path)
	if !ok || w.seen[part{file, wholeFile}] {
		return nil
	}
	for i, s := range w.files.Facts(file).Symbols {
		if p := (part{file, i}); w.seen[p] && !s.Is(facts.Local|facts.IsType) && !slices.Contains(starts, p) {
			names = append(names, strings.Clone(s.Qualified))
		}
	}
	return outermost(names)
}

type usingFile struct {
	file int
	how  Dependent
}

// possibleUsers gives the files that were not reached, and hold a target's name where its meaning is unknown.
func (w *impactWalk) possibleUsers(starts []part) []Dependent {
	var symbols []part
	if len(byFile(starts)) > manyFiles {
		starts = nil // so many names would match nearly every file
	}
	for _, start := range starts {
		for _, symbol := range w.symbolsOf(start) {
			// Beside the known users of a whole file, every untyped call of some `close` would be noise.
			isCrowdedOut := start.symbol == wholeFile && len(w.reached) > manyFiles && w.isCommonName(part{start.file, symbol})
			if !isCrowdedOut {
				symbols = append(symbols, part{start.file, symbol})
			}
		}
	}
	possibleUses := func(r *resolve.Resolver, p part) []resolve.Use { return r.PossibleUses(p.file, p.symbol) }
	for _, use := range slices.Concat(resolveEach(w.Index, symbols, possibleUses)...) {
		w.possible = append(w.possible, usingFile{use.From, w.describeCall(use.Call)})
	}
	slices.SortStableFunc(w.possible, func(a, b usingFile) int { return w.sourceFirst(a.file, b.file) })
	users := []Dependent{}
	for _, user := range slices.CompactFunc(w.possible, func(a, b usingFile) bool { return a.file == b.file }) {
		if _, known := w.reached[user.file]; !known {
			user.how.Path, user.how.Distance = w.path(user.file), 1
			users = append(users, user.how)
		}
	}
	return users
}
