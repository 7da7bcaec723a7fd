package mcpserver

import (
	"cmp"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/trees"
	"coldstart/gitint"
)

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
	paths := &trees.Placer{Caller: caller, Abs: caller.Abs}
	for key, raw := range values {
		var value any
		if trees.HoldsPaths(key) && json.Unmarshal(raw, &value) == nil {
			values[key] = json.RawMessage(jsonText(paths.PlaceJSON(key, value)))
		}
	}
	root, err := paths.Root()
	return cmp.Or(root, dir), err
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
