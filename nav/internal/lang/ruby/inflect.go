package ruby

import (
	"strings"
	"unicode"

	"coldstart/nav/internal/lang/spec"
)

// endings are singular and plural, as Rails inflects by default. The first that fits counts; a leading _ stands for
// the start of a word.
// The inflection libraries compile their rules at start-up, which every call of the program would pay for.
var endings = [...][2]string{
	{"person", "people"}, {"child", "children"}, {"_human", "_humans"}, {"_man", "_men"}, {"woman", "women"},
	{"_mouse", "_mice"},
	{"movie", "movies"}, {"zombie", "zombies"}, {"database", "databases"}, {"quiz", "quizzes"},
	{"status", "statuses"}, {"alias", "aliases"}, {"_bus", "_buses"}, {"virus", "viri"}, {"_axis", "_axes"},
	{"crisis", "crises"},
	{"analysis", "analyses"}, {"diagnosis", "diagnoses"}, {"thesis", "theses"}, {"synopsis", "synopses"},
	{"index", "indices"}, {"vertex", "vertices"}, {"matrix", "matrices"}, {"medium", "media"}, {"datum", "data"},
	{"tomato", "tomatoes"}, {"knife", "knives"}, {"wife", "wives"}, {"_life", "_lives"}, {"lf", "lves"},
	{"ay", "ays"}, {"ey", "eys"}, {"oy", "oys"}, {"uy", "uys"}, {"y", "ies"},
	{"cache", "caches"}, {"ch", "ches"}, {"sh", "shes"}, {"ss", "sses"}, {"x", "xes"}, {"ss", "ss"}, {"", "s"},
}

const uncountable spec.Words = "equipment information rice money species series fish sheep jeans police news"

func singular(name string) string { return inflect(name, 1, 0) }

func plural(name string) string {
	if many := inflect(name, 0, 1); !strings.HasSuffix(many, "ss") {
		return many
	}
	return name // it was plural already
}

func inflect(name string, from, to int) string {
	if uncountable.Has(name[strings.LastIndexByte(name, '_')+1:]) {
		return name
	}
	for _, forms := range endings {
		if stem, ok := strings.CutSuffix("_"+name, forms[from]); ok {
			return (stem + forms[to])[1:]
		}
	}
	return name
}

// camelize turns "mod/story_tags" into "Mod.StoryTags".
func camelize(name string) string {
	var camel strings.Builder
	upper := true
	for _, c := range name {
		switch {
		case c == '/':
			camel.WriteByte('.')
		case c == '_':
		case upper:
			camel.WriteRune(unicode.ToUpper(c))
		default:
			camel.WriteRune(c)
		}
		upper = c == '/' || c == '_'
	}
	return camel.String()
}

// folded is the same for a constant and the name of its file, whatever acronyms the application knows.
func folded(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
