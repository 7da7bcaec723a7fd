package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"coldstart/gitint/parallel"
	"coldstart/gitint/safefile"
)

const (
	lockPatience = time.Minute
	// syncsAtOnce lets the file system serve many syncs with one flush.
	syncsAtOnce = 32
)

// A Writer adds records while it holds the notebook's lock. Nothing is safe until Finish succeeds.
type Writer struct {
	store *Store
	lock  *flock.Flock
	// Shares says that records go to the work tree.
	Shares bool
	// unsynced holds the files and folders that were written, and true for a folder.
	unsynced map[written]bool
	// local holds the lines for each file of local state.
	local map[string][]byte
	// notebook is the work tree's folder, once a part has been written.
	notebook   *os.Root
	shardsMade [Shards]bool
}

type written struct {
	folder *logFolder
	name   string
}

// Begin waits for other writers, and creates the notebook if there is none.
func (s *Store) Begin() (*Writer, error) {
	w, err := s.lock(lockPatience)
	if err != nil {
		return nil, err
	}
	w.Shares = s.Shares()
	if w.Shares {
		err = w.beginShared()
	} else {
		err = w.beginPrivate()
	}
	if err != nil {
		return nil, errors.Join(err, w.Finish())
	}
	return w, nil
}

// lock takes the lock that all worktrees share, which a sandbox may open for reading. Failing that it takes the work tree's.
func (s *Store) lock(patience time.Duration) (*Writer, error) {
	dir := s.inGit()
	if !s.repo.IsGit() || dir.edit(touchLock) != nil {
		dir = s.inWaiting()
		if err := dir.edit(prepareWaiting); err != nil {
			return nil, fmt.Errorf("cannot write the notebook: %w", err)
		}
	}
	lock, err := acquire(dir.path(), patience)
	if err != nil {
		return nil, err
	}
	s.Close() // Others may have written before the lock was ours.
	return &Writer{store: s, lock: lock, unsynced: map[written]bool{}, local: map[string][]byte{}}, nil
}

func (w *Writer) beginShared() error {
	s := w.store
	if s.LeftOut() {
		return ErrLeftOut
	}
	if err := s.inWaiting().edit(prepareWaiting); err != nil {
		return fmt.Errorf("cannot write the notebook: %w", err)
	}
	if s.repo.IsGit() && s.Choice() == Undecided {
		_ = s.choose(Shared) // It only tells what to do on a branch that is older than the notebook.
	}
	if s.IsPrivate() && !s.HasPrivateRecords() {
		_ = w.emptyPrivate(nil, nil) // It would only keep pages out of the work tree.
	}
	return Init(s.Top)
}

func (w *Writer) beginPrivate() error {
	if !w.store.canWriteInGit() {
		return nil
	}
	if _, err := w.store.private.create(); err != nil {
		return fmt.Errorf("cannot write the notebook: %w", err)
	}
	return w.adopt(true)
}

