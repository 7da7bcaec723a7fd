package sdk

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/kb/relevance"
	"coldstart/nav"
)

const (
	defaultRecalled = 3
	// recalledBytes is what one note may take, so that it stays under 600 with the frame. Only the gist gives way.
	recalledBytes = 530
	shortestGist  = 60
	recalledPaths = 2
)

// recall gives the notes that a prompt clearly calls for. Unlike a search, its usual answer is nothing.
func (nb *notebook) recall(prompt string, request KBSearchRequest) (*KBSearchResult, error) {
	limit := cmp.Or(request.Max, defaultRecalled)
	// Notes that were seen still compete, or a repeated question would bring the second best.
	found, err := relevance.Notes(nb.Notebook, prompt, nb.homeOf)
	if err != nil {
		return nil, err
	}
	result := &KBSearchResult{Query: prompt, Terms: append([]string{}, found.Terms...), MaxUsed: limit, Hits: []KBHit{}}
	var b strings.Builder
	for _, match := range found.Hits {
		if slices.Contains(request.Seen, match.ID) {
			continue
		}
		if len(result.Hits) == limit {
			result.Omitted++
		} else if hit := nb.hit(match); !hit.Report.Inactive() {
			result.Hits = append(result.Hits, hit)
			b.WriteString(nb.recalled(hit, found.Terms))
		}
	}
	if len(result.Hits) > 0 {
		result.text = notesFrame + ":\n" + b.String()
	}
	return result, nil
}

// homeOf asks the index as it was last left: a prompt is not worth a sweep, and without an index the notes' own words serve.
func (nb *notebook) homeOf(symbol string) (path string) {
	if !nb.code.noIndex {
		_ = nav.Peek(nb.workspace.repo, nb.workspace.indexOptions(), func(index *nav.Index) error {
			path = index.HomeOf(symbol)
			return nil
		})
	}
	return path
}

// recalled gives a note's name, state, gist and place. Of a file note it gives the claim that best matches the terms.
func (nb *notebook) recalled(hit KBHit, terms []string) string {
	r := hit.Report
	head, text, tail := words(noteHeading(r.Note), worstLabel(r.Claims), hit.Absence)+"\n  ", mainText(r), ""
	if best := nb.bestClaims(r, terms, 1); r.Path() != "" && len(best) > 0 {
		head, text = noteHeading(r.Note)+"\n  "+words(claimName(best[0], r.Path()), oneLine(best[0].Label())), best[0].Text
		if text != "" {
			head += ": "
		}
		if len(r.Claims) > 1 {
			tail = "  and " + counted(len(r.Claims)-1, "other claim") + " (coldstart kb lookup PATH)\n"
		}
	} else if paths := slices.Concat(claimPaths(r.Claims), r.Covers); len(paths) > 0 {
		tail = "  in " + oneLine(firstOf(paths, recalledPaths)) + "\n"
	}
	length := gistLength
	for length > shortestGist && len(head)+len(Gist(text, length))+len(tail) >= recalledBytes {
		length -= 10
	}
	return strings.TrimRight(head+Gist(text, length), " \n") + "\n" + tail
}
