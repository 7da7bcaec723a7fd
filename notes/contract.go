package notes

import (
	"slices"
	"strings"

	"coldstart/notes/internal/schema"
)

// ShortGuide is the least that a writer needs: one spec of each type, and the kinds of lesson.
func ShortGuide() string {
	var b strings.Builder
	examples := schema.Examples()
	for _, noteType := range []string{schema.FileSingle, schema.FileHub, Flow, Lesson} {
		ofType := func(example string) bool { return strings.HasPrefix(example, `{"type":"`+noteType+`"`) }
		b.WriteString(examples[slices.IndexFunc(examples, ofType)] + "\n")
	}
	return b.String() + "Lesson kinds: " + strings.Join(LessonKinds(), ", ") + ".\n"
}
