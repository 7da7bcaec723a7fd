package health

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// What a command leaves for the reader to fill in. pages/web/notebook/remedies.js marks them.
const (
	yourText   = "YOUR TEXT"
	yourTitle  = "YOUR TITLE"
	yourReason = "YOUR REASON"
	newPath    = "NEW-PATH"
	newSymbol  = "NEW-SYMBOL"
	newID      = "NEW-ID"
)

// A spec is one input of kb write.
type spec map[string]any

// Command is a line for a POSIX shell. Empty arguments are left out, and so is an empty message.
func Command(verb, message string, arguments ...string) string {
	words := lists.Filter(arguments, func(word string) bool { return word != "" })
	looksLikeFlag := func(word string) bool { return strings.HasPrefix(word, "-") }
	switch plain := !looksLikeFlag(message) && !slices.ContainsFunc(words, looksLikeFlag); {
	case plain && message != "":
		words = append(words, "-m", message)
	case message != "":
		words = append([]string{"--message=" + message, "--"}, words...)
	case !plain:
		words = append([]string{"--"}, words...)
	}
	return "coldstart kb " + verb + " " + strings.Join(lists.Map(words, pastable), " ")
}

// pastable quotes a word. Quotes do not keep a terminal from obeying a control character, so printf makes those.
func pastable(word string) string {
	isKey := func(r rune) bool { return unicode.IsControl(r) && r != '\n' }
	if !strings.ContainsFunc(word, isKey) {
		return text.ShellWord(word)
	}
	var escaped strings.Builder
	for _, r := range word {
		if !isKey(r) && r != '\\' {
			escaped.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&escaped, `\0%03o`, b)
		}
	}
	return `"$(printf %b ` + text.ShellWord(escaped.String()) + `)"`
}

// writeCommand holds its specs, so that it needs no file. Some shells' echo would read their backslashes.
func writeCommand(specs ...spec) string {
	var value any = specs
	if len(specs) == 1 {
		value = specs[0]
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // a spec holds only texts, and what was read from JSON
	}
	return "printf %s " + pastable(strings.TrimSpace(encoded.String())) + " | coldstart kb write - --force"
}

// put is the spec that changes some fields of a note.
func put(r notes.Report, fields spec) spec {
	fields["type"] = r.Type
	if r.Type == notes.File {
		fields["path"] = HomeOf(r)
	} else {
		fields["id"] = r.ID
	}
	return fields
}

// HomeOf is the path that the file of a file note has now.
func HomeOf(r notes.Report) string {
	for _, c := range r.Claims {
		if len(c.Now) == 0 {
			return c.Where()
		}
	}
	return r.Path()
}

func retractPart(r notes.Report, kind, key string) spec {
	return spec{"op": "retract", "id": r.ID, "target": spec{"kind": kind, "key": key}}
}
