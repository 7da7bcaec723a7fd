package policy

import (
	"strings"
	"testing"
)

func FuzzPolicy(f *testing.F) {
	for _, seed := range []string{
		"", "---\n", "\ufeffgate: block\r\n", "rules:\n\t- id: a", "rules: &a [*a]", "\xff\xfe",
		"rules:\n- &r {id: a, pattern: ['*.{go,py}', '!x/'], message: m, weight: 5}\n- *r\n---\nrules: ~\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		p := Parse(text)
		for _, rule := range p.Rules {
			if rule.Covers("a/b.go"); rule.ID == "" || rule.Message == "" || rule.Weight < 0 || rule.Weight > mostWeight {
				t.Errorf("an unsound rule stands: %+v", rule)
			}
		}
		for _, mistake := range p.Mistakes {
			if !strings.HasPrefix(mistake, File+":") {
				t.Errorf("a mistake without its place: %s", mistake)
			}
		}
	})
}
