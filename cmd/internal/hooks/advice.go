package hooks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/nav"
)

const (
	// A partner is named if it was in this share of an edited file's commits.
	partnerShare = 0.3
	mostPartners = 5
	partnerKey   = "partner "

	searchRun = 3
	nudgeKey  = "nudge"
	nudgeText = "coldstart: that is several searches in a row. `coldstart find TERM...` (or its find tool) takes all your terms at once, " +
		"and answers with the best functions as source."
)

// partner is a file that is usually committed with edited ones.
type partner struct {
	path string
	// pointers counts the edited files that have it as a partner; with is the one that it is edited with the most.
	pointers          int
	with              string
	together, commits int
}

func (p *partner) share() float64 { return float64(p.together) / float64(max(p.commits, 1)) }

// editedTogether names the usual partners of this turn's edits, when the call has added to those.
func (h *handler) editedTogether(editedBefore int) string {
	edited := slices.DeleteFunc(slices.Clone(h.state.EditedThisTurn), nav.IsTest)
	if len(h.state.EditedThisTurn) == editedBefore || len(edited) < 2 {
		return ""
	}
	var partners []*partner
	h.readLastIndex(func(index *nav.Index) { partners = h.partnersOf(index, edited[max(0, len(edited)-pathsPerCall):]) })
	if len(partners) == 0 {
		return ""
	}
	slices.SortFunc(partners, func(a, b *partner) int {
		return cmp.Or(b.pointers-a.pointers, cmp.Compare(b.share(), a.share()), cmp.Compare(a.path, b.path))
	})
	var text strings.Builder
	text.WriteString("coldstart: these files are often committed with the ones you edited. That is history, not a rule; check whether they need a change too.\n")
	for _, p := range partners[:min(len(partners), mostPartners)] {
		h.state.Record(conversation.Advised, partnerKey+p.path)
		fmt.Fprintf(&text, "  %s (in %d of %d commits of %s)\n", p.path, p.together, p.commits, p.with)
	}
	return text.String()
}

func (h *handler) partnersOf(index *nav.Index, edited []string) (partners []*partner) {
	byPath := map[string]*partner{}
	for _, path := range edited {
		for _, other := range index.EditedTogether(path) {
			pair := partner{path: strings.Clone(other.Path), with: path, together: other.Together, commits: other.Commits}
			if pair.share() < partnerShare || !h.isWorthNaming(pair.path) {
				continue
			}
			known := byPath[pair.path]
			if known == nil {
				known = new(partner)
				byPath[pair.path], partners = known, append(partners, known)
			}
			pair.pointers = known.pointers
			if pair.share() > known.share() {
				*known = pair
			}
			known.pointers++
		}
	}
	return partners
}

func (h *handler) isWorthNaming(path string) bool {
	return !nav.IsTest(path) && !h.state.Advised[partnerKey+path] && !slices.Contains(h.state.EditedThisTurn, path) && isFile(h.repo.Abs(path))
}

// nudge points to find after a run of searches, once for each prompt.
func (h *handler) nudge(w work) string {
	switch {
	case h.call.Navigates || len(w.read)+len(w.edited) > 0:
		if h.state.Searches > 0 {
			h.state.Mark(conversation.Navigated)
		}
	case h.call.Searches && !h.state.Advised[nudgeKey]:
		h.state.Mark(conversation.Searched)
		if h.state.Searches >= searchRun {
			h.state.Record(conversation.Advised, nudgeKey)
			return nudgeText
		}
	}
	return ""
}
