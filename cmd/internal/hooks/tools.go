package hooks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/hooks/shell"
)

// toolInput has the arguments of every client's tools.
type toolInput struct {
	FilePath  string `json:"file_path"`
	CamelPath string `json:"filePath"`
	Notebook  string `json:"notebook_path"`
	File      string `json:"file"`
	FileName  string `json:"file_name"`
	Path      any    `json:"path"`
	Command   string `json:"command"`
	Patch     string `json:"input"`
	Cwd       string `json:"cwd"`
	DirPath   string `json:"dir_path"`
	// Those of our own find.
	Query any  `json:"query"`
	Tests bool `json:"tests"`
	Max   any  `json:"max"`
}

// parseInput also takes the JSON inside a string, or the bare text of a patch, as Copilot may send them.
func parseInput(raw json.RawMessage) (input toolInput) {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		if raw = []byte(text); !json.Valid(raw) {
			return toolInput{Command: text}
		}
	}
	_ = json.Unmarshal(raw, &input) // what does not fit stays empty, and then has no effect
	return input
}

func (t toolInput) file() string {
	path, _ := t.Path.(string)
	return cmp.Or(t.FilePath, t.CamelPath, t.Notebook, t.File, t.FileName, path)
}

// effectsOf says what a tool of any client does. No two clients give one name different meanings.
func effectsOf(tool string, raw json.RawMessage, dir string) shell.Effects {
	if tool == "" {
		return shell.Effects{}
	}
	input := parseInput(raw)
	switch tool {
	case "Bash", "bash", "Shell", "run_shell_command", "run_in_terminal":
		if named := shell.Resolve(dir, input.Cwd, input.DirPath); len(named) > 0 {
			dir = named[0]
		}
		return shell.Analyze(input.Command, dir)
	case "Read", "read_file", "view":
		return shell.Effects{Reads: shell.Resolve(dir, input.file())}
	case "Edit", "MultiEdit", "Write", "NotebookEdit", "Delete", "replace", "write_file", "edit", "create", "create_file", "replace_string_in_file":
		return edits(dir, input.file())
	case "apply_patch":
		return edits(dir, shell.PatchedFiles(cmp.Or(input.Command, input.Patch))...)
	case "Grep", "Glob", "grep_search", "glob", "grep", "rg":
		return shell.Effects{Searches: true}
	case "mcp__coldstart__find", "mcp_coldstart_find", "coldstart-find", "MCP:find":
		return shell.Effects{Navigates: true, Find: input.findArguments()}
	case "mcp__coldstart__gs", "mcp_coldstart_gs", "coldstart-gs", "MCP:gs":
		return shell.Effects{Navigates: true, Outlines: []string{input.file()}}
	}
	return shell.Effects{}
}

func edits(dir string, names ...string) shell.Effects {
	return shell.Effects{Edits: shell.Resolve(dir, names...)}
}

// findArguments spells an MCP call as the command line would, so that the guard knows them for the same.
func (t toolInput) findArguments() []string {
	query, _ := t.Query.(string)
	if query == "" {
		return nil
	}
	var args []string
	if t.Path != nil {
		args = append(args, fmt.Sprint("--path=", t.Path))
	}
	if t.Max != nil {
		args = append(args, fmt.Sprint("--max=", t.Max))
	}
	if t.Tests {
		args = append(args, "--tests")
	}
	return slices.Concat(args, []string{"--"}, strings.Fields(query))
}
