package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"coldstart/cmd/sdk"
)

// printOverview lists the commands by task. With a family, such as "kb", it lists that one's verbs;
// without, a family takes one entry, so that the page fits a screen.
func printOverview(w io.Writer, family string) error {
	var page strings.Builder
	if family == "" {
		page.WriteString("coldstart: codebase memory for coding agents\n")
	}
	for _, g := range groups() {
		if lines := overviewLines(g, family); lines != "" {
			fmt.Fprintf(&page, "%s\n%s", g.title, lines)
		}
	}
	page.WriteString("Each command takes --help, --json and --root DIR.\n")
	_, err := io.WriteString(w, page.String())
	return err
}

func overviewLines(g group, family string) string {
	var lines strings.Builder
	var families []string
	verbs := map[string][]string{}
	for _, c := range g.commands {
		first, verb, _ := strings.Cut(c.name, " ")
		switch {
		case c.summary == "" || family != "" && first != family:
		case family != "":
			fmt.Fprintf(&lines, "  %-18s %s\n", c.name, c.summary)
		case verb == "":
			fmt.Fprintf(&lines, "  %-10s %s\n", c.name, c.summary)
		default:
			if verbs[first] = append(verbs[first], verb); !slices.Contains(families, first) {
				families = append(families, first)
			}
		}
	}
	for _, name := range families {
		label := name
		for row := range slices.Chunk(verbs[name], 8) {
			fmt.Fprintf(&lines, "  %-10s %s\n", label, strings.Join(row, " | "))
			label = ""
		}
	}
	return lines.String()
}

// unknown answers arguments that name no command. The statuses are those of the npm package.
func (s *session) unknown(args []string) error {
	var names, verbs []string
	for _, g := range groups() {
		for _, c := range g.commands {
			first, verb, _ := strings.Cut(c.name, " ")
			if names = append(names, first); first == args[0] {
				verbs = append(verbs, verb)
			}
		}
	}
	switch {
	case len(verbs) == 0:
		return &sdk.Error{Code: 2, Message: fmt.Sprintf("unknown command %q%s; see coldstart --help", args[0], nearest(args[0], names))}
	case len(args) == 1 || isHelp(args[1]):
		return printOverview(s.stdout, args[0])
	}
	return fmt.Errorf("unknown %s verb %q%s; see coldstart %s --help", args[0], args[1], nearest(args[1], verbs), args[0])
}

func nearest(typed string, names []string) string {
	best := slices.MinFunc(append(names, ""), func(a, b string) int {
		return levenshtein.ComputeDistance(typed, a) - levenshtein.ComputeDistance(typed, b)
	})
	if best == "" || levenshtein.ComputeDistance(typed, best) > 2 {
		return ""
	}
	return fmt.Sprintf(" (did you mean %s?)", best)
}
