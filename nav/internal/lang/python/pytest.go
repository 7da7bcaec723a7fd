package python

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

var (
	fixtureDecorator = lazyPattern(`^@(\w+\.)*fixture\b`)
	fixtureName      = lazyPattern(`\bname\s*=\s*["'](\w+)["']`)
	autouse          = lazyPattern(`\bautouse\s*=\s*True\b`)
)

func lazyPattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// fixtureMarks gives the names under which a fixture is provided. The mark's argument is its decorator.
func fixtureMarks(m facts.Mark) []facts.Mark {
	decorator := m.Args[0]
	m.Args = nil
	if named := fixtureName().FindStringSubmatch(decorator); named != nil {
		m.Value = named[1]
	}
	if !autouse().MatchString(decorator) {
		return []facts.Mark{m}
	}
	unasked := m
	unasked.Value = facts.Unasked
	return []facts.Mark{m, unasked}
}

// asksForFixture reports whether pytest fills a parameter of a function with the fixture of its name.
func asksForFixture(t *syntax.Tree, function syntax.ID, parameter string) bool {
	if t.Kind(function) != "function_definition" {
		return false
	}
	asks := strings.HasPrefix(t.Text(t.Child(function, "name")), "test")
	for before := t.Previous(function); before != syntax.None; before = t.Previous(before) {
		if t.Kind(before) == "decorator" {
			if parametrizes(t, before, parameter) {
				return false
			}
			asks = asks || fixtureDecorator().MatchString(t.Text(before))
		} else if !t.IsComment(before) {
			break
		}
	}
	return asks
}

// parametrizes reports whether a decorator gives a parameter its values itself.
func parametrizes(t *syntax.Tree, decorator syntax.ID, parameter string) bool {
	text := t.Text(decorator)
	if !strings.Contains(text, "parametrize(") || strings.Contains(text, "indirect") {
		return false
	}
	for call := range t.Children(decorator) {
		if arguments := t.Child(call, "arguments"); arguments != syntax.None {
			for names := range t.Children(arguments) {
				isSeparator := func(c rune) bool { return strings.ContainsRune("\"',()[] \n", c) }
				return slices.Contains(strings.FieldsFunc(t.Text(names), isSeparator), parameter)
			}
		}
	}
	return false
}

// mayBePlugin reports whether the fixtures of a file may serve tests anywhere: it is neither a test nor a conftest.py.
func mayBePlugin(name string) bool {
	return name != "conftest.py" && !strings.HasPrefix(name, "test_") && !strings.HasSuffix(name, "_test.py")
}
