package policy

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

const sample = `gate: block
rules:
  - id: 007
    pattern: "*.sql"
    message: |
      Migrations are
      append-only.
    weight: 40
  - id: auth
    pattern: [src/auth/, "!*_test.go"]
    message: no
`

func summary(p *Policy) string {
	text := p.Gate
	for _, rule := range p.Rules {
		text += fmt.Sprintf(" | %s %v %q %v L%d", rule.ID, rule.Patterns, rule.Message, rule.Weight, rule.Line)
	}
	return text + strings.Join(p.Mistakes, "\n")
}

func TestEveryWayOfSavingGivesOnePolicy(t *testing.T) {
	const want = `block | 007 [*.sql] "Migrations are\nappend-only." 40 L3 | auth [src/auth/ !*_test.go] "no" 20 L9`
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"plain":            sample,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"no final newline": strings.TrimSpace(sample),
		"UTF-16":           string(wide),
		"closing marker":   sample + "---\n",
	} {
		if got := summary(Parse([]byte(text))); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestPatternsReadAsInGitignore(t *testing.T) {
	rules := Parse([]byte(sample)).Rules
	for path, want := range map[string][2]bool{
		"db/0001.sql":            {true, false},
		"src/auth/deep/login.go": {false, true},
		"src/auth/login_test.go": {false, false},
		"src/authors.go":         {false, false},
	} {
		if got := [2]bool{rules[0].Covers(path), rules[1].Covers(path)}; got != want {
			t.Errorf("%s: %v", path, got)
		}
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	const sound = "rules:\n  - id: a\n    pattern: src\n    message: m\n"
	for added, want := range map[string]string{
		"gate: maybe":                          `:5: gate is advise or block, not "maybe"`,
		"rule: []":                             `:5: unknown key "rule"`,
		"    weight: heavy":                    `:5: weight is a number from 0 to 100, not "heavy"`,
		"    weight: .nan":                     `:5: weight is a number`,
		"    message: again":                   `:5: message is given twice`,
		"  - id: b\n    message: m":            `:5: the rule b has no pattern`,
		"  - {id: a, pattern: x, message: m}":  `:5: the id a is taken by the rule on line 2`,
		"  - just words":                       `:5: expected the keys id, pattern`,
		"  - id: b\n    pattern: 'a/[b'":       `:6: "a/[b" is not a valid glob`,
		"  - id: b\n    pattern: !vendor":      `:6: pattern must be text; put it in quotes`,
		"  - id: b\n    pattern: *.sql\n# end": `:6: not YAML`,
		"  - id: b\n    pattern: **/a\n# end":  `begins with * in quotes`,
		"  - id: b\n    message: Ask: why\n#":  `:6: not YAML: mapping values`,
		"  - id: b\n   pattern: x\n# end":      `:6: not YAML`,
		"  - id: b\n\tpattern: x\n# end":       `:6: not YAML`,
	} {
		if got := Parse([]byte(sound + added)).Mistakes; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q: want %q in %q", added, want, got)
		}
	}
	if p := Parse([]byte(sound + "  - id: b\ngate: block")); len(p.Rules) != 1 || p.Gate != Block {
		t.Errorf("a faulty rule took the sound part with it: %s", summary(p))
	}
}

func TestWhatIsNotYAMLCostsOnlyItsOwnRule(t *testing.T) {
	const first = "rules:\n  - id: a\n    pattern:\n      - src\n    message: m\n"
	const last = "  - id: z\n    pattern: lib\n    message: m\ngate: block\n"
	for _, faulty := range []string{
		"  - id: b\n    pattern: *.sql\n    message: m\n",
		"  - id: b\n    pattern:\n      - x\n      - *.sql\n",
		"  - id: b\n    message: Ask: why\n",
		"  - id: b\n\tpattern: x\n",
		"  - id: b\n    pattern: [x\n",
		"  - id: b\n    message: \"open\n",
		"  - id: b\n    pattern: *.a\n  - id: c\n    pattern: *.b\n",
	} {
		p := Parse([]byte(first + faulty + last))
		if p.Gate != Block || len(p.Rules) != 2 || len(p.Mistakes) != strings.Count(faulty, "id:") {
			t.Errorf("%q gives %s", faulty, summary(p))
		}
	}
	for _, text := range []string{"gate:block\n" + first, first + strings.Repeat("  - *x\n", 20) + last} {
		if p := Parse([]byte(text)); p.Gate != Block || len(p.Mistakes) == 0 {
			t.Errorf("%q gives %s", text, summary(p))
		}
	}
}
