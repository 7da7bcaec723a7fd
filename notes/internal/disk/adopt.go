package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"coldstart/gitint"
)

// examinedName, in a worktree's own local state, says in which state its notebook was found not to be a private one.
const examinedName = "examined"

// Tidy moves into git's folder what belongs there: what waits for it, and a private notebook that an older program
// keeps in the work tree. If it cannot do so at once, a later call will; until then all is read where it lies.
func (s *Store) Tidy() {
	if !s.repo.IsGit() {
		return
	}
	// Before this worktree settles anything, the clone's choice may have to be read off the main one.
	if main := s.repo.MainRoot(); main != s.Top && isFolder(filepath.Join(main, LogDir)) && s.Choice() == Undecided {
		if owner, err := gitint.Open(main); err == nil && owner.CommonDir == s.repo.CommonDir {
			other := openAt(owner, owner)
			other.Tidy()
			other.Close()
		}
	}
	waiting, state := s.withWaiting(), s.unexamined()
	if len(waiting) == 0 && state == "" || !s.canWriteInGit() {
		return
	}
	w, err := s.lock(time.Millisecond)
	if err != nil {
		return
	}
	for _, at := range waiting {
		_ = w.moveWaiting(at)
	}
	if state != "" && w.adopt(false) == nil && s.shared.exists() {
		_ = place{s.holder.GitDir, LocalDir}.edit(func(local *os.Root) error {
			return local.WriteFile(examinedName, []byte(state), 0o666)
		})
	}
	_ = w.Finish()
	s.Close()
	if s.holder != s.repo && !s.shared.exists() {
		s.Top, s.holder, s.shared.top = s.repo.Root, s.repo, s.repo.Root
	}
}

// unexamined describes a notebook in the work tree about which git has yet to be asked, and is otherwise "".
func (s *Store) unexamined() string {
	logs, err := os.Lstat(s.shared.path())
	if err != nil || s.Choice() == Shared {
		return ""
	}
	state := fmt.Sprint(logs.ModTime().UnixNano())
	if rules, err := os.Lstat(filepath.Join(s.Top, ".gitignore")); err == nil {
		state += fmt.Sprint(" ", rules.ModTime().UnixNano())
	}
	if examined, _ := os.ReadFile(filepath.Join(s.holder.GitDir, LocalDir, examinedName)); string(examined) == state {
		return ""
	}
	return state
}

// adopt moves the work tree's untracked records to the private notebook, if that is what they are. One that had no
// init at all is left to a write, and isWriting says that a private one follows.
func (w *Writer) adopt(isWriting bool) error {
	s := w.store
	if !s.shared.exists() || s.Choice() == Shared {
		return nil
	}
	tracked, err := s.holder.TrackedMatching(Dir)
	if err != nil {
		return err
	}
	isUntouched := len(tracked) == 0 && !s.HasParts() && !s.awaitsFirstCommit()
	// A branch that is older than init lacks the rule that the others have.
	wasChosen := s.Ignored() || isUntouched && s.holder.ABranchIgnores(filepath.Dir(Dir))
	if !wasChosen && !(isUntouched && (isWriting || s.Choice() == Private)) {
		return nil
	}
	if wasChosen && len(tracked) == 0 {
		if err := s.choose(Private); err != nil {
			return err
		}
	}
	if err := w.moveUntracked(tracked); err != nil || len(tracked) > 0 {
		return err
	}
	return w.clearWorkTree()
}

// moveUntracked deletes a file only when its lines are durable in the private notebook, so a kill loses none.
func (w *Writer) moveUntracked(tracked []string) error {
	s := w.store
	slices.Sort(tracked)
	ids, err := s.sharedIDs()
	if err != nil {
		return err
	}
	moved := map[string][]File{}
	for _, id := range ids {
		files, err := s.sharedFiles(id)
		if err != nil {
			continue // It stays, and whoever reads it says why.
		}
		moved[id] = slices.DeleteFunc(files, func(file File) bool {
			_, isTracked := slices.BinarySearch(tracked, LogDir+"/"+file.Name)
			return isTracked
		})
		if err := w.keepPrivately(id, Join(moved[id])); err != nil {
			return err
		}
	}
	if err := w.sync(); err != nil {
		return err
	}
	for id, files := range moved {
		if err := s.removeShared(id, files); err != nil {
			return err
		}
	}
	return nil
}

// keepPrivately adds to a log of the private notebook the lines that it lacks.
func (w *Writer) keepPrivately(id string, lines []byte) error {
	have, err := w.store.private.read(id)
	if lines = linesLacking(Join(have), lines); err != nil || len(lines) == 0 {
		return err
	}
	return w.appendToLog(&w.store.private, id, lines)
}

// clearWorkTree takes away what else a private notebook had in the work tree, since pages and worklists quote its notes.
func (w *Writer) clearWorkTree() error {
	s := w.store
	if _, err := s.private.create(); err != nil {
		return err
	}
	s.shared.close()
	s.parts.forget()
	beside := s.inGit().below(PrivateDir).path()
	err := place{s.Top, filepath.Dir(Dir)}.edit(func(own *os.Root) error {
		notebook := filepath.Base(Dir)
		entries, err := fs.ReadDir(own.FS(), notebook)
		for _, entry := range entries {
			name := notebook + "/" + entry.Name()
			switch entry.Name() {
			case filepath.Base(LogDir):
				removeEmptyFolders(own, name)
			case waitingName:
				if len(s.withWaiting()) == 0 {
					err = errors.Join(err, own.RemoveAll(name))
				}
			case "okf.yaml", ".gitignore", ".gitattributes":
				err = errors.Join(err, own.Remove(name))
			default:
				from, to := filepath.Join(own.Name(), name), filepath.Join(beside, entry.Name())
				if isDerived(entry.Name()) && os.Rename(from, to) != nil {
					err = errors.Join(err, own.RemoveAll(name))
				}
			}
		}
		_ = own.Remove(notebook) // It stays if people have put files in it.
		return errors.Join(err, removeIfThere(own, "graph.html"))
	})
	_ = os.Remove(filepath.Join(s.Top, filepath.Dir(Dir))) // Likewise.
	return err
}

func removeEmptyFolders(root *os.Root, name string) {
	entries, err := fs.ReadDir(root.FS(), name)
	for _, entry := range entries {
		if entry.IsDir() {
			removeEmptyFolders(root, name+"/"+entry.Name())
		}
	}
	if err == nil {
		_ = root.Remove(name) // It fails for one that holds a file.
	}
}
