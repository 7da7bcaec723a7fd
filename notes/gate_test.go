package notes

import "testing"

func TestGate(t *testing.T) {
	const (
		flow       = `{"type":"flow","title":"Checkout total","summary":"Sums the lines, then adds tax."}`
		likeFlow   = `{"type":"flow","title":"The total at checkout","summary":"Other words."}`
		otherFacet = `{"type":"file-hub","path":"cart.src","facets":[{"symbol":"a","detail":"Subtracts."}]}`
	)
	onSymbol := func(kind, symbol string) string {
		return `{"type":"lesson","kind":"` + kind + `","title":"Overflow","body":"It wraps.",` +
			`"anchors":[{"path":"cart.src","symbols":["` + symbol + `"]}]}`
	}
	for _, test := range []struct {
		name, first, second string
		options             WriteOptions
		want                string
		notes               int
	}{
		{"a flow of a like title", flow, likeFlow, WriteOptions{}, Candidates, 1},
		{"that flow, declared new", flow, likeFlow, WriteOptions{New: true}, Written, 2},
		{"the same words, declared new", flow, flow, WriteOptions{New: true}, Written, 1},
		{"an unlike flow", flow, `{"type":"flow","title":"Login","summary":"Checks a token."}`, WriteOptions{}, Written, 2},
		{"other words for a facet", cartNote, otherFacet, WriteOptions{}, Candidates, 1},
		{"those words, forced", cartNote, otherFacet, WriteOptions{Force: true}, Written, 1},
		{"a trap where a facet is, in another spelling", cartNote, onSymbol("trap", "A"), WriteOptions{}, Candidates, 1},
		{"a trap on another symbol", cartNote, onSymbol("trap", "c"), WriteOptions{}, Written, 2},
		{"an invariant where a facet is", cartNote, onSymbol("invariant", "a"), WriteOptions{}, Written, 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newProject(t)
			first := p.note(test.first)
			got := p.try(test.second, test.options)
			if got.Status != test.want {
				t.Fatalf("got %+v, want %s", got, test.want)
			}
			if got.Status == Candidates && got.Candidates[0].ID != first.ID {
				t.Errorf("the candidates are %+v, want %s", got.Candidates, first.ID)
			}
			all, err := p.open().All()
			if err != nil || len(all) != test.notes {
				t.Errorf("there are %d notes, want %d: %v", len(all), test.notes, err)
			}
		})
	}
}
