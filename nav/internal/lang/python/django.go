package python

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var conventions = []spec.Convention{
	{Mark: "model", Targets: model, Values: modelNames},
	{Mark: "url", Targets: view, Values: declaredNames},
	{Mark: "urlconf", Kind: "url", Targets: dottedPath, Values: declaredNames},
	{Mark: "setting", Targets: dottedPath, Values: declaredNames},
	{Mark: "template", Targets: template, Values: templateName},
	{Mark: "load", Targets: tagLibrary, Values: declaredNames},
}

const userModel = "AUTH_USER_MODEL"

// readMark leaves in a mark's Value the last name of what it points to, and in its Args what comes before that.
func readMark(t *syntax.Tree, n syntax.ID, m facts.Mark) []facts.Mark {
	switch m.Kind {
	case facts.Provides:
		return fixtureMarks(m)
	case "model", "user":
		label, name := path.Split(strings.ReplaceAll(strings.Join(append([]string{m.Value}, m.Args...), "."), ".", "/"))
		m.Value, m.Args = name, []string{strings.TrimSuffix(label, "/")}
		if name == "self" {
			return nil
		}
	case "urlconf", "setting":
		if m.Kind == "setting" && !isSetting(t, n) {
			return nil
		}
		m.Value, m.Args = spec.LastPart(m.Value), []string{m.Value}
	case "template":
		if !isAboutTemplates(t, n) {
			return nil
		}
	}
	return []facts.Mark{m}
}

// isSetting reports whether a string is in the value of an upper-case variable of a module, or is given to import_string.
func isSetting(t *syntax.Tree, n syntax.ID) bool {
	for n = t.Nodes[n].Parent; spec.Words("list tuple dictionary pair argument_list binary_operator").Has(t.Kind(n)); {
		n = t.Nodes[n].Parent
	}
	name := t.Text(t.Child(n, "left"))
	return name != "" && name == strings.ToUpper(name) && name != "LOGGING" ||
		strings.HasSuffix(t.Text(t.Child(n, "function")), "import_string")
}

// isAboutTemplates tells the name of a template from that of another file, by the words of its statement or the name
// of its function.
func isAboutTemplates(t *syntax.Tree, n syntax.ID) bool {
	const nearby = 300 // bytes, so that a large table is not read once for each of its strings
	at, words := t.Nodes[n].Start, ""
	for ; n > 0 && t.Kind(n) != "function_definition"; n = t.Nodes[n].Parent {
		if words == "" && (strings.HasSuffix(t.Kind(n), "statement") || t.Kind(n) == "decorator") {
			words = t.Source[max(t.Nodes[n].Start+nearby, at)-nearby : at]
		}
	}
	words = strings.ToLower(words + t.Text(t.Child(n, "name")))
	return strings.Contains(words, "template") || strings.Contains(words, "render") ||
		strings.Contains(words, "inclusion_tag")
}

// finish names the marks that hold an expression. A URL calls its view.
func finish(_ string, f *facts.File, b *facts.Builder) {
	for i := range f.Marks {
		m := &f.Marks[i]
		named := b.Node(m.Expr)
		if named.Op != facts.OpImport && named.Op != facts.OpMember && named.Op != facts.OpName {
			m.Expr = 0
			continue
		}
		b.Show(f)
		m.Value = f.NameOf(m.Expr)
		if m.Value == facts.Default && named.Op == facts.OpImport {
			m.Value = f.Imports[named.N].Key
		}
		named.Want = facts.WantCallable
		if m.Kind == "url" {
			b.Refer(b.Add(facts.Node{
				Op: facts.OpCall, Base: b.Add(named), N: facts.ManyArgs,
			}), facts.Site{Line: m.Line, Enclosing: m.Enclosing})
		}
	}
}

// declaredNames gives the name of a module and those at its top level.
func declaredNames(r spec.Repo, file int) []string {
	f := r.Facts(file)
	if f.Language != "python" {
		return nil
	}
	names := append(importKeys(r, file), facts.Stem(r.Path(file)))
	for i := range f.Symbols {
		if f.Symbols[i].Parent < 0 {
			names = append(names, f.Symbols[i].Name)
		}
	}
	return names
}

