package ruby

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var conventions = []spec.Convention{
	{Mark: spec.KindConstant, Targets: defining, Values: declaredNames},
	{Mark: "association", Targets: defining, Values: declaredNames},
	{Mark: "route", Targets: routedController, Values: controllerNames},
	{Mark: "view", Targets: templates, Values: templateNames},
	{Mark: "partial", Targets: templates, Values: templateNames},
	{Mark: "layout", Targets: templates, Values: templateNames},
}

func readMark(t *syntax.Tree, n syntax.ID, m facts.Mark) []facts.Mark {
	c := call{t, n}
	m.Value = strings.TrimPrefix(m.Value, ":")
	switch m.Kind {
	case spec.KindConstant:
		m.Value, m.Args = lastName(m.Value), []string{t.Text(n)}
	case "association":
		return association(c, m)
	case "delegate":
		m.Args = []string{c.option("to"), t.Text(c.pair("prefix"))}
	case "route":
		return routes(c, m)
	case "render":
		return rendered(c, m)
	case "method":
		return action(c, m)
	}
	return []facts.Mark{m}
}

// association has the last name of the model as its Value, and its whole name and the macro as Args.
func association(c call, m facts.Mark) []facts.Mark {
	name := cmp.Or(c.option("source"), m.Value)
	if isCollection(c.name()) {
		name = singular(name)
	}
	model := cmp.Or(c.option("class_name"), c.option("source_type"), camelize(name))
	if c.has("polymorphic") || c.has("class_name") && c.option("class_name") == "" {
		return nil
	}
	m.Value, m.Args = lastName(model), []string{model, c.name()}
	return []facts.Mark{m}
}

func isCollection(macro string) bool { return strings.HasSuffix(macro, "many") }

// finishRails gives types to what the macros declare, and turns the names of methods in callbacks and routes into calls.
func finishRails(f *facts.File, b *facts.Builder) {
	listOf := func(element facts.Expr) facts.Expr { return b.Add(facts.Node{Op: facts.OpList, Base: element}) }
	refer := func(m *facts.Mark, callee facts.Node) {
		callee.Want = facts.WantCallable
		b.Refer(b.Add(facts.Node{
			Op: facts.OpCall, Base: b.Add(callee), N: facts.ManyArgs,
		}), facts.Site{Line: m.Line, Enclosing: m.Enclosing})
	}
	for i := range f.Symbols {
		if s := &f.Symbols[i]; s.Kind == "scope" {
			s.Type = listOf(b.Add(facts.Node{Op: facts.OpSelf, N: s.Parent}))
		}
	}
	for i := range f.Marks {
		switch m := &f.Marks[i]; m.Kind {
		case "association":
			name, rooted := strings.CutPrefix(strings.ReplaceAll(m.Args[0], "::", "."), ".")
			m.Expr = constant(b, name, m.Enclosing)
			if rooted {
				m.Expr = constant(b, name, -1)
			}
			if m.Enclosing >= 0 && f.Symbols[m.Enclosing].Kind == "association" {
				f.Symbols[m.Enclosing].Type = m.Expr
				if isCollection(m.Args[1]) {
					f.Symbols[m.Enclosing].Type = listOf(m.Expr)
				}
			}
		case "delegate":
			prefixDelegates(f, m)
		case "callback":
			refer(m, facts.Node{Op: facts.OpName, Name: m.Value, N: m.Enclosing + 1})
		case "route":
			for _, action := range m.Args[1:] {
				refer(m, facts.Node{
					Op: facts.OpMember, Base: constant(b, camelize(m.Args[0])+"Controller", -1), Name: action,
				})
			}
		case "helper":
			m.Args = []string{f.FullName(m.Enclosing)}
			if m.Enclosing >= 0 && f.Symbols[m.Enclosing].Is(facts.Callable) {
				m.Args[0] = f.FullName(f.Symbols[m.Enclosing].Parent)
			}
		}
	}
	f.Marks = slices.DeleteFunc(f.Marks, func(m facts.Mark) bool { return m.Kind == "callback" || m.Kind == "delegate" })
}

// prefixDelegates names the methods of `delegate :name, to: :user, prefix: true`, which has a mark for each.
func prefixDelegates(f *facts.File, m *facts.Mark) {
	prefix := strings.Trim(m.Args[1], `:"'`)
	if prefix == "true" {
		prefix = m.Args[0]
	}
	for i := max(m.Enclosing, 0); i < len(f.Symbols) && prefix != "" && prefix != "false"; i++ {
		if s := &f.Symbols[i]; s.Kind == "delegate" && s.StartLine == m.Line && !strings.HasPrefix(s.Name, prefix+"_") {
			s.Name = prefix + "_" + s.Name
			s.Qualified = f.FullName(i)
		}
	}
}

// helper finds a method that Rails offers to the views and helpers of an application, or a variable that a
// controller sets for its views.
func helper(r spec.Repo, file int, name string) spec.Target {
	app, folder, view := splitApp(r.Path(file))
	if folder != "views" && folder != "helpers" {
		return spec.Target{}
	}
	if dir := spec.Dir(view); strings.HasPrefix(name, "@") {
		return spec.Target{
			Name: strings.Replace(camelize(dir)+"Controller", "MailerController", "Mailer", 1), Members: []string{name},
		}
	}
	var found spec.Target
	for _, offering := range r.WithKey(facts.KeyMark + "helper " + name) {
		theirs, folder, rest := splitApp(r.Path(offering))
		// What another controller offers is for its own views only.
		shared := folder == "helpers" || rest == "application_controller.rb" || strings.HasPrefix(rest, "concerns/")
		own := strings.HasPrefix(r.Path(file), app+"views/"+strings.TrimSuffix(rest, "_controller.rb")+"/")
		visible := theirs == app && (shared || own)
		for _, m := range r.Facts(offering).Marks {
			if visible && m.Kind == "helper" && m.Value == name {
				found = spec.Target{Name: m.Args[0], Members: []string{name}} // the last to be included wins
			}
		}
	}
	return found
}

// splitApp takes "shop/app/views/a/b.erb" apart as "shop/app/", "views" and "a/b.erb". Outside an app folder all are empty.
func splitApp(file string) (app, folder, rest string) {
	for _, folder := range []string{"views", "controllers", "helpers", "mailers"} {
		if at := strings.Index("/"+file, "/app/"+folder+"/"); at >= 0 {
			app = file[:at+len("app/")]
			return app, folder, file[len(app)+len(folder)+1:]
		}
	}
	return "", "", ""
}
