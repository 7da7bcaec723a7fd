package terms

import (
	"math/rand/v2"
	"testing"
)

// A literal is found through the index, so both must see the same words.
func TestWholeWordsAreThoseOfTheIndex(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("absABS12éÉש")
	for range 2000 {
		name := ""
		for range 2 + random.IntN(6) {
			name += string(letters[random.IntN(len(letters))])
		}
		ends, end := map[int]bool{0: true}, 0
		for _, word := range Words(nil, name) {
			end += len(word)
			ends[end] = true
		}
		for at := range name {
			if got := IsWholeWords(name, 0, at); got != ends[at] {
				t.Fatalf("%q is whole in %q: %v, but its words are %q", name[:at], name, got, Words(nil, name))
			}
		}
	}
}
