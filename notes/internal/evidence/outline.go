package evidence

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
)

// An Outline is the symbols of a file with their fingerprints, which ignore comments and layout.
type Outline struct {
	// Version tells which fingerprints may be compared.
	Version string
	Whole   string
	Symbols []Symbol
}

// A Symbol is one declaration. A method is named Type.Method, and overloads share a name.
type Symbol struct {
	Name        string
	Kind        string
	Fingerprint string
	// Lines are its first and last, and RestsOn those of the declarations and imports of the file that it names.
	Lines   [2]int
	RestsOn [][2]int
}

// A Parser makes outlines, and knows how symbols are spelled.
type Parser interface {
	Outline(path string, content []byte) (Outline, error)
	// OutlineVersion is the Version that Outline would give, without the cost of parsing.
	OutlineVersion(path string) string
	// SymbolMeans reports whether a name as a writer gave it stands for the declared symbol.
	SymbolMeans(typed, declared string) bool
	// SymbolSegments splits such a name, as Cart::total into Cart and total.
	SymbolSegments(typed string) []string
}

const (
	outlinePrefix = "notes-outline-"
	maxOutlines   = 1024
)

func (j *Judge) named(outline *Outline, name string) []Symbol {
	var found []Symbol
	for _, s := range outline.Symbols {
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
	if len(found) == 0 {
		return ""
	}
	slices.SortStableFunc(found, func(a, b Symbol) int { return strings.Compare(a.Name, b.Name) })
	digest := sha256.New()
	for _, s := range found {
		fmt.Fprintln(digest, s.Name, s.Fingerprint)
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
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

func (j *Judge) outlineName(file, hash string) string {
	return fmt.Sprintf("%s%016x", outlinePrefix, xxhash.Sum64String(j.parser.OutlineVersion(file)+" "+path.Ext(file)+" "+hash))
}

// parse gives the outline of f, or nil if it has none.
func (j *Judge) parse(f *file) *Outline {
	if f == nil || !f.plain() {
		return nil
	}
	name := j.outlineName(f.path, f.hash)
	if outline, known := j.outlines[name]; known {
		return outline
	}
	if len(j.outlines) >= maxRemembered {
		clear(j.outlines)
	}
	outline, err := j.parser.Outline(f.path, f.text)
	j.outlines[name] = &outline
	if err != nil {
		j.warn(err)
		j.outlines[name] = nil
	}
	return j.outlines[name]
}

// outline is parse through the cache, which spares reads the parser's process and, for an old version, git's.
func (j *Judge) outline(path, hash string, load func() *file) *Outline {
	name := j.outlineName(path, hash)
	if outline, known := j.outlines[name]; known {
		return outline
	}
	if outline := new(Outline); j.loadJSON(name, outline) {
		j.outlines[name] = outline
		return outline
	}
	outline := j.parse(load())
	if outline != nil {
		j.pruneOutlines()
		j.saveJSON(name, outline)
	}
	return outline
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

const jsonPackVersion = 1

func (j *Judge) loadJSON(name string, value any) bool {
	pack, err := j.cache().Open(name, jsonPackVersion)
	if err != nil {
		return false
	}
	defer pack.Close()
	return cache.Guard(func() error { return json.Unmarshal(pack.Section(0).Bytes(), value) }) == nil
}

func (j *Judge) saveJSON(name string, value any) {
	if data, err := json.Marshal(value); err == nil {
		j.cache().Write(name, jsonPackVersion, data).Close()
	}
}
