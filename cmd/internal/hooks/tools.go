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

	// The lines that a read asks for.
	Offset         int   `json:"offset"`
	Limit          int   `json:"limit"`
	StartLine      int   `json:"start_line"`
	EndLine        int   `json:"end_line"`
	CamelStartLine int   `json:"startLine"`
	CamelEndLine   int   `json:"endLine"`
	ViewRange      []int `json:"view_range"`

	// The passage that an edit replaces, and the edits of a tool that makes several.
	OldString      string      `json:"old_string"`
	OldStr         string      `json:"old_str"`
	CamelOldString string      `json:"oldString"`
	Edits          []toolInput `json:"edits"`
	Replacements   []toolInput `json:"replacements"`

	// Those of our own find and gs.
	Query  any  `json:"query"`
	Tests  bool `json:"tests"`
	Max    any  `json:"max"`
	Budget any  `json:"budget"`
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

func (t toolInput) read(dir string) []shell.Part {
	first, last := max(cmp.Or(t.Offset, t.StartLine, t.CamelStartLine), 1), cmp.Or(t.EndLine, t.CamelEndLine)
	if t.Limit > 0 {
		last = first + t.Limit - 1
	} else if len(t.ViewRange) == 2 {
		first, last = t.ViewRange[0], t.ViewRange[1]
	}
	if last <= 0 {
		last = shell.LastLine
	}
	return shell.PartsOf(dir, shell.Part{Lines: [][2]int{{first, last}}}, t.file())
}

func (t toolInput) edited(dir string) (parts []shell.Part) {
	for _, one := range slices.Concat(t.Edits, t.Replacements) {
		one.FilePath = cmp.Or(one.file(), t.file())
		parts = append(parts, one.edited(dir)...)
	}
	if len(parts) > 0 {
		return parts
	}
	var part shell.Part
	if old := cmp.Or(t.OldString, t.OldStr, t.CamelOldString); old != "" {
		part.Texts = []string{old}
	}
	return shell.PartsOf(dir, part, t.file())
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
		return shell.Effects{Reads: input.read(dir)}
	case "Edit", "MultiEdit", "Write", "NotebookEdit", "Delete", "replace", "write_file", "edit", "create",
		"create_file", "replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file":
		return shell.Effects{Edits: input.edited(dir)}
	case "apply_patch":
		return shell.Effects{Edits: shell.Patched(dir, cmp.Or(input.Command, input.Patch))}
	case "Grep", "Glob", "grep_search", "file_search", "glob", "grep", "rg":
		return shell.Effects{Searches: true}
	}
	switch ourTool(tool) {
	case "find":
		return shell.Effects{Navigates: true, Find: input.findArguments()}
	case "gs":
		return shell.Effects{Navigates: true, Outlines: []string{input.file()}}
	case "kb_write":
		return shell.Effects{UsesNotebook: true, WritesNotes: true}
	}
	return shell.Effects{}
}

// ourTool gives the name that one of our MCP tools has without its client's prefix, and "" for any other tool.
func ourTool(tool string) string {
	for _, prefix := range []string{"mcp__coldstart__", "mcp_coldstart_", "coldstart-", "MCP:"} {
		if name, ok := strings.CutPrefix(tool, prefix); ok {
			return name
		}
	}
	return ""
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
	if t.Budget != nil {
		args = append(args, fmt.Sprint("--budget=", t.Budget))
	}
	if t.Tests {
		args = append(args, "--tests")
	}
	return append(args, "--", query)
}
