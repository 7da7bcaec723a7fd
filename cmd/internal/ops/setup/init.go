package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint"
)

// InitRequest says what to wire. Clients and Experience are required, unless an earlier init has settled them.
type InitRequest struct {
	Clients    []string `name:"client" json:"clients" placeholder:"NAME" help:"claude, codex, cursor, gemini, copilot or other; repeatable."`
	Experience string   `json:"experience" placeholder:"cli|mcp" help:"Whether the agent calls coldstart in its shell or as MCP tools."`
	KBInitRequest
}

// KBInitRequest says how to set up the notebook.
type KBInitRequest struct {
	CommitNotebook bool `json:"commitNotebook" help:"Share the notebook through git; otherwise it is private to this clone."`
	DryRun         bool `json:"dryRun" help:"Say what would change, and change nothing."`
}

// Init wires coding clients to coldstart, does what KBInit does, and builds the index.
func (w Operations) Init(request InitRequest) (*SetupResult, error) {
	options, err := request.asWiredIn(w.Repo).options(w.Spell)
	if err != nil {
		return nil, err
	}
	report, err := wiring.Wire(w.Repo, options)
	if err != nil {
		return nil, err
	}
	if binary := wiring.CheckBinary(ops.Version); binary.Status == wiring.Fault {
		report.Next = slices.Insert(report.Next, 0, "First "+binary.Fix+": "+binary.Detail+".")
	}
	result := setupResult(report, request.DryRun)
	if !request.DryRun {
		warmIndex(w.Workspace, result)
	}
	return result, nil
}

// warmIndex spares the agent's first call the wait. If it fails, the wiring still stands.
func warmIndex(w *ops.Workspace, result *SetupResult) {
	index, err := navigate.Operations{Workspace: w}.Index(navigate.IndexRequest{})
	if err != nil {
		result.Next = append(result.Next, "Run coldstart index, which failed: "+err.Error())
	} else if index.Parsed > 0 {
		result.Indexed = index.Files
	}
}

// asWiredIn fills what the request leaves open from the wiring that is there, so that init alone brings it up to date.
func (r InitRequest) asWiredIn(repo *gitint.Repo) InitRequest {
	wired, experience := wiring.Wired(repo)
	if len(r.Clients) == 0 {
		r.Clients = lists.Map(wired, func(client clients.Name) string { return string(client) })
	}
	r.Experience = cmp.Or(r.Experience, string(experience))
	return r
}

func (r InitRequest) options(spell text.Spelling) (wiring.Options, error) {
	options := wiring.Options{Experience: wiring.Experience(strings.ToLower(r.Experience)), CommitNotebook: r.CommitNotebook, DryRun: r.DryRun}
	const clientNames = "claude|codex|cursor|gemini|copilot|other"
	var missing []string
	if len(r.Clients) == 0 {
		missing = append(missing, spell.Arg("client", clientNames))
	}
	if r.Experience == "" {
		missing = append(missing, spell.Arg("experience", "cli|mcp"))
	}
	if missing != nil {
		return options, fmt.Errorf("init needs %s", strings.Join(missing, " and "))
	}
	if options.Experience != wiring.CLI && options.Experience != wiring.MCP {
		return options, fmt.Errorf("%s is cli or mcp, not %q", spell.Arg("experience"), r.Experience)
	}
	for _, typed := range r.Clients {
		client, ok := clients.Parse(typed)
		if !ok {
			return options, fmt.Errorf("%s is one of %s, not %q", spell.Arg("client"), clientNames, typed)
		}
		options.Clients = append(options.Clients, client)
	}
	return options, nil
}

// KBInit sets up the notebook, the merge driver and the git hooks, and wires no client.
func (w Operations) KBInit(request KBInitRequest) (*SetupResult, error) {
	report, err := wiring.Wire(w.Repo, wiring.Options{CommitNotebook: request.CommitNotebook, DryRun: request.DryRun})
	if err != nil {
		return nil, err
	}
	return setupResult(report, request.DryRun), nil
}
