package sdk

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring"
)

// InitRequest says what to wire. Clients and Experience are required.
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

// UnwireRequest says how much to remove.
type UnwireRequest struct {
	Purge  bool `json:"purge" help:"Also delete the notebook, its local state and the index."`
	DryRun bool `json:"dryRun" help:"Say what would change, and change nothing."`
}

// SetupResult lists the files that Init, KBInit or Unwire changed, those it left alone, and what the user must still do.
type SetupResult struct {
	wiring.Report
	DryRun bool `json:"dryRun"`
	// Indexed is the number of files in the index, if Init had to build or update it.
	Indexed int `json:"indexed,omitempty"`
}

// Init wires coding clients to coldstart, does what KBInit does, and builds the index.
func (w *Workspace) Init(request InitRequest) (*SetupResult, error) {
	options, err := request.options()
	if err != nil {
		return nil, err
	}
	report, err := wiring.Wire(w.repo, options)
	if err != nil {
		return nil, err
	}
	if binary := wiring.CheckBinary(Version); binary.Status == wiring.Fault {
		report.Next = slices.Insert(report.Next, 0, "First "+binary.Fix+": "+binary.Detail+".")
	}
	result := setupResult(report, request.DryRun)
	if !request.DryRun {
		w.warmIndex(result)
	}
	return result, nil
}

// warmIndex spares the agent's first call the wait. If it fails, the wiring still stands.
func (w *Workspace) warmIndex(result *SetupResult) {
	if index, err := w.Index(IndexRequest{}); err != nil {
		result.Next = append(result.Next, "Run coldstart index, which failed: "+err.Error())
	} else if index.Parsed > 0 {
		result.Indexed = index.Files
	}
}

func (r InitRequest) options() (wiring.Options, error) {
	options := wiring.Options{Experience: wiring.Experience(strings.ToLower(r.Experience)), CommitNotebook: r.CommitNotebook, DryRun: r.DryRun}
	const clientNames = "claude|codex|cursor|gemini|copilot|other"
	var missing []string
	if len(r.Clients) == 0 {
		missing = append(missing, "--client "+clientNames)
	}
	if r.Experience == "" {
		missing = append(missing, "--experience cli|mcp")
	}
	if missing != nil {
		return options, fmt.Errorf("init needs %s", strings.Join(missing, " and "))
	}
	if options.Experience != wiring.CLI && options.Experience != wiring.MCP {
		return options, fmt.Errorf("--experience is cli or mcp, not %q", r.Experience)
	}
	for _, typed := range r.Clients {
		client, ok := clients.Parse(typed)
		if !ok {
			return options, fmt.Errorf("--client is one of %s, not %q", clientNames, typed)
		}
		options.Clients = append(options.Clients, client)
	}
	return options, nil
}

// KBInit sets up the notebook, the merge driver and the git hooks, and wires no client.
func (w *Workspace) KBInit(request KBInitRequest) (*SetupResult, error) {
	report, err := wiring.Wire(w.repo, wiring.Options{CommitNotebook: request.CommitNotebook, DryRun: request.DryRun})
	if err != nil {
		return nil, err
	}
	return setupResult(report, request.DryRun), nil
}

// Unwire removes what Init added, for every client. It asks for no confirmation, also not to purge.
func (w *Workspace) Unwire(request UnwireRequest) (*SetupResult, error) {
	report, err := wiring.Unwire(w.repo, request.Purge, request.DryRun)
	if err != nil {
		return nil, err
	}
	return setupResult(report, request.DryRun), nil
}

// setupResult gives JSON readers empty lists in place of null.
func setupResult(report wiring.Report, dryRun bool) *SetupResult {
	report.Changes = append([]wiring.Change{}, report.Changes...)
	report.Skipped = append([]wiring.Skip{}, report.Skipped...)
	report.Next = append([]string{}, report.Next...)
	return &SetupResult{Report: report, DryRun: dryRun}
}

// Text has a line for each file.
func (r *SetupResult) Text() string {
	var text strings.Builder
	switch {
	case len(r.Changes) == 0:
		text.WriteString("Nothing to change.\n")
	case r.DryRun:
		text.WriteString("Dry run: nothing was written. These would be\n")
	}
	for _, c := range r.Changes {
		if fmt.Fprintf(&text, "%s %s", c.Action, c.Path); c.Purpose != "" {
			fmt.Fprintf(&text, " (%s)", c.Purpose)
		}
		text.WriteString("\n")
	}
	for _, s := range r.Skipped {
		fmt.Fprintf(&text, "skipped %s: %s\n", s.Path, s.Reason)
	}
	if r.Indexed > 0 {
		fmt.Fprintf(&text, "indexed %s\n", counted(r.Indexed, "file"))
	}
	if len(r.Next) > 0 {
		text.WriteString("\nNext:\n- " + strings.Join(r.Next, "\n- ") + "\n")
	}
	return text.String()
}

// ExitCode is 1 if a file could not be written.
func (r *SetupResult) ExitCode() int {
	if r.Failed {
		return 1
	}
	return 0
}
