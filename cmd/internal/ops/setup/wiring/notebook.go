package wiring

import (
	"os"
	"path/filepath"
	"slices"

	"coldstart/cmd/internal/ops/setup/wiring/edit"
	"coldstart/gitint"
	"coldstart/notes"
)

const (
	ownDir = ".coldstart"
	// Ignoring the folder's entries, not the folder, lets a team commit its
	// policies beside a private notebook.
	ignoreEntries = ownDir + "/*"
	keepPolicies  = "!" + ownDir + "/policies.yaml"
	// captureExclusions is each person's own, also in a shared notebook.
	captureExclusions = ".coldstartignore"
)

// privacyLines are the spellings of the rule that makes the notebook private.
func privacyLines() []string {
	return []string{ignoreEntries, ownDir + "/", ownDir, "/" + ignoreEntries, "/" + ownDir + "/", "/" + ownDir}
}

func hasLine(text string, lines ...string) bool {
	l := edit.Split(text)
	return slices.ContainsFunc(lines, func(line string) bool { return l.Index(line, 0) >= 0 })
}

func addLine(line string) func(string) (string, error) {
	return func(text string) (string, error) {
		l := edit.Split(text)
		if !hasLine(text, line) {
			l.Append(line)
		}
		return l.String(), nil
	}
}

func deleteLines(lines ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		l := edit.Split(text)
		l.DeleteAll(lines...)
		return l.String(), nil
	}
}

// isShared reports whether someone has chosen to commit the notebook: git tracks
// it, or it was set up for merging and not ignored.
func isShared(repo *gitint.Repo) bool {
	if !repo.IsGit() {
		return false
	}
	return tracked(repo) ||
		exists(repo.Abs(notes.Dir)) && hasLine(newPlan(repo).text(".gitattributes"), notes.AttributesLine) && !ignored(repo)
}

// SharingChosen reports whether an earlier init settled if the notebook is shared.
func SharingChosen(repo *gitint.Repo) bool {
	return !repo.IsGit() || isShared(repo) || exists(notebookHome(repo, false)+"/"+notes.Dir) && ignored(repo)
}

func tracked(repo *gitint.Repo) bool {
	files, _ := repo.TrackedMatching(notes.Dir) // Outside git nothing is tracked.
	return len(files) > 0
}

func ignored(repo *gitint.Repo) bool { return repo.Ignores(notes.LogPath("any")) }

// notebookHome is the work tree that holds the notebook: linked worktrees use
// the main one's when it is private.
func notebookHome(repo *gitint.Repo, shared bool) string {
	if shared || repo.MainRoot() == repo.Root || exists(repo.Abs(notes.Dir)) {
		return repo.Root
	}
	main, err := gitint.Open(repo.MainRoot())
	if err != nil || exists(main.Abs(notes.Dir)) && !ignored(main) {
		return repo.Root
	}
	return main.Root
}

func (p *plan) wireNotebook(shared bool, home string) {
	p.edit(".gitattributes", "note logs merge as a union", addLine(notes.AttributesLine))
	if shared {
		p.edit(".gitignore", "shared notebook", deleteLines(append(privacyLines(), keepPolicies)...))
		p.edit(ownDir+"/.gitignore", "personal files", addLine(captureExclusions))
		p.stopExcluding()
		if private := notebookHome(p.repo, false); private != home && exists(private+"/"+notes.Dir) {
			p.advise("The private notes are still in the main worktree. " +
				"To share them, run coldstart kb init --commit-notebook there.")
		}
		return
	}
	ruleFile := ".gitignore"
	if home != p.repo.Root {
		// This branch's .gitignore has no say in the main worktree.
		if main, err := gitint.Open(home); err == nil && ignored(main) && ignored(p.repo) {
			return
		}
		ruleFile = p.excludeFile()
	}
	if !hasLine(p.text(ruleFile), privacyLines()...) {
		p.edit(ruleFile, "private notebook", addLine(ignoreEntries))
		p.edit(ruleFile, "private notebook", addLine(keepPolicies))
	}
}

func (p *plan) stopExcluding() {
	if p.repo.IsGit() && hasLine(p.text(p.excludeFile()), keepPolicies) {
		p.edit(p.excludeFile(), "private notebook", deleteLines(ignoreEntries, keepPolicies))
	}
}

func (p *plan) adviseOnSharing(shared, dryRun bool) {
	switch {
	case !shared:
		p.advise("The notebook is private to this clone. To share it with the team: coldstart kb init --commit-notebook")
	case !dryRun && ignored(p.repo):
		p.advise("The notebook cannot be shared until this ignore rule is gone: " + p.repo.IgnoreRule(notes.LogPath("any")))
	case !tracked(p.repo):
		p.advise("Share notes with: coldstart kb commit. Teammates run coldstart kb init once in their clones.")
	}
}

func (p *plan) unwireNotebook() {
	p.edit(".gitattributes", "notebook", deleteLines(notes.AttributesLine))
	p.edit(".gitignore", "notebook", deleteLines(ignoreEntries, keepPolicies, ownDir+"/"))
	p.edit(ownDir+"/.gitignore", "notebook", deleteLines(captureExclusions, "graph.html"))
	p.stopExcluding()
}

// deleteNotebook removes what coldstart wrote, and leaves what people wrote
// beside it, such as policies.
func (p *plan) deleteNotebook(home string, dryRun bool) error {
	type target struct{ root, name, purpose string }
	all := []target{
		{home, notes.Dir, "notebook"},
		{p.repo.Root, ownDir + "/graph.html", "generated page"},
		{p.repo.Root, ownDir + "/kb-hook.log", "log"},
	}
	if p.repo.IsGit() {
		all = append(all,
			target{p.repo.CommonDir, notes.LocalDir, "local state"},
			target{p.repo.CommonDir, "coldstart", "index"})
	}
	for _, d := range all {
		path := filepath.Join(d.root, d.name)
		if !exists(path) {
			continue
		}
		if !dryRun {
			if err := removeBelow(d.root, d.name); err != nil {
				return err
			}
		}
		p.record(Deleted, path, d.purpose)
	}
	if dir := filepath.Join(home, ownDir); !dryRun && exists(dir) && (isLink(dir) || os.Remove(dir) != nil) {
		p.advise("Files that people wrote in " + p.display(dir) + " are kept.")
	}
	return nil
}

// removeBelow is os.RemoveAll that follows no link out of dir.
func removeBelow(dir, name string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.RemoveAll(name)
}
