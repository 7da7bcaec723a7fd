package javascript

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	specifier, _, _ := strings.Cut(m.Spec, "?")
	return Module(r, file, specifier)
}

type moduleKey struct {
	dir, specifier string
	typed          bool
}

// Module finds what a file imports under a specifier.
func Module(r spec.Repo, file int, specifier string) spec.Target {
	from := r.Path(file)
	l := locator{r, spec.Dir(from), !spec.Words(".js .mjs .cjs .jsx").Has(path.Ext(from))}
	return spec.Cached(r, moduleKey{l.dir, specifier, l.typed}, func() spec.Target {
		found, internal := l.locate(specifier)
		if found < 0 {
			return spec.Target{Missing: internal}
		}
		return spec.File(found)
	})
}

// locator finds modules for the files of one folder. Its methods give -1 for none.
type locator struct {
	spec.Repo
	dir   string
	typed bool // the importer prefers TypeScript
}

func (l locator) locate(specifier string) (file int, internal bool) {
	if specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") {
		target := spec.Join(l.dir, specifier)
		if strings.HasSuffix(specifier, "/") || strings.HasSuffix(specifier, ".") {
			return l.folder(target), true
		}
		file = l.module(target)
		if file < 0 {
			file = nearestPackage(l.Repo, l.dir).source(l)(target)
		}
		generated := facts.Stem(target) == "$types" // by SvelteKit, outside the tree
		return file, !generated && !strings.Contains("/"+target, "/node_modules/") && !strings.HasPrefix(target, "..")
	}
	for _, config := range configsFor(l.Repo, l.dir) {
		targets, aliased := config.paths.match(specifier)
		if config.baseURL != nil {
			targets = append(targets, spec.Join(*config.baseURL, specifier))
		}
		if file := l.first(targets, l.module); file >= 0 {
			return file, true
		}
		internal = internal || aliased && !strings.Contains(targets[0], "node_modules")
	}
	own := nearestPackage(l.Repo, l.dir)
	if strings.HasPrefix(specifier, "#") {
		targets, _ := own.imports.match(specifier)
		return l.first(targets, own.source(l)), len(targets) > 0
	}
	// The aliases that bundlers and frameworks set up where we cannot read them.
	for _, alias := range [][2]string{{"@/", "src"}, {"~/", "src"}, {"~/", "app"}, {"@/", ""}, {"~/", ""},
		{"@/", "resources/js"}, {"$lib/", "src/lib"}, {"/", ""}} {
		if rest, ok := strings.CutPrefix(specifier+"/", alias[0]); ok {
			if file := l.module(spec.Join(own.dir, alias[1], rest)); file >= 0 {
				return file, true
			}
			internal = internal || alias[0] != "/"
		}
	}
	name, subpath := splitPackage(specifier)
	if p := findPackage(l.Repo, own, name); p != nil {
		return l.entry(p, subpath), true
	}
	return -1, internal
}

func splitPackage(specifier string) (name, subpath string) {
	parts := strings.SplitAfterN(specifier, "/", 3)
	name = parts[0]
	if strings.HasPrefix(name, "@") && len(parts) > 1 {
		name += parts[1]
	}
	name = strings.TrimSuffix(name, "/")
	return name, "." + specifier[len(name):]
}

func (l locator) first(targets []string, find func(string) int) int {
	for _, target := range targets {
		if file := find(target); file >= 0 {
			return file
		}
	}
	return -1
}

func (l locator) module(target string) int {
	if file := l.file(target); file >= 0 {
		return file
	}
	return l.folder(target)
}

// file adds an extension, or replaces that of compiled output: "./p.js" may mean p.ts.
func (l locator) file(target string) int {
	endings := []string{
		"", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".json", ".vue", ".svelte",
	}
	if !l.typed {
		slices.Reverse(endings[1:5])
	}
	stem := target
	switch extension := path.Ext(target); extension {
	case ".js", ".jsx", ".mjs", ".cjs":
		stem = strings.TrimSuffix(target, extension)
		typed := strings.Replace(extension, "j", "t", 1)
		endings = []string{extension, typed, ".tsx", ".jsx", ".d" + typed, extension + "/index.js"}
		if l.typed {
			slices.Reverse(endings[:2])
		}
	}
	for _, ending := range endings {
		if file, ok := l.Lookup(stem + ending); ok {
			return file
		}
	}
	return -1
}