// view finds the function or class of a URL, or the module that it includes. An attribute of an object is neither.
func view(r spec.Repo, file int, m *facts.Mark) []int {
	return slices.DeleteFunc(r.Defining(file, m.Expr), func(found int) bool {
		return !slices.Contains(declaredNames(r, found), m.Value)
	})
}

// dottedPath finds a module by its full name, or the one that declares what the name ends with.
func dottedPath(r spec.Repo, file int, m *facts.Mark) []int {
	if files := Module(r, file, m.Args[0]).Files; files != nil {
		return files
	}
	files := Module(r, file, strings.TrimSuffix(m.Args[0], "."+m.Value)).Files
	return slices.DeleteFunc(files, func(found int) bool { return !slices.Contains(declaredNames(r, found), m.Value) })
}

func modelNames(r spec.Repo, file int) []string {
	names := declaredNames(r, file)
	for _, name := range slices.Clone(names) {
		names = append(names, strings.ToLower(name))
	}
	if slices.ContainsFunc(names, func(name string) bool { return len(r.WithKey(facts.KeyMark+"user "+name)) > 0 }) {
		return append(names, userModel)
	}
	return names
}

// model finds a model by its class, or by its name and the label of its application. A migration means a model as it
// once was.
func model(r spec.Repo, file int, m *facts.Mark) []int {
	switch {
	case strings.Contains(r.Path(file), "/migrations/"):
		return nil
	case m.Value == userModel:
		return configuredUser(r, file)
	case m.Expr != 0:
		return view(r, file, m)
	}
	return labelled(r, file, m)
}

// labelled looks in the models of an application, and then in its other modules. Django ignores the case of a model's name.
func labelled(r spec.Repo, file int, m *facts.Mark) []int {
	candidates := r.WithKey(facts.KeyDeclares + m.Value)
	if m.Value == strings.ToLower(m.Value) {
		candidates = slices.Concat(r.Named("models.py"), r.WithKey(facts.KeyDeclares+spec.Pascal(m.Value)))
	}
	var models, others []int
	for _, found := range candidates {
		app, isModels := appOf(r.Path(found))
		inApp := hasLabel(r, app, m.Args[0]) || m.Args[0] == "" && strings.HasPrefix(r.Path(file), app)
		switch {
		case !inApp || !declaresClass(r.Facts(found), m.Value):
		case isModels:
			models = append(models, found)
		default:
			others = append(others, found)
		}
	}
	if models == nil {
		models = others
	}
	return spec.Closest(r, file, models)
}

func declaresClass(f *facts.File, name string) bool {
	return f.Language == "python" && slices.ContainsFunc(f.Symbols, func(s facts.Symbol) bool {
		return s.Parent < 0 && s.Bases != 0 && strings.EqualFold(s.Name, name)
	})
}

func configuredUser(r spec.Repo, file int) (files []int) {
	for _, settings := range spec.Closest(r, file, r.WithKey(facts.KeyMark+"user")) {
		for _, m := range r.Facts(settings).Marks {
			if m.Kind == "user" {
				files = append(files, labelled(r, file, &m)...)
			}
		}
	}
	return files
}

// appOf gives the folder, with its slash, of the application that a file would be a module of, and whether it holds
// its models.
func appOf(file string) (app string, isModels bool) {
	at := max(strings.LastIndex("/"+file, "/models/"), strings.LastIndex("/"+file, "/models.py"))
	if at < 0 {
		app, _ = path.Split(file)
		return app, false
	}
	return file[:at], true
}

func hasLabel(r spec.Repo, app, label string) bool {
	config, ok := r.Lookup(app + "apps.py")
	if ok && slices.Contains(r.WithKey(facts.KeyMark+"label"), config) {
		return slices.Contains(r.WithKey(facts.KeyMark+"label "+label), config)
	}
	return path.Base(app) == label
}
