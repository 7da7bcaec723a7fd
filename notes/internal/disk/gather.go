package disk

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"coldstart/gitint"
	"coldstart/notes/internal/record"
)

// keepName holds an emptied shard in git. Were the folder gone, git would take its parts for renamed with it,
// and stop at each part that an open branch adds there.
const keepName = ".gitkeep"

// Gather moves the parts of each note into its log, and counts the notes and parts. A kill leaves records twice, never lost.
func (s *Store) Gather() (notes, parts int, err error) {
	if !s.HasParts() {
		return 0, 0, nil
	}
	if s.LeftOut() {
		return 0, 0, ErrLeftOut
	}
	w, err := s.lock(lockPatience)
	if err != nil {
		return 0, 0, err
	}
	defer w.Finish() // Each shard is durable by itself.
	if err := s.keepLogsUnignored(); err != nil {
		return 0, 0, err
	}
	if err := KeepOutOfLFS(s.holder); err != nil {
		return 0, 0, err
	}
	for shard := range Shards {
		gathered, err := w.gather(shard)
		if err != nil {
			return notes, parts, err
		}
		for _, files := range gathered {
			notes, parts = notes+1, parts+len(files)
		}
	}
	return notes, parts, nil
}

// keepLogsUnignored sees to it that git takes the logs, or the next commit would only delete the parts.
func (s *Store) keepLogsUnignored() error {
	if !s.holder.Ignores(LogPath("any")) {
		return nil
	}
	if !s.Ignored() { // A rule for *.jsonl, which one in the notebook outranks.
		if err := addRule(s.Top, ".gitignore", "!.raw/*"+logSuffix); err != nil {
			return err
		}
	}
	if s.holder.Ignores(LogPath("any")) {
		return fmt.Errorf("git ignores the logs that the parts would go to, by the rule %s", s.holder.IgnoreRule(LogPath("any")))
	}
	return nil
}

func (w *Writer) gather(shard int) (map[string][]File, error) {
	s := w.store
	listed, err := s.ListParts(shard)
	if len(listed) == 0 {
		return nil, err
	}
	gathered := map[string][]File{}
	for _, id := range slices.Sorted(maps.Keys(listed)) {
		if gathered[id], err = s.readParts(id); err == nil {
			err = w.extendLog(id, Join(gathered[id]))
		}
		if err != nil {
			return nil, fmt.Errorf("cannot gather the parts of %s: %w", id, err)
		}
	}
	if err := w.sync(); err != nil {
		return nil, err
	}
	keep := func(dir *os.Root) error { return createIfAbsent(dir, keepName, "") }
	if err := s.shared.below(ShardDir(shard)).edit(keep); err != nil {
		return nil, err
	}
	for id, files := range gathered {
		if err := s.removeShared(id, files); err != nil {
			return nil, err
		}
	}
	return gathered, nil
}

// extendLog only appends, so that git's union merges the log with what older programs have appended on other branches.
func (w *Writer) extendLog(id string, lines []byte) error {
	log, err := w.store.shared.read(id)
	if err != nil {
		return err
	}
	if gitint.IsLFSPointer(Join(log)) {
		return fmt.Errorf("%s is a pointer of git-lfs; run `git lfs pull`", LogPath(id))
	}
	return w.appendToLog(&w.store.shared, id, linesLacking(Join(log), record.Merge(lines)))
}