func (l locator) folder(dir string) int {
	if manifest, ok := l.Lookup(spec.Join(dir, "package.json")); ok {
		return l.entry(readPackage(l.Repo, manifest), ".")
	}
	return l.file(spec.Join(dir, "index"))
}

// entry finds the file behind a subpath of a package, such as "." or "./client".
func (l locator) entry(p *manifest, subpath string) int {
	targets, _ := p.exports.match(subpath)
	if subpath == "." {
		targets = append(append(targets, p.mains...), spec.Join(p.dir, "index"), spec.Join(p.dir, "src/index"))
	} else {
		targets = append(targets, spec.Join(p.dir, subpath), spec.Join(p.dir, "src", subpath))
	}
	// Declarations say less than the code that they describe.
	source := p.source(l)
	file := l.first(targets, func(target string) int {
		if file := source(target); file >= 0 && !strings.Contains(path.Base(l.Path(file)), ".d.") {
			return file
		}
		return -1
	})
	if file >= 0 {
		return file
	}
	return l.first(targets, source)
}

// source finds a file of the package, or the source of one that its build would write.
func (p *manifest) source(l locator) func(target string) int {
	find := func(target string) int {
		if file := l.file(target); file >= 0 {
			return file
		}
		return l.file(spec.Join(target, "index"))
	}
	return func(target string) int {
		if file := find(target); file >= 0 {
			return file
		}
		rest := strings.TrimPrefix(strings.TrimPrefix(target, p.dir), "/")
		if !strings.Contains(rest, "/") {
			return -1
		}
		for built := true; built; {
			var folder string
			folder, rest, _ = strings.Cut(rest, "/")
			if !spec.Words("dist lib build out esm cjs es types").Has(folder) {
				return -1
			}
			stem := spec.Join(spec.Dir(rest), facts.Stem(rest))
			if file := l.first([]string{spec.Join(p.dir, "src", stem), spec.Join(p.dir, stem)}, find); file >= 0 {
				return file
			}
			built = strings.Contains(rest, "/")
		}
		return -1
	}
}

// importKeys gives the names, other than its own, that manifests give to a file.
func importKeys(r spec.Repo, file int) (keys []string) {
	name := r.Path(file)
	l := locator{r, spec.Dir(name), true}
	addAliases := func(aliases patterns, find func(string) int) {
		for _, alias := range aliases {
			if !strings.Contains(alias.key, "*") && slices.ContainsFunc(alias.targets, func(t string) bool {
				return find(t) == file
			}) {
				keys = append(keys, facts.Stem(alias.key))
			} else if prefix, _, _ := strings.Cut(alias.key, "*"); prefix != "" && !strings.HasSuffix(prefix, "/") {
				keys = append(keys, facts.Stem(prefix+path.Base(name)), facts.Stem(prefix+path.Base(l.dir))) // as in "#*" or "@*"
			}
		}
	}
	for above := range spec.Ancestors(l.dir) {
		if manifest, ok := r.Lookup(spec.Join(above, "package.json")); ok {
			p := readPackage(r, manifest)
			if l.entry(p, ".") == file || (locator{r, l.dir, false}).entry(p, ".") == file {
				keys = append(append(keys, facts.Stem(p.name), facts.Stem(p.dir), ""), linkedNames(r, p)...)
			}
			addAliases(p.exports, p.source(l))
			addAliases(p.imports, p.source(l))
		}
	}
	for _, base := range []string{"tsconfig.json", "jsconfig.json"} {
		for _, config := range r.Named(base) {
			for _, c := range configsFor(r, spec.Dir(r.Path(config))) {
				addAliases(c.paths, l.module)
			}
		}
	}
	if facts.Stem(name) == "index" && path.Base(l.dir) == "lib" {
		keys = append(keys, "$lib")
	}
	return keys
}
