package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/exact"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/terms"
)

// The kinds of a Place.
const (
	NamePlace    = exact.NamePlace
	FramePlace   = exact.FramePlace
	MessagePlace = exact.MessagePlace
)

// Place is where the source has something that a request spells out.
type Place struct {
	Kind string `json:"kind"`
	Text string `json:"text,omitempty"` // the name as typed, or the message as the source has it
	Path string `json:"path"`
	Line int    `json:"line"`
	In   *Span  `json:"in,omitempty"` // the declaration itself, or the one that holds the line
}

// Places gives the places of a request's stack frames and messages, and of some names. It leaves out what stands in
// several places. An index that was not swept may be behind: then places in changed files are left out too.
func (x *Index) Places(request string, names []string) (places []Place, behind bool, err error) {
	found, err := exact.Places(x.files, request, names, SymbolSegments)
	for _, one := range found {
		if !x.files.IsUnchanged(one.File) {
			behind = true
			continue
		}
		place := Place{Kind: one.Kind, Text: strings.Clone(one.Text), Path: x.path(one.File), Line: one.Line}
		symbols := x.files.Facts(one.File).Symbols
		if one.Symbol < 0 {
			one.Symbol = innermostAt(symbols, one.Line)
		}
		if one.Symbol >= 0 {
			place.In = new(spanOf(&symbols[one.Symbol]))
		}
		if !slices.ContainsFunc(places, place.repeats) {
			places = append(places, place)
		}
	}
	return places, behind, err
}

// repeats reports whether a place adds nothing to an earlier one, as the name of a frame's function or type does.
func (p Place) repeats(earlier Place) bool {
	namedThere := p.Kind == NamePlace && earlier.In != nil && strings.HasPrefix(earlier.In.Name+".", p.In.Name+".")
	return p.Path == earlier.Path && (p.Line == earlier.Line || namedThere)
}

// innermostAt gives the named declaration around a line, or -1.
func innermostAt(symbols []facts.Symbol, line int) int {
	for i, symbol := range slices.Backward(symbols) {
		if symbol.StartLine <= line && line <= symbol.EndLine && !symbol.Is(facts.Local|facts.Anonymous) {
			return i
		}
	}
	return -1
}

// Spaced puts a blank wherever Chinese, Japanese or another script without spaces touches other text.
func Spaced(text string) string { return terms.Spaced(text) }
