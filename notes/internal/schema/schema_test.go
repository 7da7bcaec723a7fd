package schema

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"coldstart/notes/internal/fold"
)

var update = flag.Bool("update", false, "rewrite the table in the docs")

func TestDocsHoldTheRareFields(t *testing.T) {
	const page, begin, end = "../../../docs/writing.md", "<!-- schema -->\n", "<!-- /schema -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(text), begin)
	_, after, _ := strings.Cut(rest, end)
	want := before + begin + rareFields() + end + after
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(text) != want {
		t.Error("docs/writing.md is behind the schema; run: go test ./notes/internal/schema -update")
	}
}

// rareFields is the table in the docs, as Markdown: the fields that the guide leaves out.
func rareFields() string {
	var b strings.Builder
	b.WriteString("| Field | Shape | For | Meaning |\n|---|---|---|---|\n")
	for _, f := range Fields() {
		if f.Rare {
			fmt.Fprintf(&b, "| `%s` | `%s` | %s | %s |\n",
				f.Name, strings.ReplaceAll(f.Form(), "|", `\|`), strings.Join(f.For, ", "), f.Doc)
		}
	}
	return b.String()
}

func TestTheFoldKnowsEveryField(t *testing.T) {
	for _, f := range Fields() {
		if !slices.Contains([]string{"path", ConfidenceKey, PrivateKey}, f.Name) && !fold.Known(f.Name) && !fold.Known(fold.StoredKey(f.Name)) {
			t.Errorf("the fold would keep %s as an extra", f.Name)
		}
	}
}

func check(input string) (warnings []string, err error) {
	specs, _, err := Split([]byte(input))
	if err != nil {
		return nil, err
	}
	_, warnings, err = Check(specs[0], func(path string) (string, error) { return path, nil })
	return warnings, err
}

func TestExamplesAreValid(t *testing.T) {
	for _, example := range append(Examples(), "\ufeff{\r\n\"type\":\"flow\",\"steps\":null}", "\xff\xfe{\x00}\x00") {
		if warnings, err := check(example); err != nil || len(warnings) > 0 {
			t.Errorf("%s: %v %v", example, warnings, err)
		}
	}
}

func TestFaultsNameTheField(t *testing.T) {
	for input, want := range map[string]string{
		``:                          "holds no spec",
		`[]`:                        "holds no spec",
		"{\n\"a\":1,\n}":            "line 3",
		"{\"title\":\"caf\xe9\"}":   "not UTF-8",
		`["x"]`:                     "must be a JSON object, not a string",
		`{"type":"note"}`:           `"type" must be one of file-single,`,
		`{"summary":3}`:             `"summary" must be string, not 3`,
		`{"verified":"a.py"}`:       `"verified" must be [path], not a string`,
		`{"facets":[{"symbol":1}]}`: `"facets[0].symbol" must be string, not 1; "facets[0].detail" is needed`,
		`{"steps":[null]}`:          `"steps[0]" must be {path, symbols?: [string], role}, not null`,
		`{"scope":{"terms":[]}}`:    `"scope.terms" is needed`,

		`{"type":"lesson","path":"a"}`:                      `"path" is for a file note, not a lesson; use "anchors"`,
		`{"body":"` + strings.Repeat("x", maxText+1) + `"}`: `"body" is over 64 KB`,
	} {
		if _, err := check(input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", input, err, want)
		}
	}
	if warnings, _ := check(`{"sumary":"s","x_mine":1}`); len(warnings) != 1 || !strings.Contains(warnings[0], `did you mean "summary"`) {
		t.Errorf("warnings: %q", warnings)
	}
}
