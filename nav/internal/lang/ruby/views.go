package ruby

import (
	"cmp"
	"path"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// A mark of a template has its path below app/views as its one argument, without the extensions. A bare name is in
// the folder of
// the controller or view that names it.

// action marks the template that a method of a controller or a mailer renders by default, and a method that a helper offers.
func action(c call, m facts.Mark) []facts.Mark {
	owner := c.owner()
	switch {
	case strings.HasSuffix(owner, "Helper"):
		m.Kind = "helper"
	case strings.HasSuffix(owner, "Controller"), strings.Contains(owner, "Mailer"):
		m.Kind, m.Args, m.Value = "view", []string{m.Value}, folded(strings.TrimSuffix(owner, "Controller"))+"/"+m.Value
	default:
		return nil
	}
	return []facts.Mark{m}
}

// rendered marks the templates that a call of render or layout names.
func rendered(c call, m facts.Mark) (marks []facts.Mark) {
	add := func(kind, name string) {
		if name != "" {
			marks = append(marks, templateMark(m, kind, name))
		}
	}
	inController := strings.HasSuffix(c.owner(), "Controller") || strings.Contains(c.owner(), "Mailer")
	positional, _ := c.arguments()
	switch {
	case m.Value == "layout":
		if name := c.first(); inController && name != "" && c.Kind(positional[0]) == "string" {
			add("layout", "layouts/"+name)
		}
		return marks
	case inController || len(positional) > 0 && c.Kind(positional[0]) == "simple_symbol":
		add("view", c.first())
		if name := c.option("layout"); name != "" {
			add("layout", "layouts/"+strings.TrimPrefix(name, "layouts/"))
		}
	case len(positional) > 0 && c.Kind(positional[0]) == "instance_variable":
		model := singular(strings.TrimPrefix(c.Text(positional[0]), "@"))
		add("partial", plural(model)+"/"+model)
	default:
		add("partial", cmp.Or(c.first(), c.option("layout")))
	}
	add("partial", c.option("partial"))
	add("view", cmp.Or(c.option("template"), c.option("action")))
	return marks
}

func templateMark(m facts.Mark, kind, name string) facts.Mark {
	dir, base := path.Split(name)
	base = facts.Stem(base)
	if kind == "partial" {
		base = "_" + base
	}
	m.Kind, m.Value, m.Args = kind, base, []string{dir + base}
	if dir != "" {
		m.Value = folded(path.Base(dir)) + "/" + base
	}
	return m
}

// templates gives the files of a mark's template, in every format.
func templates(r spec.Repo, file int, m *facts.Mark) (files []int) {
	app, folder, rest := splitApp(r.Path(file))
	dir, name := path.Split(m.Args[0])
	var dirs []string
	switch {
	case dir != "":
		dirs = []string{dir}
		for above := range spec.Ancestors(spec.Dir(r.Path(file))) {
			if app == "" && spec.IsDir(r, spec.Join(above, "app/views")) {
				app = spec.Join(above, "app")
			}
		}
	case folder == "views":
		dirs = []string{spec.Dir(rest), "application"}
	case folder == "controllers" || folder == "mailers":
		dirs = []string{strings.TrimSuffix(strings.TrimSuffix(rest, ".rb"), "_controller")}
	}
	for _, dir := range dirs {
		for candidate := range spec.In(r, spec.Join(app, "views", dir)) {
			if app != "" && facts.Stem(r.Path(candidate)) == name {
				files = append(files, candidate)
			}
		}
		if len(files) > 0 {
			break
		}
	}
	return files
}

func templateNames(r spec.Repo, file int) []string {
	_, folder, rest := splitApp(r.Path(file))
	if folder != "views" {
		return nil
	}
	return []string{facts.Stem(rest), folded(path.Base(spec.Dir(rest))) + "/" + facts.Stem(rest)}
}
