package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/gitint/safefile"
	"coldstart/notes/internal/record"
)

// A Choice says whether a clone shares what it writes. It is kept in local state, so that no branch or pull changes it.
type Choice string

// The choices.
const (
	Undecided Choice = ""
	Private   Choice = "private"
	Shared    Choice = "shared"
)

const choiceName = "sharing"

// signsOfNotebook are the paths of which git holds at least one where a notebook is shared.
var signsOfNotebook = []string{Dir + "/okf.yaml", LogDir}

// ErrLeftOut says that the work tree lacks a notebook that its commit has.
var ErrLeftOut = errors.New("the team's notebook is outside this sparse checkout; " +
	"`git sparse-checkout add .coldstart` brings it in")

// Choice gives what has been settled for this clone.
func (s *Store) Choice() Choice {
	if !s.repo.IsGit() {
		return Undecided
	}
	text, _ := os.ReadFile(filepath.Join(s.inGit().path(), choiceName))
	switch strings.TrimSpace(string(text)) {
	case "":
		return Undecided
	case string(Shared):
		return Shared
	}
	return Private
}

func (s *Store) choose(choice Choice) error {
	if s.Choice() == choice {
		return nil
	}
	return s.inGit().edit(func(local *os.Root) error {
		if choice == Shared {
			if err := s.markJournalAsEarlier(local); err != nil {
				return err
			}
		}
		return safefile.Replace(local, choiceName, []byte(choice+"\n"), 0o666)
	})
}

// Shares reports whether new records go to the work tree. A clone that has not chosen follows its team,
// unless it has private records, on which later ones would build.
func (s *Store) Shares() bool {
	if !s.repo.IsGit() {
		return true
	}
	switch s.Choice() {
	case Private:
		return false
	case Undecided:
		if s.HasPrivateRecords() || !s.Tracked() && !s.awaitsFirstCommit() {
			return false
		}
	}
	return !s.Ignored()
}

// HasShared reports whether the work tree holds a record of any note.
func (s *Store) HasShared() bool {
	ids, _ := s.sharedIDs() // What cannot be listed is reported where it is read.
	return len(ids) > 0
}

// HasPrivateRecords reports whether the private notebook holds anything.
func (s *Store) HasPrivateRecords() bool {
	ids, err := s.private.ids()
	return len(ids) > 0 || err != nil || len(s.waitingLogs()) > 0
}

// HasPrivateRecordsOf reports whether the private notebook holds any record of a note, or may.
func (s *Store) HasPrivateRecordsOf(id string) bool {
	files, err := s.privateFiles(id)
	return len(files) > 0 || err != nil
}

// Tracked reports whether git's index holds a notebook.
func (s *Store) Tracked() bool {
	tracked, _ := s.holder.TrackedMatching(signsOfNotebook...) // Outside git nothing is tracked.
	return len(tracked) > 0
}

// IsNew reports whether the repository has never had a notebook, or a rule against one. The checked-out branch
// cannot tell, since it may be older than either. In doubt it is false.
func (s *Store) IsNew() bool {
	if s.Tracked() || s.repo.ABranchIgnores(filepath.Dir(Dir)) {
		return false
	}
	commits, err := s.repo.CommitsEverTouching(signsOfNotebook...)
	return err == nil && len(commits) == 0
}

// awaitsFirstCommit reports whether init has set the work tree up for merging a notebook that it has.
func (s *Store) awaitsFirstCommit() bool {
	rules, _ := safefile.ReadBelow(s.Top, ".gitattributes", MaxLog)
	return s.shared.exists() && len(gitint.WithLine(rules, AttributesLine)) == len(rules)
}

// SamplePath is a path at which to ask git about its rules for records.
func SamplePath() string { return LogDir + "/" + ShardDir(0) + "/" + partName("any", nil) }

// Ignored reports whether git would pass over new records in the work tree.
func (s *Store) Ignored() bool { return s.holder != s.repo || s.repo.Ignores(SamplePath()) }

// HasIgnoredLogs reports whether the work tree's notebook is a private one that has yet to be moved.
func (s *Store) HasIgnoredLogs() bool { return !s.canWriteInGit() && s.Ignored() }

