package blocks

import (
	"testing"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
)

// Each case has two functions that hold the query's terms alike. The second is the one that is meant.
func TestReportPicksAmongEqualFunctions(t *testing.T) {
	const plain = "def f():\n\tadd(tax, cost)\n"
	cases := []struct{ why, report, first, second, firstText string }{
		{"it handles a type of the report", "tax of a Refund", "visitOrder", "visitRefund", plain},
		{"so with underscores", "tax of a Refund", "_print_Order", "_print_Refund", plain},
		{"the report has its name", "tax after settle", "open", "settle", plain},
		{"the other is mostly help text", "tax", "options", "apply", "def f():\n\tadd('the tax that is due')\n"},
	}
	for _, c := range cases {
		question := &Question{Text: c.report, Terms: []rank.Term{{Text: "tax", Weight: 1, InFiles: 1}}, Indexed: 9, Report: true}
		known := &facts.File{Symbols: []facts.Symbol{function(c.first, 1, 2), function(c.second, 3, 4)}}
		read := func() (string, *facts.File, []Exact) { return c.firstText + plain, known, nil }
		r, err := Rank(question, []File{{Score: 1, Read: read}})
		if err != nil {
			t.Fatal(err)
		}
		if best := known.Symbols[r.Blocks[0].Symbol].Name; best != c.second {
			t.Errorf("%s is first, want %s: %s", best, c.second, c.why)
		}
	}
}
