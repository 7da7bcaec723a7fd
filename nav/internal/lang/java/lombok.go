package java

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/respell"
	"coldstart/nav/internal/lang/spec"
)

// annotations are those of Lombok on a declaration, by name, each with the text of its arguments.
type annotations map[string]string

func (a annotations) any(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := a[name]; return ok })
}

// setting is the value of an argument of one of some annotations, or "".
func (a annotations) setting(key string, names ...string) string {
	for _, name := range names {
		if found := respell.Regexp(`\b` + key + `\s*=\s*"?(\w+)`).FindStringSubmatch(a[name]); found != nil {
			return found[1]
		}
	}
	return ""
}

// finishLombok replaces the marks of Lombok's annotations with those of the members that it generates.
func finishLombok(_ string, f *facts.File, b *facts.Builder) {
	annotated := map[int]annotations{}
	for _, m := range f.Marks {
		if m.Enclosing < 0 || !isLombok(f, m.Value) {
			continue
		}
		if annotated[m.Enclosing] == nil {
			annotated[m.Enclosing] = annotations{}
		}
		annotated[m.Enclosing][spec.LastPart(m.Value)] = strings.Join(m.Args, "")
	}
	f.Marks = nil
	if len(annotated) == 0 {
		return
	}
	g := generator{file: f, builder: b, annotated: annotated}
	declaration := 0 // the first of `int a, b;`, which holds the annotations of both
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if first := &f.Symbols[declaration]; s.Signature != first.Signature || s.StartLine != first.StartLine {
			declaration = i
		}
		if s.Is(facts.IsType) {
			g.factories(i)
		} else if s.Kind == "field" && s.Parent >= 0 {
			g.accessors(i, annotated[declaration])
		}
	}
}

// isLombok tells Lombok's annotations from others of the same name, such as Spring's @Value.
func isLombok(f *facts.File, name string) bool {
	for _, m := range f.Imports {
		if m.Local == name {
			return strings.HasPrefix(m.Spec, "lombok.")
		}
	}
	return strings.HasPrefix(name, "lombok.") || slices.ContainsFunc(f.Imports, func(m facts.Import) bool {
		return m.Flags&facts.Wildcard != 0 && strings.HasPrefix(m.Spec+".", "lombok.")
	})
}

type generator struct {
	file      *facts.File
	builder   *facts.Builder
	annotated map[int]annotations
}

func (g generator) add(owner int, name string, meaning facts.Node) {
	if name == "" {
		return
	}
	g.file.Symbols[owner].Flags |= facts.Generates
	g.file.Marks = append(g.file.Marks, facts.Mark{
		Kind: facts.KindGenerated, Value: name, Expr: g.builder.Add(meaning), Line: g.file.Symbols[owner].Line,
		Enclosing: owner,
	})
}

// factories adds the functions that give an instance. A builder is taken for the instance that it builds.
func (g generator) factories(class int) {
	on := g.annotated[class]
	instance := facts.Node{Op: facts.OpSymbol, N: class, Want: facts.WantType}
	factory := facts.Node{Op: facts.OpFunc, Base: g.builder.Add(instance), Want: facts.WantCallable}
	g.add(class, on.setting("staticConstructor", "Data", "Value"), factory)
	for _, constructor := range [...]string{"NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor"} {
		g.add(class, on.setting("staticName", constructor), factory)
	}
	if !on.any("Builder", "SuperBuilder") {
		return
	}
	g.add(class, g.file.Symbols[class].Name+"Builder", instance)
	for _, name := range [...]string{"builder", "build", "toBuilder"} {
		g.add(class, name, factory)
		g.add(class, on.setting(name+"MethodName", "Builder", "SuperBuilder"), factory)
	}
}

// accessors adds the methods that read or set a field.
func (g generator) accessors(field int, own annotations) {
	s := &g.file.Symbols[field]
	class := g.annotated[s.Parent]
	if s.Is(facts.Static) {
		class = nil
	}
	has := func(annotation string, implying ...string) bool {
		asked := own.any(annotation) || class.any(annotation) || class.any(implying...)
		return asked && !strings.Contains(own[annotation], "NONE")
	}
	getter, property := "get", capitalized(s.Name)
	if g.builder.Node(s.Type).Name == "boolean" {
		getter = "is"
		if rest, ok := strings.CutPrefix(s.Name, "is"); ok && rest != "" && rest == capitalized(rest) {
			property = rest
		}
	}
	fluent := own.setting("fluent", "Accessors") == "true" || class.setting("fluent", "Accessors") == "true"
	add := func(wanted bool, prefix string, bare bool) {
		if !wanted {
			return
		}
		name := prefix + property
		if bare {
			name = s.Name
		}
		s.Flags = s.Flags&^facts.Private | facts.Generates
		g.add(s.Parent, name, facts.Node{Op: facts.OpSymbol, N: field, Want: facts.WantCallable})
	}
	add(has("Getter", "Data", "Value"), getter, fluent)
	add(has("Setter", "Data"), "set", fluent)
	add(has("With"), "with", false)
	prefix := class.setting("setterPrefix", "Builder", "SuperBuilder")
	add(class.any("Builder", "SuperBuilder"), prefix, prefix == "")
}

func capitalized(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
