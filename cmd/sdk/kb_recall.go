package sdk

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/notes"
)

const (
	defaultRecalled = 3
	// recallDepth is how many of the best matches are considered.
	recallDepth = 12
)

// recall gives the notes that a prompt clearly calls for. Unlike a search, its usual answer is nothing.
func (nb *notebook) recall(prompt string, request KBSearchRequest) (*KBSearchResult, error) {
	limit := cmp.Or(request.Max, defaultRecalled)
	found, err := nb.Search(prompt, recallDepth+len(request.Seen))
	if err != nil {
		return nil, err
	}
	result := &KBSearchResult{Query: prompt, Terms: found.Terms, MaxUsed: limit, Hits: []KBHit{}}
	var b strings.Builder
	for _, match := range found.Hits {
		if match.Status != notes.Active || slices.Contains(request.Seen, match.ID) || !nb.callsFor(prompt, found.Terms, match.Note) {
			continue
		}
		if len(result.Hits) == limit {
			result.Omitted++
		} else if hit := nb.hit(match); !hit.Report.Inactive() {
			result.Hits = append(result.Hits, hit)
			nb.writePreview(&b, hit, found.Terms)
		}
	}
	if len(result.Hits) > 0 {
		result.text = notesFrame + ":\n" + b.String()
	}
	return result, nil
}

// callsFor reports whether the prompt spells out a path or a compound symbol of the note, or has two words of its names.
func (nb *notebook) callsFor(prompt string, terms []string, note *notes.Note) bool {
	names, code, _ := notes.SearchFields(note)
	if slices.ContainsFunc(code, func(name string) bool { return len(nb.code.Terms(name)) > 1 && strings.Contains(prompt, name) }) {
		return true
	}
	own, shared := nb.code.Terms(strings.Join(names, "\n")), 0
	for _, term := range terms {
		if slices.Contains(own, term) {
			shared++
		}
	}
	return shared >= 2
}
