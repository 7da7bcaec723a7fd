package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"coldstart/gitint"
	"coldstart/gitint/globs"
	"coldstart/gitint/spelling"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// Limits on what one write takes.
const (
	MaxInput   = 32 << 20
	maxText    = 64 << 10
	maxNesting = 32
)

// Decode gives the text of an input, and refuses one that is not text.
func Decode(input []byte) ([]byte, error) {
	text := gitint.Text(input)
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("not UTF-8 text; save it as UTF-8")
	}
	return text, nil
}

// Split reads a spec, an array of specs, or several in a row. batch tells an array of one from a lone spec.
func Split(input []byte) (specs []any, batch bool, err error) {
	if len(input) > MaxInput {
		return nil, false, fmt.Errorf("the input is over %d MB; write it in several batches", MaxInput>>20)
	}
	if input, err = Decode(input); err != nil {
		return nil, false, fmt.Errorf("the spec is %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.UseNumber()
	for {
		var value any
		if err := decoder.Decode(&value); err == io.EOF {
			break
		} else if err != nil {
			offset := len(input)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				offset = min(offset, int(syntax.Offset))
			}
			line := 1 + bytes.Count(bytes.TrimSpace(input[:offset]), []byte("\n"))
			return nil, false, fmt.Errorf("the spec is not JSON: line %d: %w", line, err)
		}
		if list, ok := value.([]any); ok {
			specs, batch = append(specs, list...), true
		} else {
			specs = append(specs, value)
		}
	}
	if len(specs) == 0 {
		return nil, false, errors.New("the input holds no spec; `coldstart kb write` alone prints the guide")
	}
	return specs, batch || len(specs) > 1, nil
}

type checker struct {
	cleanPath func(string) (string, error)
	faults    []string
}

// Check returns the spec with its paths cleaned and without nulls or the keys that only a writer may set.
// The error names every field whose shape is wrong.
func Check(value any, cleanPath func(string) (string, error)) (spec record.Object, warnings []string, err error) {
	given, ok := value.(map[string]any)
	if !ok {
		return nil, nil, fmt.Errorf("a spec must be a JSON object, not %s", describe(value))
	}
	if nestsDeeper(value, maxNesting) {
		return nil, nil, fmt.Errorf("the spec nests more than %d deep", maxNesting)
	}
	c, fields := checker{cleanPath: cleanPath}, Fields()
	spec = c.object("", fields, given)
	noteType := NoteType(spec.String("type"))
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
		if spec[f.Name] != nil && noteType != "" && f.For != nil && !slices.Contains(f.For, noteType) {
			hint := ""
			if f.Name == "path" {
				hint = `; use "anchors":[{"path":…}]`
			}
			c.fault(f.Name, "is for a %s note, not a %s%s", f.For[0], noteType, hint)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if slices.Contains(names, key) || fold.Known(key) || given[key] == nil {
			continue
		}
		spec[key] = given[key]
		if near := spelling.Nearest(key, names, 1); len(near) > 0 {
			warnings = append(warnings, fmt.Sprintf("%q is kept but means nothing to coldstart; did you mean %q?", key, near[0]))
		}
	}
	if len(c.faults) > 0 {
		return spec, warnings, errors.New(strings.Join(c.faults, "; "))
	}
	keepSymptoms(spec)
	return spec, warnings, nil
}

// keepSymptoms makes identity aliases of the symptoms of a spec with no summary or body, as of a hub or a flow's steps.
// Incident aliases belong to such a text, and would be lost without one.
func keepSymptoms(spec record.Object) {
	symptoms, _ := spec["incidentAliases"].([]any)
	if len(symptoms) == 0 || spec.HasString("summary") || spec.HasString("body") {
		return
	}
	names, _ := spec["identityAliases"].([]any)
	spec["identityAliases"] = append(names, symptoms...)
	delete(spec, "incidentAliases")
}

func nestsDeeper(value any, most int) bool {
	var children []any
	switch v := value.(type) {
	case []any:
		children = v
	case map[string]any:
		children = slices.Collect(maps.Values(v))
	default:
		return false
	}
	return most == 0 || slices.ContainsFunc(children, func(child any) bool { return nestsDeeper(child, most-1) })
}

// NoteType is the stored type for a spec's type.
func NoteType(specType string) string {
	if specType == FileSingle || specType == FileHub {
		return record.File
	}
	return specType
}

func (c *checker) fault(where, format string, args ...any) {
	c.faults = append(c.faults, fmt.Sprintf("%q ", where)+fmt.Sprintf(format, args...))
}

func (c *checker) object(prefix string, fields []Field, given map[string]any) map[string]any {
	clean := map[string]any{}
	for _, f := range fields {
		value := given[f.Name]
		if f.Required && isEmpty(value) {
			c.fault(prefix+f.Name, "is needed: %s", f.Form())
		} else if value != nil {
			if checked := c.value(prefix+f.Name, f, value); checked != nil {
				clean[f.Name] = checked
			}
		}
	}
	return clean
}

func isEmpty(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.TrimSpace(v) == ""
	case []any:
		return len(v) == 0
	}
	return value == nil
}

