package extract

import (
	"regexp"
	"strings"

	"coldstart/nav/internal/facts"
)

// maxDeclarations bounds the lines that are compared with the tree.
const maxDeclarations = 2000

// lost is a declaration that the text shows and the tree does not.
type lost struct {
	offset     int
	name, kind string
}

func (x *extractor) lostDeclarations() (found []lost) {
	if !x.tree.HasError || x.Declaration == "" {
		return nil
	}
	if x.declaration == nil {
		x.declaration = regexp.MustCompile(`(?m)^[ \t]*(?:` + x.Declaration + `)`)
	}
	for _, groups := range x.declaration.FindAllStringSubmatchIndex(x.tree.Source, maxDeclarations) {
		for i, kind := range x.declaration.SubexpNames() {
			if start := groups[2*i]; kind != "" && start >= 0 {
				if n := x.tree.At(start); x.nodes[n].claim == 0 && !x.tree.IsComment(n) && !isText(x.tree.Kind(n)) {
					found = append(found, lost{start, x.tree.Source[start:groups[2*i+1]], kind})
				}
			}
		}
	}
	return found
}

// declareLost takes a declaration's extent and parent from its indentation.
func (x *extractor) declareLost(l lost) {
	source := x.tree.Source
	start := strings.LastIndexByte(source[:l.offset], '\n') + 1
	head, rest, _ := strings.Cut(source[start:], "\n")
	written := strings.Trim(x.shown[start:start+len(head)], " \t{:;")
	line := strings.Count(source[:start], "\n") + 1
	s := facts.Symbol{
		Name: l.name, Kind: l.kind, Flags: flagsOfKind(l.kind), Parent: len(x.file.Symbols) - 1, MaxArgs: facts.ManyArgs,
		Signature: clip(written, maxSignature), Line: line, StartLine: line, EndLine: line,
	}
	for text := range strings.Lines(rest) {
		line++
		trimmed := strings.TrimSpace(text)
		if trimmed == "" {
			continue
		}
		if indentation(text) <= indentation(head) && !strings.ContainsAny(trimmed[:1], "{}])>") && trimmed != "end" ||
			indentation(text) < indentation(head) {
			break
		}
		s.EndLine = line
	}
	for s.Parent >= 0 && (x.file.Symbols[s.Parent].EndLine < s.Line || indentation(head) == 0) {
		s.Parent = x.file.Symbols[s.Parent].Parent
	}
	switch {
	case s.Parent < 0:
		x.bind(0, s.Name, binding{op: facts.OpSymbol, index: len(x.file.Symbols)})
	case !x.file.Symbols[s.Parent].Is(facts.IsType | facts.Namespace | facts.Extension):
		if !s.Is(opensScope) {
			return
		}
		s.Flags |= facts.Local
	case s.Kind == "function" && !x.file.Symbols[s.Parent].Is(facts.Namespace):
		s.Kind = "method"
	}
	x.file.Symbols = append(x.file.Symbols, s)
	x.decls = append(x.decls, decl{node: none, context: none, written: none, owner: none})
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
