package ruby

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// resolveRequire looks on the load path that Bundler, RSpec and Rails set up: that of the projects around a file,
// then that of the other gems.
func resolveRequire(r spec.Repo, file int, m *facts.Import) spec.Target {
	dir, name := spec.Dir(r.Path(file)), strings.TrimSuffix(m.Spec, ".rb")+".rb"
	var roots []string
	switch {
	case m.Flags&facts.System == 0:
		roots = []string{dir}
	case strings.HasPrefix(name, "."):
		roots = []string{"", dir}
	default:
		roots = append(loadPath(r, dir), gemLibraries(r)...)
	}
	for _, root := range roots {
		if found, ok := r.Lookup(spec.Join(root, name)); ok && found != file {
			return spec.File(found)
		}
	}
	return spec.Target{Missing: m.Flags&facts.System == 0 || strings.HasPrefix(name, ".")}
}

func loadPath(r spec.Repo, dir string) (roots []string) {
	for above := range spec.Ancestors(dir) {
		if spec.Words("spec test").Has(path.Base(above)) {
			roots = append(roots, above)
		}
		if lib := spec.Join(above, "lib"); spec.IsDir(r, lib) {
			roots = append(roots, lib)
		}
	}
	return roots
}

type gemsKey struct{}

// gemLibraries gives the lib folders of the gems in the repository.
func gemLibraries(r spec.Repo) []string {
	return spec.Cached(r, gemsKey{}, func() (roots []string) {
		for _, file := range r.WithKey(facts.KeyMark + "gem") {
			if name := r.Path(file); path.Ext(name) == ".gemspec" && !isApart(name) {
				roots = append(roots, spec.Join(spec.Dir(name), "lib"))
			}
		}
		return roots
	})
}

// apartFolder is the folder of tests, scripts or migrations that holds a file, or "". The application does not load those.
func apartFolder(file string) string {
	end := 0
	for folder := range strings.SplitSeq(spec.Dir(file), "/") {
		if spec.Words("app lib").Has(folder) {
			break
		}
		end += len(folder) + 1
		if spec.Words("spec test features script scripts bin db examples benchmarks").Has(folder) {
			return file[:end]
		}
	}
	return ""
}

func isApart(file string) bool { return apartFolder(file) != "" }

// sees keeps what tests and scripts declare, or reopen, from the rest. A test sees the helpers of its suite, but not
// the other tests.
func sees(r spec.Repo, from, to int) bool {
	user, declaring := r.Path(from), r.Path(to)
	if strings.HasSuffix(declaring, "_spec.rb") {
		return false
	}
	return strings.HasPrefix(user, apartFolder(declaring)) ||
		path.Base(apartFolder(declaring)) == path.Base(apartFolder(user))
}

// declaredNames gives the last names of the constants that a file declares.
func declaredNames(r spec.Repo, file int) (names []string) {
	if f := r.Facts(file); f.Language == "ruby" {
		for i := range f.Symbols {
			if s := &f.Symbols[i]; s.Is(facts.IsType) || s.Kind == "constant" {
				names = append(names, s.Name)
			}
		}
	}
	return names
}

// defining gives the file that declares a mark's constant. Of several that open a class, it is the one that bears
// its name, as the autoloader has it.
func defining(r spec.Repo, file int, m *facts.Mark) []int {
	files := r.Defining(file, m.Expr)
	root, _, _ := strings.Cut(strings.TrimPrefix(m.Args[0], "::"), "::")
	if core.Has(root) && len(files) > 0 && slices.Contains(r.Declaring(file, root), files[0]) {
		return nil
	}
	for _, found := range files {
		if folded(facts.Stem(r.Path(found))) == folded(m.Value) {
			return []int{found}
		}
	}
	if standard.Has(root) {
		return nil
	}
	return files
}

// The classes and modules of Ruby and Rails that projects reopen to patch them. Naming one is no use of the patch.
const (
	core spec.Words = "Object Kernel Module Class String Symbol Array Hash Range Set Integer Float Numeric " +
		"Time Date DateTime File IO NilClass Enumerable"
	standard spec.Words = "Net URI JSON YAML OpenSSL Logger Rails Rack ActiveRecord ActiveSupport ActiveModel " +
		"ActionController ActionDispatch ActionView RSpec"
)
