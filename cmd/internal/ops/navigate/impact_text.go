package navigate

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// Text implements Result.
func (r *ImpactResult) Text() string {
	if len(r.Targets) == 0 {
		return "Nothing differs from HEAD.\n"
	}
	var page strings.Builder
	targets := lists.Map(r.Targets, func(t nav.Target) string { return strings.TrimSuffix(t.Path+":"+t.Symbol, ":") })
	fmt.Fprintf(&page, "%s  %s, %s\n", text.FirstOf(targets, 4), text.Counted(len(r.Dependents), "dependent"), text.Counted(len(r.Tests), "test"))
	var sections, tests []text.Section
	for distance := 1; distance <= r.Depth; distance++ {
		isAt, share := func(d nav.Dependent) bool { return d.Distance == distance }, max(1, 8-3*distance)
		sections = append(sections, r.dependentSection(fmt.Sprint("Distance ", distance), lists.Filter(r.Dependents, isAt), distance, share))
		tests = append(tests, r.dependentSection(fmt.Sprint("Tests at distance ", distance), lists.Filter(r.Tests, isAt), distance, max(1, share-2)))
	}
	partners := lists.Map(r.EditedTogether[:min(len(r.EditedTogether), mostCompanions)], func(c nav.Companion) string {
		line := fmt.Sprintf("%s  %d of %d commits", c.Path, c.Together, c.Commits)
		if len(r.Targets) > 1 {
			line += " of " + c.With
		}
		return line
	})
	text.WriteSections(&page, impactPageSize-page.Len()-80, append(append(sections, tests...),
		text.Section{Title: "Edited together", Count: len(r.EditedTogether), Forms: [][]text.Entry{text.Entries(partners)}, Share: 2, Rest: r.spell.Arg("json")})...)
	if !r.Complete {
		fmt.Fprintf(&page, "Followed to distance %d; %s goes on.\n", r.Depth, r.spell.Arg("depth", r.Depth+1))
	}
	return page.String()
}

func (r *ImpactResult) dependentSection(title string, dependents []nav.Dependent, distance, share int) text.Section {
	full := lists.Map(dependents, func(d nav.Dependent) string {
		line := d.Path
		if d.Line > 0 {
			line += fmt.Sprint(":", d.Line)
		}
		if d.In != "" {
			line += " in " + d.In
		}
		if d.Distance > 1 || len(r.Targets) > 1 {
			line += " uses " + d.Via
		}
		if d.Through != "" {
			line += " through " + d.Through
		}
		return line
	})
	paths := lists.Map(dependents, func(d nav.Dependent) string { return d.Path })
	forms := [][]text.Entry{text.Entries(full), text.ByFolder(paths)}
	// Of many files, where they are says more than the first few names.
	if len(paths) > fewDependents {
		if distance > 1 {
			forms = forms[1:]
		}
		forms = append(forms, r.folderCounts(paths))
	}
	return text.Section{Title: title, Count: len(dependents), Forms: forms, Share: share, Rest: r.spell.Arg("json")}
}

// folderCounts counts paths by folder, the fullest first, at the greatest depth that leaves few folders.
func (r *ImpactResult) folderCounts(paths []string) []text.Entry {
	countAt := func(depth int) map[string]int {
		counts := map[string]int{}
		for _, file := range paths {
			folders := strings.Split(path.Dir(file), "/")
			counts[strings.Join(folders[:min(len(folders), depth)], "/")]++
		}
		return counts
	}
	counts := countAt(1)
	for depth := 2; depth <= deepestFolder; depth++ {
		// A longer name that tells no folders apart is only longer.
		if finer := countAt(depth); len(finer) > len(counts) && len(finer) <= fewDependents/2 {
			counts = finer
		}
	}
	var lines []text.Entry
	for _, folder := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		count := fmt.Sprintf("%d in %s/", counts[folder], folder)
		if last := len(lines) - 1; last >= 0 && len(lines[last].Text)+len(count) < 80 {
			lines[last] = text.Entry{Text: lines[last].Text + ", " + count, Items: lines[last].Items + counts[folder]}
		} else {
			lines = append(lines, text.Entry{Text: count, Items: counts[folder]})
		}
	}
	lines[len(lines)-1].Text += " (" + r.spell.Arg("json") + " names them)"
	return lines
}
