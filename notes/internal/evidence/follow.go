package evidence

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// Strayed reports whether a symbol that the claim was verified on is no longer in its file.
func (j *Judge) Strayed(c fold.Claim) bool {
	if c.Stamp == nil || len(c.Symbols) == 0 || j.hashAt(c.Path) == c.Stamp.Hash {
		return false
	}
	now := j.locate(c)
	return now == nil || j.compare(c, now) == Missing
}

// followSymbols judges a claim whose file, which may be nil, lacks some of its symbols.
func (j *Judge) followSymbols(c fold.Claim, now *file, v *Verdict) {
	state, paths := Moved, map[string]bool{}
	var moves []Move
	for _, name := range c.Symbols {
		if len(j.named(j.outlineOf(now), name)) > 0 {
			paths[now.path] = true
			if j.compare(withSymbol(c, name), now).Stale() {
				state = Changed
			}
			continue
		}
		found := j.findSymbol(c.Stamp, name, now)
		if len(found) != 1 {
			v.Candidates = found
			return
		}
		move := Move{name, found[0]}
		moves, paths[move.Path] = append(moves, move), true
		if same, _ := j.compareMoved(c, move, now); !same {
			state = Changed
		}
	}
	*v = Verdict{State: state, Now: moves, MovedTo: v.MovedTo}
	if only := slices.Collect(maps.Keys(paths)); len(only) == 1 && only[0] != c.Path {
		v.MovedTo = only[0]
	}
}

func withSymbol(c fold.Claim, name string) fold.Claim {
	c.Symbols = []string{name}
	return c
}

// A difference is a symbol that a moved one rests on, and that is not as it was. Its path is empty if it is gone.
type difference struct {
	was string
	now Place
}

// compareMoved reports whether all that a symbol rested on in its old file is the same in its new place.
func (j *Judge) compareMoved(c fold.Claim, move Move, home *file) (same bool, differences []difference) {
	target := j.read(move.Path)
	after, before := j.outlineOf(target), j.fingerprints(withSymbol(c, move.Was), j.parser.OutlineVersion(move.Path))
	if before != nil && before.Symbols[move.Was] == j.fingerprint(after, move.Symbol) {
		return true, nil
	}
	old := j.stampedOutline(c.Stamp)
	wasNamed := move.Was
	if found := j.named(old, move.Was); len(found) > 0 {
		wasNamed = found[0].Name
	}
	if home != nil && home.path == move.Path {
		undone := j.outlineOf(j.withOldName(target, move.Symbol, wasNamed))
		return before != nil && before.Symbols[move.Was] == j.fingerprint(undone, move.Was), nil
	}
	if old == nil {
		return false, nil
	}
	comparison := moveComparison{Judge: j, stamp: c.Stamp, old: old, home: home, seen: map[string]bool{}}
	comparison.compare(wasNamed, move.Place)
	return len(comparison.differences) == 0, comparison.differences
}

// withOldName undoes a rename in the text of a file, so that the fingerprints tell whether anything else has changed.
func (j *Judge) withOldName(f *file, name, was string) *file {
	text, now, then := f.text, j.parser.SymbolSegments(name), j.parser.SymbolSegments(was)
	for i := 1; i <= min(len(now), len(then)); i++ {
		if word, old := now[len(now)-i], then[len(then)-i]; word != old {
			text = regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`).ReplaceAllLiteral(text, []byte(old))
		}
	}
	return newFile(f.path, text)
}

// A moveComparison goes over a symbol that left its file and over what it named there, each of which may have come
// along, stayed, or gone elsewhere.
type moveComparison struct {
	*Judge
	stamp       *fold.Stamp
	old         *Outline
	home        *file
	seen        map[string]bool
	differences []difference
}

func (m *moveComparison) compare(name string, now Place) {
	m.seen[name] = true
	outline := m.outlineOf(m.read(now.Path))
	was, is := m.old.declared(name), outline.declared(now.Symbol)
	alike := func(a, b Symbol) bool {
		sameValue := a.Own == b.Own || a.Name != b.Name // Own covers what assigns to a variable, and the name
		return a.Body == b.Body && a.Around == b.Around && sameValue && sameImports(a, b, outline)
	}
	if !slices.EqualFunc(was, is, alike) {
		m.differences = append(m.differences, difference{name, now})
		return
	}
	for _, symbol := range was {
		for _, i := range symbol.Names {
			named := m.old.Symbols[i].Name
			switch {
			case m.seen[named]:
			case len(outline.declared(named)) > 0:
				m.compareOrSame(named, Place{now.Path, named})
			case len(m.outlineOf(m.home).declared(named)) > 0:
				m.compareOrSame(named, Place{m.home.path, named})
			default:
				m.compareGone(named)
			}
		}
	}
}

func (m *moveComparison) compareOrSame(name string, now Place) {
	sameFingerprint := func(a, b Symbol) bool { return a.Fingerprint == b.Fingerprint }
	if slices.EqualFunc(m.old.declared(name), m.outlineOf(m.read(now.Path)).declared(name), sameFingerprint) {
		m.seen[name] = true
	} else {
		m.compare(name, now)
	}
}

func (m *moveComparison) compareGone(name string) {
	if found := m.findSymbol(m.stamp, name, m.home); len(found) == 1 {
		m.compare(name, found[0])
	} else {
		m.seen[name], m.differences = true, append(m.differences, difference{was: name})
	}
}

// sameImports reports whether each import that a symbol named means the same beside its copy. A relative one is spelled
// anew in another folder, and one of the new file itself is not needed there; what they lead to is among the claim's uses.
func sameImports(was, is Symbol, beside *Outline) bool {
	for name, module := range was.Imports {
		isRelative := strings.HasPrefix(module, ".") || strings.HasPrefix(module, "super") || strings.HasPrefix(module, "self")
		if now, imported := is.Imports[name]; imported && now != module && !isRelative {
			return false
		} else if !imported && len(beside.declared(name)) == 0 && !isRelative {
			return false
		}
	}
	return true
}

// linesAt gives the text of some lines of a file.
func linesAt(f *file, lines [2]int) []byte {
	start, at, number := len(f.text), 0, 0
	for line := range bytes.Lines(f.text) {
		number++
		if number == lines[0] {
			start = at
		}
		at += len(line)
		if number == lines[1] {
			break
		}
	}
	return f.text[min(start, at):at]
}
