package nav

import (
	"strings"
	"testing"
	"unicode/utf8"

	"coldstart/gitint/cache"
)

func TestCutAroundGivesValidCopy(t *testing.T) {
	const most = 30
	for _, letter := range []string{"a", "é", "用"} {
		for length := range 2 * most {
			line := strings.Repeat(letter, length)
			for column := -1; column <= len(line)+1; column++ {
				buffer := []byte(line)
				cut := cutAround(cache.View(buffer), column, most)
				clear(buffer)
				if !utf8.ValidString(cut) || !strings.Contains(line, strings.Trim(cut, "…")) {
					t.Fatalf("%q around %d gives %q", line, column, cut)
				}
			}
		}
	}
}
