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
	r.writeHead(&page)
	implements := func(d nav.Dependent) bool { return len(d.Implementations) > 0 }
	sections := []text.Section{r.dependentSection("Implementations", lists.Filter(r.Dependents, implements), 1, 4)}
	for distance := 1; distance <= r.Depth; distance++ {
		at := lists.Filter(r.Dependents, func(d nav.Dependent) bool { return d.Distance == distance && !implements(d) })
		sections = append(sections, r.dependentSection(fmt.Sprint("Distance ", distance), at, distance, max(1, 8-3*distance)))
	}
	sections = append(sections, r.dependentSection("Possible users, by name only", r.Possible, 1, 2))
	partners := lists.Map(r.EditedTogether[:min(len(r.EditedTogether), mostCompanions)], func(c nav.Companion) string {
		line := fmt.Sprintf("%s  %d of %d commits", c.Path, c.Together, c.Commits)
		if len(r.Targets) > 1 {
			line += " of " + c.With
		}
		return line
	})
	sections = append(sections, text.Section{
		Title: "Edited together", Count: len(r.EditedTogether), Forms: [][]text.Entry{text.Entries(partners)},
		Share: 2, Rest: r.spell.Arg("json"),
	})
	tests := r.testsText()
	text.WriteSections(&page, max(impactPageSize-page.Len()-len(tests)-80, impactPageSize/2), sections...)
	page.WriteString(tests)
	if !r.Complete {
		fmt.Fprintf(&page, "Followed to distance %d; %s goes on.\n", r.Depth, r.spell.Arg("depth", r.Depth+1))
	}
	return page.String()
}

func (r *ImpactResult) writeHead(page *strings.Builder) {
	targets := lists.Map(r.Targets, func(t nav.Target) string {
		switch {
		case t.Inert:
			return t.Path + " (no code changed)"
		case len(t.Changed) > 0:
			return t.Path + " (" + text.FirstOf(t.Changed, 4) + ")"
		}
		return strings.TrimSuffix(t.Path+":"+t.Symbol, ":")
	})
	counts := text.Counted(len(r.Dependents), "dependent") + ", " + text.Counted(len(r.Tests), "test")
	if len(r.Possible) > 0 {
		counts += ", " + text.Counted(len(r.Possible), "possible user")
	}
	fmt.Fprintf(page, "%s  %s\n", text.FirstOf(targets, namedTargets), counts)
	for _, target := range r.Targets {
		if len(target.OwnUsers) > 0 && len(r.Targets) <= namedTargets {
			fmt.Fprintf(page, "Within %s: %s\n", target.Path, text.FirstOf(target.OwnUsers, fewDependents))
		}
		if len(target.Namesakes) > 0 {
			others := lists.Map(target.Namesakes, func(d nav.Declaration) string { return d.Path + ":" + d.Name })
			fmt.Fprintf(page, "Namesakes, not followed: %s\n", text.FirstOf(others, 3))
		}
	}
}

// testsText explains the best tests, names some more, and ends with the commands that run the best.
func (r *ImpactResult) testsText() string {
	best, others := r.Tests[:min(len(r.Tests), explainedTests)], r.Tests[min(len(r.Tests), explainedTests):]
	lines := text.Entries(lists.Map(best, func(d nav.Dependent) string {
		return strings.TrimSpace(r.dependentLine(d) + "  " + strings.Join(d.Why, ", "))
	}))
	more := text.Packed(lists.Map(others, func(d nav.Dependent) string { return d.Path }))
	var page strings.Builder
	text.WriteSections(&page, 0, text.Section{
		Title: "Tests, best first", Count: len(r.Tests), Forms: [][]text.Entry{append(lines, more[:min(len(more), 2)]...)},
		Share: 1, Rest: r.spell.Arg("json"),
	})
	for _, command := range r.Run {
		fmt.Fprintf(&page, "Run: %s\n", command)
	}
	return page.String()
}

func (r *ImpactResult) dependentLine(d nav.Dependent) string {
	line := d.Path
	if d.Line > 0 {
		line += fmt.Sprint(":", d.Line)
	}
	used := cmp.Or(d.Uses, d.Via)
	isObvious := len(r.Targets) == 1 && d.Distance == 1 && (d.Uses == "" || d.Uses == r.Targets[0].Symbol)
	if len(d.Implementations) > 0 {
		line += " has " + text.FirstOf(d.Implementations, mostImplementations)
		if !isObvious {
			line += " for " + used
		}
		return line
	}
	if d.In != "" {
		line += " in " + d.In
	}
	if used != "" && !isObvious {
		line += " uses " + used
	}
	if d.Through != "" {
		line += " through " + d.Through
	}
	return line
}

func (r *ImpactResult) dependentSection(title string, dependents []nav.Dependent, distance, share int) text.Section {
	full := lists.Map(dependents, r.dependentLine)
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
		if finer := countAt(depth); len(finer) > len(counts) && len(finer) <= fewDependents {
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
