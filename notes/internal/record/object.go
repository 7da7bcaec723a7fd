package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// An Object is a decoded JSON object. Its getters treat a value of the wrong type as absent, as the format demands.
type Object map[string]any

// String returns the string at key.
func (o Object) String(key string) string {
	s, _ := o[key].(string)
	return s
}

// HasString tells an empty string from an absent one.
func (o Object) HasString(key string) bool {
	_, ok := o[key].(string)
	return ok
}

// Strings returns the strings of the array at key.
func (o Object) Strings(key string) []string {
	var found []string
	items, _ := o[key].([]any)
	for _, item := range items {
		if s, ok := item.(string); ok {
			found = append(found, s)
		}
	}
	return found
}

// Object returns the object at key, or nil.
func (o Object) Object(key string) Object {
	m, _ := o[key].(map[string]any)
	return m
}

// Objects returns the objects of the array at key that have a string at each of the required keys.
func (o Object) Objects(key string, required ...string) []Object {
	var found []Object
	items, _ := o[key].([]any)
	for _, item := range items {
		m, ok := item.(map[string]any)
		if ok && !slices.ContainsFunc(required, func(k string) bool { return !Object(m).HasString(k) }) {
			found = append(found, m)
		}
	}
	return found
}

// List gives texts in the form that decoding JSON gives them.
func List(texts []string) []any {
	list := make([]any, len(texts))
	for i, text := range texts {
		list[i] = text
	}
	return list
}

// Plain turns any value that encodes as a JSON object into its decoded form.
func Plain(value any) Object {
	line, err := json.Marshal(value)
	if err != nil {
		panic(err) // Callers pass strings, slices, maps and structs of them.
	}
	return Decode(line).Fields
}

// An object of up to usualKeys keys, in a record of up to usualLine bytes, is put in order on the stack.
const usualKeys, usualLine = 16, 2048

// Canonical is the JSON by which the format breaks ties: sorted keys, no spaces, and JavaScript's escapes,
// which encoding/json cannot be made to give.
func Canonical(value any) string { return string(appendCanonical(make([]byte, 0, usualLine), value)) }

func appendCanonical(b []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return append(b, "null"...)
	case string:
		return appendQuoted(b, v)
	case Object:
		return appendCanonical(b, map[string]any(v))
	case map[string]any:
		b = append(b, '{')
		keys := make([]string, 0, usualKeys)
		for key := range v {
			keys = append(keys, key)
		}
		slices.SortFunc(keys, compareUTF16)
		for i, key := range keys {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendCanonical(append(appendQuoted(b, key), ':'), v[key])
		}
		return append(b, '}')
	case []any:
		b = append(b, '[')
		for i, item := range v {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendCanonical(b, item)
		}
		return append(b, ']')
	}
	return fmt.Append(b, value)
}

func appendQuoted(b []byte, s string) []byte {
	const escaped, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	b = append(b, '"')
	for _, c := range []byte(s) {
		if c >= ' ' && c != '"' && c != '\\' {
			b = append(b, c)
		} else if i := slices.Index([]byte(escaped), c); i >= 0 {
			b = append(b, '\\', letters[i])
		} else {
			b = fmt.Appendf(b, `\u%04x`, c)
		}
	}
	return append(b, '"')
}

// compareUTF16 orders strings as JavaScript does.
func compareUTF16(a, b string) int {
	for a != "" && b != "" {
		x, n := utf8.DecodeRuneInString(a)
		y, m := utf8.DecodeRuneInString(b)
		if x != y {
			return slices.Compare(utf16.AppendRune(nil, x), utf16.AppendRune(nil, y))
		}
		a, b = a[n:], b[m:]
	}
	return cmp.Compare(len(a), len(b))
}
