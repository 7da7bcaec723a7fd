package store

import (
	"slices"

	"coldstart/gitint/cache"
	"coldstart/gitint/commits"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/segment"
)

// At gives the files and history of a commit, and nothing that came after it. Only the changed paths, and those
// that near lacks, are read; new facts stay in memory. Once released, the snapshot serves only as the near of another.
func (s *Store) At(commit string, near *Snapshot, changed []string) (past *Snapshot, release func(), err error) {
	tree, err := commits.OpenTree(s.Repo, commit)
	if err != nil {
		return nil, nil, err
	}
	past, err = s.filesOf(tree, near, changed)
	if err != nil {
		return nil, nil, err
	}
	past.History, err = s.histories().LoadInMemory(commit, near.History)
	if err != nil {
		return nil, nil, err
	}
	past.linkHistory()
	return past, tree.Close, nil
}

// FilesAt is At without a history. The snapshot lasts until the store is closed.
func (s *Store) FilesAt(commit string, near *Snapshot, changed []string) (*Snapshot, error) {
	tree, err := commits.OpenTree(s.Repo, commit)
	if err != nil {
		return nil, err
	}
	return s.filesOf(tree, near, changed)
}

func (s *Store) filesOf(tree *commits.Tree, near *Snapshot, changed []string) (*Snapshot, error) {
	s.closers = append(s.closers, tree.Close)
	past := &Snapshot{readBytes: func(path string, _ []byte) ([]byte, error) {
		return tree.Read(path, worktree.MaxSize(path)+1)
	}}

	files, err := s.admitted(slices.Sorted(slices.Values(tree.Paths)), near)
	if err != nil {
		return nil, err
	}
	past.tree = treeName(files)
	if past.tree == near.tree {
		past.paths, past.byPath, past.pathFacts = near.paths, near.byPath, near.pathFacts
	} else {
		past.setTree(cache.InMemory(past.tree, treeSections(files)...))
	}
	past.rows = slices.Repeat([]Row{{Skip: unreadable}}, len(files))
	for file, earlier := range align(past.Len(), past.Path, near.Len(), near.Path) {
		past.rows[file] = near.rows[earlier]
		past.rows[file].stamp = worktree.Absent
	}
	for _, path := range changed {
		if file, ok := past.Lookup(path); ok {
			past.rows[file].stamp = worktree.Unsure
		}
	}

	stored, err := s.openSegments()
	if err != nil {
		return nil, err
	}
	known := slices.Concat(near.opened, stored)
	reader := &reader{
		Store: s, snapshot: past, known: known,
		stamp: func(string) worktree.Stamp { return worktree.Absent },
		store: func(content segment.Content) *segment.Segment {
			return segment.From(cache.InMemory(content.Name, content.Sections...))
		},
	}
	added, err := reader.read(past.unread())
	if err != nil {
		return nil, err
	}
	past.use(known, slices.Concat(known, added))
	return past, nil
}

// admitted applies today's attributes to a commit's paths. git is asked only about those that the near snapshot lacks.
func (s *Store) admitted(paths []string, near *Snapshot) ([]worktree.File, error) {
	files, isKnown := make([]worktree.File, len(paths)), make([]bool, len(paths))
	for file, known := range align(len(paths), func(i int) string { return paths[i] }, near.Len(), near.Path) {
		files[file].Attributes, isKnown[file] = attributeBehind(paths[file], near.Class(known)), true
	}
	var unknown []string
	for file, path := range paths {
		if !isKnown[file] {
			unknown = append(unknown, path)
		}
	}
	asked, err := worktree.AttributesOf(s.Repo, unknown)
	for file, path := range paths {
		files[file].Path = path
		files[file].Attributes |= asked[path]
	}
	return slices.DeleteFunc(files, func(file worktree.File) bool { return file.Attributes&worktree.Ignored != 0 }), err
}

// attributeBehind gives the attribute to which a file owes its class, if its path does not explain that.
func attributeBehind(path string, known class.Class) worktree.Attributes {
	switch {
	case known == class.Generated && class.OfPath(path) != known:
		return worktree.Generated
	case known == class.Vendored && class.OfPath(path) != known:
		return worktree.Vendored
	}
	return 0
}
