package ruby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// routeBlocks are the methods whose blocks hold routes. A `get` inside any other is a request of a test.
const routeBlocks spec.Words = "draw append prepend namespace scope resources resource member collection " +
	"controller constraints concern " +
	"defaults shallow with_options authenticate authenticated unauthenticated devise_scope localized"

// routeScope is what the blocks around a route say about it.
type routeScope struct{ module, controller string }

func (s routeScope) enter(c call) routeScope {
	switch c.name() {
	case "namespace":
		return routeScope{module: s.qualify(cmp.Or(c.option("module"), c.first()))}
	case "resources", "resource":
		s.module = s.qualify(c.option("module"))
		s.controller = s.qualify(resourceController(c, c.first()))
	case "controller":
		s.controller = s.qualify(c.first())
	case "scope":
		s.module = s.qualify(c.option("module"))
		if c.option("controller") != "" {
			s.controller = s.qualify(c.option("controller"))
		}
	}
	return s
}

func (s routeScope) qualify(name string) string {
	if absolute, ok := strings.CutPrefix(name, "/"); ok {
		return absolute
	}
	return spec.Join(s.module, name)
}

func resourceController(c call, resource string) string {
	if c.name() == "resource" {
		resource = plural(resource)
	}
	return cmp.Or(c.option("controller"), resource)
}

// scopeOf reads the blocks around a call, and reports whether they are those of a table of routes.
func scopeOf(c call) (scope routeScope, isRoute bool) {
	around := slices.Collect(c.around())
	isRoute = true
	for _, n := range slices.Backward(around) {
		switch outer := (call{c.Tree, n}); c.Kind(n) {
		case "method", "singleton_method", "class", "module":
			return scope, false
		case "call":
			scope = scope.enter(outer)
			drawn := slices.ContainsFunc(around, func(n int32) bool { return call{c.Tree, n}.name() == "draw" })
			isRoute = isRoute && (drawn || routeBlocks.Has(outer.name()))
		}
	}
	return scope, isRoute
}

// routes gives a mark for each controller of a route. Its Args are the controller's path and then the actions.
func routes(c call, m facts.Mark) (marks []facts.Mark) {
	scope, isRoute := scopeOf(c)
	if !isRoute {
		return nil
	}
	add := func(controller string, actions ...string) {
		m.Value, m.Args = path.Base(controller), append([]string{controller}, actions...)
		marks = append(marks, m)
	}
	scope.module = scope.qualify(c.option("module"))
	if positional, _ := c.arguments(); strings.HasPrefix(c.name(), "resource") {
		for _, resource := range positional {
			if name := c.literal(resource); name != "" {
				add(scope.qualify(resourceController(c, name)), resourceActions(c)...)
			}
		}
	} else if controller, action := endpoint(c, scope); controller != "" {
		add(controller, action)
	}
	return marks
}

func resourceActions(c call) []string {
	if c.has("only") {
		return c.options("only")
	}
	return slices.DeleteFunc([]string{
		"index", "show", "new", "create", "edit", "update", "destroy",
	}, func(action string) bool {
		return slices.Contains(c.options("except"), action) || action == "index" && c.name() == "resource"
	})
}

// endpoint finds the controller and the action of a single route, in any of the ways that Rails lets them be written.
func endpoint(c call, scope routeScope) (controller, action string) {
	positional, pairs := c.arguments()
	to := c.pair("to")
	switch {
	case len(positional) == 0 && len(pairs) > 0 && c.Kind(pairs[0]+1) == "string": // "/path" => "stories#show"
		to = c.Child(pairs[0], "value")
	case len(positional) > 0 && c.name() == "root":
		to = positional[0]
	}
	if controller, action, ok := strings.Cut(c.literal(to), "#"); ok {
		return scope.qualify(controller), action
	}
	if to >= 0 && c.literal(to) == "" {
		return "", "" // a redirect, or a Rack application
	}
	route := strings.Trim(c.first(), "/")
	action = cmp.Or(c.literal(to), c.option("action"), strings.ReplaceAll(path.Base(route), "-", "_"))
	switch {
	case c.option("controller") != "":
		return scope.qualify(c.option("controller")), action
	case strings.Contains(route, "/") && !strings.ContainsAny(route, ":*(") && !c.has("action"):
		return scope.qualify(path.Dir(route)), action
	}
	return scope.controller, action
}

func routedController(r spec.Repo, file int, m *facts.Mark) []int {
	root, _, isTable := strings.Cut("/"+r.Path(file), "/config/routes")
	if !isTable {
		return nil
	}
	// The controllers of an engine are in a folder of its name.
	for _, namespace := range []string{"", path.Base(root)} {
		if found, ok := r.Lookup(spec.Join(root, "app/controllers", namespace, m.Args[0]+"_controller.rb")); ok {
			return []int{found}
		}
	}
	return nil
}

func controllerNames(r spec.Repo, file int) []string {
	if name, ok := strings.CutSuffix(path.Base(r.Path(file)), "_controller.rb"); ok {
		return []string{name}
	}
	return nil
}