func (c *checker) value(where string, f Field, value any) any {
	switch v := value.(type) {
	case bool:
		if f.Shape == Flag {
			return v
		}
	case string:
		if f.Shape == Text || f.Shape == Path || f.Shape == Pattern {
			return c.text(where, f, v)
		}
	case map[string]any:
		if f.Shape == Object {
			return c.object(where+".", f.Of, v)
		}
	case []any:
		if element, ok := f.element(); ok {
			clean := make([]any, len(v))
			for i, item := range v {
				clean[i] = c.value(fmt.Sprintf("%s[%d]", where, i), element, item)
			}
			return clean
		}
	}
	c.fault(where, "must be %s, not %s", f.Form(), describe(value))
	return nil
}

func (c *checker) text(where string, f Field, text string) any {
	switch {
	case len(text) > maxText:
		c.fault(where, "is over %d KB; a note says what the code does not, in a few sentences", maxText>>10)
	case f.Choices != nil && !slices.Contains(f.Choices, text):
		c.fault(where, "must be one of %s, not %q", strings.Join(f.Choices, ", "), text)
	case f.Shape == Pattern && (text == "." || text == "./" || text == "/"):
		return "**"
	case f.Shape == Pattern && globs.Check(text) != nil:
		c.fault(where, "is wrong: %v", globs.Check(text))
	case f.Shape == Path || f.Shape == Pattern:
		clean := c.cleanPath
		if f.Shape == Pattern {
			clean = c.cleanPattern
		}
		path, err := clean(text)
		if err == nil {
			return path
		}
		c.fault(where, "is wrong: %v", err)
	case f.Name == "symbol" || f.Name == "symbols":
		return strings.TrimSpace(text)
	default:
		return strings.ReplaceAll(text, "\r\n", "\n")
	}
	return nil
}

// cleanPattern is cleanPath where a leading slash may also stand for the top of the repository.
func (c *checker) cleanPattern(typed string) (string, error) {
	clean, err := c.cleanPath(typed)
	if below, fromTop := strings.CutPrefix(typed, "/"); fromTop && err != nil {
		clean, err = c.cleanPath(below)
	}
	anchored := strings.Contains(strings.TrimSuffix(typed, "/"), "/")
	if anchored && strings.ContainsAny(clean, "*?{") && !strings.Contains(clean, "/") {
		return "/" + clean, err // Without a slash the glob would apply in every folder.
	}
	return clean, err
}

// element is the field that describes one item of a list.
func (f Field) element() (Field, bool) {
	switch f.Shape {
	case Texts, Paths, Patterns, Objects:
		f.Shape-- // Each list shape follows its item's.
		return f, true
	}
	return f, false
}

func describe(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case string:
		return "a string"
	case []any:
		return "an array"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}
