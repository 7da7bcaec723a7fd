package golang

import (
	"path"
	"strconv"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// goModule is what a go.mod or a go.work says about where packages are.
type goModule struct {
	path, dir string
	requires  map[string]bool
	local     map[string]string // module path to folder, from replace
	uses      []string          // folders, from a go.work
}

type moduleKey int

// readModule reads by lines. golang.org/x/mod would refuse a file with a directive newer than itself, and compiles
// regular expressions at start-up.
func readModule(r spec.Repo, file int) *goModule {
	return spec.Cached(r, moduleKey(file), func() *goModule {
		m := &goModule{dir: spec.Dir(r.Path(file)), requires: map[string]bool{}, local: map[string]string{}}
		block := ""
		for line := range strings.Lines(string(r.Text(file))) {
			line, _, _ = strings.Cut(line, "//")
			words := strings.Fields(block + " " + strings.Replace(line, "(", " (", 1))
			for i, word := range words {
				if unquoted, err := strconv.Unquote(word); err == nil {
					words[i] = unquoted
				}
			}
			if len(words) < 2 {
				continue
			}
			switch last := words[len(words)-1]; {
			case last == "(":
				block = words[0]
			case last == ")":
				block = ""
			case words[0] == "module":
				m.path = last
			case words[0] == "require":
				m.requires[words[1]] = true
			case words[0] == "use":
				m.uses = append(m.uses, spec.Join(m.dir, last))
			case words[0] == "replace" && strings.HasPrefix(last, "."):
				m.local[words[1]] = spec.Join(m.dir, last)
			}
		}
		return m
	})
}

type rootsKey string

// roots maps the module paths that code in a folder can import to their folders; "-" stands for a module from elsewhere.
func roots(r spec.Repo, dir string) map[string]string {
	return spec.Cached(r, rootsKey(dir), func() map[string]string {
		file, ok := r.Lookup(spec.Join(dir, "go.mod"))
		if !ok && dir != "" {
			return roots(r, spec.Dir(dir))
		}
		found, own := map[string]string{}, &goModule{}
		if ok {
			own = readModule(r, file)
		}
		for required := range own.requires {
			found[required] = "-"
		}
		// A module of this repository that is required at a published version is still the code that a change would reach.
		for _, file := range r.Named("go.mod") {
			if m := readModule(r, file); own.requires[m.path] || !ok && m.path != "" {
				found[m.path] = m.dir
			}
		}
		replaced := []*goModule{own}
		if file, ok := spec.Nearest(r, dir, "go.work"); ok {
			work := readModule(r, file)
			for _, used := range work.uses {
				if file, ok := r.Lookup(spec.Join(used, "go.mod")); ok {
					found[readModule(r, file).path] = used
					replaced = append(replaced, readModule(r, file))
				}
			}
			replaced = append(replaced, work)
		}
		for _, m := range replaced {
			for module, dir := range m.local {
				found[module] = dir
				if strings.HasPrefix(dir, "..") {
					found[module] = "-"
				}
			}
		}
		found[own.path] = own.dir
		if own.path == "std" {
			found[""] = own.dir
		} else {
			delete(found, "")
		}
		return found
	})
}

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	dir := spec.Dir(r.Path(file))
	if strings.HasPrefix(m.Spec, ".") {
		return packageIn(r, spec.Join(dir, m.Spec))
	}
	modules := roots(r, dir)
	for prefix := range spec.Ancestors(m.Spec) {
		if root, ok := modules[prefix]; root == "-" {
			break
		} else if ok {
			t := packageIn(r, spec.Join(root, m.Spec[len(prefix):]))
			t.Missing = t.Missing && prefix != ""
			return t
		}
	}
	for above := range spec.Ancestors(dir) {
		if vendored := spec.Join(above, "vendor", m.Spec); spec.IsDir(r, vendored) {
			return packageIn(r, vendored)
		}
	}
	return spec.Target{}
}

type packageKey string

// packageIn gives the files of the package in a folder, with the one that exports names to its external tests.
func packageIn(r spec.Repo, dir string) spec.Target {
	return spec.Cached(r, packageKey(dir), func() spec.Target {
		var files []int
		for i := range spec.In(r, dir) {
			if name := r.Path(i); strings.HasSuffix(name, ".go") && (!isTest(name) || path.Base(name) == "export_test.go") {
				files = append(files, i)
			}
		}
		// The first file names the package, so it must not be a generator that is kept beside it.
		for len(files) > 1 && (r.Facts(files[0]).Package == "main" || r.Facts(files[0]).Package == "") {
			files = files[1:]
		}
		return spec.Target{Files: files, Missing: len(files) == 0}
	})
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func importKeys(r spec.Repo, file int) []string {
	dir := spec.Dir(r.Path(file))
	keys := []string{lastElement(dir)}
	if mod, ok := spec.Nearest(r, dir, "go.mod"); ok {
		m := readModule(r, mod)
		keys = append(keys, lastElement(path.Join(m.path, dir[len(m.dir):])))
		if m.dir != dir {
			return keys
		}
	}
	// A replace may give the root of a module any path.
	for _, name := range []string{"go.mod", "go.work"} {
		for _, mod := range r.Named(name) {
			for module, local := range readModule(r, mod).local {
				if local == dir {
					keys = append(keys, lastElement(module))
				}
			}
		}
	}
	return keys
}

func sees(r spec.Repo, from, to int) bool {
	a, b := r.Path(from), r.Path(to)
	return spec.Dir(a) == spec.Dir(b) && (isTest(a) || !isTest(b))
}
