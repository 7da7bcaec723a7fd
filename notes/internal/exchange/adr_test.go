package exchange

import (
	"fmt"
	"strings"
	"testing"
)

// fates reads three records, of which the second has the given status, and says what becomes of each.
func fates(status string) string {
	record := func(name, title, status string) Source {
		return Source{Name: "adr/" + name, Text: []byte("# " + title + "\n\n" + status + "\n\n## Decision\n\nDo so.\n")}
	}
	var said []string
	for _, entry := range Read([]Source{
		record("0001-a.md", "Use OAuth 3", ""), record("0002-b.md", "Use keys", status), record("0003-c.md", "Use cards", ""),
	}, nil).Entries {
		switch {
		case entry.By != "":
			said = append(said, "by"+numberOf(entry.By))
		case entry.Ended:
			said = append(said, "ended")
		case strings.Contains(strings.ToLower(entry.Spec.String("body")), " by "):
			said = append(said, "amended")
		default:
			said = append(said, "holds")
		}
	}
	return strings.Join(said, " ")
}

func TestStatuses(t *testing.T) {
	const section = "## Status\n\n"
	for want, statuses := range map[string][]string{
		"holds holds holds": {
			"", section + "Accepted", "* Status: Proposed → Accepted\n* Superseded by: none", "Status: ~~Deprecated~~ Accepted",
			section + "Accepted. The XML form was rejected.", section + "Accepted; polling was replaced by 3 workers",
			section + "Accepted 2024-05-01\n\nDeprecated 2023-01-01", section + "- [x] Accepted\n- [ ] Deprecated",
			"```\nStatus: deprecated\n```", section + "Accepted\n\nSee [Superseded ideas](0001-a.md)",
			section + "Supersedes [Old](../other/0001-z.md)", "| Date | Status |\n|---|---|\n| 2020-01-01 | Accepted |",
			"## Context\n\nStatus: 404 is what we get.", section + "Accepted\n\nSupersedes 0001-01-01's plan",
		},
		"holds ended holds": {
			section + "~~Accepted~~ Deprecated", section + "~~Accepted~~", "Status: ~~Accepted~~", "**Status:** Not accepted",
			section + "Accepted 2020-01-01\n\nDeprecated 2023-01-01", section + "Accepted (now obsolete)", "Status: on hold",
			section + "Proposed, supersedes 1", section + "Superseded by ADR-9", "| Status | Deprecated |\n|---|---|",
			"Status: accepted, but no longer in use",
		},
		"by2 holds holds": {
			section + "Accepted\n\nSupersedes [Use OAuth 3](0001-a.md)", "Status: accepted\nSupersedes: ADR-0001",
			section + "Accepted, replaces Use OAuth 3", section + "Supersedes\n[Use OAuth 3](./0001-renamed.md#status)",
		},
		"by2 holds by2": {section + "Supersedes ADR-1, ADR-3", section + "Supersedes [a](0001-a.md) and [c](0003-c.md)"},
		"holds by3 holds": {
			section + "Superseded by [1 card](0003-c.md)", section + "Accepted\n\nThis ADR was superseded on 2021-02-01 by ADR 3.",
			section + "[Superseded](0003-c.md)", "Status: superseded by `0003-c.md`", section + "Superseded (see [c](0003-c.md))",
		},
		"by3 by3 holds":       {section + "Supersedes 1\n\nSuperseded by 3"},
		"holds amended holds": {section + "Accepted\n\nAmended by [c](0003-c.md)", "Status: Partially superseded by ADR-3"},
		"amended holds holds": {section + "Accepted\n\nAmends [a](0001-a.md)"},
	} {
		for _, status := range statuses {
			if got := fates(status); got != want {
				t.Errorf("%q: %s, want %s", status, got, want)
			}
		}
	}
}

func TestArgumentsGoWithTheirOptions(t *testing.T) {
	entries, _ := read("# Queue\n## Context\nWhich?\n## Considered Options\n* [A table](http://a.example)\n* A broker\n" +
		"## Decision Outcome\nChosen option: \"A table\".\n## Pros and Cons of the Options\n### A table\n#### Example\n" +
		"* Good, because it commits.\n### A broker\n* Good, because it scales.\n* Bad, because it needs care.\n")
	got := fmt.Sprintf("%q %q", entries[0].Spec["reason"], entries[0].Spec["rejected"])
	if want := `"Good, because it commits.\n\nContext: Which?" ["A broker (Bad, because it needs care)"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestKindsAndScopes(t *testing.T) {
	files := []string{"src/db.py", "pay/api.go", "pay/Makefile", "Makefile", "GUIDE.md", "adr/a.png"}
	const rule = "\n---\n# Habits\nSee src/db.py.\n"
	for _, c := range []struct{ name, text, want string }{
		{".cursor/rules/a.mdc", "---\ndescription: Use: always\nglobs: *.py, *.{a,b}" + rule, "rule [*.py *.{a,b}]"},
		{".cursor/rules/index.mdc", "---\nglobs: [*.py, Makefile]" + rule, "rule [*.py **/Makefile]"},
		{".cursor/rules/a.mdc", "---\nglobs:\n  - *.py" + rule, "rule [*.py]"},
		{".cursor/rules/a.mdc", "---\nglobs: *.py\nalwaysApply: true" + rule, "collaboration []"},
		{".cursor/rules/a.mdc", "---\nglobs: **/*" + rule, "collaboration []"},
		{"pay/.cursor/rules/a.mdc", "---\nglobs: *.go" + rule, "rule [pay/**/*.go]"},
		{".github/instructions/a.instructions.md", "---\napplyTo: 'src/**'" + rule, "rule [src/**]"},
		{"AGENTS.md", "# Rules\nSee src/db.py.\n\nFlow: a, b\n\nOne.\n\nTwo.\n\nThree.", "collaboration []"},
		{"pay/AGENTS.md", "# Rules\nSee src/db.py.", "rule [pay]"},
		{"CLAUDE.md", "# Claude\n@AGENTS.md", ""},
		{"CLAUDE.md", "See [AGENTS.md](AGENTS.md) for instructions.", ""},
		{"AGENTS.md", "<!-- coldstart:start -->\nRun find.\n<!-- coldstart:end -->\n", ""},
		{"memory-bank/activeContext.md", "# Now\nWe edit src/db.py.", "thread []"},
		{"a.md", "# Nulls\nThey sort last in src/db.py.", "rationale [src/db.py]"},
		{"a.md", "# Team\nRun src/db.py once.\n## Reviews\nBe kind.", "landmark []"},
		{"a.md", "# Storage\nIt is in src/db.py.\n## Locks\nsrc/db.py takes them.", "rationale [src/db.py]"},
		{"adr/1-a.md", "# UTC\n## Context\nsrc/db.py broke.\n## Decision\nUTC, ![a](a.png) as GUIDE.md says.", "decision []"},
		{"pay/docs/adr/1-a.md", "# UTC\n## Decision\nUTC.", "decision [pay]"},
		{"k.md", "~~INVARIANT: a~~\n\nINVARIANT: ~~b in src/db.py~~\n\nAs in:\n```\nINVARIANT: c\n```\nINVARIANT: d", "invariant []"},
	} {
		var got []string
		for _, entry := range Read([]Source{{Name: c.name, Text: []byte(c.text)}}, files).Entries {
			got = append(got, fmt.Sprint(entry.Spec["kind"], " ", PlacesOf(entry.Spec)))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s %q gives %q, want %s", c.name, c.text, got, c.want)
		}
	}
}
