package wiring

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

const largestFile = 32 << 20

// plan is a set of edits that exist only in memory until apply. Init, unwire,
// their dry runs and doctor all work by making one.
type plan struct {
	repo   *gitint.Repo
	files  map[string]*file // by real path, so that two links to one file share its edits
	order  []string
	report Report
	// eitherGuidance accepts the guidance of the other experience as current.
	eitherGuidance bool
}

// file is the text of one file. An edit that leaves no text deletes the file.
type file struct {
	before, after string
	existed       bool
	keepEmpty     bool
	executable    bool // if it has to be created
	purposes      []string
}

func (f *file) changed() bool { return f.after != f.before }

func newPlan(repo *gitint.Repo) *plan { return &plan{repo: repo, files: map[string]*file{}} }

// clone is a plan that goes on from the same texts.
func (p *plan) clone() *plan {
	next := newPlan(p.repo)
	next.order = slices.Clone(p.order)
	for path, f := range p.files {
		next.files[path] = &file{before: f.before, after: f.after, existed: f.existed}
	}
	return next
}

// edit passes the text of a file, which may be absent, through change. The path
// is below the root, or absolute for git's own files. A file that cannot be
// edited is left alone and reported, and edit gives nil.
func (p *plan) edit(path, purpose string, change func(text string) (string, error)) *file {
	f, err := p.open(path)
	var text string
	if err == nil {
		text, err = change(f.after)
	}
	if err != nil {
		p.skip(path, err.Error())
		return nil
	}
	if text != f.after && !slices.Contains(f.purposes, purpose) {
		f.purposes = append(f.purposes, purpose)
	}
	f.after = text
	return f
}

// text is a file as planned so far, or "" if it cannot be read.
func (p *plan) text(path string) string {
	if f, err := p.open(path); err == nil {
		return f.after
	}
	return ""
}

func (p *plan) skip(path, reason string) {
	if skipped := (Skip{p.display(path), reason}); !slices.Contains(p.report.Skipped, skipped) {
		p.report.Skipped = append(p.report.Skipped, skipped)
	}
}

func (p *plan) advise(step string) {
	if !slices.Contains(p.report.Next, step) {
		p.report.Next = append(p.report.Next, step)
	}
}

func (p *plan) display(path string) string {
	if rel, err := filepath.Rel(p.repo.Root, path); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return path
}

func (p *plan) open(path string) (*file, error) {
	named := path
	if !filepath.IsAbs(path) {
		named = p.repo.Abs(path)
	}
	target, err := resolve(named)
	if err != nil {
		return nil, err
	}
	// A cloned repository chooses its links, and must not get us to write elsewhere.
	inGitDir := p.repo.IsGit() && within(p.repo.CommonDir, target)
	if inWorkTree := within(p.repo.Root, target) && !inGitDir; !inWorkTree && !(inGitDir && within(p.repo.CommonDir, named)) {
		return nil, errors.New("a link leads outside the work tree")
	}
	if name := filepath.Base(path); (name == ".gitignore" || name == ".gitattributes") && isLink(named) {
		return nil, errors.New("a link, which git does not read")
	}
	f := p.files[target]
	if f == nil {
		data, err := safefile.ReadBelow(filepath.Dir(target), filepath.Base(target), largestFile)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, cause(err)
		}
		if slices.Contains(data, 0) {
			return nil, errors.New("not UTF-8 text, perhaps UTF-16; save it as UTF-8")
		}
		if slices.Contains(data, '\r') && !slices.Contains(data, '\n') {
			return nil, errors.New("its lines end in a bare CR; save it with LF or CRLF")
		}
		f = &file{before: string(data), after: string(data), existed: err == nil}
		p.files[target], p.order = f, append(p.order, target)
	}
	f.keepEmpty = f.keepEmpty || isLink(named) // deleting the target would break the link
	return f, nil
}

// resolve follows the links of a path whose last parts need not exist.
func resolve(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return target, cause(err)
	case isLink(path):
		return "", errors.New("a link leads to nothing")
	}
	dir, err := resolve(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

// cause drops the absolute path from a file error; the report names the file.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// changed lists the real paths of the files that apply would touch.
func (p *plan) changed() []string {
	return slices.DeleteFunc(slices.Clone(p.order), func(path string) bool { return !p.files[path].changed() })
}

// apply writes the plan, unless it is a dry run, and reports each change. A file
// that cannot be written does not stop the others.
func (p *plan) apply(dryRun bool) {
	for _, path := range p.changed() {
		f, action := p.files[path], Updated
		if !f.existed {
			action = Created
		} else if f.after == "" && !f.keepEmpty {
			action = Deleted
		}
		if !dryRun {
			if err := f.write(path, action); err != nil {
				p.skip(path, "cannot be written: "+cause(err).Error())
				p.report.Failed = true
				continue
			}
		}
		p.record(action, path, strings.Join(f.purposes, ", "))
	}
}

func (p *plan) record(action Action, path, purpose string) {
	p.report.Changes = append(p.report.Changes, Change{action, p.display(path), purpose})
}

func (f *file) write(path string, action Action) error {
	if action == Deleted {
		return os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if f.executable {
		mode = 0o777
	}
	return safefile.ReplaceAt(path, []byte(f.after), mode)
}

// pruneFolders removes the folders that deleting files left empty, other than
// those in keep and git's own.
func (p *plan) pruneFolders(keep []string) {
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		if !p.files[path].changed() || p.repo.IsGit() && within(p.repo.CommonDir, path) {
			continue
		}
		for dir := filepath.Dir(path); dir != p.repo.Root && !slices.Contains(keep, dir) && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
	}
}
