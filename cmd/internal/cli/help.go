package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/gitint/spelling"
)

const screenWidth = 80

// A shortlist names the commands that lead a page of help, each with its summary.
type shortlist struct {
	title string
	names []string
}

func leadingCommands() []shortlist {
	return []shortlist{
		{"Every day", []string{"find", "gs", "impact", "context", "kb search", "kb add", "kb status"}},
		{"Now and then", []string{"init", "map", "trace", "suggest"}},
	}
}

func leadingVerbs(family string) shortlist {
	if family != "kb" {
		return shortlist{}
	}
	return shortlist{"Every day", []string{"kb status", "kb search", "kb lookup", "kb add", "kb diff", "kb verify", "kb commit"}}
}

// described gives a line for each command, with its summary after a name of that width.
func (l shortlist) described(width int) string {
	if len(l.names) == 0 {
		return ""
	}
	lines := l.title + "\n"
	for _, name := range l.names {
		found, _ := lookUp(strings.Fields(name))
		lines += fmt.Sprintf("  %-*s %s\n", width, name, found.summary)
	}
	return lines
}

// printOverview describes the few commands that most work needs, and names the others.
func printOverview(w io.Writer) error {
	const width = 10
	page := "coldstart: codebase memory for coding agents\n"
	var described []string
	for _, list := range leadingCommands() {
		page, described = page+list.described(width), append(described, list.names...)
	}
	var plain, families []string
	verbs := map[string][]string{}
	for _, g := range groups() {
		for _, name := range g.namesBut(described) {
			family, verb, hasVerb := strings.Cut(name, " ")
			if !hasVerb {
				plain = append(plain, name)
				continue
			}
			if verbs[family] == nil {
				families = append(families, family)
			}
			verbs[family] = append(verbs[family], verb)
		}
	}
	page += "The rest\n" + wrapped("  ", plain)
	for _, family := range families {
		page += wrapped(fmt.Sprintf("  %-*s ", width, family), verbs[family])
	}
	_, err := io.WriteString(w, page+"Each command takes --help, --json and --root DIR; kb and plan alone list verbs.\n")
	return err
}

// namesBut lists the group's commands that the help shows, but for some.
func (g group) namesBut(shown []string) (names []string) {
	for _, c := range g.commands {
		if c.summary != "" && !slices.Contains(shown, c.name) {
			names = append(names, c.name)
		}
	}
	return names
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
	const width = 18
	leading := leadingVerbs(family)
	page := leading.described(width)
	for _, g := range groups() {
		isOthers := func(name string) bool { return !strings.HasPrefix(name, family+" ") }
		page += shortlist{g.title, slices.DeleteFunc(g.namesBut(leading.names), isOthers)}.described(width)
	}
	_, err := io.WriteString(w, page+"Each command takes --help, --json and --root DIR.\n")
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
