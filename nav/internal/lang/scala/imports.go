package scala

import (
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/respell"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// readImports takes apart `import a.b.{C, D => E, _}, f.G`.
func readImports(t *syntax.Tree, n syntax.ID) (imports []facts.Import) {
	path, selected := "", false
	add := func(at syntax.ID, name, alias string, flags facts.ImportFlags) {
		if t.Kind(n) == "export_declaration" {
			flags |= facts.Reexport
		}
		full := strings.TrimPrefix(strings.ReplaceAll(facts.Join(path, name), "`", ""), "_root_.")
		imports, selected = append(imports, facts.Import{Spec: full, Local: alias, Flags: flags, Line: t.Line(at)}), true
	}
	var selector func(c syntax.ID)
	selector = func(c syntax.ID) {
		switch t.Kind(c) {
		case "namespace_selectors":
			for inner := range t.Children(c) {
				selector(inner)
			}
		case "namespace_wildcard":
			add(c, "", "", facts.Wildcard)
		case "arrow_renamed_identifier", "as_renamed_identifier":
			add(c, t.Text(t.Child(c, "name")), t.Text(t.Child(c, "alias")), 0)
		case "identifier", "operator_identifier":
			add(c, t.Text(c), "", 0)
		}
	}
	endClause := func() {
		if !selected && path != "" {
			add(n, "", "", 0)
		}
		path, selected = "", false
	}
	for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
		switch {
		case t.Kind(c) == ",":
			endClause()
		case t.IsNamed(c) && t.Field(c) == "path":
			path = facts.Join(path, t.Text(c))
		default:
			selector(c)
		}
	}
	endClause()
	return imports
}

// openOuterPackages adds what a chain of package clauses implies: after `package a` and `package b`, all of a is in scope.
func openOuterPackages(source string, f *facts.File, _ *facts.Builder) {
	outer, line := "", 0
	for text := range strings.Lines(source) {
		line++
		if !strings.HasPrefix(text, "package ") {
			continue
		}
		clause := respell.Regexp(`^package +([\w.]+)\s*(?:;|//|$)`).FindStringSubmatch(text)
		if clause == nil {
			return
		}
		outer = facts.Join(outer, clause[1])
		if !strings.HasPrefix(f.Package, outer+".") {
			return
		}
		implied := facts.Import{Spec: outer, Flags: facts.Wildcard, Line: line, Scope: -1}
		spec.Dotted(&implied)
		f.Imports = append(f.Imports, implied)
	}
}
