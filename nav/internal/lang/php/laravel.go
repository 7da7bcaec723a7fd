package php

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var conventions = []spec.Convention{
	{Mark: "relation", Targets: defining, Values: classNames},
	{Mark: "route", Targets: defining, Values: classNames},
	{Mark: "view", Targets: view, Values: viewNames},
	{Mark: "component", Targets: component, Values: componentNames},
}

func readMark(t *syntax.Tree, n syntax.ID, m facts.Mark) []facts.Mark {
	if m.Kind == "route" {
		return routes(t, n, m)
	}
	return []facts.Mark{m}
}

// routes gives a mark for each controller in a call on Route. Its Value is the class as written, and its Args are
// the methods that run.
func routes(t *syntax.Tree, call syntax.ID, m facts.Mark) (marks []facts.Mark) {
	if !isOnRoute(t, call) {
		return nil
	}
	verb, arguments := m.Value, t.Child(call, "arguments")
	add := func(n syntax.ID, class string, methods ...string) {
		m.Value, m.Args, m.Line = class, methods, t.Line(n)
		marks = append(marks, m)
	}
	for n := arguments; n < t.Nodes[arguments].After; n++ {
		direct := t.Kind(t.Nodes[n].Parent) == "argument"
		switch text := strings.Trim(t.Text(n), `'"`); t.Kind(n) {
		case "anonymous_function", "arrow_function":
			n = t.Nodes[n].After - 1
		case "class_constant_access_expression":
			class, isClass := strings.CutSuffix(text, "::class")
			switch lower := strings.ToLower(verb); {
			case !isClass:
			case strings.Contains(lower, "resource"):
				add(n, class, resourceMethods(t, call)...)
			case direct && verb != "controller" && !strings.Contains(lower, "singleton"):
				add(n, class, "__invoke")
			default:
				add(n, class) // [Controller::class, 'method'] is a call already
			}
		case "string", "encapsed_string":
			// Before Laravel 8, a route named its controller in a string.
			class, method, _ := strings.Cut(strings.ReplaceAll(text, `\\`, `\`), "@")
			if strings.HasSuffix(class, "Controller") && !strings.HasPrefix(lastName(class), "$") {
				if !strings.HasPrefix(strings.TrimPrefix(class, `\`), `App\`) {
					class = `App\Http\Controllers\` + class
				}
				add(n, `\`+strings.TrimPrefix(class, `\`), strings.Fields(method)...)
			}
		}
	}
	return marks
}

// isOnRoute reports whether a chain of calls starts at the Route facade or at a router.
func isOnRoute(t *syntax.Tree, call syntax.ID) bool {
	for t.Kind(call) == "member_call_expression" {
		call = t.Child(call, "object")
	}
	return lastName(t.Text(t.Child(call, "scope"))) == "Route" || t.Text(call) == "$router"
}

// resourceMethods gives the methods of a resource controller that the calls chained to a route leave in.
func resourceMethods(t *syntax.Tree, call syntax.ID) []string {
	methods := []string{"index", "store", "show", "update", "destroy"}
	if !strings.HasPrefix(t.Text(t.Child(call, "name")), "api") {
		methods = append(methods, "create", "edit")
	}
	for n := t.Nodes[call].Parent; n > 0 && t.Kind(n) == "member_call_expression"; n = t.Nodes[n].Parent {
		if filter := t.Text(t.Child(n, "name")); filter == "only" || filter == "except" {
			methods = slices.DeleteFunc(methods, func(method string) bool {
				return strings.Contains(t.Text(t.Child(n, "arguments")), method) == (filter == "except")
			})
		}
	}
	return methods
}

// finishLaravel finds the classes that marks name. A route calls its methods, and a relation gives its model.
func finishLaravel(f *facts.File, b *facts.Builder) {
	for i := range f.Marks {
		m := &f.Marks[i]
		if m.Kind == "view" {
			m.Value = viewName(m.Value)
			continue
		}
		if m.Expr == 0 && m.Kind == "relation" {
			m.Expr = qualified(b, strings.ReplaceAll(m.Value, `\\`, `\`))
		} else if m.Expr == 0 {
			m.Expr = classNamed(f, b, m.Value, -1)
		}
		b.Show(f)
		m.Value = spec.LastPart(f.NameOf(m.Expr))
		if m.Kind == "route" {
			for _, method := range m.Args {
				callee := b.Add(facts.Node{Op: facts.OpMember, Base: m.Expr, Name: method, Want: facts.WantCallable})
				b.Refer(b.Add(facts.Node{
					Op: facts.OpCall, Base: callee, N: facts.ManyArgs,
				}), facts.Site{Line: m.Line, Enclosing: m.Enclosing})
			}
		} else if m.Enclosing >= 0 && f.Symbols[m.Enclosing].Kind == "method" {
			f.Symbols[m.Enclosing].Type = m.Expr
			if strings.Contains(m.Args[0], "Many") {
				f.Symbols[m.Enclosing].Type = b.Add(facts.Node{Op: facts.OpList, Base: m.Expr})
			}
		}
	}
}

func defining(r spec.Repo, file int, m *facts.Mark) []int { return r.Defining(file, m.Expr) }

func classNames(r spec.Repo, file int) (names []string) {
	if f := r.Facts(file); f.Language == "php" {
		for i := range f.Symbols {
			if f.Symbols[i].Is(facts.IsType) {
				names = append(names, f.Symbols[i].Name)
			}
		}
	}
	return names
}
