package mcpserver

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/sdk"
)

// runTool gives an agent without a shell the remaining commands. As one tool they cost a fraction of what a tool each would.
func runTool() tool {
	paths := argument{name: "paths", synonyms: []string{"path", "file_path", "files"}, doc: "Also a plan's files."}
	git := argument{name: "git", doc: "The uncommitted change."}
	plan := argument{name: "plan", key: "id", synonyms: []string{"id"}, bare: true}
	selection := []argument{paths, git, {name: "plan", bare: true}}
	claims := []argument{{name: "path", key: "subject", synonyms: []string{"file_path", "id"}, required: true, doc: "For diff and verify."}, {name: "symbol", bare: true}}
	parts := []argument{
		{name: "title", bare: true}, {name: "brief", bare: true}, {name: paths.name, key: "files", synonyms: paths.synonyms, doc: paths.doc},
		{name: "tests", bare: true}, {name: "risks", bare: true}, {name: "out_of_scope", key: "outOfScope", bare: true},
	}
	return toolOfActions("run", "worklist: touched files that lack a note. diff, verify: review a stale claim. impact: what depends on files. suggest: review a change.",
		newTool("worklist", "", (*sdk.Workspace).KBWorklist, argument{name: "session", bare: true}, argument{name: "agent", bare: true}),
		newTool("diff", "", (*sdk.Workspace).KBDiff, claims...),
		newTool("verify", "", (*sdk.Workspace).KBVerify, claims...),
		newTool("impact", "", (*sdk.Workspace).Impact, paths, git, argument{name: "depth", bare: true}),
		newTool("map", "", (*sdk.Workspace).Map),
		newTool("risk", "", (*sdk.Workspace).Risk, selection...),
		newTool("suggest", "", (*sdk.Workspace).Suggest, selection...),
		newTool("seed", "", (*sdk.Workspace).KBSeed),
		newTool("plan_new", "", (*sdk.Workspace).PlanNew, parts...),
		newTool("plan_list", "", (*sdk.Workspace).PlanList),
		newTool("plan_show", "", (*sdk.Workspace).PlanShow, plan),
		newTool("plan_amend", "", (*sdk.Workspace).PlanAmend, append(parts, plan, argument{name: "drop", doc: "Items to take off a plan."})...),
		newTool("plan_approve", "", (*sdk.Workspace).PlanApprove, plan),
		newTool("plan_start", "", (*sdk.Workspace).PlanStart, plan),
		newTool("plan_complete", "", (*sdk.Workspace).PlanComplete, plan),
		newTool("plan_abandon", "", (*sdk.Workspace).PlanAbandon, plan),
	).writing()
}

// toolOfActions makes one tool of several, which its argument "action" chooses between. It declares the arguments of all.
func toolOfActions(name, description string, actions ...tool) tool {
	var names []string
	properties := map[string]any{}
	for _, action := range actions {
		names = append(names, action.name)
		maps.Copy(properties, action.schema["properties"].(map[string]any))
	}
	properties["action"] = map[string]any{"type": "string", "enum": names}
	call := func(workspace *sdk.Workspace, values map[string]json.RawMessage) (string, error) {
		var asked string
		_ = json.Unmarshal(values["action"], &asked) // What is no string names no action.
		// "kb diff" and "plan new" are how the guidance and the notes' labels spell them.
		chosen := slices.Index(names, strings.TrimPrefix(strings.ReplaceAll(asked, " ", "_"), "kb_"))
		if chosen < 0 {
			return "", fmt.Errorf("the argument action must be one of %s", strings.Join(names, ", "))
		}
		// Some models send the other actions' arguments too, empty.
		maps.DeleteFunc(values, func(key string, value json.RawMessage) bool {
			return key == "action" || slices.Contains([]string{"null", `""`, "[]", "false", "0"}, string(value))
		})
		return actions[chosen].call(workspace, values)
	}
	return tool{name: name, description: description, schema: map[string]any{"type": "object", "properties": properties, "required": []string{"action"}}, call: call}
}
