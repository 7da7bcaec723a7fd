package swift

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

// target is a module that a Package.swift declares.
type target struct{ name, dir string }

type targetsKey struct{}

// targets gives those of all packages, the deepest folders first.
func targets(r spec.Repo) []target {
	return spec.Cached(r, targetsKey{}, func() (found []target) {
		for _, manifest := range r.Named("Package.swift") {
			found = append(found, readTargets(r, manifest)...)
		}
		slices.SortStableFunc(found, func(a, b target) int { return len(b.dir) - len(a.dir) })
		return found
	})
}

func readTargets(r spec.Repo, manifest int) (found []target) {
	quoted := func(text string) int { return lex.Quoted(text, `"`) }
	tokens := lex.Rules{Comment: lex.NestedComment, Literal: quoted}.Cut(string(r.Text(manifest)))
	root := spec.Dir(r.Path(manifest))
	for i := 0; i < len(tokens); i++ {
		if tokens.At(i-1).Text != "." || !spec.Words("target testTarget executableTarget macro plugin").Has(tokens[i].Text) {
			continue
		}
		written, end := map[string]string{}, tokens.At(i+1).Partner
		for at := i + 2; at < end; at = tokens.After(at) {
			if value := tokens.At(at + 2).Text; tokens.At(at+1).Text == ":" && strings.HasPrefix(value, `"`) {
				written[tokens[at].Text] = strings.Trim(value, `"`)
			}
		}
		i = max(i, end) // a .target among the dependencies declares nothing
		name, dir := written["name"], written["path"]
		for _, parent := range []string{"Sources", "Source", "src", "srcs", "Tests", "Plugins"} {
			if dir == "" && spec.IsDir(r, spec.Join(root, parent, name)) {
				dir = spec.Join(parent, name)
			}
		}
		if name != "" && dir != "" {
			found = append(found, target{strings.ReplaceAll(name, "-", "_"), spec.Join(root, dir)})
		}
	}
	return found
}

// targetOf gives the target that holds a file, or the zero one for a file of an Xcode project or a script.
func targetOf(r spec.Repo, file int) target {
	for _, t := range targets(r) {
		if t.dir == "" || strings.HasPrefix(r.Path(file), t.dir+"/") {
			return t
		}
	}
	return target{}
}

// moduleNames gives the names under which a file may be imported. Outside packages, Xcode names a target as its folder.
func moduleNames(r spec.Repo, file int) []string {
	if t := targetOf(r, file); t.name != "" {
		return []string{t.name}
	}
	for dir := range spec.Ancestors(spec.Dir(r.Path(file))) {
		if dir != "" && holdsProject(r, spec.Dir(dir)) {
			return []string{strings.NewReplacer(" ", "_", "-", "_").Replace(path.Base(dir))}
		}
	}
	return nil
}

func holdsProject(r spec.Repo, dir string) bool {
	return slices.ContainsFunc(r.Named("project.pbxproj"), func(file int) bool {
		return spec.Dir(spec.Dir(r.Path(file))) == dir
	})
}

type modulesKey struct{}

func importModule(r spec.Repo, _ int, m *facts.Import) spec.Target {
	modules := spec.Cached(r, modulesKey{}, func() map[string][]int {
		files := map[string][]int{}
		for file := range r.Len() {
			if strings.HasSuffix(r.Path(file), ".swift") {
				for _, name := range moduleNames(r, file) {
					files[name] = append(files[name], file)
				}
			}
		}
		return files
	})
	return spec.Target{Files: modules[m.Spec]}
}

// sees holds within a module, and for the modules that a file imports. Xcode's project files are not read,
// so the files outside all packages count as one module.
func sees(r spec.Repo, from, to int) bool {
	used := targetOf(r, to)
	if used == targetOf(r, from) {
		return true
	}
	return used.name != "" && slices.ContainsFunc(importsOf(r, from), func(name string) bool {
		return name == used.name || slices.Contains(reexporters(r, used.name), name)
	})
}

type importsKey int

// importsOf gives the modules that a file imports, and its own, whose @_exported imports hold for it too.
func importsOf(r spec.Repo, file int) []string {
	return spec.Cached(r, importsKey(file), func() []string {
		var names []string
		for _, m := range r.Facts(file).Imports {
			names = append(names, m.Spec)
		}
		return append(names, moduleNames(r, file)...)
	})
}

type reexportersKey string

// reexporters gives the modules that say `@_exported import` of one.
func reexporters(r spec.Repo, module string) []string {
	return spec.Cached(r, reexportersKey(module), func() (names []string) {
		for _, file := range r.WithKey(facts.KeyGlobalUse) {
			if slices.ContainsFunc(r.Facts(file).Imports, func(m facts.Import) bool {
				return m.Spec == module && m.Flags&facts.Global != 0
			}) {
				names = append(names, moduleNames(r, file)...)
			}
		}
		return names
	})
}
