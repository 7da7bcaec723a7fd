// Package wiring connects a repository to coding clients and to git, takes that
// out again, and checks it. It is a guest in every file that it touches.
package wiring

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/gitint"
	"coldstart/mergedriver"
	"coldstart/notes"
)

// Experience is how an agent calls coldstart.
type Experience string

// The experiences.
const (
	CLI Experience = "cli"
	MCP Experience = "mcp"
)

// Options say what to wire. Without clients, only the notebook and git are.
type Options struct {
	Clients        []clients.Name
	Experience     Experience
	CommitNotebook bool
	DryRun         bool
}

// Report says what was done, or would be in a dry run.
type Report struct {
	Changes []Change `json:"changes"`
	Skipped []Skip   `json:"skipped"`
	Next    []string `json:"next"`             // what is left to the user
	Failed  bool     `json:"failed,omitempty"` // a file of Skipped could not be written
}

// Change is a file or folder that was written.
type Change struct {
	Action  Action `json:"action"`
	Path    string `json:"path"`
	Purpose string `json:"purpose"`
}

// Action is the kind of a Change.
type Action string

// The actions.
const (
	Created Action = "created"
	Updated Action = "updated"
	Deleted Action = "deleted"
)

// Skip is a file that was left alone.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Wire sets up the notebook, git and the clients. Running it again changes nothing.
func Wire(repo *gitint.Repo, o Options) (Report, error) {
	// There the clients' project files are the user's global settings.
	if home, _ := filepath.EvalSymlinks(os.Getenv("HOME")); home == repo.Root && !repo.IsGit() {
		return Report{}, errors.New("this is your home folder; run it in a project, or name one with --root")
	}
	p := newPlan(repo)
	if len(o.Clients) > 0 {
		p.wireClients(p.withNPMClients(o.Clients), o.Experience)
	}
	if !o.DryRun {
		notes.Tidy(repo) // An older private notebook is known by the rules that are about to change.
	}
	before := notes.SharingOf(repo)
	shared := o.CommitNotebook || before.Shared && repo.IsGit()
	p.wireNotebook(shared, before.Tracked)
	if repo.IsGit() {
		if err := p.wireGitHooks(); err != nil {
			return p.report, err
		}
	}

	receipt := readReceipt(repo)
	receipt.note(p, before.Exists || exists(repo.Abs(notes.Dir)))
	if !o.DryRun {
		if err := receipt.save(repo); err != nil {
			return p.report, err
		}
	}
	folder := before.Folder
	if shared {
		folder = repo.Abs(notes.Dir)
	}
	hadFolder := exists(folder)
	p.apply(o.DryRun)
	if !o.DryRun {
		if err := p.settleNotebook(shared, o.CommitNotebook); err != nil {
			return p.report, err
		}
	}
	if !hadFolder {
		p.record(Created, folder, "notebook")
	}
	if !repo.IsGit() {
		p.advise("This folder is not in git. After git init, run coldstart kb init to add the merge driver and git hooks.")
		return p.report, nil
	}
	p.adviseOnSharing(shared, o.DryRun)
	err := p.setDriver(mergedriver.Registered, mergedriver.Register, o.DryRun)
	return p.report, err
}

// Unwire removes our wiring and the npm package's, for every client and for git.
// With purge it deletes the notebook too, with its local state and the cache.
func Unwire(repo *gitint.Repo, purge, dryRun bool) (Report, error) {
	p := newPlan(repo)
	p.unwire(purge)
	receipt := readReceipt(repo)
	receipt.restore(p)
	p.apply(dryRun)
	if repo.IsGit() {
		if err := p.setDriver(mergedriver.Absent, mergedriver.Unregister, dryRun); err != nil {
			return p.report, err
		}
	}
	if !dryRun {
		if err := receipt.save(repo); err != nil {
			return p.report, err
		}
	}
	var err error
	if purge {
		err = p.deleteNotebook(dryRun)
	} else if exists(repo.Abs(notes.Dir)) || notes.HasPrivateNotebook(repo) {
		p.advise("The notebook is kept; coldstart unwire --purge deletes it.")
	}
	if !dryRun {
		p.pruneFolders(receipt.Folders)
	}
	return p.report, err
}

// unwire plans the removal of what Wire edits into files.
func (p *plan) unwire(purge bool) {
	for _, client := range clients.Names() {
		p.unwireClient(client)
	}
	p.unwireGuidance()
	if p.repo.IsGit() {
		p.unwireGitHooks()
	}
	if purge {
		p.unwireNotebook()
	}
	// What we could not have read, we did not write; only broken files of ours are news.
	p.report.Skipped = slices.DeleteFunc(p.report.Skipped, func(s Skip) bool { return !mentionsUs(p.text(s.Path)) })
}

func (p *plan) setDriver(want mergedriver.State, set func(*gitint.Repo) error, dryRun bool) error {
	state, err := mergedriver.Check(p.repo)
	if err != nil || state == want {
		return err
	}
	if !dryRun {
		if err := set(p.repo); err != nil {
			return err
		}
	}
	p.record(Updated, p.repo.CommonDir+"/config", "merge driver")
	p.record(Updated, p.repo.CommonDir+"/info/attributes", "merge driver")
	return nil
}
