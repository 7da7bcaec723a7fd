package cli

import (
	"bytes"
	"cmp"
	"encoding"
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
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/sdk"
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
	if err := mcpserver.Serve(strings.NewReader(requests), &out, t.TempDir(), ops.Options{}); err != nil {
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

// A line is a command, the path of a key in its answer, and the key's type: "find .ranked[].path string".
func TestJSONKeysArePinned(t *testing.T) {
	var lines []string
	for _, g := range groups() {
		for _, c := range g.commands {
			if answer := answerOf(c.name); answer != nil {
				lines = append(lines, jsonPaths(c.name+" ", answer)...)
			}
		}
	}
	holdsPinned(t, "json.txt", lines)
}

// answerOf gives the type of a command's answer: that of the SDK's method of the same name.
func answerOf(command string) reflect.Type {
	for method := range reflect.TypeFor[*sdk.Workspace]().Methods() {
		if strings.EqualFold(method.Name, strings.NewReplacer(" ", "", "-", "").Replace(command)) {
			return method.Type.Out(0)
		}
	}
	return nil
}

func jsonPaths(path string, t reflect.Type) (lines []string) {
	if t == reflect.TypeFor[kb.KBWriteResult]() {
		return append(jsonPaths(path, reflect.TypeFor[kb.LoneWrite]()), jsonPaths(path, reflect.TypeFor[kb.BatchWrite]())...)
	}
	switch kind := t.Kind(); {
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || kind == reflect.String:
		return []string{path + " string"}
	case kind == reflect.Pointer:
		return jsonPaths(path, t.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		return jsonPaths(path+"[]", t.Elem())
	case kind == reflect.Map:
		return jsonPaths(path+".*", t.Elem())
	case kind == reflect.Bool:
		return []string{path + " boolean"}
	case kind == reflect.Interface:
		return []string{path + " any"}
	case kind != reflect.Struct:
		return []string{path + " number"}
	}
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case key == "-" || !field.IsExported() && !field.Anonymous:
		case field.Anonymous && key == "":
			lines = append(lines, jsonPaths(path, field.Type)...)
		default:
			lines = append(lines, jsonPaths(path+"."+cmp.Or(key, field.Name), field.Type)...)
		}
	}
	return lines
}
