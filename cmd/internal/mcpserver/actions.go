package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review"
)

// runTool gives an agent without a shell the remaining commands. As one tool they cost a fraction of what a tool each would.
func runTool() tool {
	paths := argument{name: "paths", synonyms: []string{"path", "file_path", "files"}, doc: "Also a plan's files."}
	git := argument{name: "git", doc: "The uncommitted change."}
	planID := argument{name: "plan", key: "id", synonyms: []string{"id"}, bare: true}
	selection := []argument{paths, git, {name: "plan", bare: true}}
	claims := []argument{
		{name: "path", synonyms: []string{"file_path", "id"}, bare: true}, {name: "symbol", bare: true},
		{name: paths.name, synonyms: []string{"files"}, doc: paths.doc}, {name: "since", bare: true},
	}
	parts := []argument{
		{name: "title", bare: true}, {name: "brief", bare: true}, {name: paths.name, key: "files", synonyms: paths.synonyms, doc: paths.doc},
		{name: "tests", bare: true}, {name: "risks", bare: true}, {name: "out_of_scope", key: "outOfScope", bare: true},
	}
	return toolOfActions("run", "worklist: touched files that lack a note. diff, verify: review stale claims. impact: what depends on files. trace: calls between symbols. suggest: review a change.",
		newTool("worklist", "", capture.Operations.KBWorklist, argument{name: "session", bare: true}, argument{name: "agent", bare: true}),
		newTool("diff", "", onClaims(kb.Operations.KBDiff), claims...),
		newTool("verify", "", onClaims(kb.Operations.KBVerify), claims...),
		newTool("impact", "", navigate.Operations.Impact, paths, git, argument{name: "depth", bare: true}),
		newTool("trace", "", navigate.Operations.Trace, argument{name: "from", required: true, bare: true}, argument{name: "to", required: true, bare: true}),
		newTool("map", "", navigate.Operations.Map, argument{name: "path", key: "folder", synonyms: []string{"folder", "dir"}, bare: true}),
		newTool("risk", "", review.Operations.Risk, selection...),
		newTool("suggest", "", review.Operations.Suggest, selection...),
		newTool("seed", "", capture.Operations.KBSeed),
		newTool("plan_new", "", plan.Operations.PlanNew, parts...),
		newTool("plan_list", "", plan.Operations.PlanList),
		newTool("plan_show", "", plan.Operations.PlanShow, planID),
		newTool("plan_amend", "", plan.Operations.PlanAmend, append(parts, planID, argument{name: "drop", doc: "Items to take off a plan."})...),
		newTool("plan_approve", "", plan.Operations.PlanApprove, planID),
		newTool("plan_start", "", plan.Operations.PlanStart, planID),
		newTool("plan_complete", "", plan.Operations.PlanComplete, planID),
		newTool("plan_abandon", "", plan.Operations.PlanAbandon, planID),
	).writing()
}

// claimsRequest keeps a symbol apart from the paths, which on the command line only their order does.
type claimsRequest struct {
	Path   string   `json:"path"`
	Paths  []string `json:"paths"`
	Symbol string   `json:"symbol"`
	Since  string   `json:"since"`
}

type claimsMethod[Request, Result any] = func(kb.Operations, Request) (Result, error)

func onClaims[Result any](method claimsMethod[kb.KBClaimsRequest, Result]) claimsMethod[claimsRequest, Result] {
	return func(notebook kb.Operations, asked claimsRequest) (none Result, err error) {
		subjects := slices.DeleteFunc(append([]string{asked.Path}, asked.Paths...), func(path string) bool { return path == "" })
		subjects = slices.Compact(subjects)
		request := kb.KBClaimsRequest{Symbol: asked.Symbol, Since: asked.Since}
		switch {
		case len(subjects) == 0 && asked.Since == "":
			return none, errors.New("one of the arguments path, paths and since is required")
		case len(subjects) != 1 && asked.Symbol != "":
			return none, errors.New("the argument symbol goes with exactly one path")
		case len(subjects) > 0:
			request.Subject, request.More = subjects[0], subjects[1:]
		}
		return method(notebook, request)
	}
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
	call := func(workspace *ops.Workspace, values map[string]json.RawMessage) (string, error) {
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
