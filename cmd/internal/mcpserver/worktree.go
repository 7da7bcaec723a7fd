package mcpserver

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/gitint"
)

// isPathKey reports whether the value of an argument, or of a key of a spec, is one or more paths.
func isPathKey(key string) bool {
	return slices.Contains(strings.Fields("path paths file_path file files file_name folder dir from to verified covers"), key)
}

func holdsPaths(argument string) bool {
	return isPathKey(argument) || argument == "spec" || argument == "specs"
}

// treeOfCall gives the folder to answer from, where the clone that holds dir has several work trees: the one that the
// call's paths lie in, or else the one that its caller works in. It rewrites those paths to start at that tree's root.
func treeOfCall(dir string, meta mcp.Meta, values map[string]json.RawMessage) (string, error) {
	home, err := gitint.Open(dir)
	if err != nil || !home.HasSiblings() {
		return dir, err
	}
	caller := home
	if tree := home.WorktreeOf(callersRoot(home, meta)); tree != nil && tree.Root != home.Root {
		caller, dir = tree, tree.Root
	}
	paths := &placedPaths{caller: caller}
	for key, raw := range values {
		var value any
		if holdsPaths(key) && json.Unmarshal(raw, &value) == nil {
			values[key] = json.RawMessage(jsonText(paths.rewrite(key, value)))
		}
	}
	switch len(paths.roots) {
	case 0:
		return dir, nil
	case 1:
		return paths.roots[0], nil
	}
	slices.Sort(paths.roots)
	return "", fmt.Errorf("the paths lie in several work trees (%s); make one call for each", strings.Join(paths.roots, ", "))
}

// callersRoot is what the client, or our hook before the call, says of the caller's work tree. It is "" if neither does.
func callersRoot(home *gitint.Repo, meta mcp.Meta) string {
	if id, ok := meta["claudecode/toolUseId"].(string); ok {
		return conversation.In(home).TakeCall(id)
	}
	turn, _ := meta["x-codex-turn-metadata"].(map[string]any)
	if workspaces, _ := turn["workspaces"].(map[string]any); len(workspaces) == 1 {
		for root := range workspaces {
			return root
		}
	}
	return ""
}

// placedPaths collects the work trees that a call's paths name.
type placedPaths struct {
	caller *gitint.Repo
	roots  []string
}

func (p *placedPaths) rewrite(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for inner := range value {
			value[inner] = p.rewrite(inner, value[inner])
		}
	case []any:
		for i := range value {
			value[i] = p.rewrite(key, value[i])
		}
	case string:
		var inner any
		if holdsPaths(key) && strings.IndexAny(value, "[{") == 0 && json.Unmarshal([]byte(value), &inner) == nil {
			return p.rewrite(key, inner)
		}
		if isPathKey(key) {
			names := strings.Split(value, ",")
			for i, name := range names {
				names[i] = p.place(name)
			}
			return strings.Join(names, ",")
		}
	}
	return value
}

// place leaves a path as it is unless it names its work tree, by being absolute or by leading into another.
func (p *placedPaths) place(typed string) string {
	abs := filepath.Clean(typed)
	if !filepath.IsAbs(typed) {
		abs = p.caller.Abs(typed)
	}
	tree := p.caller.WorktreeOf(abs)
	if tree == nil || !filepath.IsAbs(typed) && tree.Root == p.caller.Root {
		return typed
	}
	if !slices.Contains(p.roots, tree.Root) {
		p.roots = append(p.roots, tree.Root)
	}
	if path, inside := tree.Rel(abs); inside {
		return path
	}
	return typed
}
