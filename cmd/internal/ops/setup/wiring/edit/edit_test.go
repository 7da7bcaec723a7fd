package edit

import (
	"strings"
	"testing"
)

const bom = "\ufeff"

func TestJSONAdditionFitsInAndComesOutExactly(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"four spaces":      {"{\n    \"z\": 1.50\n}\n", "{\n    \"z\": 1.50,\n    \"k\": [\n        \"a<b\"\n    ]\n}\n"},
		"tabs, CRLF, BOM":  {bom + "{\r\n\t\"z\": 1\r\n}", bom + "{\r\n\t\"z\": 1,\r\n\t\"k\": [\r\n\t\t\"a<b\"\r\n\t]\r\n}"},
		"one line":         {`{"z":1}`, `{"z":1,"k":["a<b"]}`},
		"padded line":      {`{ "z": 1 }`, `{ "z": 1,"k":["a<b"] }`},
		"empty":            {"{}\n", "{\n  \"k\": [\n    \"a<b\"\n  ]\n}\n"},
		"trailing comma":   {"{\n  \"z\": 1,\n}", "{\n  \"z\": 1,\n  \"k\": [\n    \"a<b\"\n  ],\n}"},
		"comment on entry": {"{\n  \"z\": 1 // why \n}// end", "{\n  \"z\": 1, // why \n  \"k\": [\n    \"a<b\"\n  ]\n}// end"},
		"only a comment":   {"{\r\n  // none\r\n}", "{\r\n  // none\r\n  \"k\": [\r\n    \"a<b\"\r\n  ]\r\n}"},
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := ParseJSON(c.before)
			if err != nil {
				t.Fatal(err)
			}
			list, _ := doc.Root().Array("k")
			list.Push("a<b")
			if doc.String() != c.after {
				t.Fatalf("added:\n%q, want\n%q", doc, c.after)
			}
			doc, _ = ParseJSON(c.after)
			doc.Root().Get("k").DeleteAt(0)
			doc.Root().Prune("k")
			if doc.String() != c.before {
				t.Errorf("removed:\n%q, want\n%q", doc, c.before)
			}
		})
	}
}

func TestJSONDeletionKeepsComments(t *testing.T) {
	for before, want := range map[string]string{
		"{\n  \"a\": 1, // one\n  \"k\": 2,\n  \"b\": 3\n}": "{\n  \"a\": 1, // one\n  \"b\": 3\n}",
		"{\n  \"a\": 1, // one\n  \"k\": 2}":                "{\n  \"a\": 1 // one\n  }",
		`{"k": 2 /* two */, "a": 1}`:                        `{ /* two */ "a": 1}`,
		`{"k" /* key */: /* value */ 2, "a": 1}`:            `{"a": 1}`,
	} {
		doc, _ := ParseJSON(before)
		if doc.Root().Delete("k"); doc.String() != want {
			t.Errorf("%q gave %q, want %q", before, doc, want)
		}
	}
}

func TestBlockComesOutExactly(t *testing.T) {
	block := Block{Start: "<s>", End: "<e>", Markdown: true}
	for _, text := range []string{"", "a", "a\n", "a\n\n", "\n", bom + "a\r\nb", "a\r\nb\n", "```\n<s>\nquoted\n<e>\n```\n", "    <s>\n"} {
		with, err := block.Set(text, "one\ntwo")
		if err != nil || !strings.Contains(Plain(with), "<s>\none\ntwo\n<e>") || !strings.HasPrefix(with, text) {
			t.Errorf("%q became %q, %v", text, with, err)
		}
		if again, _ := block.Set(with, "one\ntwo"); again != with {
			t.Errorf("%q changed again to %q", with, again)
		}
		if without, _ := block.Remove(with); without != text {
			t.Errorf("%q came back as %q", text, without)
		}
	}
	for _, text := range []string{"<s>\nmine\n", "<s>\nmine\n<s>\n<e>\n", "```\nopen"} {
		if got, err := block.Set(text, "one"); err == nil || got != text {
			t.Errorf("%q became %q, %v; want a refusal", text, got, err)
		}
	}
}

func TestDeleteTable(t *testing.T) {
	const theirs = "text = '''\n[a.b]\n'''\n\n# about c\n[a.bc]\nx = 1\n"
	text := "text = '''\n[a.b]\n'''\n\n[ a . \"b\" ] # ours\nlist = [\n  [1],\n]\n\n[a.b.env]\ny = 2\n\n# about c\n[a.bc]\nx = 1\n"
	if got := DeleteTable(text, "a", "b"); got != theirs {
		t.Errorf("got %q", got)
	}
	if _, err := AppendTable("a = { c = 1 }\n", "[a.b]\n"); err == nil {
		t.Error("a table was added below an inline one")
	}
}
