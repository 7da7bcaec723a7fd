package store

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"coldstart/gitint"
	"coldstart/gitint/worktree"
)

const (
	// A hook that is asked without a token may list every file.
	leastPatience, patiencePerFile = 2 * time.Second, 50 * time.Microsecond
	// restAfterTimeout keeps a monitor that hangs from slowing every call.
	restAfterTimeout = 10 * time.Minute
)

// A bookmark says that a state was true at a token of the user's fsmonitor, so only what the monitor has seen since
// needs a look. It is a pack of its own, because it advances more often than the state, which is large.
// A worktree without a monitor has none.
type bookmark struct {
	Monitor  uint64
	Token    string
	State    int64 // when it was reconciled
	TimedOut time.Time
}

func bookmarkName(stateName string) string {
	return "monitor-" + strings.TrimPrefix(stateName, statePrefix)
}

// askMonitor gives what may have changed since a snapshot, or nil if anything may have. It comes before any stamp
// is taken, so that what changes meanwhile is in the next report.
func (s *Store) askMonitor(last *Snapshot, changes *changes) *worktree.Report {
	monitor, known := s.findMonitor(last, changes.list)
	if known == nil {
		return nil
	}
	next := *known
	changes.seen = &next
	if time.Since(known.TimedOut).Abs() < restAfterTimeout || s.NoWait && known.Token == "" {
		next.Token = ""
		return nil
	}
	report, err := monitor.Since(s.Repo, known.Token, leastPatience+time.Duration(last.Len())*patiencePerFile)
	if err != nil {
		next.Token = ""
		if errors.Is(err, os.ErrDeadlineExceeded) && last.pack != nil {
			next.TimedOut = time.Now()
		}
		changes.isNews = next != *known
		return nil
	}
	next.Token, changes.isNews = report.Token, report.Anything || len(report.Paths) > 0
	if report.Anything {
		return nil
	}
	return report
}

// findMonitor gives the worktree's monitor with a bookmark that holds for it and the snapshot, or none.
func (s *Store) findMonitor(last *Snapshot, settingsMayDiffer bool) (monitor worktree.Monitor, known *bookmark) {
	name, known := bookmarkName(stateName(s.Repo)), new(bookmark)
	if !s.Folder.LoadJSON(name, known) && last.pack != nil {
		return monitor, nil
	}
	if isStillTheDaemon := known.Monitor == monitor.ID() && !settingsMayDiffer; !isStillTheDaemon {
		var has bool
		monitor, has = worktree.MonitorOf(s.Repo)
		if !has {
			s.Folder.Remove(name)
			return monitor, nil
		}
	}
	if known.Monitor != monitor.ID() {
		known = &bookmark{Monitor: monitor.ID()}
	} else if known.State != last.Reconciled {
		known.Token = ""
	}
	return monitor, known
}

// mark records that a snapshot has taken in all that the monitor reported.
func (s *Store) mark(current *Snapshot, seen *bookmark) {
	if seen != nil {
		seen.State = current.Reconciled
		s.Folder.SaveJSON(bookmarkName(stateName(s.Repo)), seen)
	}
}

// suspects gives the files, and after them the folders, whose stamps may differ. A monitor names a moved folder but
// not what is in it, and spells a path as the program that touched it did. So we take whole folders, in any spelling.
func (s *Snapshot) suspects(reported []string) (suspects []int) {
	named, parents, above := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, changed := range reported {
		changed = gitint.FoldPath(changed)
		named[changed], parents[path.Dir(changed)] = true, true
		for folder := path.Dir(changed); !above[folder]; folder = path.Dir(folder) {
			above[folder] = true
		}
	}
	folderPaths := s.pack.List(sectionFolderPaths)
	for i, row := range s.folders {
		isSuspect := row.stamp == worktree.Unsure
		if len(reported) > 0 {
			folded := gitint.FoldPath(folderPaths.String(i))
			if parents[folded] || isAtOrBelow(folded, named) {
				isSuspect, suspects = true, s.appendFilesIn(suspects, folderPaths.String(i))
			}
			isSuspect = isSuspect || above[folded]
		}
		if isSuspect {
			suspects = append(suspects, s.Len()+i)
		}
	}
	for file := range s.rows {
		if s.rows[file].stamp == worktree.Unsure {
			suspects = append(suspects, file)
		}
	}
	slices.Sort(suspects)
	return slices.Compact(suspects)
}

func isAtOrBelow(folder string, paths map[string]bool) bool {
	for end := len(folder); end > 0; end = strings.LastIndexByte(folder[:end], '/') {
		if paths[folder[:end]] {
			return true
		}
	}
	return false
}

// appendFilesIn adds the files that lie directly in a folder.
func (s *Snapshot) appendFilesIn(files []int, folder string) []int {
	nameStart := len(folder) + 1
	if folder == "." {
		nameStart = 0
	}
	for file, end := s.Under(folder); file < end; {
		if slash := strings.IndexByte(s.Path(file)[nameStart:], '/'); slash >= 0 {
			_, file = s.Under(s.Path(file)[:nameStart+slash])
		} else {
			files, file = append(files, file), file+1
		}
	}
	return files
}
