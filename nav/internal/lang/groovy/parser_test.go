package groovy

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// A token that the parser dropped would pass for a comment, and a change to it would leave fingerprints as they were.
func TestEveryTokenIsInTheTreeOnceAndInOrder(t *testing.T) {
	words := append(strings.Fields(`class enum interface def static import package new for if catch return in as extends throws case
		A b 1 's' "${b(}" "$b" @ . ?. .& , ; : ? = < > -> * ... ( ( ) ) [ ] { { } }`), "\n")
	random := rand.New(rand.NewPCG(1, 2))
	sources := []string{strings.Repeat("( { ", 2*maxDepth), strings.Repeat("! ", 2*maxDepth) + "b"}
	for range 5000 {
		var source strings.Builder
		for range random.IntN(30) {
			source.WriteString(words[random.IntN(len(words))] + " ")
		}
		sources = append(sources, source.String())
	}
	for _, source := range sources {
		var leaves []string
		var visit func(n node)
		visit = func(n node) {
			if n.Kind == ownParser.Text || n.Children == nil {
				leaves = append(leaves, strings.Fields(source[n.Start:n.End])...)
				return
			}
			for _, child := range n.Children {
				visit(child)
			}
		}
		visit(parse(source))
		if got, want := strings.Join(leaves, " "), strings.Join(strings.Fields(source), " "); got != want {
			t.Fatalf("the tree of %q holds %q", source, got)
		}
	}
}
