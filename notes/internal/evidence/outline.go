package evidence

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/notes/internal/fold"
)

// An Outline is the symbols of a file with their fingerprints, which ignore comments and layout.
type Outline struct {
	// Version tells which fingerprints may be compared.
	Version string
	Whole   string
	Symbols []Symbol
	// Imports has by line a fingerprint for each import there, with spaces between.
	Imports map[int]string

	// byName is made once there have been enough lookups to repay it.
	byName  map[string][]Symbol
	lookups int
	// brief says that it came from the cache, which spares judges the lines that only a diff or a write needs.
	brief bool
}

// A Symbol is one declaration. A method is named Type.Method, and overloads share a name.
type Symbol struct {
	Name string
	Kind string
	// Fingerprint covers all that the symbol rests on in its file, and Own what a use elsewhere rests on. Body covers its syntax
	// and Around what encloses it, both without their names.
	Fingerprint, Own, Body, Around string
	// Lines are its first and last. RestsOn are those that Fingerprint covers, and OwnLines those of Own if they are others.
	Lines             [2]int
	RestsOn, OwnLines [][2]int
	// Names are the symbols of the outline that its text names, and Imports the imports, with what each stands for.
	Names   []int
	Imports map[string]string
}

// A Parser makes outlines, and knows how symbols are spelled.
type Parser interface {
	Outline(path string, content []byte) (Outline, error)
	// OutlineVersion is the Version that Outline would give, without the cost of parsing.
	OutlineVersion(path string) string
	// ExtractionVersion changes whenever an outline may, even if its fingerprints do not.
	ExtractionVersion() uint64
	// Uses asks the index for the symbols that some symbols of a file use, or without any for those that a text about it names.
	Uses(path string, symbols []string, text string) ([]Place, error)
	// SymbolMeans reports whether a name as a writer gave it stands for the declared symbol.
	SymbolMeans(typed, declared string) bool
	// SymbolSegments splits such a name, as Cart::total into Cart and total.
	SymbolSegments(typed string) []string
}

const (
	outlinePrefix = "notes-outline-"
	maxOutlines   = 2048
	maxScans      = 32
)

// The methods of an Outline take nil for one without symbols.

func (o *Outline) symbols() []Symbol {
	if o == nil {
		return nil
	}
	return o.Symbols
}

// declared gives the symbols with exactly that name.
func (o *Outline) declared(name string) []Symbol {
	if o == nil {
		return nil
	}
	o.lookups++
	if o.lookups <= maxScans {
		var found []Symbol
		for i := range o.Symbols {
			if o.Symbols[i].Name == name {
				found = append(found, o.Symbols[i])
			}
		}
		return found
	}
	if o.byName == nil {
		o.byName = make(map[string][]Symbol, len(o.Symbols))
		for _, s := range o.Symbols {
			o.byName[s.Name] = append(o.byName[s.Name], s)
		}
	}
	return o.byName[name]
}

