package cli

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"coldstart/cmd/internal/mcpserver"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/sdk"
	"coldstart/notes"
)

var pin = flag.Bool("pin", false, "add what is new to the pinned interface in testdata")

// holdsPinned fails if a pinned line is gone, which breaks someone's program, or if a line is not yet pinned.
func holdsPinned(t *testing.T, name string, lines []string) {
	t.Helper()
	file := filepath.Join("testdata", name)
	text, err := os.ReadFile(file)
	if err != nil && !*pin {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range pinned {
		if !slices.Contains(lines, line) {
			t.Errorf("a released interface is gone or changed: %s", line)
		}
	}
	for _, line := range lines {
		if !*pin && !slices.Contains(pinned, line) {
			t.Errorf("new, and promised for ever once -pin adds it: %s", line)
		}
	}
	if *pin {
		all := slices.Compact(slices.Sorted(slices.Values(append(pinned, lines...))))
		if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCommandsAndFlagsArePinned(t *testing.T) {
	var lines []string
	for _, g := range groups() {
		for _, c := range g.commands {
			parser, err := kong.New(c.grammar(), kong.Embed(new(commonFlags)))
			if err != nil {
				t.Fatal(err)
			}
			lines = append(lines, c.name)
			for i, argument := range parser.Model.Positional {
				lines = append(lines, fmt.Sprintf("%s argument %d %s", c.name, i+1, argument.Target.Kind()))
			}
			for _, f := range parser.Model.Flags {
				if !slices.Contains([]string{"help", "root", "json", "cache-dir"}, f.Name) || c.name == "find" {
					lines = append(lines, fmt.Sprintf("%s --%s %s", c.name, f.Name, f.Target.Kind()))
				}
				if f.Short != 0 && f.Name != "help" {
					lines = append(lines, fmt.Sprintf("%s -%c is --%s", c.name, f.Short, f.Name))
				}
			}
		}
	}
	for _, client := range clients.Names() {
		for _, hook := range client.Hooks() {
			lines = append(lines, "hook "+client.Command(hook.Event))
		}
	}
	holdsPinned(t, "commands.txt", lines)
}

func TestMCPToolsArePinned(t *testing.T) {
	const requests = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":1,"method":"tools/list"}
`
	var out bytes.Buffer
	if err := mcpserver.Serve(strings.NewReader(requests), &out, t.TempDir(), sdk.Options{}); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for line := range bytes.Lines(out.Bytes()) {
		var reply struct {
			Result struct {
				Tools []struct {
					Name        string
					InputSchema struct {
						Properties map[string]struct{ Enum []string }
						Required   []string
					}
				}
			}
		}
		if err := json.Unmarshal(line, &reply); err != nil {
			t.Fatal(err)
		}
		for _, tool := range reply.Result.Tools {
			lines = append(lines, fmt.Sprint(tool.Name, " requires ", tool.InputSchema.Required))
			for name, property := range tool.InputSchema.Properties {
				lines = append(lines, tool.Name+" "+name)
				for _, value := range property.Enum {
					lines = append(lines, tool.Name+" "+name+"="+value)
				}
			}
		}
	}
	holdsPinned(t, "mcp.txt", lines)
}

// Each struct's keys are listed once, under its own name.
func TestJSONKeysArePinned(t *testing.T) {
	keys := jsonKeys{seen: map[reflect.Type]bool{}}
	for method := range reflect.TypeFor[*sdk.Workspace]().Methods() {
		if method.Type.NumOut() == 2 {
			keys.lines = append(keys.lines, method.Name+" gives "+keys.shapeOf(method.Type.Out(0)))
		}
	}
	keys.lines = append(keys.lines, "one write gives "+keys.shapeOf(reflect.TypeFor[notes.Outcome]()),
		"its coverage is "+keys.shapeOf(reflect.TypeFor[sdk.KBCoverage]()))
	batch, err := json.Marshal(&sdk.KBWriteResult{Batch: true, Outcomes: []notes.Outcome{{}}, Coverage: new(sdk.KBCoverage)})
	var written map[string]any
	if err != nil || json.Unmarshal(batch, &written) != nil {
		t.Fatal(err, string(batch))
	}
	for key := range written {
		keys.lines = append(keys.lines, "a batch of writes has "+key)
	}
	holdsPinned(t, "json.txt", keys.lines)
}

type jsonKeys struct {
	seen  map[reflect.Type]bool
	lines []string
}

func (k *jsonKeys) shapeOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return k.shapeOf(t.Elem())
	case reflect.Slice, reflect.Array:
		return "[" + k.shapeOf(t.Elem()) + "]"
	case reflect.Map:
		return "{" + k.shapeOf(t.Elem()) + "}"
	case reflect.Struct:
		if !k.seen[t] && !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
			k.seen[t] = true
			k.addKeys(t.String(), t)
		}
		return t.String()
	}
	return t.Kind().String()
}

func (k *jsonKeys) addKeys(owner string, t reflect.Type) {
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case key == "-" || !field.IsExported() && !field.Anonymous:
		case field.Anonymous && key == "":
			k.lines = append(k.lines, owner+" has all of "+k.shapeOf(field.Type))
		case key == "":
			k.lines = append(k.lines, owner+"."+field.Name+" "+k.shapeOf(field.Type))
		default:
			k.lines = append(k.lines, owner+"."+key+" "+k.shapeOf(field.Type))
		}
	}
}
