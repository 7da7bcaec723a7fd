package exchange

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestBlocks(t *testing.T) {
	for text, want := range map[string][]string{
		"# A #\n\nB\n---\ntwo\nlines\nStatus: x":        {"1 h1 A", "3 h2 B", "5 two lines", "7 Status: x"},
		"OWNS: carts\n---\n":                            {"1 OWNS: carts"},
		"- [x] a\n  more\n  - b\n\n> 2) c":              {"1 item0 a more", "3 item2 b", "5 item2 c"},
		"FLOWS:\n    - a\n• b":                          {"1 FLOWS:", "2 item4 a", "3 item0 b"},
		"a\n````\n```\n# no\n````\nb":                   {"1 a\n````\n```\n# no\n````", "6 b"},
		"<!--\n# no\n\n-->\na <!-- b --> `<!-- c -->`":  {"5 a  `<!-- c -->`"},
		"<details>\n<!-- no -->\n- a\n\n</details>\n#b": {"1 <details>", "3 item0 a", "5 </details> #b"},
	} {
		doc, err := parseDocument(text)
		var got []string
		for _, b := range doc.blocks {
			form := ""
			if b.level > 0 {
				form = fmt.Sprintf("h%d ", b.level)
			} else if b.item {
				form = fmt.Sprintf("item%d ", b.indent)
			}
			got = append(got, fmt.Sprintf("%d %s%s", b.line, form, b.text))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q: %v", text, got, want, err)
		}
	}
}

func TestBlocksOfAnyTextAreInOrderAndWithinIt(t *testing.T) {
	marks := strings.Split("\n|\n|\n\n|\t| |    |- |-|1. |> |>|# |```|~~~|---|===|<!--|-->|<div>|`|~~|[a]: b|[a](b)|a|OWNS: |"+
		"\u00a0|•|## A <!-- id: a -->", "|")
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		text := ""
		for range random.IntN(16) {
			text += marks[random.IntN(len(marks))]
		}
		read(text)
		doc, _ := parseDocument(text)
		before := 0
		for _, b := range doc.blocks {
			if b.line <= before || b.line > 1+strings.Count(text, "\n") {
				t.Fatalf("%q gives %+v", text, doc.blocks)
			}
			before = b.line
		}
	}
}

func TestNamedPlaces(t *testing.T) {
	files := newTree([]string{"src/__init__.py", "src/db.py", "docs/Read Me.md"}, nil)
	for text, want := range map[string][]string{
		"See src/__init__.py and **src/db.py**.":             {"src/__init__.py", "src/db.py"},
		"All of src/**/*.py and src\\db.py":                  {"src/**/*.py", "src/db.py"},
		"`docs/Read Me.md`, `vi src/db.py:3`":                {"docs/Read Me.md", "src/db.py"},
		"[it](src/db.py#L3) https://a.example/docs/":         {"src/db.py"},
		"~~once in src/db.py only~~ now `__init__.py`":       {"src/__init__.py"},
		"```\nrun src/db.py\n```":                            nil,
		"![src/db.py](a.png) [src/db.py](<docs/Read Me.md>)": nil,
	} {
		if got := files.named(text); !slices.Equal(got, want) {
			t.Errorf("%q names %q, want %q", text, got, want)
		}
	}
}

func TestExportedTextComesBackWhateverMarkdownItHolds(t *testing.T) {
	for _, body := range []string{
		"a\n```\nunclosed", "a\n\n## B <!-- id: b -->\n\n- RULE: c", "a\n<!-- open", "a\n===", "a\n\n\n    code\n\tmore", "a\n[b]: c",
	} {
		note := func(id string) map[string]any {
			return map[string]any{"id": id, "type": "lesson", "kind": "rule", "title": "C #", "body": body, "team": "core"}
		}
		want := Export{Notes: []map[string]any{note("x"), note("y")}}
		entries, skips := read(Markdown(want))
		if len(entries) != 2 || len(skips) > 0 {
			t.Fatalf("%q gives %v, and skips %v", body, entries, skips)
		}
		for i, entry := range entries {
			if fmt.Sprint(map[string]any(entry.Spec)) != fmt.Sprint(want.Notes[i]) {
				t.Errorf("%q comes back as %q", body, entry.Spec)
			}
		}
	}
}
