package store

import (
	"slices"

	"coldstart/gitint/cache"
	"coldstart/gitint/commits"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/segment"
)

// At gives the files and history of a commit, and nothing that came after it. It reuses the facts of known
// blobs, and keeps those of the others in memory.
func (s *Store) At(commit string) (*Snapshot, error) {
	tree, err := commits.OpenTree(s.Repo, commit)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, tree.Close)
	past := &Snapshot{readText: func(path string, _ []byte) ([]byte, error) {
		content, err := tree.Read(path, worktree.MaxText+1)
		if err != nil {
			return nil, err
		}
		return worktree.Text(path, content)
	}}
	if past.History, err = s.histories().Load(commit); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, past.History.Close)

	files, all := make([]worktree.File, len(tree.Paths)), make([]int, len(tree.Paths))
	for i, path := range slices.Sorted(slices.Values(tree.Paths)) {
		files[i].Path, all[i] = path, i
	}
	past.rows = make([]Row, len(files))
	past.setTree(cache.InMemory(treeName(files), treeSections(files)...))
	known, err := s.openSegments()
	if err != nil {
		return nil, err
	}
	reader := &reader{
		Store: s, snapshot: past, known: known,
		stamp: func(string) worktree.Stamp { return worktree.Absent },
		store: func(content segment.Content) *segment.Segment {
			return segment.From(cache.InMemory(content.Name, content.Sections...))
		},
	}
	added, err := reader.read(all)
	if err != nil {
		return nil, err
	}
	past.use(known, slices.Concat(known, added))
	past.linkHistory()
	return past, nil
}
