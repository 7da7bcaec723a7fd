package definitions

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

const protobufSettings spec.Words = "syntax edition package option import reserved extensions"

func protobufTokens(source string) lex.Tokens {
	literal := func(text string) int { return cmp.Or(lex.Quoted(text, `"`), lex.Quoted(text, "'")) }
	return lex.Rules{Comment: lex.SlashComment, Literal: literal}.Cut(source)
}

func scanProtobuf(source string, f *facts.File, _ *facts.Builder) {
	r := outline.Reader{Tokens: protobufTokens(source), File: f}
	protobufBody(r, 0, len(r.Tokens), -1, 0)
}

// protobufStatement is the one that starts at a token.
func protobufStatement(r outline.Reader, i, to int) outline.Span {
	at := outline.Span{Start: i, Head: i, Body: r.Find("{ ;", i, to)}
	at.End = at.Body + 1
	if r.At(at.Body).Text == "{" {
		at.End = r.Close(at.Body) + 1
	}
	return at
}

func protobufBody(r outline.Reader, from, to, parent, depth int) {
	for i := from; i < to && depth < outline.MaxDepth; {
		at := protobufStatement(r, i, to)
		switch keyword, equals := r.At(i).Text, r.Find("=", i, at.Body); {
		case keyword == "import":
			written := outline.Unquote(r.At(at.Body - 1).Text)
			r.File.Imports = append(r.File.Imports, facts.Import{
				Spec: written, Key: facts.Stem(written), Line: r.At(i).Line, Scope: -1,
			})
		case protobufSettings.Has(keyword):
		case equals < at.Body:
			r.Declare("field", r.At(equals-1).Text, parent, at)
		case keyword == "rpc":
			r.Declare(keyword, r.At(i+1).Text, parent, at)
		case spec.Words("message enum service oneof extend").Has(keyword):
			protobufBody(r, at.Body+1, min(at.End-1, to), r.Declare(keyword, r.At(at.Body-1).Text, parent, at), depth+1)
		}
		i = at.End
	}
}

// protobufImport is not told the compiler's search path, and takes what it cannot find for a library's.
func protobufImport(r spec.Repo, file int, m *facts.Import) spec.Target {
	if found, ok := spec.Nearest(r, spec.Dir(r.Path(file)), m.Spec); ok {
		return spec.File(found)
	}
	if found := spec.Closest(r, file, spec.Ending(r, m.Spec)); len(found) == 1 {
		return spec.Target{Files: found}
	}
	return spec.Target{}
}

// protobufRestsOn adds the file's syntax, package and options, which govern every declaration.
func protobufRestsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	r := outline.Reader{Tokens: protobufTokens(strings.Join(lines, ""))}
	var settings [][2]int
	for i := 0; i < len(r.Tokens); {
		end := min(protobufStatement(r, i, len(r.Tokens)).End, len(r.Tokens))
		if protobufSettings.Has(r.At(i).Text) {
			settings = append(settings, [2]int{r.At(i).Line, r.At(end - 1).Line})
		}
		i = end
	}
	named := outline.Named(lines, f)
	return func(symbol int) [][2]int { return slices.Concat(named(symbol), settings) }
}
