package briefing

import (
	"fmt"
	"strings"
	"testing"

	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// sampleDraft has a long decision and a long incident, which are guards, and two lesser pieces. The least comes first.
func sampleDraft() *draft {
	long := strings.Repeat("Some reason. ", 50)
	b := &draft{head: "cache.py\n", asking: func(budget int) string { return fmt.Sprint("a budget of ", budget) }}
	b.add(
		newPiece(ContextPiece{Kind: neighboursKind}, rankIndex, "neighbours", "used by: cart.py"),
		newPiece(ContextPiece{Kind: notes.File, ID: "file"}, rankFileNote, "file note", "Holds carts."),
		newPiece(ContextPiece{Kind: notes.Incident, ID: "incident"}, rankIncident, "incident", long),
		newPiece(ContextPiece{Kind: notes.Decision, ID: "decision"}, rankDecision, "decision", long),
	)
	return b
}

func TestWithRoomForAllThePiecesComeWholeAndInOrder(t *testing.T) {
	result := sampleDraft().pack(1000)
	var kinds []string
	for _, piece := range result.Pieces {
		kinds = append(kinds, piece.Kind)
		if piece.Shortened {
			t.Errorf("the %s is shortened", piece.Kind)
		}
	}
	if got := strings.Join(kinds, " "); got != "decision incident file neighbours" {
		t.Errorf("the order is %s", got)
	}
}

func TestEveryBudgetIsKeptAndSpentOnGuardsFirst(t *testing.T) {
	enough := sampleDraft().pack(1000).Tokens
	for budget := 30; budget < enough; budget++ {
		result := sampleDraft().pack(budget)
		page := result.Text()
		if len(page) > budget*text.BytesPerToken {
			t.Fatalf("a budget of %d gives %d bytes", budget, len(page))
		}
		if !strings.HasSuffix(page, fmt.Sprintf("a budget of %d shows all.\n", enough)) {
			t.Fatalf("a budget of %d does not say what is enough:\n%s", budget, page)
		}
		guardsInBrief := strings.Count(page, "\n  Some reason.")
		if strings.Contains(page, "file note") && guardsInBrief < 2 {
			t.Fatalf("a budget of %d shows a file note before both guards:\n%s", budget, page)
		}
	}
}
