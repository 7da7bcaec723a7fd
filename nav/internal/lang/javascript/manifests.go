package javascript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// pattern maps a specifier, which may hold one *, to paths in the repository.
type pattern struct {
	key     string
	targets []string
}

// patterns are in the order in which they are tried: the longest prefix first.
type patterns []pattern

func newPatterns(dir string, table map[string]json.RawMessage) (list patterns) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		p := pattern{key: key}
		for _, target := range stringsIn(table[key]) {
			p.targets = append(p.targets, spec.Join(dir, target))
		}
		list = append(list, p)
	}
	prefix := func(p pattern) int { return strings.IndexByte(p.key+"/*", '*') }
	slices.SortStableFunc(list, func(a, b pattern) int { return prefix(b) - prefix(a) })
	return list
}

// match gives the paths for a specifier, and whether a pattern other than a lone * gave them.
func (list patterns) match(specifier string) (targets []string, specific bool) {
	for _, p := range list {
		prefix, suffix, starred := strings.Cut(p.key, "*")
		middle, starts := strings.CutPrefix(specifier, prefix)
		middle, ends := strings.CutSuffix(middle, suffix)
		if starts && ends && (starred || middle == "") {
			for _, target := range p.targets {
				targets = append(targets, spec.Join(strings.ReplaceAll(target, "*", middle)))
			}
			return targets, p.key != "*" && len(targets) > 0
		}
	}
	return nil, false
}

// stringsIn gives the strings of a JSON value in their order, without the keys: the targets under every condition.
func stringsIn(raw json.RawMessage) (found []string) {
	for decoder := json.NewDecoder(bytes.NewReader(raw)); ; {
		token, err := decoder.Token()
		if err != nil {
			return found
		}
		isKey := bytes.HasPrefix(bytes.TrimSpace(raw[decoder.InputOffset():]), []byte(":"))
		if text, ok := token.(string); ok && !isKey {
			found = append(found, text)
		}
	}
}

// readJSON reads what it can: a field of the wrong type, or a file that is being edited, costs only its own aliases.
func readJSON(r spec.Repo, file int, into any) {
	if standard, err := hujson.Standardize(r.Text(file)); err == nil {
		_ = json.Unmarshal(standard, into)
	}
}

// manifest is a package.json.
type manifest struct {
	dir, name        string
	mains            []string
	exports, imports patterns
	dependencies     map[string]string
}

type manifestKey int

func readPackage(r spec.Repo, file int) *manifest {
	return spec.Cached(r, manifestKey(file), func() *manifest {
		var raw struct {
			Name, Source, Module, Main, Types               string
			Exports                                         json.RawMessage
			Imports                                         map[string]json.RawMessage
			Dependencies, DevDependencies, PeerDependencies map[string]string
		}
		readJSON(r, file, &raw)
		p := &manifest{dir: spec.Dir(r.Path(file)), name: raw.Name, dependencies: map[string]string{}}
		for _, main := range []string{raw.Source, raw.Module, raw.Main, raw.Types} {
			if main != "" {
				p.mains = append(p.mains, spec.Join(p.dir, main))
			}
		}
		var exports map[string]json.RawMessage
		_ = json.Unmarshal(raw.Exports, &exports) // it may as well be one target, or a table of conditions
		if !slices.ContainsFunc(slices.Collect(maps.Keys(exports)), func(key string) bool {
			return strings.HasPrefix(key, ".")
		}) {
			exports = map[string]json.RawMessage{".": raw.Exports}
		}
		p.exports, p.imports = newPatterns(p.dir, exports), newPatterns(p.dir, raw.Imports)
		for _, table := range []map[string]string{raw.PeerDependencies, raw.DevDependencies, raw.Dependencies} {
			maps.Copy(p.dependencies, table)
		}
		return p
	})
}

func nearestPackage(r spec.Repo, dir string) *manifest {
	if file, ok := spec.Nearest(r, dir, "package.json"); ok {
		return readPackage(r, file)
	}
	return &manifest{}
}

// linked gives the folder of a dependency that is given by its path.
func (p *manifest) linked(name string) (string, bool) {
	protocol, dir, _ := strings.Cut(p.dependencies[name], ":")
	return spec.Join(p.dir, dir), protocol == "file" || protocol == "link" || protocol == "portal"
}

type packagesKey struct{}

