package lang_test

import (
	"bytes"
	"testing"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
)

// FuzzScanners reads any text in the formats that have a scanner of ours in place of a grammar.
func FuzzScanners(f *testing.F) {
	for _, seed := range []string{
		"", "# A\n```\n## b\n", "a:\n  - b: |\n", "[a.\"b\"]\nc = '''", "<a b='c'><![CDATA[", `{"a": {"b": [`,
		"create table a (b int /* ", "message A { rpc B(", "type A { b: \"\"\"", "resource \"a\" { b = <<E\n",
		"class A { b() => '${",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, name := range []string{
			"markdown", "yaml", "toml", "xml", "env", "sql", "protobuf", "graphql", "hcl", "dart",
		} {
			language := lang.Named(name)
			if language == nil {
				t.Fatalf("no language %s", name)
			}
			file, err := facts.Decode(extract.Facts(language, bytes.Clone(text)).Encode())
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			for _, symbol := range file.Symbols {
				if symbol.Line < 1 || symbol.Line > symbol.EndLine || symbol.EndLine > 1+bytes.Count(text, []byte("\n")) {
					t.Errorf("%s: %s is at lines %d to %d", name, symbol.Name, symbol.Line, symbol.EndLine)
				}
			}
		}
	})
}
