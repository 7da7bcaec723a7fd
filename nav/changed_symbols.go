package nav

import (
	"maps"
	"slices"
	"strings"

	"coldstart/gitint/cache"
	"coldstart/gitint/masking"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/terms"
)

// edit is what a change did to one file.
type edit struct {
	whole   bool     // it cannot be put down to symbols
	changed []int    // symbols of the new file, the added ones too
	renamed []int    // likewise; nothing differs but their names, or those of their parameters
	removed []int    // symbols of the old file that were not renamed
	lines   []string // those that only one of the versions has

	respelled bool // an import differs, or a symbol in that it follows a rename
}

// edits finds the symbols that changed in each file that the earlier commit has.
func (c *Change) edits() map[string]edit {
	type pair struct{ old, new layeredText }
	texts, newNames := map[string]pair{}, map[string]string{}
	for _, path := range c.paths {
		if v := c.versions[path]; v != nil {
			texts[path] = pair{v.old.layered(), v.new.layered()}
			maps.Copy(newNames, renames(texts[path].old, texts[path].new))
		}
	}
	edits := map[string]edit{}
	for path, text := range texts {
		edits[path] = compareSymbols(text.old, text.new, newNames)
	}
	return edits
}

// layeredText is a file's text, dealt out to its symbols.
type layeredText struct {
	version
	shown    []string // its lines
	lines    []string // the same with their secrets, so that a change to one is seen
	own      []string // of each symbol: all of a function, and of a type what lies outside its members
	topLevel []string // the statements that are neither declarations nor imports
}

func (v version) layered() layeredText {
	t := layeredText{version: v, shown: strings.Split(v.text(), "\n")}
	t.lines = t.shown
	if slices.ContainsFunc(t.shown, func(line string) bool { return strings.Contains(line, masking.Mark) }) {
		t.lines = strings.Split(cache.View(v.index.files.Unmasked(v.file)), "\n")
	}
	span := func(s *facts.Symbol) (from, to int) {
		return min(max(s.StartLine-1, 0), s.EndLine, len(t.lines)), min(s.EndLine, len(t.lines))
	}
	innermost := slices.Repeat([]int{wholeFile}, len(t.lines))
	for i := range v.Symbols {
		from, to := span(&v.Symbols[i])
		for line := from; line < to; line++ {
			innermost[line] = i
		}
	}
	for i := range v.Symbols {
		s := &v.Symbols[i]
		var own []string
		for line, end := span(s); line < end; line++ {
			isOwn := line == s.Line-1 || innermost[line] == i && !v.isFiller(t.lines[line])
			if isOwn || !s.Is(facts.IsType|facts.Namespace|facts.Extension) {
				own = append(own, t.lines[line])
			}
		}
		t.own = append(t.own, strings.Join(own, "\n"))
	}
	importWords := v.importWords()
	for line, text := range t.lines {
		if innermost[line] == wholeFile && !v.isFiller(text) && !holdsOnly(text, importWords) {
			t.topLevel = append(t.topLevel, text)
		}
	}
	return t
}

// isFiller reports whether a line between declarations is blank or a comment. A directive has no space after its mark,
// except that of a preprocessor.
func (v version) isFiller(line string) bool {
	if _, rest, closes := strings.Cut(line, "*/"); closes && strings.TrimSpace(rest) != "" {
		return false
	}
	mark, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	if mark == "#" {
		return !slices.Contains([]string{"c", "cpp", "csharp"}, v.Language)
	}
	return strings.HasPrefix(mark, "/*") || slices.Contains([]string{"", "//", "///", "//!", "*", "*/"}, mark)
}

// importWords gives the words of which a file's import statements consist, and the brackets of grouped declarations.
func (v version) importWords() map[string]bool {
	words := map[string]bool{}
	add := func(text string) {
		for _, word := range wordsOf(text) {
			words[word] = true
		}
	}
	add("import from as use using require include static type const var _")
	for _, imported := range v.Imports {
		add(imported.Spec + " " + imported.Name + " " + imported.Local)
	}
	// What the top level calls or names is part of a statement, although it was imported.
	for ref := range v.Refs(nil) {
		for site := range v.Sites(ref) {
			isImport := func(m facts.Import) bool { return m.Line == site.Line }
			if site.Enclosing == wholeFile && !slices.ContainsFunc(v.Imports, isImport) {
				delete(words, v.NameOf(ref.Expr))
			}
		}
	}
	return words
}

// holdsOnly reports whether a line has no other words than some or, if it has none, nothing but brackets.
func holdsOnly(line string, words map[string]bool) bool {
	held := wordsOf(line)
	if len(held) == 0 {
		return strings.Trim(line, " \t(){},;") == ""
	}
	return !slices.ContainsFunc(held, func(word string) bool { return !words[word] })
}

// wordsOf gives the identifiers and numbers of a text. Those of one character, which are no terms, count too.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !terms.IsNameRune(r) })
}

// renames gives the new name of each symbol that is gone, where a new one has the same text but for that name.
func renames(old, new layeredText) map[string]string {
	oldNames, newNames, found := old.byName(), new.byName(), map[string]string{}
	added := map[string]string{}
	nameless := func(t layeredText, i int) string {
		s := &t.Symbols[i]
		return t.nameOf(s.Parent) + "\n" + respelled(t.own[i], map[string]string{s.Name: "\x00"})
	}
	for i, s := range new.Symbols {
		if oldNames[s.Qualified] == nil {
			added[nameless(new, i)] = s.Name
		}
	}
	for i, s := range old.Symbols {
		if newNames[s.Qualified] == nil && !s.Is(facts.Local) && added[nameless(old, i)] != "" {
			found[s.Name] = added[nameless(old, i)]
		}
	}
	return found
}

