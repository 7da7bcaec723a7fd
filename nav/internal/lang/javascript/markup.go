package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

var (
	// A lower-case tag without a hyphen or a dot is an element of the page.
	componentTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<([A-Z][\w.-]*|[a-z]\w*[.-][\w.-]+)[\s/>]`)
	})
	// The strings are matched to be passed over.
	markupCall = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`'[^'\n]*'|"[^"\n]*"|(?:^|\.\.\.|[^\w$.'"])([\w$]+(?:\??\.[\w$]+)*)\(`)
	})
	vueExpression = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)\{\{(.*?)\}\}|\s(?:v-|[:@#])[\w:.\[\]-]*=(?:"([^"]*)"|'([^']*)')`)
	})
	// The names that markup binds: v-for and slots in Vue; each, await, const and snippet in Svelte; the parameters
	// of arrow functions.
	markupBinding = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`v-for="([^"]*?) (?:in|of) |\s(?:v-slot|#)[\w:-]*="([^"]*)"|` +
			`\{#each [^\n]*? as ([^(\n]*?)[(}]|\{:then ([^}]*)\}|` +
			`\{@const ([^=]*)=|\{#snippet (.*)\}|\slet:(\w+)|(\([\w$, {}]*\)|[\w$]+) =>`)
	})
	word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w$]+`) })
)

func vueExpressions(markup []byte) (found []span) {
	for _, groups := range vueExpression().FindAllSubmatchIndex(markup, -1) {
		found = append(found, span{max(groups[2], groups[4], groups[6]), max(groups[3], groups[5], groups[7])})
	}
	return found
}

func bracedExpressions(markup []byte) (found []span) {
	depth, start := 0, 0
	for i, c := range markup {
		switch {
		case c == '{':
			depth++
			if depth == 1 {
				start = i + 1
			}
		case c == '}' && depth > 0:
			depth--
			if depth == 0 {
				found = append(found, span{start, i})
			}
		}
	}
	return found
}

// markup adds the references in the markup of a component to the facts of its scripts.
type markup struct {
	text    string
	lines   spec.Lines
	file    *facts.File
	builder *facts.Builder
}

func (m markup) findTags() {
	for _, groups := range componentTag().FindAllStringSubmatchIndex(m.text, -1) {
		name, line := m.text[groups[2]:groups[3]], m.lines.At(groups[2])
		if m.file.Language == "vue" && !strings.Contains(name, ".") {
			name = spec.Pascal(name)
		}
		if !m.call(name, line) && m.file.Language == "vue" && !slices.ContainsFunc(m.file.Marks, func(k facts.Mark) bool {
			return k.Value == name
		}) {
			m.file.Marks = append(m.file.Marks, facts.Mark{Kind: "component", Value: name, Line: line, Enclosing: -1})
		}
	}
}

// findCalls leaves out every name that the markup binds anywhere, since it knows no scopes.
func (m markup) findCalls(expressions []span) {
	var bound []string
	for _, groups := range markupBinding().FindAllStringSubmatch(m.text, -1) {
		bound = append(bound, word().FindAllString(strings.Join(groups[1:], " "), -1)...)
	}
	for _, e := range expressions {
		for at := e.from; at < e.to; {
			groups := markupCall().FindStringSubmatchIndex(m.text[at:e.to])
			if groups == nil {
				break
			}
			if groups[2] >= 0 {
				name := strings.ReplaceAll(m.text[at+groups[2]:at+groups[3]], "?", "")
				if !slices.Contains(bound, word().FindString(name)) {
					m.call(name, m.lines.At(at+groups[2]))
				}
			}
			at += groups[1]
		}
	}
}

// call records a call of a dotted name, and reports whether the scripts declare its first part.
func (m markup) call(name string, line int) bool {
	parts := strings.Split(name, ".")
	callee := m.declared(parts[0])
	if callee.Op == facts.Unknown {
		return false
	}
	for _, member := range parts[1:] {
		callee = facts.Node{Op: facts.OpMember, Base: m.builder.Add(callee), Name: member}
	}
	callee.Want = facts.WantCallable
	call := facts.Node{Op: facts.OpCall, Base: m.builder.Add(callee), N: facts.ManyArgs}
	m.builder.Refer(m.builder.Add(call), facts.Site{Line: line, Enclosing: -1})
	return true
}

// declared finds a name at the top level of the scripts.
func (m markup) declared(name string) facts.Node {
	f := m.file
	bindsName := func(imported facts.Import) bool { return imported.Local == name && imported.Scope < 0 }
	if i := slices.IndexFunc(f.Imports, bindsName); i >= 0 {
		return facts.Node{Op: facts.OpImport, N: i}
	}
	i := slices.IndexFunc(f.Symbols, func(s facts.Symbol) bool {
		return s.Name == name && s.Parent < 0 && s.Kind != "method" && !s.Is(facts.Local)
	})
	if i < 0 {
		return facts.Node{}
	}
	// const Player = defineAsyncComponent(() => import('./Player.vue'))
	lazy := slices.IndexFunc(f.Imports, func(imported facts.Import) bool {
		return imported.Scope == i && path.Ext(imported.Spec) == ".vue"
	})
	if lazy >= 0 && !f.Symbols[i].Is(facts.Callable) && strings.Contains(f.Symbols[i].Signature, "defineAsyncComponent") {
		return facts.Node{Op: facts.OpImport, N: lazy}
	}
	return facts.Node{Op: facts.OpSymbol, N: i}
}
