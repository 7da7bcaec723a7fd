package ops

import (
	"errors"

	"coldstart/nav"
	"coldstart/notes"
)

// code lends the notebook nav's knowledge of source.
type code struct {
	workspace *Workspace
	parser    *nav.Parser
	NoIndex   bool
}

func (c *code) close() { c.parser.Close() }

func (c *code) Outline(path string, content []byte) (notes.Outline, error) {
	found, err := c.parser.Outline(path, content)
	outline := notes.Outline{Version: found.Version, Whole: found.Whole}
	for _, symbol := range found.Symbols {
		outline.Symbols = append(outline.Symbols, notes.Symbol(symbol))
	}
	return outline, err
}

func (c *code) OutlineVersion(path string) string { return nav.OutlineVersion(path) }

func (c *code) SymbolMeans(typed, declared string) bool { return nav.SymbolMeans(typed, declared) }

func (c *code) SymbolSegments(typed string) []string { return nav.SymbolSegments(typed) }

func (c *code) Terms(text string) []string { return nav.Terms(text) }

func (c *code) Mentioning(terms, globs []string) ([]string, error) {
	if c.NoIndex {
		return nil, errors.New("the index was not asked")
	}
	return FromIndex(c.workspace, func(index *nav.Index) ([]string, error) { return index.Mentioning(terms, globs) })
}
