package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unicode"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

const logSuffix = ".jsonl"

// MaxLog is the most that the files of one note may hold.
const MaxLog = 32 << 20

// A Store is the notebook that a work tree uses: the records in the work tree, and the clone's private ones.
type Store struct {
	// Top is the work tree whose records are read.
	Top string
	// Speller gives the paths that new records name.
	Speller *gitint.Speller
	// repo is the work tree that was opened, and holder the one at Top.
	repo, holder *gitint.Repo
	// shared and private are the folders of logs in the work tree and in git's folder.
	shared, private logFolder
	parts           partLists
	// lessons and waiting hold by id, once they are read, the lines of private notes and those that wait for git's folder.
	lessons, waiting map[string][]byte
	// later holds by note what a Writer has added after its first part: a batch may write one note thousands of times.
	later map[string][]byte
	// gitIsWritable is nil until it has been tried.
	gitIsWritable *bool
	// waitingIsCommitted asks git once.
	waitingIsCommitted func() bool
}

// Open finds the notebook of repo, which need not exist yet. It changes nothing.
func Open(repo *gitint.Repo) *Store {
	// Until it has been moved, an ignored notebook of the main worktree serves the linked ones.
	if main := repo.MainRoot(); main != repo.Root && !isFolder(repo.Abs(LogDir)) && isFolder(filepath.Join(main, LogDir)) {
		if owner, err := gitint.Open(main); err == nil && owner.CommonDir == repo.CommonDir && owner.Ignores(SamplePath()) {
			return openAt(repo, owner)
		}
	}
	return openAt(repo, repo)
}

func openAt(repo, holder *gitint.Repo) *Store {
	s := &Store{Top: holder.Root, Speller: repo.Speller(), repo: repo, holder: holder, later: map[string][]byte{}}
	s.shared.place = place{s.Top, LogDir}
	s.private.place = s.inGit().below(privateLogDir)
	s.waitingIsCommitted = sync.OnceValue(func() bool {
		if !repo.IsGit() {
			return false
		}
		tracked, _ := holder.TrackedMatching(waitingDir + "/*" + logSuffix)
		return len(tracked) > 0
	})
	return s
}

// LogPath is the path of a note's log from the top of the work tree.
func LogPath(id string) string { return LogDir + "/" + LogName(id) }

// LogName is the name of a note's log in a folder of logs.
func LogName(id string) string { return id + logSuffix }

// Close releases the folders, and forgets what was read. The store can still be used.
func (s *Store) Close() {
	s.shared.close()
	s.private.close()
	s.parts.forget()
	s.lessons, s.waiting = nil, nil
}

// Exists reports whether there is a notebook, shared or private.
func (s *Store) Exists() bool {
	return isFolder(filepath.Join(s.Top, Dir)) || s.private.exists() || len(s.waitingLogs()) > 0
}

// Folder opens a folder of the work tree so that no name or link leads out of it.
func (s *Store) Folder(dir string) (*os.Root, error) { return safefile.Folder(s.Top, dir) }

// Logs is the work tree's folder of logs, or nil if there is none. The store closes it.
func (s *Store) Logs() (*os.Root, error) { return s.shared.open() }

// LogFolders gives that folder and the private one, likewise.
func (s *Store) LogFolders() (folders [2]*os.Root, err error) {
	folders[0], err = s.shared.open()
	if err == nil {
		folders[1], err = s.private.open()
	}
	return folders, err
}

