package notes

import (
	"slices"
	"strings"

	"coldstart/notes/internal/schema"
)

// ShortGuide is the least that a writer needs: one spec of each type, a decision, and the kinds of lesson.
func ShortGuide() string {
	var b strings.Builder
	examples := schema.Examples()
	for _, form := range []string{schema.FileSingle, schema.FileHub, Flow, Lesson, Decision} {
		hasForm := func(example string) bool { return strings.Contains(example, `:"`+form+`"`) }
		b.WriteString(examples[slices.IndexFunc(examples, hasForm)] + "\n")
	}
	return b.String() + "Lesson kinds: " + strings.Join(LessonKinds(), ", ") + ".\n"
}

// HowToQuote tells an agent how to put specs in an echo.
const HowToQuote = schema.HowToQuote
