package exact

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestASearchInAnyCaseFindsWhatOneOfTheLoweredTextDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "A", "z", "Z", " ", ":", "2", "用"}
	text := func(length int) (s string) {
		for range length {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 2000 {
		in, sought := text(random.IntN(40)), text(1+random.IntN(3))
		got := slices.Collect(occurrencesInAnyCase(in, sought))
		want := slices.Collect(occurrences(strings.ToLower(in), strings.ToLower(sought)))
		if !slices.Equal(got, want) {
			t.Fatalf("%q in %q: got %v, want %v", sought, in, got, want)
		}
	}
}
