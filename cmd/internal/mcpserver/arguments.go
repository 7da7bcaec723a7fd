package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/text"
)

// argument exposes one field of a request. Its type and description are the field's, unless it gives others.
type argument struct {
	name     string
	key      string   // the field's JSON key, where that is not the name
	synonyms []string // accepted, and not declared
	required bool
	unless   string // another argument, with which a required one is let go
	asText   bool   // a list that is declared as one string
	bare     bool   // its name says enough, so it is declared without a description
	doc      string
	schema   map[string]any
}

func (a argument) field(request reflect.Type) reflect.StructField {
	for _, field := range reflect.VisibleFields(request) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key == cmp.Or(a.key, a.name) {
			return field
		}
	}
	panic(fmt.Sprintf("%s has no field for the argument %s", request, a.name))
}

func (a argument) declaration(request reflect.Type) map[string]any {
	field := a.field(request)
	schema := map[string]any{"type": jsonType(field.Type)}
	if a.asText {
		schema["type"] = "string"
	} else if schema["type"] == "array" {
		schema["items"] = map[string]any{"type": jsonType(field.Type.Elem())}
	}
	if doc := cmp.Or(a.doc, field.Tag.Get("help")); doc != "" && !a.bare {
		schema["description"] = doc
	}
	maps.Copy(schema, a.schema)
	return schema
}

// spelling names an argument as this tool takes it. What the tool lacks is left to the command line.
func spelling(request reflect.Type, arguments []argument) text.Spelling {
	return func(asked, value string) string {
		i := slices.IndexFunc(arguments, func(a argument) bool {
			return strings.EqualFold(cmp.Or(a.key, a.name), strings.ReplaceAll(asked, "-", ""))
		})
		switch {
		case i < 0:
			return "the command line's " + text.Spelling(nil).Arg(asked, value)
		case value != "":
			return arguments[i].name + ": " + value
		case arguments[i].field(request).Type.Kind() == reflect.Bool:
			return arguments[i].name + ": true"
		}
		return arguments[i].name
	}
}

func jsonType(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		return "object"
	case kind == reflect.Slice:
		return "array"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Int:
		return "integer"
	}
	return "string"
}

func inputSchema(request reflect.Type, arguments []argument) map[string]any {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	var required []string
	for _, a := range arguments {
		properties[a.name] = a.declaration(request)
		if a.required {
			required = append(required, a.name)
			schema["required"] = required
		}
	}
	return schema
}

// fill sets a request's fields from the values given, and names those that no argument takes.
func fill(request reflect.Value, arguments []argument, values map[string]json.RawMessage) (ignored []string, err error) {
	left := maps.Clone(values)
	for _, a := range arguments {
		var value json.RawMessage
		for _, name := range append([]string{a.name}, a.synonyms...) {
			// Some models send every argument, the unused ones as null or "".
			if given := string(left[name]); value == nil && given != "null" && given != `""` {
				value = left[name]
			}
			delete(left, name)
		}
		if value == nil && a.required && values[a.unless] == nil {
			return nil, fmt.Errorf("the argument %s is required", a.name)
		}
		if value != nil && !set(request.FieldByIndex(a.field(request.Type()).Index), value) {
			return nil, fmt.Errorf("the argument %s must be of type %s", a.name, a.declaration(request.Type())["type"])
		}
	}
	return slices.Sorted(maps.Keys(left)), nil
}

// set also takes what models often send in place of the declared type: JSON inside a string, and one item for a list.
func set(field reflect.Value, value json.RawMessage) bool {
	forms := []string{string(value), "[" + string(value) + "]"}
	var inner string
	if json.Unmarshal(value, &inner) == nil && field.Kind() != reflect.String {
		forms = slices.Insert(forms, 0, inner)
	}
	return slices.ContainsFunc(forms, func(form string) bool {
		field.SetZero()
		return strings.TrimSpace(form) != "null" && json.Unmarshal([]byte(form), field.Addr().Interface()) == nil
	})
}

func jsonText(value any) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(encoded.String(), "\n")
}
