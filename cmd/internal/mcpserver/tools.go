package mcpserver

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// tools lists the tools. A model reads the list on every turn, so a test holds its size.
func tools() []tool {
	filePath := []string{"file_path", "path", "file", "file_name"}
	// Strict clients refuse an object without properties, and the list has no room for a second copy of a spec's.
	onlyType := map[string]any{"type": map[string]any{"type": "string"}}
	anySpec := map[string]any{"type": "object", "properties": onlyType, "additionalProperties": true}
	return []tool{
		newTool("find", "The code that a task is about, as source ready to edit. Use it before grep.", navigate.Operations.Find,
			argument{name: "query", key: "terms", synonyms: []string{"domain_filter"}, required: true, asText: true, doc: "The task or bug report as it stands, a name, or a literal."},
			argument{name: "path", asText: true}, argument{name: "tests"}, argument{name: "max", doc: "Files to list (10)."},
			argument{name: "budget", doc: "Tokens (2000)."}),
		newTool("gs", "A file's symbols, imports and callers, or a symbol's body and every use. Use it before reading or grep.", navigate.Operations.GS,
			argument{name: "file_path", key: "file", synonyms: filePath, required: true, unless: "symbol", doc: "Paths or symbols: NAME,Type.member,PATH:LINE"},
			argument{name: "symbol", asText: true, bare: true}, argument{name: "match"},
			argument{name: "view", doc: "One part, uncut.", schema: map[string]any{"enum": []string{"full", "symbols", "imports", "importers", "callers", "uses", "history"}}}),
		newTool("context", "Decisions, incidents, policy and notes for files you will change; with none, for the project.", briefing.Operations.Context,
			argument{name: "paths", synonyms: filePath, bare: true}, argument{name: "git", doc: "The uncommitted change."}, argument{name: "plan", bare: true},
			argument{name: "task", bare: true}, argument{name: "budget", doc: "Tokens (800)."}, argument{name: "explain", bare: true}),
		runTool(),
		newTool("kb_search", "Find notes from earlier work by topic or symptom.", kb.Operations.KBSearch,
			argument{name: "query", key: "words", required: true, asText: true}, argument{name: "full"}, argument{name: "max", doc: "Notes to show (8)."}),
		newTool("kb_lookup", "The notes on a file, and whether each claim still holds.", kb.Operations.KBLookup,
			argument{name: "path", synonyms: filePath, required: true}, argument{name: "symbol"}),
		newTool("kb_write", "Record what cost you effort and the code does not say. With no spec, gives the guide.", write,
			argument{name: "spec", schema: notes.SpecSchema()}, argument{name: "specs", schema: map[string]any{"items": anySpec}},
			argument{name: "into"}, argument{name: "is_new", key: "new"},
			argument{name: "session"}, argument{name: "agent"}).writing(),
		newTool("kb_status", "What needs doing in the notebook.", status, argument{name: "paths"}),
		newTool("kb_repair", "List what notes lack to be found, and fill in missing symbols.", kb.Operations.KBRepair).writing(),
		newTool("kb_repair_aliases", "List the notes whose aliases are due for review.", kb.Operations.KBRepairAliases,
			argument{name: "offset"}, argument{name: "limit"}),
	}
}

type tool struct {
	name, description string
	writes            bool
	schema            map[string]any
	call              func(*ops.Workspace, map[string]json.RawMessage) (string, error)
}

// newTool makes a tool of an operation, whose request gives the arguments their types and descriptions.
func newTool[Set ops.Operations, Request any, Result ops.Result](name, description string, method func(Set, Request) (Result, error), arguments ...argument) tool {
	call := func(workspace *ops.Workspace, values map[string]json.RawMessage) (string, error) {
		var request Request
		ignored, err := fill(reflect.ValueOf(&request).Elem(), arguments, values)
		if err != nil {
			return "", err
		}
		workspace.Spell = spelling(reflect.TypeFor[Request](), arguments)
		result, err := method(Set{Workspace: workspace}, request)
		if err != nil {
			return "", err
		}
		answer := ops.Render(result)
		if _, isJSON := any(result).(asJSON); len(ignored) > 0 && !isJSON {
			answer += text.Printable(fmt.Sprintf("Ignored, since %s has no such argument: %s\n", name, strings.Join(ignored, ", ")))
		}
		// A client shows the model no standard error, and "no notes" may mean that their log is damaged.
		if noisy, ok := any(result).(ops.Noisy); ok {
			for _, line := range noisy.Diagnostics() {
				answer += "Warning: " + text.Printable(text.OneLine(line)) + "\n"
			}
		}
		savings.Served(workspace, result, len(answer))
		return answer, nil
	}
	return tool{name: name, description: description, schema: inputSchema(reflect.TypeFor[Request](), arguments), call: call}
}

func (t tool) writing() tool {
	t.writes = true
	return t
}

// declaration says of a tool that writes that it destroys nothing, as logs only grow. Codex asks for approval otherwise.
func (t tool) declaration() *mcp.Tool {
	hints := &mcp.ToolAnnotations{ReadOnlyHint: true}
	if t.writes {
		hints = &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	}
	return &mcp.Tool{Name: t.name, Description: t.description, InputSchema: t.schema, Annotations: hints}
}

// asJSON is an answer as --json prints it, for the tools whose callers expect JSON.
type asJSON struct{ value any }

func (a asJSON) Text() string { return jsonText(a.value) + "\n" }

type plainText string

func (p plainText) Text() string { return string(p) }

func status(notebook kb.Operations, request kb.KBStatusRequest) (ops.Result, error) {
	result, err := notebook.KBStatus(request)
	return asJSON{result}, err
}

type writeRequest struct {
	kb.KBWriteRequest
	Spec  json.RawMessage   `json:"spec"`
	Batch []json.RawMessage `json:"specs" help:"Several, each as spec."`
}

func write(notebook kb.Operations, request writeRequest) (ops.Result, error) {
	request.Specs = request.Spec
	if len(request.Batch) > 0 {
		request.Specs = []byte(jsonText(request.Batch))
	}
	if request.Specs == nil {
		return plainText(notes.Guide()), nil
	}
	result, err := notebook.KBWrite(request.KBWriteRequest)
	if err != nil {
		return nil, err
	}
	return asJSON{result}, nil
}