func respelled(text string, newNames map[string]string) string {
	if len(newNames) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for at, word := range terms.Identifiers(text) {
		if name, ok := newNames[word]; ok {
			out.WriteString(text[done:at] + name)
			done = at + len(word)
		}
	}
	return out.String() + text[done:]
}

// compareSymbols puts the difference of two texts down to symbols. One that only follows a rename has not changed.
func compareSymbols(old, new layeredText, newNames map[string]string) edit {
	e := edit{lines: slices.Concat(missingFrom(new.shown, old.shown), missingFrom(old.shown, new.shown))}
	rebound, bindsUnnamed := changedImports(old, new, newNames)
	sameTopLevel := slices.EqualFunc(old.topLevel, new.topLevel, func(a, b string) bool {
		return a == b || respelled(a, newNames) == b
	})
	isData := slices.ContainsFunc(new.Symbols, func(s facts.Symbol) bool { return s.IsData() })
	e.whole = len(new.Symbols) == 0 || isData || bindsUnnamed || !sameTopLevel
	e.respelled = len(rebound) > 0

	type declared struct{ name, text string }
	same, sameButRenames := map[declared]bool{}, map[declared]bool{}
	oldNames, current := old.byName(), new.byName()
	for i, s := range old.Symbols {
		name := respelled(s.Qualified, newNames)
		same[declared{s.Qualified, old.own[i]}] = true
		sameButRenames[declared{name, respelled(old.own[i], newNames)}] = true
		isGone := len(current[s.Qualified]) < len(oldNames[s.Qualified]) && (name == s.Qualified || current[name] == nil)
		if isGone && !s.Is(facts.Local) {
			e.removed = append(e.removed, i)
		}
	}
	moved := reordered(old, new)
	for i, s := range new.Symbols {
		now := declared{s.Qualified, new.own[i]}
		switch {
		case s.Is(facts.Local):
		case !same[now] && !sameButRenames[now], holdsAny(now.text, rebound), moved[s.Qualified]:
			e.changed = append(e.changed, i)
		case oldNames[s.Qualified] == nil:
			e.renamed = append(e.renamed, i)
		case !same[now] && s.Is(facts.Callable) && old.Symbols[oldNames[s.Qualified][0]].Signature != s.Signature:
			e.renamed = append(e.renamed, i) // callers may name the parameter
		case !same[now]:
			e.respelled = true
		}
	}
	return e
}

// reordered gives the fields and enumerated constants that have changed places, and with that their position or value.
func reordered(old, new layeredText) map[string]bool {
	inOrder := func(t, other layeredText) map[string][]string {
		kept, byParent := other.byName(), map[string][]string{}
		for i, s := range t.Symbols {
			isPositional := !s.Is(facts.Callable|facts.IsType|facts.Namespace|facts.Extension|facts.Local) &&
				(s.Parent >= 0 || !strings.Contains(t.own[i], "="))
			if isPositional && kept[s.Qualified] != nil {
				byParent[t.nameOf(s.Parent)] = append(byParent[t.nameOf(s.Parent)], s.Qualified)
			}
		}
		return byParent
	}
	before, moved := inOrder(old, new), map[string]bool{}
	for parent, names := range inOrder(new, old) {
		for i, name := range names {
			if len(before[parent]) == len(names) && before[parent][i] != name {
				moved[name] = true
			}
		}
	}
	return moved
}

// changedImports gives the names that only one version imports, or that now come from elsewhere, and reports whether
// an import changed whose effect no name shows.
func changedImports(old, new layeredText, newNames map[string]string) (names map[string]bool, unnamed bool) {
	listed := func(v layeredText, newNames map[string]string) (imports []facts.Import) {
		for _, m := range v.Imports {
			imports = append(imports, facts.Import{
				Spec: respelled(m.Spec, newNames), Name: respelled(m.Name, newNames), Local: respelled(m.Local, newNames),
				Flags: m.Flags,
			})
		}
		return imports
	}
	before, after := listed(old, newNames), listed(new, newNames)
	names = map[string]bool{}
	for _, m := range slices.Concat(missingFrom(before, after), missingFrom(after, before)) {
		names[m.Local] = true
		// A name that is only passed on may now mean something else to the importers.
		hasIt := func(other facts.Import) bool { return other.Local == m.Local }
		isRedirected := m.Flags&facts.Reexport != 0 && slices.ContainsFunc(before, hasIt) && slices.ContainsFunc(after, hasIt)
		isOnlyPassedOn := isRedirected && !holdsAny(strings.Join(new.own, "\n"), map[string]bool{m.Local: true})
		unnamed = unnamed || m.Local == "" || isOnlyPassedOn
	}
	return names, unnamed
}

func holdsAny(text string, words map[string]bool) bool {
	if len(words) == 0 {
		return false
	}
	return slices.ContainsFunc(wordsOf(text), func(word string) bool { return words[word] })
}

// missingFrom gives the items that others lacks.
func missingFrom[T comparable](items, others []T) []T {
	has := make(map[T]bool, len(others))
	for _, other := range others {
		has[other] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return has[item] })
}
