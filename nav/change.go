package nav

import (
	"slices"

	"coldstart/gitint/cache"
	"coldstart/nav/internal/facts"
)

// Change is the files of the worktree beside those of an earlier commit. It is valid as long as its Index.
type Change struct {
	now, before *Index
	paths       []string
	versions    map[string]*versions // of the paths that the commit has
}

// Compare sets some sorted paths, which must be all that differ, against a commit. With no commit all of them are new.
func (x *Index) Compare(commit string, paths []string) (*Change, error) {
	c := &Change{now: x, paths: paths, versions: map[string]*versions{}}
	if commit == "" || len(paths) == 0 {
		return c, nil
	}
	files, err := x.store.FilesAt(commit, x.files, paths)
	if err != nil {
		return nil, err
	}
	c.before = &Index{store: x.store, files: files}
	for _, path := range paths {
		if _, ok := c.before.indexed(path); ok {
			c.versions[path] = &versions{old: c.before.version(path), new: x.version(path)}
		}
	}
	return c, nil
}

// FormerUsers gives the files, tests apart, that used a deleted file and are still there.
func (c *Change) FormerUsers(path string) (users []string) {
	v := c.versions[path]
	if v == nil || v.new.exists() {
		return nil
	}
	for _, link := range c.before.links(c.before.resolver().UsedBy(v.old.file)) {
		if _, stays := c.now.indexed(link.Path); stays && !link.Test {
			users = append(users, link.Path)
		}
	}
	return users
}

// versions is a file before and after a change.
type versions struct{ old, new version }

// version is a file of one index. One that the index lacks has empty facts.
type version struct {
	*facts.File
	index *Index
	file  int
}

func (x *Index) version(path string) version {
	file, ok := x.indexed(path)
	if !ok {
		return version{File: &facts.File{}}
	}
	return version{x.files.Facts(file), x, file}
}

func (v version) exists() bool { return v.index != nil }

func (v version) text() string {
	if !v.exists() {
		return ""
	}
	return cache.View(v.index.files.Text(v.file))
}

// byName gives the symbols of each qualified name: one, or its overloads.
func (v version) byName() map[string][]int {
	symbols := map[string][]int{}
	for i := range v.Symbols {
		symbols[v.Symbols[i].Qualified] = append(symbols[v.Symbols[i].Qualified], i)
	}
	return symbols
}

// nameOf is the qualified name of a symbol, and "" for the top level.
func (v version) nameOf(symbol int) string {
	if symbol < 0 {
		return ""
	}
	return v.Symbols[symbol].Qualified
}

// removed gives the old symbols that are gone, have lost an overload, or can no longer be named by other files.
func (v *versions) removed() (symbols []int) {
	if v.new.Failure != "" {
		return nil // its symbols are not known, which is not to say that they are gone
	}
	old, current := v.old.byName(), v.new.byName()
	isOpen := func(i int) bool { return !v.new.Symbols[i].Is(facts.Private) }
	for i := range v.old.Symbols {
		s := &v.old.Symbols[i]
		kept := current[s.Qualified]
		hidden := !s.Is(facts.Private) && !slices.ContainsFunc(kept, isOpen)
		if !s.Is(facts.Local) && !s.IsData() && (len(kept) < len(old[s.Qualified]) || hidden) {
			symbols = append(symbols, i)
		}
	}
	return symbols
}

// noLongerPassedOn gives the names that the old file exported or imported, and so may have passed on, and the new does not.
func (v *versions) noLongerPassedOn() []string {
	passedOn := func(of version) (names []string) {
		for _, export := range of.Exports {
			names = append(names, export.Name)
		}
		for _, imported := range of.Imports {
			names = append(names, imported.Local)
		}
		return names
	}
	kept := passedOn(v.new)
	return slices.DeleteFunc(passedOn(v.old), func(name string) bool { return slices.Contains(kept, name) })
}
