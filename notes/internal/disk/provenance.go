package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/gitint/safefile"
	"coldstart/notes/internal/record"
)

// earlierName lists the keys of the records that the journal had when the clone began to share. Release 3.0 put
// a private notebook's records there too, and they do not say which they are.
const earlierName = "before-sharing"

func (s *Store) markJournalAsEarlier(local *os.Root) error {
	var keys []string
	for _, records := range s.Journal() {
		for _, r := range records {
			keys = append(keys, r.Key()+"\n")
		}
	}
	if len(keys) == 0 {
		return nil
	}
	slices.Sort(keys)
	return safefile.Replace(local, earlierName, []byte(strings.Join(keys, "")), 0o666)
}

// MayBePrivate gives the test for a record of the journal. One is known to be the team's if it was written after the clone
// began to share, or on top of a commit that has a notebook.
func (s *Store) MayBePrivate() func(*record.Record) bool {
	if !s.repo.IsGit() {
		return func(*record.Record) bool { return false }
	}
	listed, err := os.ReadFile(filepath.Join(s.inGit().path(), earlierName))
	allAreEarlier := s.Choice() != Shared || err != nil && !errors.Is(err, fs.ErrNotExist)
	earlier, hasNotebook := strings.Fields(string(listed)), map[string]bool{}
	return func(r *record.Record) bool {
		if _, isListed := slices.BinarySearch(earlier, r.Key()); !isListed && !allAreEarlier {
			return false
		}
		head := r.Fields.String("head")
		if _, asked := hasNotebook[head]; !asked && isHex(head) {
			files, _ := s.repo.BlobsAt(head, signsOfNotebook...) // A commit that is gone proves nothing.
			hasNotebook[head] = len(files) > 0
		}
		return !hasNotebook[head]
	}
}

// RestorePrivately adds lines, by note, to the private notebook. Unlike a write, it never makes the clone begin to share.
func (s *Store) RestorePrivately(logs map[string][]byte) error {
	w, err := s.lock(lockPatience)
	if err != nil {
		return err
	}
	for id, lines := range logs {
		err = errors.Join(err, w.AppendUnshared(id, lines))
	}
	return errors.Join(err, w.Finish())
}
