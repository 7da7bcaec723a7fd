package schema

import (
	"fmt"
	"strings"
)

// Form shows the field's shape in a few characters.
func (f Field) Form() string {
	if element, ok := f.element(); ok {
		return "[" + element.Form() + "]"
	}
	switch {
	case f.Choices != nil:
		return strings.Join(f.Choices, "|")
	case f.Shape == Path:
		return "path"
	case f.Shape == Pattern:
		return "glob"
	case f.Shape == Flag:
		return "true|false"
	case f.Shape == Text:
		return "string"
	}
	var keys []string
	for _, part := range f.Of {
		key := part.Name
		if !part.Required {
			key += "?"
		}
		if part.Shape != Text && part.Shape != Path || part.Choices != nil {
			key += ": " + part.Form()
		}
		keys = append(keys, key)
	}
	return "{" + strings.Join(keys, ", ") + "}"
}

// HowToQuote goes with the echo of a spec. Clients refuse JSON in a here-document, and some shells' echo expands \n.
const HowToQuote = `Use no here-document, and no \n; write an apostrophe as \u0027.`

// Guide tells a writer what a spec looks like.
func Guide() string {
	var b strings.Builder
	b.WriteString("coldstart kb write FILE|- takes one JSON spec or an array of them: `echo '[…]' | coldstart kb write -`.\n" +
		HowToQuote + "\n" +
		"Write what the next reader could not get from a glance at the code, and only what you have checked.\n\n")
	b.WriteString(strings.Join(Examples(), "\n") + "\n\nFields:\n")
	for _, f := range Fields() {
		if !f.Rare {
			fmt.Fprintf(&b, "  %s %s: %s\n", f.Name, f.Form(), f.Doc)
		}
	}
	b.WriteString("\nLesson kinds:\n")
	for _, kind := range Kinds() {
		fmt.Fprintf(&b, "  %s: %s\n", kind.Name, kind.Doc)
	}
	b.WriteString("\nA write that resembles a note, or would replace a facet, stops with exit 3 and lists what is there.\n" +
		"Then pass --into ID to change that note, --new for a separate flow or lesson, or --force.\n")
	return b.String()
}

// JSONSchema describes a spec without its rare fields, which it still admits.
func JSONSchema() map[string]any { return Field{Shape: Object, Of: Fields()}.jsonSchema() }

func (f Field) jsonSchema() map[string]any {
	s := map[string]any{"type": "string"}
	if element, ok := f.element(); ok {
		element.Doc = ""
		s["type"], s["items"] = "array", element.jsonSchema()
	} else if f.Shape == Flag {
		s["type"] = "boolean"
	} else if f.Choices != nil {
		s["enum"] = f.Choices
	} else if f.Shape == Object {
		properties := map[string]any{}
		var required []string
		for _, part := range f.Of {
			if !part.Rare {
				properties[part.Name] = part.jsonSchema()
			}
			if part.Required {
				required = append(required, part.Name)
			}
		}
		s["type"], s["properties"] = "object", properties
		if required != nil {
			s["required"] = required
		}
	}
	if f.Doc != "" {
		s["description"] = f.Doc
	}
	return s
}
