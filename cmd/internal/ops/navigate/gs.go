package navigate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/cochange"
	"coldstart/nav"
)

// GSRequest asks what a file is, and who uses it.
type GSRequest struct {
	File   string   `arg:"" json:"file" help:"A path, or the end of one."`
	Symbol []string `json:"symbol,omitempty" placeholder:"A,B" help:"Show these symbols' bodies and every caller."`
	Match  string   `json:"match,omitempty" placeholder:"TEXT" help:"Keep the symbols and paths that hold TEXT, a|b or /regex/."`
	View   string   `json:"view,omitempty" placeholder:"PART" help:"One part, uncut: symbols, imports, importers or callers."`
}

// GSResult is a file's symbols and its ties to other files.
type GSResult struct {
	nav.Description
	// Note is the summary of the file's note, if it has one.
	Note    *NoteSummary `json:"note,omitempty"`
	request GSRequest
	spell   text.Spelling
}

// GS describes a file. An unknown or ambiguous one is an ErrNotFound.
func (w Operations) GS(request GSRequest) (*GSResult, error) {
	if !slices.Contains([]string{"", "full", "symbols", "imports", "importers", "callers"}, request.View) {
		return nil, fmt.Errorf("unknown view %q; the views are full, symbols, imports, importers and callers", request.View)
	}
	matches, err := matcher(request.Match)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.Spell.Arg("match"), err)
	}
	request.Symbol = text.CommaSeparated(request.Symbol...)
	d, err := ops.FromIndex(w.Workspace, func(index *nav.Index) (*nav.Description, error) {
		path, err := w.Locate(index, request.File)
		if err != nil {
			return nil, err
		}
		return index.Describe(path, request.Symbol...)
	})
	if err != nil {
		return nil, err
	}
	otherLink := func(link nav.Link) bool { return !matches(link.Path) }
	d.Symbols = slices.DeleteFunc(d.Symbols, func(s nav.Symbol) bool {
		return !matches(s.Name) && !matches(s.Name[strings.LastIndexByte(s.Name, '.')+1:])
	})
	d.Imports, d.Importers = slices.DeleteFunc(d.Imports, otherLink), slices.DeleteFunc(d.Importers, otherLink)
	d.EditedTogether = slices.DeleteFunc(d.EditedTogether, func(p cochange.Partner) bool { return !matches(p.Path) })
	d.Related = slices.DeleteFunc(d.Related, func(n nav.Neighbour) bool { return !matches(n.Path) })
	return &GSResult{*d, noteSummaries(w.Workspace, []string{d.Path})[d.Path], request, w.Spell}, nil
}

// matcher reads "text", "a|b", "/regex/" or "/regex/i". Plain text matches in any case.
func matcher(pattern string) (func(string) bool, error) {
	if body, ok := strings.CutPrefix(pattern, "/"); ok && (strings.HasSuffix(body, "/") || strings.HasSuffix(body, "/i")) {
		expression := body[:strings.LastIndexByte(body, '/')]
		if strings.HasSuffix(body, "i") {
			expression = "(?i)" + expression
		}
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return nil, err
		}
		return compiled.MatchString, nil
	}
	parts := strings.FieldsFunc(strings.ToLower(pattern), func(r rune) bool { return r == '|' })
	return func(text string) bool {
		return len(parts) == 0 || slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(text), strings.TrimSpace(part)) })
	}, nil
}
