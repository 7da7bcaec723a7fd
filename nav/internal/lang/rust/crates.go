package rust

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"coldstart/nav/internal/lang/spec"
)

// manifest is a Cargo.toml.
type manifest struct {
	dir     string
	Package struct {
		Name    string
		Edition any // a year, or a table that defers to the workspace
	}
	Lib struct{ Name, Path string }
	Tables
	Target    map[string]Tables
	Workspace *Tables
}

// Tables are the dependencies of a package, a platform or a workspace. Each is a version or a table.
type Tables struct {
	Dependencies map[string]any
	Dev          map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

type manifestKey int

func readManifest(r spec.Repo, file int) *manifest {
	return spec.Cached(r, manifestKey(file), func() *manifest {
		m := &manifest{dir: spec.Dir(r.Path(file))}
		_ = toml.Unmarshal(r.Text(file), m) // one that is being edited names fewer crates
		return m
	})
}

// packageOf is the manifest that a file is built by.
func packageOf(r spec.Repo, file int) *manifest {
	if found, ok := spec.Nearest(r, spec.Dir(r.Path(file)), "Cargo.toml"); ok {
		return readManifest(r, found)
	}
	return nil
}

func (m *manifest) library(r spec.Repo) (int, bool) {
	return r.Lookup(spec.Join(m.dir, cmp.Or(m.Lib.Path, "src/lib.rs")))
}

func (m *manifest) crateName() string { return underscored(cmp.Or(m.Lib.Name, m.Package.Name)) }

func underscored(name string) string { return strings.ReplaceAll(name, "-", "_") }

// crates maps the crates that a package can name, of those in the repository, to their root files.
func crates(r spec.Repo, m *manifest) map[string]int {
	return spec.Cached(r, m, func() map[string]int {
		required := map[string]any{}
		for _, platform := range slices.Sorted(maps.Keys(m.Target)) {
			m.Target[platform].addTo(required)
		}
		m.addTo(required)
		roots := map[string]int{}
		for name, source := range required {
			if provider := providerOf(r, m, name, source); provider != nil {
				if name == provider.Package.Name {
					name = provider.crateName()
				}
				if root, ok := provider.library(r); ok {
					roots[underscored(name)] = root
				}
			}
		}
		if root, ok := m.library(r); ok {
			roots[m.crateName()] = root
		}
		return roots
	})
}

func (t Tables) addTo(required map[string]any) {
	maps.Copy(required, t.Build)
	maps.Copy(required, t.Dev)
	maps.Copy(required, t.Dependencies)
}

// providerOf finds the package of the repository that a dependency means, or nil.
func providerOf(r spec.Repo, m *manifest, name string, source any) *manifest {
	table, _ := source.(map[string]any)
	if table["workspace"] == true {
		for dir := range spec.Ancestors(m.dir) {
			if file, ok := r.Lookup(spec.Join(dir, "Cargo.toml")); ok && readManifest(r, file).Workspace != nil {
				m = readManifest(r, file)
				table, _ = m.Workspace.Dependencies[name].(map[string]any)
				break
			}
		}
	}
	if dir, ok := table["path"].(string); ok {
		if file, ok := r.Lookup(spec.Join(m.dir, dir, "Cargo.toml")); ok {
			return readManifest(r, file)
		}
		return nil
	}
	// A package of this repository that is required at a published version is still the code that a change would reach.
	published, _ := table["package"].(string)
	for _, file := range r.Named("Cargo.toml") {
		if other := readManifest(r, file); other.Package.Name == cmp.Or(published, name) {
			return other
		}
	}
	return nil
}
