package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"coldstart/gitint"
)

// DecodeTOML reads a TOML file into v.
func DecodeTOML(text string, v any) error {
	err := toml.Unmarshal(gitint.Text([]byte(text)), v)
	if err == nil {
		return nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		cause = fmt.Sprintf("line %d: %s", line, cause)
	}
	return errors.New("not valid TOML: " + cause)
}

// AppendTable adds a table, given with its header, to a valid TOML file.
func AppendTable(text, table string) (string, error) {
	l := Split(text)
	l.AppendParagraph(table)
	if DecodeTOML(l.String(), new(map[string]any)) != nil {
		header, _, _ := strings.Cut(table, "\n")
		return text, fmt.Errorf("an inline table leaves no room for %s", header)
	}
	return l.String(), nil
}

// DeleteTable removes the table with this key, and those below it, from a valid
// TOML file. Comments that lead up to the next table stay.
func DeleteTable(text string, key ...string) string {
	type header struct {
		line    int
		matches bool
	}
	var headers []header
	var parser unstable.Parser
	parser.Reset(gitint.Text([]byte(text)))
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind != unstable.Table && node.Kind != unstable.ArrayTable {
			continue
		}
		var h header
		var parts []string
		for part := node.Key(); part.Next(); {
			parts = append(parts, string(part.Node().Data))
			h.line = parser.Shape(part.Node().Raw).Start.Line - 1
		}
		h.matches = len(parts) >= len(key) && slices.Equal(parts[:len(key)], key)
		headers = append(headers, h)
	}

	l := Split(text)
	end := l.Len()
	for _, h := range slices.Backward(headers) {
		if h.matches {
			for end = min(end, l.Len()); l.At(end-1) == "" || l.At(end - 1)[0] == '#'; {
				end--
			}
			l.DeleteParagraph(h.line, end)
		}
		end = h.line
	}
	return l.String()
}
