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
	held      heldIndex
}

func (c *code) close() {
	c.parser.Close()
	c.held.release()
}

func (c *code) Outline(path string, content []byte) (notes.Outline, error) {
	found, err := c.parser.Outline(path, content)
	outline := notes.Outline{Version: found.Version, Whole: found.Whole, Imports: found.Imports}
	for _, symbol := range found.Symbols {
		outline.Symbols = append(outline.Symbols, notes.Symbol(symbol))
	}
	return outline, err
}

func (c *code) OutlineVersion(path string) string { return nav.OutlineVersion(path) }

func (c *code) ExtractionVersion() uint64 { return nav.ExtractionVersion() }

func (c *code) Uses(path string, symbols []string, text string) (places []notes.Place, err error) {
	if c.NoIndex {
		return nil, errors.New("the index was not asked")
	}
	err = c.held.ask(c.workspace, func(index *nav.Index) {
		places = nil
		for _, used := range index.Foundations(path, symbols, text) {
			places = append(places, notes.Place(used))
		}
	})
	return places, err
}

func (c *code) SymbolMeans(typed, declared string) bool { return nav.SymbolMeans(typed, declared) }

func (c *code) SymbolSegments(typed string) []string { return nav.SymbolSegments(typed) }

func (c *code) Terms(text string) []string { return nav.Terms(text) }

func (c *code) Mentioning(terms, globs []string) (found, searched []string, err error) {
	if c.NoIndex {
		return nil, nil, errors.New("the index was not asked")
	}
	err = c.workspace.ReadIndex(func(index *nav.Index) (err error) {
		searched, err = index.Searched(globs)
		if err == nil {
			found, err = index.Mentioning(terms, globs)
		}
		return err
	})
	return found, searched, err
}
