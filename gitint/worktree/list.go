package worktree

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
	"coldstart/gitint/parallel"
)

// Listing is the files that git tracks or would offer to track, as they are on disk, with all that the list rests on.
// It stays true while every folder has the same entries and every input the same stamp.
type Listing struct {
	Files   []File // sorted by path
	Folders []Folder
	Inputs  []Input
	// Monitored says that git's settings name a Monitor.
	Monitored bool
}

// File is a listed file.
type File struct {
	Path       string
	Attributes Attributes
}

// Folder is a folder in which a listed file could appear, even an empty one. The root is ".".
type Folder struct {
	Path    string
	Stamp   Stamp
	Entries uint64 // a hash of its names
}

// An Input is a file that has a say in the list, such as git's index or an ignore file.
// Its path is absolute or below the root.
type Input struct {
	Path  string
	Stamp Stamp
}

// List lists a work tree and its initialised submodules. A plain folder is listed as git would, with the repositories in it.
// We read the folders, and git judges each name that it does not track: so the list and its stamps come from one reading.
func List(repo *gitint.Repo, stamper *Stamper) (*Listing, error) {
	walk := &walker{Listing: new(Listing), stamper: stamper, repo: repo}
	if !repo.IsGit() {
		scratch, err := git.InitScratch()
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		walk.repo, walk.plain = &gitint.Repo{Root: repo.Root, GitDir: scratch, CommonDir: scratch}, true
	}
	if err := walk.run(); err != nil {
		return nil, err
	}
	slices.SortFunc(walk.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return walk.Listing, nil
}

// Reread gives a folder as it is now.
func Reread(repo *gitint.Repo, stamper *Stamper, folder string) Folder {
	read, _ := readFolder(repo.Abs(folder), folder, stamper)
	return read
}

func readFolder(abs, folder string, stamper *Stamper) (Folder, []fs.DirEntry) {
	entries, _ := os.ReadDir(abs) // git passes over a folder that it may not read, too
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".coldstart" })
	var names uint64
	for _, entry := range entries {
		names = names*31 + xxhash.Sum64String(entry.Name()) + uint64(entry.Type()&fs.ModeDir)
	}
	return Folder{Path: folder, Stamp: stamper.Stamp(folder), Entries: names}, entries
}

type trackedKind uint8

const (
	untracked trackedKind = iota
	trackedFile
	trackedFolder
	submodule
)

// walker lists one repository. Its paths are that repository's, and get prefix as they enter the listing.
type walker struct {
	*Listing
	stamper *Stamper
	repo    *gitint.Repo
	prefix  string
	plain   bool
	leniency

	tracked        map[string]trackedKind
	byFolded       map[string]string // the tracked paths, once they are needed
	files          []string
	attributeFiles []string
	nested         []string
	undecided      map[string]bool // untracked paths for git to judge; true for a folder
}

func (w *walker) git() git.Runner { return git.In(w.repo.Root, w.repo.GitDir) }

// ask runs a git command that reads the index. None of ours needs the monitor, which git would wait for.
func (w *walker) ask(question []byte, args ...string) ([]byte, error) {
	out, err := w.git().RunWithInput(question, append([]string{"-c", "core.fsmonitor="}, args...)...)
	if failure, ok := errors.AsType[*git.Error](err); ok {
		failure.Args = args
	}
	return out, err
}

func (w *walker) run() error {
	if err := w.readSettings(); err != nil {
		return err
	}
	if err := w.readTracked(); err != nil {
		return err
	}
	w.undecided = map[string]bool{}
	for folders := []string{"."}; len(folders) > 0; {
		folders = w.visit(folders)
		if len(folders) == 0 {
			var err error
			folders, err = w.admitUnignored()
			if err != nil {
				return err
			}
		}
	}
	attributes, err := w.attributesOf(w.files)
	if err != nil {
		return err
	}
	for _, file := range w.files {
		w.Files = append(w.Files, File{Path: w.prefix + file, Attributes: attributes[file]})
	}
	return w.listNested()
}

