package terms

import "strings"

// Spaced puts a blank wherever a script that is written without spaces touches other text.
func Spaced(text string) string {
	var spaced strings.Builder
	inRun := false
	for _, r := range text {
		if isUnspaced(r) != inRun {
			spaced.WriteByte(' ')
			inRun = !inRun
		}
		spaced.WriteRune(r)
	}
	return spaced.String()
}
