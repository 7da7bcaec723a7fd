package php

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// readImports reads a use declaration, or a require of a path. Only the first has a Name.
func readImports(t *syntax.Tree, n syntax.ID) (imports []facts.Import) {
	if t.Kind(n) != "namespace_use_declaration" {
		return readRequire(t, n)
	}
	prefix, clauses := "", n
	if group := t.Child(n, "body"); group != syntax.None {
		clauses = group
		for c := range t.Children(n) {
			if t.Kind(c) == "namespace_name" {
				prefix = t.Text(c) + `\`
			}
		}
	}
	for clause := range t.Children(clauses) {
		if parts := slices.Collect(t.Children(clause)); t.Kind(clause) == "namespace_use_clause" && len(parts) > 0 {
			full := strings.TrimPrefix(prefix+t.Text(parts[0]), `\`)
			name := lastName(full)
			imports = append(imports, facts.Import{
				Spec: full, Name: name, Key: name, Local: cmp.Or(t.Text(t.Child(clause, "alias")), name), Line: t.Line(clause),
			})
		}
	}
	return imports
}

// readRequire understands a literal path, perhaps after __DIR__. The Spec of one that is relative to the file begins
// with a dot.
func readRequire(t *syntax.Tree, n syntax.ID) []facts.Import {
	target := strings.Join(strings.Fields(t.Text(n)), "")
	target = strings.TrimPrefix(strings.TrimPrefix(target, t.Text(n+1)), "(")
	start := ""
	for _, folder := range [][2]string{{"__DIR__.", "."}, {"dirname(__FILE__).", "."}, {"dirname(__DIR__).", ".."}} {
		if rest, ok := strings.CutPrefix(target, folder[0]); ok {
			start, target = folder[1], rest
		}
	}
	target = strings.TrimSuffix(target, ")")
	literal := strings.Trim(target, `'"`)
	if len(literal) == len(target)-2 && literal != "" && !strings.ContainsAny(literal, `'"$`) {
		return []facts.Import{{Spec: start + literal}}
	}
	return nil
}

func lastName(full string) string { return full[strings.LastIndexByte(full, '\\')+1:] }

func dotted(full string) string { return strings.ReplaceAll(strings.TrimPrefix(full, `\`), `\`, ".") }

// resolveImport takes the file that Composer would load, or else those that declare the name.
func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	if m.Name == "" {
		return required(r, file, m.Spec)
	}
	declaring := slices.DeleteFunc(slices.Clone(r.WithKey(facts.KeyDeclares+dotted(m.Spec))), func(i int) bool {
		return r.Facts(i).Language != "php"
	})
	paths := autoloadPaths(r, file, m.Spec)
	for _, path := range paths {
		if found, ok := r.Lookup(path); ok && (len(declaring) == 0 || slices.Contains(declaring, found)) {
			return spec.File(found)
		}
	}
	namespace := dotted(strings.TrimSuffix(strings.TrimSuffix(m.Spec, m.Name), `\`))
	switch {
	case len(declaring) > 0 && namespace == "":
		return spec.Target{Files: declaring}
	case len(declaring) > 0 || namespace != "" && len(r.WithKey(facts.KeyPackage+dotted(m.Spec))) > 0:
		return spec.Target{Name: namespace}
	}
	return spec.Target{Missing: len(paths) > 0}
}

func required(r spec.Repo, file int, target string) spec.Target {
	dir := spec.Dir(r.Path(file))
	for above := range spec.Ancestors(dir) {
		if found, ok := r.Lookup(spec.Join(above, target)); ok {
			return spec.File(found)
		} else if strings.HasPrefix(target, ".") {
			return spec.Target{Missing: !strings.Contains(target, "/vendor/")}
		}
	}
	return spec.Target{}
}

// autoloadPaths gives the files that the PSR-4 tables of the projects around a file have for a class.
func autoloadPaths(r spec.Repo, file int, class string) (paths []string) {
	for dir := range spec.Ancestors(spec.Dir(r.Path(file))) {
		if manifest, ok := r.Lookup(spec.Join(dir, "composer.json")); ok {
			for _, root := range readComposer(r, manifest) {
				if rest, ok := strings.CutPrefix(class, root.prefix); ok {
					paths = append(paths, spec.Join(dir, root.dir, strings.ReplaceAll(rest, `\`, "/")+".php"))
				}
			}
		}
	}
	return paths
}

type autoloadRoot struct{ prefix, dir string }

type composerKey int

// readComposer gives the roots with the longest prefix first. One without a prefix says nothing about whose a class is.
func readComposer(r spec.Repo, file int) []autoloadRoot {
	return spec.Cached(r, composerKey(file), func() (roots []autoloadRoot) {
		type autoload struct {
			PSR4 map[string]json.RawMessage `json:"psr-4"`
		}
		var manifest struct {
			Autoload    autoload
			AutoloadDev autoload `json:"autoload-dev"`
		}
		_ = json.Unmarshal(r.Text(file), &manifest) // without it, declarations still resolve
		for _, table := range []autoload{manifest.Autoload, manifest.AutoloadDev} {
			for prefix, raw := range table.PSR4 {
				dirs := []string{""}
				if json.Unmarshal(raw, &dirs[0]) != nil && json.Unmarshal(raw, &dirs) != nil || prefix == "" {
					continue
				}
				for _, dir := range dirs {
					roots = append(roots, autoloadRoot{prefix, dir})
				}
			}
		}
		slices.SortStableFunc(roots, func(a, b autoloadRoot) int {
			return cmp.Or(len(b.prefix)-len(a.prefix), cmp.Compare(a.prefix, b.prefix))
		})
		return roots
	})
}