func (w *walker) readTracked() error {
	out, err := w.ask(nil, "ls-files", "-z", "--stage")
	entries := git.SplitNUL(out)
	w.tracked = make(map[string]trackedKind, len(entries)*5/4)
	for _, entry := range entries {
		details, file, _ := strings.Cut(entry, "\t")
		w.tracked[file] = trackedFile
		if strings.HasPrefix(details, "160000") {
			w.tracked[file] = submodule
		}
		w.markFoldersOf(file)
	}
	return err
}

func (w *walker) markFoldersOf(file string) {
	for end := strings.LastIndexByte(file, '/'); end > 0; end = strings.LastIndexByte(file[:end], '/') {
		if w.tracked[file[:end]] != untracked {
			return // and so are those above it
		}
		w.tracked[file[:end]] = trackedFolder
	}
}

// visit reads folders, and gives the tracked folders in them.
func (w *walker) visit(folders []string) (below []string) {
	read, entries := make([]Folder, len(folders)), make([][]fs.DirEntry, len(folders))
	_ = parallel.Each(len(folders), func(i int) error { // nothing in it fails
		read[i], entries[i] = readFolder(w.repo.Abs(folders[i]), path.Join(w.prefix, folders[i]), w.stamper)
		return nil
	})
	w.Folders = append(w.Folders, read...)
	for i, folder := range folders {
		if folder == "." {
			below = w.classify("", entries[i], below)
			continue
		}
		hasGitEntry := slices.ContainsFunc(entries[i], func(e fs.DirEntry) bool { return e.Name() == ".git" })
		isRepository := hasGitEntry && w.tracked[folder] != trackedFolder
		switch {
		case isRepository && (w.plain || w.tracked[folder] == submodule):
			w.nested = append(w.nested, folder)
		case !isRepository && w.tracked[folder] != submodule:
			below = w.classify(folder+"/", entries[i], below)
		}
	}
	return below
}

// classify takes each entry of a folder as a file, as a folder to go into, or as a question for git.
func (w *walker) classify(folder string, entries []fs.DirEntry, below []string) []string {
	for _, entry := range entries {
		name := w.asGitSpells(folder + entry.Name())
		switch entry.Name() {
		case ".git":
			continue
		case ".gitattributes":
			w.attributeFiles = append(w.attributeFiles, w.repo.Abs(name))
			fallthrough
		case ".gitignore":
			w.addInput(w.prefix + name)
		}
		switch kind := w.tracked[name]; {
		case gitint.IsOurs(name):
		case entry.IsDir() && kind >= trackedFolder:
			below = append(below, name)
		case !entry.IsDir() && kind == trackedFile:
			w.files = append(w.files, name)
		default:
			w.undecided[name] = entry.IsDir()
		}
	}
	return below
}

// admitUnignored asks git about the undecided paths, and gives the folders among those that it does not ignore.
func (w *walker) admitUnignored() (folders []string, err error) {
	if len(w.undecided) == 0 {
		return nil, nil
	}
	var question []byte
	for name := range w.undecided {
		question = append(append(append(question, "./"...), name...), 0) // "./" keeps a leading colon from being magic
	}
	out, err := w.ask(question, "check-ignore", "--no-index", "-z", "--stdin")
	if err != nil && git.ExitCode(err) != 1 { // 1: none is ignored
		return nil, err
	}
	for _, name := range git.SplitNUL(out) {
		delete(w.undecided, strings.TrimPrefix(name, "./"))
	}
	for name, isFolder := range w.undecided {
		if isFolder {
			folders = append(folders, name)
		} else {
			w.files = append(w.files, name)
		}
	}
	clear(w.undecided)
	return folders, nil
}

func (w *walker) listNested() error {
	for _, folder := range w.nested {
		repo, err := gitint.Open(w.repo.Abs(folder))
		if err != nil {
			return err
		}
		if repo.Root != w.repo.Abs(folder) || !repo.IsGit() {
			// Not a repository yet, as in the middle of a clone.
			w.addInput(filepath.Join(w.repo.Abs(folder), ".git", "HEAD"))
			continue
		}
		inner := &walker{Listing: w.Listing, stamper: w.stamper, repo: repo, prefix: w.prefix + folder + "/"}
		if err := inner.run(); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) addInput(file string) {
	w.Inputs = append(w.Inputs, Input{Path: file, Stamp: w.stamper.Follow(file)})
}
