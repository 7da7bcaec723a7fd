package python

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// moduleAt is the package or module at a path that lacks its extension. Dir ends with a slash, so that the root's is
// not empty.
func moduleAt(r spec.Repo, stem string) spec.Target {
	for _, suffix := range []string{"/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx"} {
		if file, ok := r.Lookup(strings.TrimPrefix(stem+suffix, "/")); ok && suffix[0] == '/' {
			return spec.Target{Files: []int{file}, Dir: stem + "/"}
		} else if ok {
			return spec.File(file)
		}
	}
	if spec.IsDir(r, stem) {
		return spec.Target{Dir: stem + "/"} // a namespace package
	}
	return spec.Target{Missing: true}
}

func submodule(r spec.Repo, module spec.Target, name string) spec.Target {
	if module.Dir == "" {
		return spec.Target{Missing: true}
	}
	return moduleAt(r, spec.Join(module.Dir, name))
}

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	if m.Flags&facts.System != 0 {
		return loaded(r, file, m)
	}
	return Module(r, file, m.Spec)
}

// loaded finds the module whose dotted name ends with an import's. A project may fork an application and override
// some of its classes.
func loaded(r spec.Repo, file int, m *facts.Import) spec.Target {
	var modules []int
	for _, suffix := range []string{".py", "/__init__.py"} {
		name := strings.ReplaceAll(m.Spec, ".", "/") + suffix
		modules = append(modules, spec.Ending(r, name)...)
		if top, ok := r.Lookup(name); ok {
			modules = append(modules, top)
		}
	}
	modules = slices.DeleteFunc(modules, func(module int) bool {
		imports := slices.ContainsFunc(r.Facts(module).Imports, func(i facts.Import) bool {
			return i.Local == m.Name && i.Flags&facts.System == 0
		})
		return !imports && !slices.Contains(declaredNames(r, module), m.Name)
	})
	return spec.Target{Files: spec.Closest(r, file, modules)}
}

// Module finds a dotted module name, absolute or relative, as a file would import it.
func Module(r spec.Repo, file int, name string) spec.Target {
	dir, absolute := spec.Dir(r.Path(file)), strings.TrimLeft(name, ".")
	rest := strings.ReplaceAll(absolute, ".", "/")
	if dots := len(name) - len(absolute); dots > 0 {
		return moduleAt(r, spec.Join(dir, strings.Repeat("../", dots-1), rest))
	}
	top, _, _ := strings.Cut(absolute, ".")
	var result spec.Target
	for _, root := range rootsOf(r, dir, top) {
		t := moduleAt(r, spec.Join(root, rest))
		if !t.Missing && (t.Dir != "" || top != absolute || !slices.Contains(t.Files, file)) {
			return t
		}
		// A folder without __init__.py may share its name with a package from elsewhere.
		result.Missing = result.Missing || moduleAt(r, spec.Join(root, top)).Dir != "" && isPackage(r, spec.Join(root, top))
	}
	return result
}

func isPackage(r spec.Repo, dir string) bool {
	_, ok := r.Lookup(spec.Join(dir, "__init__.py"))
	return ok
}

type rootsKey struct{ dir, top string }

// rootsOf gives the folders, likely to be on the module path of code in dir, that hold a top-level name: those above it
// that are no packages, their src and lib, and then those of the repository's other projects.
func rootsOf(r spec.Repo, dir, top string) []string {
	return spec.Cached(r, rootsKey{dir, top}, func() []string {
		var near, regular, namespaces []string
		for above := range spec.Ancestors(dir) {
			if above == "" || !isPackage(r, above) {
				near = append(near, above, spec.Join(above, "src"), spec.Join(above, "lib"))
			}
		}
		if standard.Has(top) {
			near = near[:1] // only a script's own folder comes before the standard library
			if near[0] != dir {
				return nil
			}
		} else {
			near = append(near, projectRoots(r)...)
		}
		for _, root := range near {
			switch t := moduleAt(r, spec.Join(root, top)); {
			case root != "" && root != dir && isPackage(r, root):
			case len(t.Files) > 0:
				regular = append(regular, root)
			case t.Dir != "" && !standard.Has(top) && holdsPython(r, spec.Join(root, top)):
				namespaces = append(namespaces, root)
			}
		}
		if len(regular) > 0 {
			return regular[:1]
		}
		return namespaces
	})
}

func holdsPython(r spec.Repo, dir string) bool {
	for i, to := r.Under(dir); i < to; i++ {
		if strings.HasSuffix(r.Path(i), ".py") {
			return true
		}
	}
	return false
}

type projectsKey struct{}

func projectRoots(r spec.Repo) []string {
	return spec.Cached(r, projectsKey{}, func() (roots []string) {
		for _, name := range []string{"pyproject.toml", "setup.py", "setup.cfg", "manage.py"} {
			for _, file := range r.Named(name) {
				dir := spec.Dir(r.Path(file))
				roots = append(roots, dir, spec.Join(dir, "src"))
			}
		}
		slices.Sort(roots)
		return slices.Compact(roots)
	})
}

func importKeys(r spec.Repo, file int) []string {
	if name := r.Path(file); facts.Stem(name) == "__init__" {
		return []string{path.Base(spec.Dir(name)), ""}
	}
	return nil
}

// standard is the modules of the standard library whose names projects also give to their own.
const standard spec.Words = "abc argparse array ast asyncio base64 builtins calendar cmd code codecs " +
	"collections concurrent configparser " +
	"contextlib copy csv ctypes dataclasses datetime decimal email enum fractions functools glob gzip hashlib " +
	"html http importlib " +
	"inspect io itertools json keyword locale logging math multiprocessing numbers operator os pathlib pdb " +
	"pickle platform pprint " +
	"profile queue random re resource secrets select shutil signal site socket sqlite3 ssl stat statistics " +
	"string struct subprocess " +
	"symtable sys tempfile textwrap threading time token tokenize trace traceback types typing unittest urllib " +
	"uuid warnings xml zipfile"