// findPackage finds the package of the repository that another means by a name. A fixture that only bears the name of a
// published package is not that package.
func findPackage(r spec.Repo, from *manifest, name string) *manifest {
	if name == from.name && name != "" {
		return from
	}
	if dir, ok := from.linked(name); ok {
		if file, ok := r.Lookup(spec.Join(dir, "package.json")); ok {
			return readPackage(r, file)
		}
	}
	byName := spec.Cached(r, packagesKey{}, func() map[string][]*manifest {
		found := map[string][]*manifest{}
		for _, file := range r.Named("package.json") {
			if p := readPackage(r, file); p.name != "" && !isFixture(p.dir) {
				found[p.name] = append(found[p.name], p)
			}
		}
		return found
	})
	if len(byName[name]) == 0 || builtins.Has(name) {
		return nil
	}
	// Of several, the closest, and then the shallowest.
	apart := func(p *manifest) int {
		count := 0
		for above := range spec.Ancestors(from.dir) {
			if strings.HasPrefix(p.dir, above+"/") {
				break
			}
			count++
		}
		return count
	}
	return slices.MinFunc(byName[name], func(a, b *manifest) int { return cmp.Or(apart(a)-apart(b), len(a.dir)-len(b.dir)) })
}

const builtins spec.Words = "assert buffer crypto events fs http https module net os path process stream url util vm zlib"

func isFixture(dir string) bool {
	return slices.ContainsFunc(strings.Split(dir, "/"), spec.Words("node_modules fixtures __fixtures__ testdata").Has)
}

// linkedNames gives the other names under which packages link to one.
func linkedNames(r spec.Repo, p *manifest) (names []string) {
	for _, file := range r.Named("package.json") {
		user := readPackage(r, file)
		for name := range user.dependencies {
			if dir, ok := user.linked(name); ok && dir == p.dir {
				names = append(names, facts.Stem(name))
			}
		}
	}
	return names
}

// config is a tsconfig.json or jsconfig.json, with what it extends.
type config struct {
	baseURL    *string
	table      map[string]json.RawMessage
	tableDir   string
	paths      patterns
	references []string
}

type configsKey string

// configsFor gives the nearest configuration of a folder, and then those that it refers to.
func configsFor(r spec.Repo, dir string) []*config {
	return spec.Cached(r, configsKey(dir), func() []*config {
		file, ok := r.Lookup(spec.Join(dir, "tsconfig.json"))
		if !ok {
			file, ok = r.Lookup(spec.Join(dir, "jsconfig.json"))
		}
		switch {
		case !ok && dir == "":
			return nil
		case !ok:
			return configsFor(r, spec.Dir(dir))
		}
		configs := []*config{readConfig(r, file, 0)}
		for _, reference := range configs[0].references {
			if file, ok := configAt(r, reference); ok && spec.Dir(r.Path(file)) == dir {
				configs = append(configs, readConfig(r, file, 0))
			}
		}
		return configs
	})
}

func configAt(r spec.Repo, target string) (int, bool) {
	for _, name := range []string{target, target + ".json", spec.Join(target, "tsconfig.json")} {
		if file, ok := r.Lookup(name); ok {
			return file, true
		}
	}
	return 0, false
}

func readConfig(r spec.Repo, file, depth int) *config {
	const maxExtends = 8 // they may form a cycle
	var raw struct {
		Extends         json.RawMessage
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL *string
			Paths   map[string]json.RawMessage
		}
	}
	readJSON(r, file, &raw)
	c, dir := &config{}, spec.Dir(r.Path(file))
	for _, extended := range stringsIn(raw.Extends) {
		target := spec.Join(dir, extended)
		if name, subpath := splitPackage(extended); !strings.HasPrefix(name, ".") {
			if p := findPackage(r, nearestPackage(r, dir), name); p != nil {
				target = spec.Join(p.dir, subpath)
			}
		}
		if file, ok := configAt(r, target); ok && depth < maxExtends {
			base := readConfig(r, file, depth+1)
			c.baseURL = cmp.Or(base.baseURL, c.baseURL)
			if base.table != nil {
				c.table, c.tableDir = base.table, base.tableDir
			}
		}
	}
	if options := raw.CompilerOptions; options.BaseURL != nil {
		c.baseURL = new(spec.Join(dir, *options.BaseURL))
	}
	if raw.CompilerOptions.Paths != nil {
		c.table, c.tableDir = raw.CompilerOptions.Paths, dir
	}
	c.paths = newPatterns(*cmp.Or(c.baseURL, &c.tableDir), c.table)
	for _, reference := range raw.References {
		c.references = append(c.references, spec.Join(dir, reference.Path))
	}
	return c
}
