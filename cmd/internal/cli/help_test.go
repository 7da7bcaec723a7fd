package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestTheOverviewFitsAScreenAndNamesEveryCommand(t *testing.T) {
	var page strings.Builder
	if err := printOverview(&page); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSuffix(page.String(), "\n"), "\n")
	if len(lines) > 24 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > screenWidth }) {
		t.Errorf("more than 24 lines of %d columns:\n%s", screenWidth, page.String())
	}
	named := strings.Fields(strings.ReplaceAll(page.String(), ",", " "))
	for _, g := range groups() {
		for _, c := range g.commands {
			if words := strings.Fields(c.name); c.summary != "" && !slices.Contains(named, words[len(words)-1]) {
				t.Errorf("%s is not named", c.name)
			}
		}
	}
}

func TestTheHelpOfKBLeadsWithStatusAndDescribesEachVerbOnce(t *testing.T) {
	var page strings.Builder
	if err := printFamily(&page, "kb"); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(page.String(), "Every day\n  kb status ") {
		t.Errorf("it begins otherwise:\n%s", page.String())
	}
	for _, g := range groups() {
		for _, name := range g.namesBut(nil) {
			if count := strings.Count(page.String(), "\n  "+name+" "); strings.HasPrefix(name, "kb ") && count != 1 {
				t.Errorf("%s is described %d times", name, count)
			}
		}
	}
}
