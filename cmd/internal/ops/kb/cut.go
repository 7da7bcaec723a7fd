package kb

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops/text"
)

// maxFindings bounds a list in a verb's text.
const maxFindings = 60

// writeCut counts what a list of that many items has left out.
func writeCut(b *strings.Builder, total int, spell text.Spelling) {
	if total > maxFindings {
		fmt.Fprintf(b, "%d more %s\n", total-maxFindings, spell.JSONHasAll())
	}
}
