package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"coldstart/gitint/safefile"
)

const lockPatience = time.Minute

// A Writer appends to logs while it holds the notebook's lock. Nothing is safe until Finish succeeds.
type Writer struct {
	store    *Store
	lock     *flock.Flock
	appended map[string]bool
	// local holds the lines for each file of local state.
	local map[string][]byte
}

// Begin waits for other writers, and creates the notebook if there is none.
func (s *Store) Begin() (*Writer, error) {
	waiting, err := safefile.MakeFolder(s.Top, waitingDir)
	if err == nil {
		defer waiting.Close()
		err = errors.Join(createIfAbsent(waiting, ".gitignore", "*\n"), touch(waiting, lockName))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the notebook: %w", err)
	}
	lock, err := acquire(filepath.Join(s.Top, waitingDir), lockPatience)
	if err != nil {
		return nil, err
	}
	if err := Init(s.Top); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	s.private = nil // Others may have written before the lock was ours.
	return &Writer{store: s, lock: lock, appended: map[string]bool{}, local: map[string][]byte{}}, nil
}

// touch makes an empty file, unless there is one. It fails for a link that leaves the folder.
func touch(dir *os.Root, name string) error {
	file, err := dir.OpenFile(name, os.O_RDONLY|os.O_CREATE, 0o666)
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

// Append adds whole lines to a note's log, and to the journal.
func (w *Writer) Append(id string, lines []byte) error {
	if err := w.Restore(id, lines); err != nil {
		return err
	}
	w.local[journalName] = append(w.local[journalName], lines...)
	return nil
}

// Restore is Append for lines that the journal has.
func (w *Writer) Restore(id string, lines []byte) error {
	logs, err := w.store.Logs()
	if err != nil {
		return err
	}
	if logs == nil {
		return errors.New("the notebook was deleted during the write")
	}
	if err := appendLines(logs, LogName(id), lines, 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w", LogPath(id), err)
	}
	w.appended[id] = true
	return nil
}

// Finish makes what was appended durable, and lets the next writer in.
func (w *Writer) Finish() error {
	defer w.lock.Close()
	var errs []error
	for id := range w.appended {
		errs = append(errs, syncFile(w.store.logs, LogName(id)))
	}
	if len(w.appended) > 0 {
		errs = append(errs, syncFolder(w.store.logs))
	}
	for name, lines := range w.local {
		errs = append(errs, w.store.writeLocal(func(local *os.Root) error { return appendLocal(local, name, lines) }))
	}
	return errors.Join(errs...)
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

func syncFolder(dir *os.Root) error {
	if runtime.GOOS == "windows" {
		return nil // Folders cannot be synced there.
	}
	return syncAndClose(dir.Open("."))
}

func syncAndClose(file *os.File, err error) error {
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func removeIfThere(dir *os.Root, name string) error {
	if err := dir.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
