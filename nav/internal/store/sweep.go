package store

import (
	"slices"

	"coldstart/gitint/parallel"
	"coldstart/gitint/worktree"
)

// changes is how the disk differs from a snapshot.
type changes struct {
	files   []int // in no order
	folders []int
	list    bool // something that the list of files rests on
	head    bool
	packs   bool // a segment is gone

	seen   *bookmark // the next one, if there is a monitor
	isNews bool      // it is worth storing even if nothing has changed
}

func (c *changes) none() bool {
	sameStamps := len(c.files) == 0 && len(c.folders) == 0
	return sameStamps && !c.list && !c.head && !c.packs
}

// sweep takes the stamp of every input of a snapshot, and of every file and folder that no monitor vouches for.
func (s *Store) sweep(last *Snapshot) (*changes, error) {
	if last.pack == nil {
		all := &changes{list: true, head: true}
		s.askMonitor(last, all)
		return all, nil
	}
	stamper, err := worktree.NewStamper(s.Repo.Root)
	if err != nil {
		return nil, err
	}
	defer stamper.Close()

	differs := func(input worktree.Input) bool { return !stamper.Follow(input.Path).Matches(input.Stamp) }
	all := &changes{
		list:  last.environment != worktree.Environment() || slices.ContainsFunc(last.listInputs(), differs),
		head:  last.History == nil || slices.ContainsFunc(last.headInputList(), differs),
		packs: slices.Contains(last.opened, nil),
	}
	total, nth := len(last.rows)+len(last.folders), func(n int) int { return n }
	if report := s.askMonitor(last, all); report != nil {
		suspects := last.suspects(report.Paths)
		total, nth = len(suspects), func(n int) int { return suspects[n] }
	}

	folderPaths := last.pack.List(sectionFolderPaths)
	found := make([]changes, parallel.Workers(total, 400))
	err = parallel.Chunks(len(found), total, 128, func(worker, from, to int) error {
		mine := &found[worker]
		for n := from; n < to; n++ {
			i := nth(n)
			if folder := i - len(last.rows); folder < 0 {
				if !stamper.Stamp(last.Path(i)).Matches(last.rows[i].stamp) {
					mine.files = append(mine.files, i)
				}
			} else if !stamper.Stamp(folderPaths.String(folder)).Matches(last.folders[folder].stamp) {
				mine.folders = append(mine.folders, folder)
			}
		}
		return nil
	})
	for _, part := range found {
		all.files, all.folders = append(all.files, part.files...), append(all.folders, part.folders...)
	}
	return all, err
}
