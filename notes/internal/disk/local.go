package disk

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint/safefile"
	"coldstart/notes/internal/record"
)

// The files of local state.
const (
	lockName     = "lock"
	journalName  = "journal.jsonl"
	privateName  = "private.jsonl"
	queueName    = "queue.jsonl"
	approvedName = "approved.jsonl"
	textsDir     = "texts"
	// notebookName holds the private notebook's records while they wait.
	notebookName = "notebook.jsonl"
)

// localLogs are the files of local state that hold one JSON object per line, each with an id.
var localLogs = []string{journalName, privateName, queueName, approvedName, notebookName}

// inGit is the place of the local state that all worktrees share.
func (s *Store) inGit() place { return place{s.repo.CommonDir, LocalDir} }

// canWriteInGit opens a file for writing, because sandboxes refuse that where the permission bits allow it.
func (s *Store) canWriteInGit() bool {
	if s.gitIsWritable == nil {
		s.gitIsWritable = new(s.repo.IsGit() && s.inGit().edit(func(local *os.Root) error {
			file, err := local.OpenFile(lockName, os.O_WRONLY|os.O_CREATE, 0o666)
			if err != nil {
				return err
			}
			return file.Close()
		}) == nil)
	}
	return *s.gitIsWritable
}

// writeLocal runs write on the local state, or where a sandbox forbids that, on the places where it waits.
func (s *Store) writeLocal(write func(local *os.Root) error) error {
	if s.canWriteInGit() && s.inGit().edit(write) == nil {
		return nil
	}
	return s.writeWaiting(write)
}

// readLocal gives a local file from each place that has it.
func (s *Store) readLocal(name string) (copies [][]byte) {
	for _, at := range s.waitingPlaces() {
		if data, err := readIn(at, name); err == nil && s.isOurs(at) {
			copies = append(copies, data)
		}
	}
	if s.repo.IsGit() {
		if data, err := os.ReadFile(filepath.Join(s.inGit().path(), name)); err == nil {
			copies = append([][]byte{data}, copies...)
		}
	}
	return copies
}

func readIn(at place, name string) ([]byte, error) {
	if _, err := os.Lstat(filepath.Join(at.path(), name)); err != nil {
		return nil, err
	}
	folder, err := safefile.Folder(at.top, at.dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.ReadFile(name)
}

func appendLocal(local *os.Root, name string, lines []byte) error {
	mode := fs.FileMode(0o600)
	if name == journalName {
		mode = 0o666 // All who write to a shared clone append to it.
	}
	if err := appendLines(local, name, lines, mode); err != nil {
		return err
	}
	return errors.Join(syncFile(local, name), syncFolder(local, "."))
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

// localLines gives the lines of one of the localLogs by id. It is never nil.
func (s *Store) localLines(name string) map[string][]byte {
	return linesByID(bytes.Join(s.readLocal(name), []byte("\n")))
}

// everywhereLocal runs edit on each place that holds local state.
func (s *Store) everywhereLocal(edit func(local *os.Root) error) error {
	for _, at := range append(s.waitingPlaces(), s.inGit()) {
		if !at.exists() {
			continue
		}
		if err := at.edit(edit); err != nil {
			return err
		}
	}
	return nil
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