// touchLock makes the lock's file, unless there is one. It fails for a link that leaves the folder.
func touchLock(dir *os.Root) error {
	file, err := dir.OpenFile(lockName, os.O_RDONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}

// acquire sleeps in the kernel until its turn: a crowd that polled would take the processor from the one that it waits for.
func acquire(dir string, patience time.Duration) (*flock.Flock, error) {
	lock, turn := flock.New(filepath.Join(dir, lockName)), make(chan error, 1)
	if held, _ := lock.TryLock(); held {
		return lock, nil
	}
	go func() { turn <- lock.Lock() }()
	select {
	case err := <-turn:
		if err != nil {
			return nil, fmt.Errorf("cannot lock %s against other writers: %w", lock.Path(), err)
		}
		return lock, nil
	case <-time.After(patience):
		go func() {
			<-turn
			_ = lock.Close() // nobody waits for it any more
		}()
		return nil, fmt.Errorf("other writers have held %s for %v", lock.Path(), patience)
	}
}

// Append adds whole lines to a note and, if git can take them away again, to the journal.
func (w *Writer) Append(id string, lines []byte) error {
	if err := w.Restore(id, lines); err != nil {
		return err
	}
	if w.Shares {
		w.local[journalName] = append(w.local[journalName], lines...)
	}
	return nil
}

// Restore is Append for lines that the journal has.
func (w *Writer) Restore(id string, lines []byte) (err error) {
	switch s := w.store; {
	case !s.repo.IsGit():
		err = w.appendToLog(&s.shared, id, lines)
	case w.Shares:
		err = w.addToPart(id, lines)
	default:
		err = w.AppendUnshared(id, lines)
	}
	if err != nil {
		return fmt.Errorf("cannot write the note %s: %w", id, err)
	}
	return nil
}

// AppendUnshared adds whole lines to a note in the private notebook, even if the clone shares.
func (w *Writer) AppendUnshared(id string, lines []byte) error {
	if w.store.canWriteInGit() {
		return w.appendToLog(&w.store.private, id, lines)
	}
	waiting := w.store.waitingLogs()
	waiting[id] = append(waiting[id], lines...)
	w.local[notebookName] = append(w.local[notebookName], lines...)
	return nil
}

// addToPart writes a note's first lines at once, and leaves the rest for one more part.
func (w *Writer) addToPart(id string, lines []byte) error {
	if later, begun := w.store.later[id]; begun {
		w.store.later[id] = append(later, lines...)
		return nil
	}
	err := w.writePart(id, lines)
	if err == nil {
		w.store.later[id] = nil
	}
	return err
}

func (w *Writer) appendToLog(folder *logFolder, id string, lines []byte) error {
	logs, err := folder.create()
	if err == nil {
		err = appendLines(logs, LogName(id), lines, 0o666)
	}
	if err == nil {
		w.wrote(folder, LogName(id))
		_ = logs.Chtimes(".", time.Time{}, time.Now()) // for the readers that look only at the folder
	}
	return err
}

func (w *Writer) wrote(folder *logFolder, name string) {
	w.unsynced[written{folder, name}] = false
	for name != "." {
		name = path.Dir(name)
		w.unsynced[written{folder, name}] = true
	}
}

// sync makes durable what has been written to logs and parts.
func (w *Writer) sync() error {
	var errs []error
	for id, lines := range w.store.later {
		if len(lines) > 0 {
			errs = append(errs, w.writePart(id, lines))
		}
	}
	files := slices.Collect(maps.Keys(w.unsynced))
	errs = append(errs, parallel.Chunks(min(len(files)+1, syncsAtOnce), len(files), 1, func(_, i, _ int) error {
		at := files[i]
		if w.unsynced[at] {
			return syncFolder(at.folder.root, at.name)
		}
		return syncFile(at.folder.root, at.name)
	}))
	clear(w.store.later)
	clear(w.unsynced)
	return errors.Join(errs...)
}

// Finish makes what was added durable, and lets the next writer in.
func (w *Writer) Finish() error {
	errs := []error{w.sync()}
	if w.notebook != nil {
		w.notebook.Close()
	}
	for name, lines := range w.local {
		errs = append(errs, w.store.writeLocal(func(local *os.Root) error { return appendLocal(local, name, lines) }))
	}
	return errors.Join(append(errs, w.lock.Close())...)
}

// appendLines writes once, so that a writer that takes no lock cannot come between, and first ends a torn last line.
func appendLines(dir *os.Root, name string, lines []byte, mode fs.FileMode) error {
	if info, err := dir.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	file, err := dir.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, mode)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil && info.Size() > 0 {
		var last [1]byte
		if _, err = file.ReadAt(last[:], info.Size()-1); last[0] != '\n' {
			lines = append([]byte{'\n'}, lines...)
		}
	}
	if err == nil {
		var written int
		// A full disk takes a part. It is taken back, unless a writer without the lock has come after it.
		if written, err = file.Write(lines); err != nil {
			if now, statErr := file.Stat(); statErr == nil && now.Size() == info.Size()+int64(written) {
				_ = file.Truncate(info.Size()) // Readers skip a torn line in any case.
			}
		}
	}
	return errors.Join(err, file.Close())
}

func syncFile(dir *os.Root, name string) error {
	return syncAndClose(dir.OpenFile(name, os.O_WRONLY, 0))
}

func syncFolder(dir *os.Root, name string) error {
	if runtime.GOOS == "windows" {
		return nil // Folders cannot be synced there.
	}
	return syncAndClose(dir.Open(name))
}

func syncAndClose(file *os.File, err error) error {
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func removeIfThere(dir *os.Root, name string) error {
	err := safefile.Patiently(func() error { return dir.Remove(name) })
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