// LeftOut reports whether a sparse checkout keeps files of the notebook out of the work tree.
func (s *Store) LeftOut() bool { return s.repo.SparseOmits(Dir) }

// KeepPrivate makes the private notebook the one that is written, from now on.
func (s *Store) KeepPrivate() error {
	if err := s.choose(Private); err != nil {
		return err
	}
	w, err := s.Begin()
	if err != nil {
		return err
	}
	return w.Finish()
}

// Share makes the work tree's notebook the one that is written. With publish it moves the private notebook's records there,
// and gives the number of notes that it moved. While git ignores the notebook it moves none.
func (s *Store) Share(publish bool) (moved int, err error) {
	if !s.repo.IsGit() {
		return 0, Init(s.Top)
	}
	if err := s.repo.WidenSparseCheckout(filepath.Dir(Dir)); err != nil {
		return 0, err
	}
	if err := s.choose(Shared); err != nil {
		return 0, err
	}
	w, err := s.Begin()
	if err != nil {
		return 0, err
	}
	if w.Shares {
		err = KeepOutOfLFS(s.repo)
	}
	if w.Shares && publish && err == nil {
		moved, err = w.publish()
	}
	return moved, errors.Join(err, w.Finish())
}

func (w *Writer) publish() (moved int, err error) {
	s := w.store
	ids, err := s.private.ids()
	if err != nil {
		return 0, err
	}
	withheld := map[string][]byte{}
	for _, id := range ids {
		log, err := s.private.read(id)
		if err != nil {
			return 0, err
		}
		var lines []byte
		for _, line := range record.Lines(Join(log)) {
			if r := record.Decode(line); r != nil && s.PrivateNoteIn(r) != "" {
				withheld[id] = append(append(withheld[id], line...), '\n')
			} else {
				lines = append(append(lines, line...), '\n')
			}
		}
		if len(lines) == 0 {
			continue
		}
		moved++
		if err := w.Append(id, lines); err != nil {
			return 0, err
		}
	}
	if err := w.sync(); err != nil {
		return 0, err
	}
	return moved, w.emptyPrivate(ids, withheld)
}

// emptyPrivate leaves of the private notebook only some lines, by note.
func (w *Writer) emptyPrivate(ids []string, kept map[string][]byte) (err error) {
	s := w.store
	if len(kept) == 0 {
		s.private.close()
		return s.inGit().edit(func(local *os.Root) error { return local.RemoveAll(PrivateDir) })
	}
	for _, id := range ids {
		if kept[id] == nil {
			err = errors.Join(err, s.private.root.Remove(LogName(id)))
		} else {
			err = errors.Join(err, safefile.Replace(s.private.root, LogName(id), kept[id], 0o666))
		}
	}
	return err
}

// IsPrivate reports whether there is a private notebook, even an empty one. What is made of the notes then stays beside it.
func (s *Store) IsPrivate() bool { return s.private.exists() || len(s.waitingLogs()) > 0 }

// PrivateFolder gives a folder, as a top and a path from it, for pages that git must not reach.
func (s *Store) PrivateFolder() (top, dir string) {
	at := s.inGit().below(PrivateDir)
	if !s.canWriteInGit() && cache.MakeTemp() == nil {
		at = s.inTemp().below(PrivateDir)
	}
	return at.top, at.dir
}

// RemoveDerived deletes files that were made from the notes, from each folder in which they may lie.
func (s *Store) RemoveDerived(names ...string) (err error) {
	folders := []place{{s.Top, Dir}, s.inGit().below(PrivateDir)}
	for _, at := range s.waitingPlaces() {
		folders = append(folders, at.below(PrivateDir))
	}
	for _, at := range folders {
		for _, name := range names {
			if at.exists() {
				err = errors.Join(err, at.edit(func(folder *os.Root) error { return folder.RemoveAll(name) }))
			}
		}
	}
	return err
}

// TempFolder gives the folder, as a top and a path from it, in which a copy of local state may wait.
func (s *Store) TempFolder() (top, dir string) { return s.inTemp().top, s.inTemp().dir }
