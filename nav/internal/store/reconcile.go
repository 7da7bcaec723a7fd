package store

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"coldstart/cochange"
	"coldstart/gitint/cache"
	"coldstart/gitint/worktree"
)

// quickFiles is the most files that a caller who cannot wait will read.
const quickFiles = 100

// reconcile makes and stores the snapshot that follows from the last one and the changes since.
func (s *Store) reconcile(last *Snapshot, changes *changes) (*Snapshot, error) {
	if s.NoWait && (last.History == nil || len(changes.files) > quickFiles) {
		return nil, ErrNotReady
	}
	stamper, err := worktree.NewStamper(s.Repo.Root)
	if err != nil {
		return nil, err
	}
	defer stamper.Close()

	next := &Snapshot{History: last.History, readBytes: s.readFile}
	next.root, next.environment = s.Repo.Root, worktree.Environment()
	headInputs := last.headInputList()
	var historyErr error
	var reading sync.WaitGroup
	if changes.head {
		headInputs = worktree.HeadInputs(s.Repo, stamper)
		reading.Go(func() { next.History, historyErr = s.historyOfHead() })
	}
	err = s.reconcileFiles(next, last, changes, stamper)
	reading.Wait()
	if changes.head && historyErr == nil {
		s.closers = append(s.closers, next.History.Close)
	}
	if err = cmp.Or(err, historyErr); err != nil {
		return nil, err
	}

	next.inputs, next.headInputs = slices.Concat(next.inputs, headInputs), int64(len(headInputs))
	next.history, next.Reconciled = next.History.Name(), time.Now().UnixNano()
	renewed := next.history != last.history || next.tree != last.tree
	if renewed {
		next.linkHistory()
	}
	next.pack = s.Folder.Write(stateName(s.Repo), version(), next.sections()...)
	s.closers = append(s.closers, next.pack.Close)
	s.mark(next, changes.seen)
	if renewed {
		s.removeUnused(&next.state)
	}
	return next, nil
}

func (s *Store) historyOfHead() (history *cochange.History, err error) {
	head, err := s.Repo.Head()
	if err != nil {
		return nil, err
	}
	err = cache.Guard(func() (err error) {
		history, err = s.histories().Load(head)
		return err
	})
	return history, err
}

func (s *Store) reconcileFiles(next, last *Snapshot, changes *changes, stamper *worktree.Stamper) error {
	rows := slices.Clone(last.rows)
	for _, file := range changes.files {
		rows[file].stamp = worktree.Unsure
	}
	if folders, same := s.sameEntries(last, changes, stamper); same {
		next.rows, next.folders, next.folderPaths, next.inputs = rows, folders, last.folderPaths, last.listInputs()
		next.tree, next.Ignored = last.tree, last.Ignored
		next.setTree(s.packs[last.tree])
	} else if err := s.relist(next, last, rows, changes, stamper); err != nil {
		return err
	}

	segments, err := s.openSegments()
	if err != nil {
		return err
	}
	relink(next.rows, last.opened, segments)
	unread := next.unread()
	if s.NoWait && len(unread) > quickFiles {
		return ErrNotReady
	}
	reader := &reader{Store: s, snapshot: next, known: segments, stamp: stamper.Stamp, store: s.writeSegment}
	added, err := reader.read(unread)
	if err != nil {
		return err
	}
	s.mergeAndUse(next, segments, added)
	return nil
}

func (s *Snapshot) unread() (files []int) {
	for file := range s.rows {
		if s.rows[file].stamp == worktree.Unsure {
			files = append(files, file)
		}
	}
	return files
}

// sameEntries gives the folders with new stamps, if the list of files still holds.
// An editor that saves by renaming changes a folder's stamp, but not its names.
func (s *Store) sameEntries(last *Snapshot, changes *changes, stamper *worktree.Stamper) ([]folderRow, bool) {
	if changes.list {
		return nil, false
	}
	folders := slices.Clone(last.folders)
	for _, i := range changes.folders {
		now := worktree.Reread(s.Repo, stamper, last.pack.List(sectionFolderPaths).String(i))
		if now.Entries != folders[i].entries {
			return nil, false
		}
		folders[i].stamp = now.Stamp
	}
	return folders, true
}

// relist lists the files anew, and carries over the rows of those that were listed before.
func (s *Store) relist(next, last *Snapshot, rows []Row, changes *changes, stamper *worktree.Stamper) error {
	listing, err := worktree.List(s.Repo, stamper)
	if err != nil {
		return err
	}
	if listing.Monitored && changes.seen == nil {
		changes.seen = new(bookmark) // so that the next call asks
	}
	var folderPaths cache.ListBuilder
	for _, folder := range listing.Folders {
		folderPaths.AddString(folder.Path)
		next.folders = append(next.folders, folderRow{folder.Stamp, folder.Entries})
	}
	next.folderPaths, next.inputs = folderPaths.Sections(), listing.Inputs

	listed := len(listing.Files)
	files := slices.DeleteFunc(listing.Files, func(file worktree.File) bool { return file.Attributes&worktree.Ignored != 0 })
	next.tree, next.Ignored = treeName(files), int64(listed-len(files))
	tree, err := s.open(next.tree)
	if unlessAbsent(err) != nil {
		return err
	} else if err != nil {
		tree = s.keep(s.Folder.Write(next.tree, version(), treeSections(files)...))
	}
	next.setTree(tree)

	next.rows = slices.Repeat([]Row{{Skip: unreadable}}, len(files))
	for file, earlier := range align(next.Len(), next.Path, last.Len(), last.Path) {
		next.rows[file] = rows[earlier]
	}
	return nil
}

func (s *Snapshot) linkHistory() {
	for file := range s.rows {
		s.rows[file].history = -1
	}
	for file, number := range align(s.Len(), s.Path, s.History.Files(), s.History.Path) {
		s.rows[file].history = int32(number)
	}
}

// align yields the places at which two sorted lists hold the same path.
func align(n int, left func(int) string, m int, right func(int) string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, j := 0, 0; i < n && j < m; {
			order := strings.Compare(left(i), right(j))
			if order == 0 && !yield(i, j) {
				return
			}
			if order <= 0 {
				i++
			}
			if order >= 0 {
				j++
			}
		}
	}
}
