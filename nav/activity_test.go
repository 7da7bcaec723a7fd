package nav

import "testing"

func TestAFixMendsBehaviour(t *testing.T) {
	for subject, want := range map[string]bool{
		"Fix the race in Close":             true,
		"fix(css): keep the order":          true,
		"cache: Fixed a leak":               true,
		`Revert "Make the cache async"`:     true,
		"Hotfix for the login page":         true,
		"Add a prefix to fixture names":     false,
		"Run the linter with --fix":         false,
		"Bug-fix for the parser":            true,
		"Fix typo":                          false,
		"docs(api): fix the example":        false,
		"MINOR: Fix flaky ReplicaFetchTest": false,
	} {
		if isFix(subject) != want {
			t.Errorf("%q: want %v", subject, want)
		}
	}
}