// IDs lists the notes in order, without the private ones. After it, Read is safe for concurrent use.
func (s *Store) IDs() ([]string, error) {
	ids, err := s.sharedIDs()
	if err != nil {
		return nil, err
	}
	private, err := s.private.ids()
	ids = slices.AppendSeq(append(ids, private...), maps.Keys(s.waitingLogs()))
	s.lessonLogs()
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// sharedIDs lists, with repeats, the notes that have files in the work tree.
func (s *Store) sharedIDs() ([]string, error) {
	ids, err := s.shared.ids()
	if err != nil || !s.HasParts() {
		return ids, err
	}
	for shard := range Shards {
		parts, err := s.ListParts(shard)
		if err != nil {
			return nil, err
		}
		ids = slices.AppendSeq(ids, maps.Keys(parts))
	}
	return ids, nil
}

// A File holds some of a note's records.
type File struct {
	// Name is its path from the folder of logs.
	Name string
	Text []byte
}

// Read gives the lines of all of a note's files, which are none if there is no such note.
func (s *Store) Read(id string) ([]byte, error) {
	files, err := s.Files(id)
	return Join(files), err
}

// ReadShared is Read without what only this clone has.
func (s *Store) ReadShared(id string) ([]byte, error) {
	files, err := s.sharedFiles(id)
	return Join(files), err
}

// Join gives the lines of the files.
func Join(files []File) (lines []byte) {
	for _, file := range files {
		lines = append(lines, file.Text...)
		if len(file.Text) > 0 && !bytes.HasSuffix(file.Text, []byte("\n")) {
			lines = append(lines, '\n')
		}
	}
	return lines
}

// Files gives the files of a note. Records move from parts to logs and from the work tree to git's folder,
// so they are read in that order, and a move meanwhile hides none.
func (s *Store) Files(id string) ([]File, error) {
	if lines := s.lessonLogs()[id]; lines != nil {
		return []File{{LogName(id), lines}}, nil
	}
	files, err := s.sharedFiles(id)
	if err != nil {
		return nil, err
	}
	private, err := s.privateFiles(id)
	return append(files, private...), err
}

func (s *Store) sharedFiles(id string) ([]File, error) {
	parts, err := s.readParts(id)
	if err != nil {
		return nil, err
	}
	if lines := s.later[id]; len(lines) > 0 {
		parts = append(parts, File{LogName(id), lines})
	}
	log, err := s.shared.read(id)
	return append(parts, log...), err
}

func (s *Store) privateFiles(id string) ([]File, error) {
	files, err := s.private.read(id)
	if lines := s.waitingLogs()[id]; lines != nil {
		files = append(files, File{LogName(id), lines})
	}
	return files, err
}

// A place is a folder of ours below one that the user chose. Its top is "" where there is no such place.
type place struct{ top, dir string }

func (p place) path() string            { return filepath.Join(p.top, p.dir) }
func (p place) below(dir string) place  { return place{p.top, p.dir + "/" + dir} }
func (p place) exists() bool            { return p.top != "" && isFolder(p.path()) }
func (p place) make() (*os.Root, error) { return safefile.MakeFolder(p.top, p.dir) }

// edit runs change on the folder, which it makes if need be.
func (p place) edit(change func(*os.Root) error) error {
	folder, err := p.make()
	if err != nil {
		return err
	}
	defer folder.Close()
	return change(folder)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// A logFolder holds one log for each of some notes. It is opened once.
type logFolder struct {
	place
	root   *os.Root
	opened bool
}

// open gives nil if there is no such folder.
func (f *logFolder) open() (*os.Root, error) {
	if f.opened || f.top == "" {
		return f.root, nil
	}
	root, err := safefile.Folder(f.top, f.dir)
	if err != nil && !isAbsent(err) {
		return nil, fmt.Errorf("cannot read the notebook: %w", err)
	}
	f.root, f.opened = root, true
	return root, nil
}

// create is open for a writer.
func (f *logFolder) create() (root *os.Root, err error) {
	if f.root == nil {
		f.root, err = f.make()
		f.opened = err == nil
	}
	return f.root, err
}

func (f *logFolder) close() {
	if f.root != nil {
		f.root.Close()
	}
	f.root, f.opened = nil, false
}

func (f *logFolder) ids() ([]string, error) {
	root, err := f.open()
	if root == nil {
		return nil, err
	}
	return LogsIn(root)
}

// read gives a note's log, if there is one.
func (f *logFolder) read(id string) ([]File, error) {
	root, err := f.open()
	if root == nil {
		return nil, err
	}
	log, err := safefile.Read(root, LogName(id), MaxLog)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []File{{LogName(id), log}}, nil
}

// LogsIn lists in order the notes that have a log in a folder.
func LogsIn(folder *os.Root) ([]string, error) {
	names, err := namesIn(folder, ".")
	ids := names[:0]
	for _, name := range names {
		if id, ok := idOfLog(name); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids, err
}

func idOfLog(name string) (string, bool) {
	id, ok := strings.CutSuffix(name, logSuffix)
	isMacMetadata := strings.HasPrefix(id, "._") // beside each file on a disk that is not a Mac's own
	return id, ok && id != "" && !isMacMetadata && !strings.ContainsFunc(id, unicode.IsControl)
}

func namesIn(folder *os.Root, name string) ([]string, error) {
	dir, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	return dir.Readdirnames(0)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
