package notes

import (
	"fmt"
	"os"
	"path/filepath"

	"coldstart/gitint"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/record"
)

// HowToShare is the command by which a person publishes a private notebook.
const HowToShare = "coldstart kb init --commit-notebook"

// Sharing says how a work tree's notebook stands towards git.
type Sharing struct {
	// Shared says that writes go to the work tree, and not to the private notebook.
	Shared bool
	// Chosen says that this has been settled, by init or by the team.
	Chosen bool
	// Tracked says that git's index holds a notebook, which is read in either case.
	Tracked bool
	// IgnoredBy is the rule, as "file:line:pattern", that keeps the notebook from being shared.
	IgnoredBy string
	// Folder holds the notebook that is written, which Exists or not.
	Folder string
	Exists bool
}

// SharingOf looks at a work tree, and changes nothing.
func SharingOf(repo *gitint.Repo) Sharing {
	s := disk.Open(repo)
	defer s.Close()
	sharing := Sharing{Shared: s.Shares(), Tracked: s.Tracked(), Folder: repo.Abs(Dir)}
	if repo.Ignores(disk.SamplePath()) {
		sharing.IgnoredBy = repo.IgnoreRule(disk.SamplePath())
	}
	sharing.Chosen = sharing.Shared || s.Choice() != disk.Undecided || s.Exists() && s.Ignored()
	if !sharing.Shared {
		sharing.Folder = filepath.Join(repo.CommonDir, LocalDir, disk.PrivateDir)
	}
	_, err := os.Stat(sharing.Folder)
	sharing.Exists = err == nil
	return sharing
}

// HasPrivateNotebook reports whether a clone has one, even an empty one. It does not run git.
func HasPrivateNotebook(repo *gitint.Repo) bool {
	_, err := os.Stat(filepath.Join(repo.CommonDir, LocalDir, disk.PrivateDir))
	return repo.IsGit() && err == nil
}

func withStore(repo *gitint.Repo, use func(*disk.Store) error) error {
	s := disk.Open(repo)
	defer s.Close()
	s.Tidy()
	return use(s)
}

// Tidy moves into git's folder a private notebook that an older program has left in the work tree. Open does so too.
func Tidy(repo *gitint.Repo) { _ = withStore(repo, func(*disk.Store) error { return nil }) }

// KeepPrivate settles that this clone writes to a notebook in git's folder, whatever its branches and its team do.
func KeepPrivate(repo *gitint.Repo) error { return withStore(repo, (*disk.Store).KeepPrivate) }

// JoinTeam settles that this clone writes to the work tree. What it has written privately stays so.
func JoinTeam(repo *gitint.Repo) error {
	return withStore(repo, func(s *disk.Store) error {
		_, err := s.Share(false)
		return err
	})
}

// Publish is JoinTeam, and moves the private notebook to the work tree. It counts the notes moved.
func Publish(repo *gitint.Repo) (moved int, err error) {
	err = withStore(repo, func(s *disk.Store) (err error) {
		moved, err = s.Share(true)
		return err
	})
	return moved, err
}

// A Folder is one of coldstart's, as a path from one that is not.
type Folder struct{ Top, Dir string }

// Folders lists where, beside LocalDir, a work tree's notes may lie.
func Folders(repo *gitint.Repo) []Folder {
	s := disk.Open(repo)
	defer s.Close()
	temp, dir := s.TempFolder()
	return []Folder{{s.Top, Dir}, {temp, dir}}
}

// Migrate gathers the parts of each note into one log, and counts the notes and parts.
func (nb *Notebook) Migrate() (notes, parts int, err error) {
	nb.closeCatalog()
	return nb.store.Gather()
}

// LeftOut says so if a sparse checkout lacks the notebook, and is otherwise "".
func (nb *Notebook) LeftOut() string {
	if logs, _ := nb.store.Logs(); logs != nil || !nb.store.LeftOut() {
		return ""
	}
	return disk.ErrLeftOut.Error()
}

// warnIfKeptFromTeam tells a writer who may expect the team to get a note that it will not.
func (nb *Notebook) warnIfKeptFromTeam() {
	if logs, _ := nb.store.Logs(); logs != nil && !nb.store.HasIgnoredLogs() || nb.store.Choice() == disk.Shared {
		nb.warn("written to this clone's private notebook, not to the team's; a person shares it with `" + HowToShare + "`")
	}
}

// checkLinks keeps a private note's id, which spells its title, out of any note that is not private.
func (w *write) checkLinks(d *draft) error {
	if d.private {
		return nil
	}
	for _, r := range d.added {
		if id := w.store.PrivateNoteIn(r); id != "" {
			return fmt.Errorf("%s is private, and %s is not, so it cannot name it; "+
				"write what others may know as a note that is not private", record.ShortID(id), d.id)
		}
	}
	return nil
}
