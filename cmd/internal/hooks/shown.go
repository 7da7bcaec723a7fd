package hooks

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/gitint"
)

// toolOutput gives the text of a tool's result, wherever in it the client keeps that.
func toolOutput(payload []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(payload, &fields) // it has been parsed before
	var output strings.Builder
	for _, key := range []string{"tool_response", "tool_result", "toolResult", "tool_output"} {
		writeStrings(&output, fields[key])
	}
	return output.String()
}

func writeStrings(output *strings.Builder, value any) {
	switch value := value.(type) {
	case string:
		var inner map[string]any
		_ = json.Unmarshal([]byte(value), &inner) // Cursor's result is JSON inside a string; most are not
		if inner["content"] != nil || inner["output"] != nil {
			writeStrings(output, inner)
		} else {
			output.WriteString(strings.TrimPrefix(value, "Output: ") + "\n") // Gemini's shell begins so
		}
	case []any:
		for _, item := range value {
			writeStrings(output, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			writeStrings(output, value[key])
		}
	}
}

// shownSource finds the source in an answer of find or gs: numbered lines, below a line that begins with their file's path.
func shownSource(repo *gitint.Repo, answer string) (parts []shell.Part) {
	var headings []string
	for line := range strings.Lines(answer) {
		before, _, _ := strings.Cut(line, "\t")
		number, err := strconv.Atoi(before)
		if err != nil {
			headings = append(headings, line)
			continue
		}
		if path := lastFileIn(repo, headings); path != "" {
			parts = append(parts, shell.Part{Path: path})
		}
		headings = nil
		if len(parts) > 0 {
			last := &parts[len(parts)-1]
			last.Lines = append(last.Lines, [2]int{number, number})
		}
	}
	return parts
}

func lastFileIn(repo *gitint.Repo, lines []string) string {
	for _, line := range slices.Backward(lines) {
		path, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ") // gs adds the language
		path, _, _ = strings.Cut(path, " [")                             // find adds the class
		if filepath.IsLocal(path) && isFile(repo.Abs(path)) {
			return repo.Abs(path)
		}
	}
	return ""
}
