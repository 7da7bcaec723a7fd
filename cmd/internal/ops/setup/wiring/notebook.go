package wiring

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"coldstart/cmd/internal/ops/setup/wiring/edit"
	"coldstart/cmd/internal/ops/text"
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

// SharingChosen reports whether an earlier init, or the team, settled if the notebook is shared.
func SharingChosen(repo *gitint.Repo) bool { return notes.SharingOf(repo).Chosen }

// wireNotebook plans the rules for a notebook. A private one needs none, since it is in git's folder:
// they keep out of git what older programs write, and the graph's page.
func (p *plan) wireNotebook(shared, tracked bool) {
	p.edit(".gitattributes", "note logs merge as a union", addLine(notes.AttributesLine))
	switch {
	case shared:
		p.edit(".gitignore", "shared notebook", deleteLines(append(privacyLines(), keepPolicies)...))
		p.edit(ownDir+"/.gitignore", "personal files", addLine(captureExclusions))
		p.stopExcluding()
	case !tracked && !hasLine(p.text(".gitignore"), privacyLines()...):
		p.edit(".gitignore", "private notebook", addLine(ignoreEntries))
		p.edit(".gitignore", "private notebook", addLine(keepPolicies))
	}
}

// settleNotebook makes the notebook, once the rules that wireNotebook planned are in place.
func (p *plan) settleNotebook(shared, publish bool) error {
	switch {
	case !shared && p.repo.IsGit():
		return notes.KeepPrivate(p.repo)
	case !publish:
		return notes.JoinTeam(p.repo)
	}
	moved, err := notes.Publish(p.repo)
	if moved > 0 {
		p.advise(fmt.Sprintf("The private notebook (%s) is now in %s; read it before you commit.",
			text.Counted(moved, "note"), notes.Dir))
	}
	return err
}

func (p *plan) stopExcluding() {
	if p.repo.IsGit() && hasLine(p.text(p.excludeFile()), keepPolicies) {
		p.edit(p.excludeFile(), "private notebook", deleteLines(ignoreEntries, keepPolicies))
	}
}

func (p *plan) adviseOnSharing(shared, dryRun bool) {
	switch now := notes.SharingOf(p.repo); {
	case !shared && now.Tracked:
		p.advise("The team's notes are read, and this clone's stay private. To share them all: " + notes.HowToShare)
	case !shared:
		p.advise("The notebook is private to this clone. To share it with the team: " + notes.HowToShare)
	case !dryRun && now.IgnoredBy != "":
		p.advise("The notebook cannot be shared until this ignore rule is gone: " + now.IgnoredBy)
	case !now.Tracked:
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
func (p *plan) deleteNotebook(dryRun bool) error {
	type target struct{ root, name, purpose string }
	all := []target{
		{p.repo.Root, ownDir + "/graph.html", "generated page"},
		{p.repo.Root, ownDir + "/kb-hook.log", "log"},
	}
	for _, folder := range notes.Folders(p.repo) {
		all = append(all, target{folder.Top, folder.Dir, "notebook"})
	}
	if p.repo.IsGit() {
		all = append(all,
			target{p.repo.CommonDir, notes.LocalDir, "private notes and local state"},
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
	if dir := p.repo.Abs(ownDir); !dryRun && exists(dir) && (isLink(dir) || os.Remove(dir) != nil) {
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
