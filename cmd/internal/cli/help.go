package cli

import (
	"fmt"
	"io"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/gitint/spelling"
)

const screenWidth = 80

// byName marks all but the first few commands as minor, so that the overview fits a screen.
func byName(described int, commands []command) []command {
	for i := described; i < len(commands); i++ {
		commands[i].minor = true
	}
	return commands
}

// printOverview lists the commands by task. A family, such as kb, takes one entry.
func printOverview(w io.Writer) error {
	page := "coldstart: codebase memory for coding agents\n"
	for _, g := range groups() {
		page += overviewOf(g)
	}
	_, err := io.WriteString(w, page+"Each command takes --help, --json and --root DIR; kb and plan alone list verbs.\n")
	return err
}

func overviewOf(g group) string {
	var lines strings.Builder
	var families, minor []string
	verbs := map[string][]string{}
	for _, c := range g.commands {
		switch family, verb, _ := strings.Cut(c.name, " "); {
		case c.summary == "":
		case c.minor:
			minor = append(minor, c.name)
		case verb == "":
			fmt.Fprintf(&lines, "  %-10s %s\n", c.name, c.summary)
		default:
			verbs[family] = append(verbs[family], verb)
			if len(verbs[family]) == 1 {
				families = append(families, family)
			}
		}
	}
	for _, family := range families {
		lines.WriteString(wrapped(fmt.Sprintf("  %-10s ", family), verbs[family]))
	}
	if lines.Len() == 0 {
		return wrapped(g.title+": ", minor)
	}
	return g.title + "\n" + lines.String() + wrapped(fmt.Sprintf("  %-10s ", "also"), minor)
}

// wrapped lists names after a label, on as many lines as the screen's width needs.
func wrapped(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	text, line := "", label+names[0]
	for _, name := range names[1:] {
		if len(line)+len(", ,")+len(name) < screenWidth {
			line += ", " + name
		} else {
			text, line = text+line+",\n", strings.Repeat(" ", len(label))+name
		}
	}
	return text + line + "\n"
}

// printFamily lists the verbs of a family, each with its summary.
func printFamily(w io.Writer, family string) error {
	var page strings.Builder
	for _, g := range groups() {
		heading := g.title + "\n"
		for _, c := range g.commands {
			if c.summary != "" && strings.HasPrefix(c.name, family+" ") {
				fmt.Fprintf(&page, "%s  %-18s %s\n", heading, c.name, c.summary)
				heading = ""
			}
		}
	}
	_, err := io.WriteString(w, page.String()+"Each command takes --help, --json and --root DIR.\n")
	return err
}

// unknown answers arguments that name no command. The statuses are those of the npm package.
func (s *session) unknown(args []string) error {
	var names, verbs []string
	for _, g := range groups() {
		for _, c := range g.commands {
			first, verb, _ := strings.Cut(c.name, " ")
			names = append(names, first)
			if first == args[0] {
				verbs = append(verbs, verb)
			}
		}
	}
	switch {
	case len(verbs) == 0:
		return ops.NotFound("unknown command %q%s; see coldstart --help", args[0], nearest(args[0], names))
	case len(args) == 1 || isHelp(args[1]):
		return printFamily(s.stdout, args[0])
	}
	return fmt.Errorf("unknown %s verb %q%s; see coldstart %s --help", args[0], args[1], nearest(args[1], verbs), args[0])
}

func nearest(typed string, names []string) string {
	near := spelling.Nearest(typed, names, 1)
	if len(near) == 0 {
		return ""
	}
	return fmt.Sprintf(" (did you mean %s?)", near[0])
}
