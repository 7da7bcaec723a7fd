package javascript

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var conventions = []spec.Convention{
	{Mark: "inject", Targets: injected, Values: providedNames},
	{Mark: "template", Targets: template, Values: baseName},
	{Mark: "component", Targets: autoImported, Values: tagNames},
}

// readMark gives a mark for each name that AngularJS injects at a node.
func readMark(t *syntax.Tree, n syntax.ID, m facts.Mark) (marks []facts.Mark) {
	switch m.Kind {
	case "template":
		m.Value, m.Args = path.Base(m.Value), []string{m.Value}
		return []facts.Mark{m}
	case "provides":
		m.Value = strings.Trim(t.Text(slices.Collect(t.Children(n))[0]), `'"`)
		marks = append(marks, m)
		if !spec.Words("service factory provider controller directive filter").Has(m.Args[0]) {
			return marks
		}
	}
	if t.Kind(n) == "arguments" {
		arguments := slices.Collect(t.Children(n))
		n = arguments[len(arguments)-1]
	}
	for _, name := range dependencies(t, n) {
		value, _, _ := strings.Cut(strings.Trim(t.Text(name), `'"`), " as ")
		marks = append(marks, facts.Mark{Kind: "inject", Value: value, Line: t.Line(name), Enclosing: m.Enclosing})
	}
	return marks
}

// dependencies gives the nodes that name what an injectable needs: the strings of its annotation, or else its parameters.
func dependencies(t *syntax.Tree, n syntax.ID) (names []syntax.ID) {
	switch t.Kind(n) {
	case "string":
		return []syntax.ID{n}
	case "array":
		return slices.DeleteFunc(slices.Collect(t.Children(n)), func(c syntax.ID) bool { return t.Kind(c) != "string" })
	case "identifier":
		if strings.Contains(t.Source, t.Text(n)+".$inject") {
			return nil
		}
		n = functionNamed(t, t.Text(n))
	}
	if n == syntax.None || t.Child(n, "parameters") == syntax.None {
		return nil
	}
	for parameter := range t.Children(t.Child(n, "parameters")) {
		names = append(names, max(parameter, t.Child(parameter, "pattern")))
	}
	return names
}

func functionNamed(t *syntax.Tree, name string) syntax.ID {
	if at := strings.Index(t.Source, "function "+name+"("); at >= 0 {
		return t.Nodes[t.At(at)].Parent
	}
	return syntax.None
}

// finishAngular makes what a module registers, and the functions in that, visible to other files.
func finishAngular(f *facts.File, b *facts.Builder) {
	for _, m := range f.Marks {
		if m.Kind != "provides" || m.Enclosing < 0 || f.Symbols[m.Enclosing].Kind != "registered" {
			continue
		}
		s, holder := &f.Symbols[m.Enclosing], m.Enclosing
		s.Kind, s.Signature = m.Args[0], m.Args[0]+" "+s.Name
		s.Flags &^= facts.Anonymous | facts.Local | facts.Private
		switch value := b.Node(s.Type); value.Op {
		case facts.OpFunc:
			s.Type = value.Base
		case facts.OpSymbol:
			holder = value.N
			f.Symbols[holder].Flags &^= facts.Local
		}
		for i := range f.Symbols {
			if member := &f.Symbols[i]; member.Parent == holder {
				member.Flags &^= facts.Local
			}
		}
	}
}

// provider finds the file that registers a name. Of several, as in two applications, it is the closest.
func provider(r spec.Repo, file int, name string) []int {
	files := slices.Clone(r.WithKey(facts.KeyMark + "provides " + name))
	return spec.Closest(r, file, slices.DeleteFunc(files, func(i int) bool { return !injects(r, i, name) }))
}

// injects reports whether a file registers a name as something that can be injected, which a directive or a filter is not.
func injects(r spec.Repo, file int, name string) bool {
	return slices.ContainsFunc(r.Facts(file).Marks, func(m facts.Mark) bool {
		return m.Kind == "provides" && m.Value == name && !spec.Words("directive component filter").Has(m.Args[0])
	})
}

func injected(r spec.Repo, file int, m *facts.Mark) []int {
	if files := provider(r, file, m.Value); files != nil {
		return files
	}
	return provider(r, file, strings.TrimSuffix(m.Value, "Provider"))
}

func providedNames(r spec.Repo, file int) (names []string) {
	for _, m := range r.Facts(file).Marks {
		if m.Kind == "provides" {
			names = append(names, m.Value, m.Value+"Provider")
		}
	}
	return names
}

// injectedName resolves a parameter by what is registered under its name.
func injectedName(r spec.Repo, file int, name string) spec.Target {
	if !slices.ContainsFunc(r.Facts(file).Marks, func(m facts.Mark) bool { return m.Kind == "inject" && m.Value == name }) {
		return spec.Target{}
	}
	return spec.Target{Files: provider(r, file, name), Members: []string{name}}
}

// template finds a templateUrl, which starts at the file's folder or at the root of the site.
func template(r spec.Repo, file int, m *facts.Mark) []int {
	if found, ok := spec.Nearest(r, spec.Dir(r.Path(file)), m.Args[0]); ok {
		return []int{found}
	}
	return nil
}

func baseName(r spec.Repo, file int) []string { return []string{path.Base(r.Path(file))} }
