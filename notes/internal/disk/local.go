package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"coldstart/gitint/safefile"
	"coldstart/notes/internal/record"
)

const (
	// waitingDir holds the writers' lock, and local state for as long as git's folder cannot be written.
	waitingDir   = Dir + "/.local"
	lockName     = "lock"
	journalName  = "journal.jsonl"
	privateName  = "private.jsonl"
	queueName    = "queue.jsonl"
	approvedName = "approved.jsonl"
	textsDir     = "texts"
)

// localLogs are the files of local state that hold one JSON object per line, each with an id.
var localLogs = []string{journalName, privateName, queueName, approvedName}

func (s *Store) localPath() string {
	if !s.repo.IsGit() {
		return ""
	}
	return filepath.Join(s.repo.CommonDir, LocalDir)
}

// inGitFolder runs write on the local state that all worktrees share, under its lock.
func (s *Store) inGitFolder(patience time.Duration, write func(local *os.Root) error) error {
	if err := os.MkdirAll(s.localPath(), 0o777); err != nil {
		return err
	}
	lock, err := acquire(s.localPath(), patience)
	if err != nil {
		return err
	}
	defer lock.Close()
	local, err := os.OpenRoot(s.localPath())
	if err != nil {
		return err
	}
	defer local.Close()
	return write(local)
}

// writeLocal runs write on the local state, or where a sandbox forbids that, on the waiting folder.
func (s *Store) writeLocal(write func(local *os.Root) error) error {
	if s.inGitFolder(lockPatience, write) == nil {
		return nil
	}
	if s.waitingIsCommitted() {
		return fmt.Errorf("git's folder cannot be written, and %s is committed, so it holds another clone's state", waitingDir)
	}
	waiting, err := s.Folder(waitingDir)
	if err != nil {
		return err
	}
	defer waiting.Close()
	return write(waiting)
}

// readLocal gives a local file from each place that has it.
func (s *Store) readLocal(name string) (copies [][]byte) {
	if s.repo.IsGit() {
		if data, err := os.ReadFile(filepath.Join(s.localPath(), name)); err == nil {
			copies = append(copies, data)
		}
	}
	if waiting, err := s.Folder(waitingDir); err == nil {
		defer waiting.Close()
		if data, err := waiting.ReadFile(name); err == nil && !s.waitingIsCommitted() {
			copies = append(copies, data)
		}
	}
	return copies
}

func appendLocal(local *os.Root, name string, lines []byte) error {
	mode := fs.FileMode(0o600)
	if name == journalName {
		mode = 0o666 // All who write to a shared clone append to it.
	}
	if err := appendLines(local, name, lines, mode); err != nil {
		return err
	}
	return errors.Join(syncFile(local, name), syncFolder(local))
}

// Journal gives every record that this clone has written, by note.
func (s *Store) Journal() map[string][]*record.Record { return s.localRecords(journalName) }

func (s *Store) localRecords(name string) map[string][]*record.Record {
	byNote := map[string][]*record.Record{}
	for line := range bytes.Lines(bytes.Join(s.readLocal(name), []byte("\n"))) {
		if r := record.Decode(bytes.TrimSpace(line)); r != nil && record.ValidID(r.Fields.String("id")) {
			byNote[r.Fields.String("id")] = append(byNote[r.Fields.String("id")], r)
		}
	}
	return byNote
}

// KeepText stores the stamped text of a file that git does not hold, so that it can be diffed later.
func (s *Store) KeepText(blob string, text []byte) error {
	return s.writeLocal(func(local *os.Root) error { return writeText(local, blob, text) })
}

func writeText(local *os.Root, blob string, text []byte) error {
	if err := local.MkdirAll(textsDir, 0o777); err != nil {
		return err
	}
	return local.WriteFile(textsDir+"/"+blob, text, 0o666)
}

// Texts gives what KeepText stored for a blob, in each place that has it.
func (s *Store) Texts(blob string) [][]byte {
	if !isHex(blob) {
		return nil
	}
	return s.readLocal(textsDir + "/" + blob)
}

func isHex(s string) bool { return s != "" && strings.Trim(s, "0123456789abcdef") == "" }

// MoveWaiting moves local state out of the waiting folder if it can do so at once. Otherwise a later call will.
func (s *Store) MoveWaiting() {
	isWaiting := func(name string) bool { _, err := os.Lstat(filepath.Join(s.Top, waitingDir, name)); return err == nil }
	if !s.repo.IsGit() || !slices.ContainsFunc(localLogs, isWaiting) || s.waitingIsCommitted() {
		return
	}
	waiting, err := s.Folder(waitingDir)
	if err != nil {
		return
	}
	defer waiting.Close()
	if _, err := waiting.Stat(lockName); err != nil {
		return
	}
	lock, err := acquire(filepath.Join(s.Top, waitingDir), time.Millisecond)
	if err != nil {
		return
	}
	defer lock.Close()
	_ = s.inGitFolder(time.Millisecond, func(local *os.Root) error {
		texts, _ := fs.ReadDir(waiting.FS(), textsDir)
		for _, entry := range texts {
			if text, err := waiting.ReadFile(textsDir + "/" + entry.Name()); err == nil {
				if err := writeText(local, entry.Name(), text); err != nil {
					return err
				}
			}
		}
		for _, name := range localLogs {
			if !isWaiting(name) {
				continue
			}
			lines, err := waiting.ReadFile(name)
			if err == nil {
				err = appendLocal(local, name, lines)
			}
			if err == nil {
				err = waiting.Remove(name)
			}
			if err != nil {
				return err
			}
		}
		return waiting.RemoveAll(textsDir)
	})
}

// Erase deletes a note's log, its lines in local state, and the stamped texts of the blobs.
func (w *Writer) Erase(id string, blobs []string) error {
	s := w.store
	s.private = nil
	err := s.everywhereLocal(func(local *os.Root) error {
		for _, blob := range blobs {
			if isHex(blob) {
				if err := removeIfThere(local, textsDir+"/"+blob); err != nil {
					return err
				}
			}
		}
		return errors.Join(dropLines(local, journalName, id), dropLines(local, privateName, id))
	})
	if err != nil {
		return err
	}
	logs, err := s.Logs()
	if logs == nil {
		return err
	}
	return removeIfThere(logs, LogName(id))
}

// everywhereLocal runs edit on each place that holds local state.
func (s *Store) everywhereLocal(edit func(local *os.Root) error) error {
	if _, err := os.Stat(s.localPath()); err == nil {
		if err := s.inGitFolder(lockPatience, edit); err != nil {
			return err
		}
	}
	waiting, err := s.Folder(waitingDir)
	if err != nil {
		return err
	}
	defer waiting.Close()
	return edit(waiting)
}

// dropLines removes from one of the localLogs the lines with an id.
func dropLines(local *os.Root, name, id string) error {
	lines, err := local.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var kept bytes.Buffer
	for line := range bytes.Lines(lines) {
		// A torn line goes too: it can restore nothing, and may be part of this note.
		if r := record.Decode(bytes.TrimSpace(line)); r != nil && r.Fields.String("id") != id {
			kept.Write(line)
		}
	}
	return safefile.Replace(local, name, kept.Bytes(), 0o600)
}
