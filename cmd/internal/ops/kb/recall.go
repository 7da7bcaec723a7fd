package kb

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb/relevance"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	defaultRecalled = 3
	// recalledBytes is what one note may take, so that it stays under 600 with the frame. Only the gist gives way.
	recalledBytes   = 530
	shortestGist    = 60
	recalledPaths   = 2
	recalledCommits = 1
)

// recall gives the notes that a prompt clearly calls for. Unlike a search, its usual answer is nothing.
func recall(nb *ops.Notebook, prompt string, request KBSearchRequest) (*KBSearchResult, error) {
	limit := cmp.Or(request.Max, defaultRecalled)
	// Notes that were seen still compete, or a repeated question would bring the second best.
	found, err := relevance.Notes(nb.Notebook, prompt, func(symbol string) string { return homeOf(nb, symbol) })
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
		} else if hit := hitOf(nb, match); !hit.Report.Inactive() {
			result.Hits = append(result.Hits, hit)
			b.WriteString(recalled(nb, hit, found.Terms))
		}
	}
	if len(result.Hits) > 0 {
		result.text = text.NotesFrame + ":\n" + b.String()
	}
	return result, nil
}

// homeOf asks the index as it was last left: a prompt is not worth a sweep, and without an index the notes' own words serve.
func homeOf(nb *ops.Notebook, symbol string) (path string) {
	if !nb.Code.NoIndex {
		_ = nav.ReadLast(nb.Workspace.Repo, nb.Workspace.IndexOptions(), func(index *nav.Index) error {
			path = index.DeclaringFile(symbol)
			return nil
		})
	}
	return path
}

// recalled gives a note's name, state, gist and place. Of a file note it gives the claim that best matches the terms.
func recalled(nb *ops.Notebook, hit KBHit, terms []string) string {
	r := hit.Report
	head, tail := text.Words(text.NoteHeading(r.Note), text.WorstLabel(r.Claims), hit.Absence)+"\n  ", ""
	gist := func(length int) string { return text.MainGist(r, length) }
	if best := bestClaims(nb, r, terms, 1); r.Path() != "" && len(best) > 0 {
		head = text.NoteHeading(r.Note) + "\n  " + text.Words(text.ClaimName(best[0], r.Path()), text.OneLine(best[0].Label()))
		gist = func(length int) string { return text.ClaimGist(best[0], length) }
		if best[0].Text != "" {
			head += ": "
		}
		if len(r.Claims) > 1 {
			tail = "  and " + text.Counted(len(r.Claims)-1, "other claim") + " (coldstart kb lookup PATH)\n"
		}
	} else if paths := slices.Concat(claimPaths(r.Claims), r.Covers); len(paths) > 0 {
		tail = "  in " + text.OneLine(text.FirstOf(paths, recalledPaths)) + "\n"
	}
	tail += text.Indented(text.DriftLines(r.Note, recalledCommits))
	length := text.GistLength
	for length > shortestGist && len(head)+len(gist(length))+len(tail) >= recalledBytes {
		length -= 10
	}
	return strings.TrimRight(head+gist(length), " \n") + "\n" + tail
}
