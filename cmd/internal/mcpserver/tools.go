package mcpserver

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/sdk"
	"coldstart/notes"
)

// tools lists the tools. A model reads the list on every turn, so a test holds its size.
func tools() []tool {
	filePath := []string{"file_path", "path", "file", "file_name"}
	return []tool{
		newTool("find", "Rank the files that matter for a task, with the matching lines. Use it before grep.", (*sdk.Workspace).Find,
			argument{name: "query", key: "terms", synonyms: []string{"domain_filter"}, required: true, asText: true, doc: "All the identifiers and key words you have, or a whole bug report."},
			argument{name: "path", asText: true}, argument{name: "tests"}, argument{name: "max", doc: "Files to list (10)."}),
		newTool("gs", "A file's symbols with line ranges, imports, importers and callers. Use it before reading the file.", (*sdk.Workspace).GS,
			argument{name: "file_path", key: "file", synonyms: filePath, required: true}, argument{name: "symbol", asText: true}, argument{name: "match"},
			argument{name: "view", doc: "One part, uncut.", schema: map[string]any{"enum": []string{"full", "symbols", "imports", "importers", "callers"}}}),
		newTool("context", "Decisions, incidents, policy and notes for files you will change; with none, for the project.", (*sdk.Workspace).Context,
			argument{name: "paths", synonyms: filePath, bare: true}, argument{name: "git", doc: "The uncommitted change."}, argument{name: "plan", bare: true},
			argument{name: "task", bare: true}, argument{name: "budget", doc: "Tokens (800)."}, argument{name: "explain", bare: true}),
		runTool(),
		newTool("kb_search", "Find notes from earlier work by topic or symptom.", (*sdk.Workspace).KBSearch,
			argument{name: "query", key: "words", required: true, asText: true}, argument{name: "full"}, argument{name: "max", doc: "Notes to show (8)."}),
		newTool("kb_lookup", "The notes on a file, and whether each claim still holds.", (*sdk.Workspace).KBLookup,
			argument{name: "path", synonyms: filePath, required: true}, argument{name: "symbol"}),
		newTool("kb_write", "Record what cost you effort and the code does not say. With no spec, gives the guide and examples.", write,
			argument{name: "spec", schema: notes.SpecSchema()}, argument{name: "specs"}, argument{name: "into"}, argument{name: "is_new", key: "new"},
			argument{name: "session"}, argument{name: "agent"}).writing(),
		newTool("kb_status", "Count the notes and their stale claims.", status, argument{name: "paths"}),
		newTool("kb_repair", "List what notes lack to be found, and fill in missing symbols.", (*sdk.Workspace).KBRepair).writing(),
		newTool("kb_repair_aliases", "List the notes whose aliases are due for review.", (*sdk.Workspace).KBRepairAliases,
			argument{name: "offset"}, argument{name: "limit"}),
	}
}

type tool struct {
	name, description string
	writes            bool
	schema            map[string]any
	call              func(*sdk.Workspace, map[string]json.RawMessage) (string, error)
}

// newTool makes a tool of an SDK method, whose request gives the arguments their types and descriptions.
func newTool[Request any, Result sdk.Result](name, description string, method func(*sdk.Workspace, Request) (Result, error), arguments ...argument) tool {
	call := func(workspace *sdk.Workspace, values map[string]json.RawMessage) (string, error) {
		var request Request
		ignored, err := fill(reflect.ValueOf(&request).Elem(), arguments, values)
		if err != nil {
			return "", err
		}
		result, err := method(workspace, request)
		if err != nil {
			return "", err
		}
		text := sdk.Render(result)
		if _, isJSON := any(result).(asJSON); len(ignored) > 0 && !isJSON {
			text += sdk.Printable(fmt.Sprintf("Ignored, since %s has no such argument: %s\n", name, strings.Join(ignored, ", ")))
		}
		workspace.Served(result, len(text))
		return text, nil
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

func status(workspace *sdk.Workspace, request sdk.KBStatusRequest) (sdk.Result, error) {
	result, err := workspace.KBStatus(request)
	return asJSON{result}, err
}

type writeRequest struct {
	sdk.KBWriteRequest
	Spec  json.RawMessage   `json:"spec"`
	Batch []json.RawMessage `json:"specs" help:"Several specs at once."`
}

func write(workspace *sdk.Workspace, request writeRequest) (sdk.Result, error) {
	if request.Specs = request.Spec; len(request.Batch) > 0 {
		request.Specs = []byte(jsonText(request.Batch))
	}
	if request.Specs == nil {
		return plainText(notes.Guide()), nil
	}
	result, err := workspace.KBWrite(request.KBWriteRequest)
	if err != nil {
		return nil, err
	}
	for i, outcome := range result.Outcomes {
		result.Outcomes[i].Message = strings.NewReplacer("pass --into ID", "pass into: ID", "or --new", "or is_new: true").Replace(outcome.Message)
	}
	return asJSON{result}, nil
}
