// Package dart lists the declarations and imports of Dart, for which there is no grammar.
package dart

import (
	"iter"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// Language is Dart.
var Language = spec.Language{
	Name: "dart", Files: ".dart",
	Extraction:   spec.Extraction{Finish: scan, MaxSymbols: outline.MaxDeclarations},
	Fingerprints: spec.Fingerprints{Tokens: tokens, RestsOn: restsOn},
	Resolution:   spec.Resolution{Import: resolveImport},
}

func literal(text string) int {
	raw := text[0] == 'r' && len(text) > 1
	quoted := text
	if raw {
		quoted = text[1:]
	}
	if quoted[0] != '"' && quoted[0] != '\'' {
		return 0
	}
	quote := quoted[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(quoted, triple) {
		quote = triple
	}
	if raw {
		return 1 + lex.Between(quoted, quote, quote)
	}
	return lex.Interpolated(text, quote)
}

func cut(source string) lex.Tokens {
	return lex.Rules{Comment: lex.NestedComment, Literal: literal}.Cut(source)
}

func tokens(source string) iter.Seq2[int, string] { return cut(source).ByLine }

type reader struct{ outline.Reader }

func scan(source string, f *facts.File, _ *facts.Builder) {
	r := reader{outline.Reader{Tokens: cut(source), File: f}}
	r.declarations(0, len(r.Tokens), -1)
}

func (r reader) declarations(from, to, parent int) {
	for i := from; i < to; {
		at := r.span(i, to)
		keyword := r.Find("class enum extension typedef", at.Head, at.Body)
		if keyword == at.Body {
			keyword = r.Find("mixin", at.Head, at.Body)
		}
		switch first := r.At(at.Head).Text; {
		case parent < 0 && spec.Words("import export part library").Has(first):
			if uri := r.At(at.Head + 1); !uri.IsWord() && first != "library" {
				written := outline.Unquote(uri.Text)
				r.File.Imports = append(r.File.Imports, facts.Import{
					Spec: written, Key: facts.Stem(written), Line: uri.Line, Scope: -1,
				})
			}
		case parent < 0 && keyword < at.Body && r.At(keyword+1).IsWord() && r.At(keyword).Text != "typedef":
			r.declareType(keyword, at)
		default:
			kind, name := r.member(at, parent)
			if first == "typedef" {
				kind = "type"
			}
			r.Declare(kind, name, parent, at)
		}
		i = at.End
	}
}

// span finds the declaration that starts at a token. It ends at a semicolon, or with a body that is not part of a value.
func (r reader) span(start, to int) outline.Span {
	head := r.afterAnnotations(start)
	at := outline.Span{Start: start, Head: head, Body: r.Find("{ ; = :", head, to)}
	if r.At(at.Body-1).Text == "operator" || r.At(at.Body-2).Text == "operator" {
		at.Body = r.Find("{ ; =", r.Find("(", at.Body, to), to)
	}
	end := at.Body
	switch r.At(end).Text {
	case "=":
		end = r.Find(";", end, to)
	case ":": // a constructor's initializers, which may hold literals in braces
		for end = r.Find("{ ;", end, to); end < to && r.At(end).Text == "{" &&
			spec.Words("= > ? : const").Has(r.At(end-1).Text); {
			end = r.Find("{ ;", r.After(end), to)
		}
	}
	at.End = end + 1
	if r.At(end).Text == "{" {
		at.End = r.Close(end) + 1
	}
	at.End = min(max(at.End, start+1), to)
	return at
}

func (r reader) afterAnnotations(i int) int {
	for r.At(i).Text == "@" {
		for i += 2; r.At(i).Text == "."; {
			i += 2
		}
		if r.At(i).Text == "(" && r.At(i).Start == r.At(i-1).End() {
			i = r.After(i)
		}
	}
	return i
}

func (r reader) declareType(keyword int, at outline.Span) {
	kind, name := r.At(keyword).Text, keyword+1
	for kind == "extension" && spec.Words("type const on").Has(r.At(name).Text) {
		name++
	}
	symbol := r.Declare(kind, r.At(name).Text, -1, at)
	if r.At(at.Body).Text != "{" || symbol < 0 {
		return
	}
	from, to := at.Body+1, min(r.Close(at.Body), at.End)
	if kind == "enum" {
		values, end := r.Find(";", from, to), 0
		for ; from < values; from = end + 1 {
			head := r.afterAnnotations(from)
			end = r.Find(",", from, values)
			r.Declare("constant", r.At(head).Text, symbol, outline.Span{Start: from, Head: head, Body: end, End: end})
		}
		from = values + 1
	}
	r.declarations(from, to, symbol)
}

// member names a function, an accessor, a constructor or a variable.
func (r reader) member(at outline.Span, parent int) (kind, name string) {
	function, variable := "function", "variable"
	if parent >= 0 {
		function, variable = "method", "field"
	}
	last, depth := at.Head, 0 // the last word outside angle brackets
	for i := at.Head; i < at.Body; i = r.After(i) {
		switch t := r.At(i); {
		case t.Text == "operator" && parent >= 0:
			return function, r.Spell(i, r.Find("(", i, at.Body))
		case t.Text == "<":
			depth++
		case t.Text == ">":
			depth--
		case depth > 0:
		case t.Text == "get" && r.At(i+1).IsWord():
			return function, r.At(i + 1).Text
		case t.Text == "(" && i > at.Head && !spec.Words("Function static final const late").Has(r.At(last).Text):
			if parent >= 0 && (r.At(last).Text == r.File.Symbols[parent].Name || r.At(last-1).Text == ".") {
				function = "constructor"
			}
			return function, r.At(last).Text
		case t.IsWord():
			last = i
		}
	}
	if !r.At(last).IsWord() {
		return "", ""
	}
	return variable, r.At(last).Text
}

// restsOn joins a value of an enum to the others, since its index is its position.
func restsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	named := outline.Named(lines, f)
	return func(symbol int) [][2]int {
		if s := &f.Symbols[symbol]; s.Kind == "constant" {
			return append(named(symbol), outline.Lines(&f.Symbols[s.Parent]))
		}
		return named(symbol)
	}
}

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	name := spec.Join(spec.Dir(r.Path(file)), m.Spec)
	if scheme, rest, ok := strings.Cut(m.Spec, ":"); ok {
		library, within, _ := strings.Cut(rest, "/")
		found := spec.Closest(r, file, packages(r)[library])
		if scheme != "package" || found == nil {
			return spec.Target{}
		}
		name = spec.Join(spec.Dir(r.Path(found[0])), "lib", within)
	}
	if found, ok := r.Lookup(name); ok {
		return spec.File(found)
	}
	return spec.Target{Missing: true}
}

type packagesKey struct{}

// packages gives the pubspec.yaml files by the name that each declares.
func packages(r spec.Repo) map[string][]int {
	return spec.Cached(r, packagesKey{}, func() map[string][]int {
		found := map[string][]int{}
		for _, file := range r.Named("pubspec.yaml") {
			for line := range strings.Lines(string(r.Text(file))) {
				if words := strings.Fields(line); strings.HasPrefix(line, "name:") && len(words) > 1 {
					found[outline.Unquote(words[1])] = append(found[outline.Unquote(words[1])], file)
				}
			}
		}
		return found
	})
}