func (o *Outline) names() (names []string) {
	for _, s := range o.symbols() {
		names = append(names, s.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// own covers what a use of the symbols with exactly that name rests on, and is empty if there are none.
func (o *Outline) own(name string) string {
	return combined(o.declared(name), func(s Symbol) string { return s.Own })
}

func bodyOf(symbols []Symbol) string {
	return combined(symbols, func(s Symbol) string { return s.Body })
}

func combined(symbols []Symbol, fingerprint func(Symbol) string) string {
	if len(symbols) == 0 {
		return ""
	}
	digest := sha256.New()
	for _, s := range symbols {
		fmt.Fprintln(digest, fingerprint(s))
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

func (j *Judge) named(outline *Outline, name string) []Symbol {
	var found []Symbol
	for _, s := range outline.symbols() {
		if j.parser.SymbolMeans(name, s.Name) {
			found = append(found, s)
		}
	}
	return found
}

// mentions reports whether a file's text has the last part of a symbol's name.
func (j *Judge) mentions(f *file, name string) bool {
	segments := j.parser.SymbolSegments(name)
	return len(segments) > 0 && bytes.Contains(f.text, []byte(segments[len(segments)-1]))
}

// fingerprint covers every symbol that bears the name, and is empty if none does.
func (j *Judge) fingerprint(outline *Outline, name string) string {
	found := j.named(outline, name)
	slices.SortStableFunc(found, func(a, b Symbol) int { return strings.Compare(a.Name, b.Name) })
	return combined(found, func(s Symbol) string { return s.Name + " " + s.Fingerprint })
}

// Symbols lists the names that the file at a path declares, once each, but for symbols of some kinds.
func (j *Judge) Symbols(path string, except ...string) []string {
	var names []string
	seen := map[string]bool{}
	if f := j.read(path); f != nil && !j.withheld(f) {
		if outline := j.parse(f); outline != nil {
			for _, s := range outline.Symbols {
				if !seen[s.Name] && !slices.Contains(except, s.Kind) {
					names, seen[s.Name] = append(names, s.Name), true
				}
			}
		}
	}
	return names
}

// cacheName names something that is derived from outlines, and so lasts only while the extraction is the same.
func (j *Judge) cacheName(parts ...string) string {
	if j.extraction == "" {
		j.extraction = fmt.Sprint(j.parser.ExtractionVersion())
	}
	return fmt.Sprintf("%s%016x", outlinePrefix, xxhash.Sum64String(j.extraction+" "+strings.Join(parts, " ")))
}

func (j *Judge) outlineName(file, hash string) string {
	return j.cacheName(j.parser.OutlineVersion(file), path.Ext(file), hash)
}

// parse gives the outline of f in full, or nil if it has none.
func (j *Judge) parse(f *file) *Outline {
	if f == nil || !f.plain() {
		return nil
	}
	name := j.outlineName(f.path, f.hash)
	if outline, known := j.outlines[name]; known && (outline == nil || !outline.brief) {
		return outline
	}
	outline, err := j.parser.Outline(f.path, f.text)
	if err != nil {
		j.warn(err)
		return j.hold(name, nil)
	}
	return j.hold(name, &outline)
}

// hold bounds the outlines by their size, not their number: a batch comes back to each of thousands of small files.
func (j *Judge) hold(name string, outline *Outline) *Outline {
	const mostHeld = 400_000 // symbols, and the lines and names that they refer to
	if j.held >= mostHeld {
		clear(j.outlines)
		j.held = 0
	}
	j.held++
	if outline != nil {
		for _, s := range outline.Symbols {
			j.held += 1 + len(s.RestsOn) + len(s.Names) + len(s.Imports)
		}
	}
	j.outlines[name] = outline
	return outline
}

// outline is parse through the cache, which spares reads the parser's process and, for an old version, git's.
// It may lack the lines that a symbol rests on.
func (j *Judge) outline(path, hash string, load func() *file) *Outline {
	name := j.outlineName(path, hash)
	if outline, known := j.outlines[name]; known {
		return outline
	}
	if outline := j.loadOutline(name); outline != nil {
		return j.hold(name, outline)
	}
	outline := j.parse(load())
	if outline != nil {
		j.saveOutline(name, outline)
	}
	return outline
}

func (j *Judge) outlineOf(f *file) *Outline {
	if f == nil || !f.plain() {
		return nil
	}
	return j.outline(f.path, f.hash, func() *file { return f })
}

// stampedOutline is the outline of the file that a stamp describes, or nil if this clone does not have that.
func (j *Judge) stampedOutline(stamp *fold.Stamp) *Outline {
	return j.outline(stamp.Path, stamp.Hash, func() *file { return j.stamped(stamp) })
}

// remember saves a value under a name from cacheName.
func (j *Judge) remember(name string, value any) {
	j.pruneOutlines()
	j.cache().SaveJSON(name, value)
}

func (j *Judge) pruneOutlines() {
	if j.pruned {
		return
	}
	j.pruned = true
	files := j.cache().Files(outlinePrefix)
	for _, file := range files[min(len(files), maxOutlines):] {
		j.cache().Remove(file.Name())
	}
}
