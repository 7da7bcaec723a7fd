package disk

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/notes/internal/record"
)

// forgottenDir holds an empty file for each committed note that was erased on purpose, named by a digest of its id.
const forgottenDir = "forgotten"

// Erase deletes a note's files, its lines in local state, and the stamped texts of the blobs.
func (w *Writer) Erase(id string, blobs []string) error {
	s := w.store
	isLesson, storedIDs := s.HoldsPrivately(id), s.storedIDs(id)
	defer func() { s.lessons, s.waiting = nil, nil }()
	err := s.everywhereLocal(func(local *os.Root) error {
		var errs []error
		for _, blob := range blobs {
			if isHex(blob) {
				errs = append(errs, removeIfThere(local, textsDir+"/"+blob))
			}
		}
		for _, stored := range storedIDs {
			errs = append(errs, dropLines(local, privateName, stored))
		}
		if !isLesson {
			errs = append(errs, dropLines(local, notebookName, id), removeIfThere(local, privateLogDir+"/"+LogName(id)))
		}
		return errors.Join(append(errs, dropLines(local, journalName, id))...)
	})
	if err != nil {
		return err
	}
	if logs, err := s.Logs(); logs == nil {
		return err
	}
	files := []File{{Name: LogName(id)}}
	for _, name := range s.PartsOf(id) {
		files = append(files, File{Name: ShardDir(ShardOf(id)) + "/" + name})
	}
	return s.removeShared(id, files)
}

func markName(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:6])
}

// MarkForgotten tells every clone that a note is gone on purpose.
func (w *Writer) MarkForgotten(id string) error {
	return w.store.shared.below(forgottenDir).edit(func(marks *os.Root) error { return createIfAbsent(marks, markName(id), "") })
}

// WasForgotten reports whether the work tree has that mark.
func (s *Store) WasForgotten(id string) bool {
	_, err := os.Lstat(filepath.Join(s.shared.below(forgottenDir).path(), markName(id)))
	return err == nil
}

// Rewrite puts in the place of each record of a file note what edit gives for it, or nothing for nil.
// A part is deleted only when the one that replaces it is durable.
func (w *Writer) Rewrite(id string, edit func(*record.Record) *record.Record) error {
	s := w.store
	defer func() { s.waiting = nil }()
	err := s.everywhereLocal(func(local *os.Root) (err error) {
		for _, name := range []string{journalName, notebookName, privateLogDir + "/" + LogName(id)} {
			err = errors.Join(err, rewriteLog(local, name, id, edit))
		}
		return err
	})
	if err != nil {
		return err
	}
	logs, err := s.Logs()
	if logs == nil {
		return err
	}
	parts, err := s.readParts(id)
	if err != nil {
		return err
	}
	var outdated []File
	for _, part := range parts {
		lines := rewritten(part.Text, id, edit)
		if bytes.Equal(lines, part.Text) {
			continue
		}
		outdated = append(outdated, part)
		if err := errors.Join(s.inWaiting().edit(prepareWaiting), w.writePart(id, lines)); err != nil {
			return err
		}
	}
	if err := errors.Join(w.sync(), rewriteLog(logs, LogName(id), id, edit)); err != nil {
		return err
	}
	return s.removeShared(id, outdated)
}

func rewriteLog(folder *os.Root, name, id string, edit func(*record.Record) *record.Record) error {
	before, err := folder.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	after := rewritten(before, id, edit)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	return safefile.Replace(folder, name, after, 0o666)
}

// rewritten leaves as they are the lines that are damaged, of another note, or unchanged.
func rewritten(text []byte, id string, edit func(*record.Record) *record.Record) (lines []byte) {
	for line := range bytes.Lines(text) {
		r := record.Decode(bytes.TrimSpace(gitint.Text(line)))
		if r == nil || r.Fields.String("id") != id {
			lines = append(lines, line...)
			continue
		}
		switch edited := edit(r); {
		case edited == nil:
		case edited.Line() == r.Line():
			lines = append(lines, line...)
		default:
			lines = append(lines, edited.Line()+"\n"...)
		}
	}
	return lines
}
