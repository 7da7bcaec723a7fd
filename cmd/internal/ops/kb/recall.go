package kb

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/cmd/internal/ops/kb/relevance"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const (
	defaultRecalled = 3
	// recalledBytes is what one note may take, so that it stays under 600 with the frame. Only the gist gives way.
	recalledBytes   = 530
	shortestGist    = 60
	recalledPaths   = 2
	recalledCommits = 1
)

// Recall answers a prompt of a conversation, which has been shown some notes whole, and the leads with some keys.
func Recall(w *ops.Workspace, prompt string, seen, led []string) (*KBSearchResult, error) {
	return ops.WithNotebook(w, func(nb *ops.Notebook) (*KBSearchResult, error) {
		return recall(nb, prompt, KBSearchRequest{Seen: seen}, led...)
	})
}

// recall gives whole the notes that a prompt clearly calls for, a line for those that it may, and the places that it
// spells out. A chore gets nothing.
func recall(nb *ops.Notebook, typed string, request KBSearchRequest, led ...string) (*KBSearchResult, error) {
	prompt := relevance.Read(typed)
	code, err := relevance.AskCode(nb, prompt)
	if err != nil {
		return nil, err
	}
	// Notes that were seen still compete, or a repeated question would bring the next best.
	found, err := relevance.Notes(nb.Notebook, prompt, code, func() meaning.Nearness { return meaning.OfPrompt(nb, typed) })
	if err != nil {
		return nil, err
	}
	limit := cmp.Or(request.Max, defaultRecalled)
	result := &KBSearchResult{Query: typed, Terms: append([]string{}, prompt.Terms...), MaxUsed: limit, Hits: []KBHit{}}
	var whole strings.Builder
	var likely []notes.Hit
	for _, match := range found.Certain {
		if slices.Contains(request.Seen, match.ID) {
			continue
		}
		if len(result.Hits) == limit {
			result.Omitted++
			likely = append(likely, match)
		} else if hit := hitOf(nb, match); !hit.Report.Inactive() {
			result.Hits = append(result.Hits, hit)
			whole.WriteString(recalled(nb, hit, prompt.Terms))
		}
	}
	told := slices.Concat(request.Seen, led)
	result.Pointers = pointersTo(nb, append(likely, found.Likely...), prompt.Terms, told)
	result.Places = newPlaces(code.Places, told)
	if notesText := whole.String() + pointersText(result.Pointers); notesText != "" {
		result.text = text.NotesFrame + ":\n" + notesText
	}
	result.text += placesText(result.Places)
	return result, nil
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
