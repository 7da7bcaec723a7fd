package rust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

const separator = "::"

// readImports reads `use`, `extern crate` and `mod x;`. All that a module imports can be named through it,
// at least by its descendants.
func readImports(t *syntax.Tree, n syntax.ID) []facts.Import {
	switch t.Kind(n) {
	case "mod_item":
		return []facts.Import{declaredModule(t, n)}
	case "extern_crate_declaration":
		name := t.Text(t.Child(n, "name"))
		return []facts.Import{{Spec: name, Local: cmp.Or(t.Text(t.Child(n, "alias")), name), Flags: facts.Reexport}}
	}
	return useTree(t, t.Child(n, "argument"), nil, nil)
}

// declaredModule has the module's name as its Spec, followed by " = " and its #[path] if it has one.
func declaredModule(t *syntax.Tree, n syntax.ID) facts.Import {
	name := identifier(t.Text(t.Child(n, "name")))
	m := facts.Import{Spec: name, Key: name, Flags: facts.Declares}
	if t.Nodes[n].Parent > 0 {
		m.Local, m.Flags = name, m.Flags|facts.Reexport
	}
	for before := t.Previous(n); before != syntax.None &&
		(t.Kind(before) == "attribute_item" || t.IsComment(before)); before = t.Previous(before) {
		for attribute := range t.Children(before) {
			if value := t.Child(attribute, "value"); value != syntax.None && t.Text(attribute+1) == "path" {
				file := strings.Trim(t.Text(value), `"`)
				m.Spec, m.Key = name+" = "+file, moduleName(file)
			}
		}
	}
	return m
}

// moduleName is the name that a file has as a module, by convention.
func moduleName(file string) string {
	if path.Base(file) == "mod.rs" && strings.Contains(file, "/") {
		return path.Base(path.Dir(file))
	}
	return facts.Stem(file)
}

func identifier(text string) string { return strings.TrimPrefix(text, "r#") }

func useTree(t *syntax.Tree, n syntax.ID, prefix []string, found []facts.Import) []facts.Import {
	if n == syntax.None {
		return found
	}
	m := facts.Import{Line: t.Line(n), Flags: facts.Reexport}
	switch t.Kind(n) {
	case "use_list":
		for item := range t.Children(n) {
			found = useTree(t, item, prefix, found)
		}
		return found
	case "scoped_use_list":
		return useTree(t, t.Child(n, "list"), extend(t, prefix, t.Child(n, "path")), found)
	case "use_wildcard":
		m.Flags |= facts.Wildcard
	case "use_as_clause":
		m.Local, n = t.Text(t.Child(n, "alias")), t.Child(n, "path")
	}
	parts := extend(t, prefix, n)
	if len(parts) > 1 && parts[len(parts)-1] == "self" {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return found
	}
	if last := len(parts) - 1; m.Flags&facts.Wildcard == 0 {
		m.Local = cmp.Or(m.Local, parts[last])
		if last > 0 {
			m.Name, parts = parts[last], parts[:last]
		}
	}
	m.Spec, m.Key = strings.Join(parts, separator), parts[len(parts)-1]
	return append(found, m)
}

// extend adds the segments of a path to a copy of a prefix.
func extend(t *syntax.Tree, prefix []string, path syntax.ID) []string {
	parts := slices.Clone(prefix)
	for n := path; path != syntax.None && t.Contains(path, n); n++ {
		if t.IsNamed(n) && t.IsLeaf(n) && !t.IsComment(t.Nodes[n].Parent) {
			parts = append(parts, identifier(t.Text(n)))
		}
	}
	return parts
}
