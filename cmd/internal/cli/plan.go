package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"

	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/gitint"
)

const planHint = "<!-- The title follows the #, and the brief follows the title. List one item a line. An empty title cancels. -->"

type editFlag struct {
	Edit bool `short:"e" help:"Write the plan in your editor; the default on a terminal, where nothing else is given."`
}

func (f editFlag) wantsEditor(s *session, given any) bool {
	return f.Edit || isTerminal(s.stdin) && isTerminal(s.stdout) && reflect.ValueOf(given).IsZero()
}

type planNewCommand struct {
	plan.PlanNewRequest
	editFlag
}

func (c *planNewCommand) run(s *session) error {
	if !c.wantsEditor(s, c.PlanNewRequest) {
		return perform(s, plan.Operations.PlanNew, c.PlanNewRequest)
	}
	return editPlan(s, c.PlanNewRequest, func(edited plan.PlanNewRequest) error { return perform(s, plan.Operations.PlanNew, edited) })
}

type planAmendCommand struct {
	plan.PlanAmendRequest
	editFlag
}

func (c *planAmendCommand) run(s *session) error {
	changes := c.PlanAmendRequest
	changes.ID = ""
	if !c.wantsEditor(s, changes) {
		return perform(s, plan.Operations.PlanAmend, c.PlanAmendRequest)
	}
	if !reflect.ValueOf(changes).IsZero() {
		return errors.New("give either --edit or the changes as flags")
	}
	workspace, err := s.workspace()
	if err != nil {
		return err
	}
	draft, err := plan.Operations{Workspace: workspace}.PlanShow(c.PlanRequest)
	if err != nil {
		return err
	}
	parts := plan.PlanParts{Brief: draft.Brief, Files: draft.Files, Tests: draft.Tests, Risks: draft.Risks, OutOfScope: draft.OutOfScope}
	return editPlan(s, plan.PlanNewRequest{Title: draft.Title, PlanParts: parts}, func(edited plan.PlanNewRequest) error {
		request := plan.PlanAmendRequest{PlanRequest: plan.PlanRequest{ID: draft.ID}, Title: edited.Title, PlanParts: edited.PlanParts, Replace: true}
		return perform(s, plan.Operations.PlanAmend, request)
	})
}

// editPlan lets a person rewrite a plan, and saves it. If that fails, what they wrote is kept.
func editPlan(s *session, draft plan.PlanNewRequest, save func(plan.PlanNewRequest) error) error {
	file, err := os.CreateTemp("", "coldstart-plan-*.md")
	if err != nil {
		return err
	}
	before := planDocument(draft)
	_, err = file.WriteString(before)
	err = errors.Join(err, file.Close())
	if err == nil {
		err = runEditor(s, file.Name())
	}
	after, readErr := os.ReadFile(file.Name())
	err = cmp.Or(err, readErr)
	if err == nil {
		draft = parsePlanDocument(string(gitint.Text(after)))
		if draft.Title == "" {
			err = errors.New("the plan has no title, so nothing was written")
		} else {
			err = save(draft)
		}
	}
	if err != nil && string(after) != before && len(after) > 0 {
		return fmt.Errorf("%w; your text is kept in %s", err, file.Name())
	}
	return errors.Join(err, os.Remove(file.Name()))
}

// runEditor goes through the shell, as git does, since the variable may hold arguments.
func runEditor(s *session, file string) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	cmd := exec.Command(clients.Shell(), "-c", editor+` "$1"`, "sh", file)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.stdin, s.stderr, s.stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor %s failed: %w", editor, err)
	}
	return nil
}

type planSection struct {
	heading string
	items   *[]string
}

func planSections(parts *plan.PlanParts) []planSection {
	return []planSection{{"## Files", &parts.Files}, {"## Tests", &parts.Tests}, {"## Risks", &parts.Risks}, {"## Out of scope", &parts.OutOfScope}}
}

func planDocument(draft plan.PlanNewRequest) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n\n%s\n", draft.Title, draft.Brief)
	for _, section := range planSections(&draft.PlanParts) {
		fmt.Fprintf(&text, "\n%s\n", section.heading)
		for _, item := range *section.items {
			fmt.Fprintf(&text, "- %s\n", strings.Join(strings.Fields(item), " "))
		}
	}
	return text.String() + "\n" + planHint + "\n"
}

// parsePlanDocument gives empty lists rather than nil ones, so that a section that was emptied replaces the old one.
// Whatever stands under no heading of ours belongs to the brief.
func parsePlanDocument(text string) (draft plan.PlanNewRequest) {
	lists := map[string]*[]string{}
	for _, section := range planSections(&draft.PlanParts) {
		*section.items, lists[strings.ToLower(section.heading)] = []string{}, section.items
	}
	text = strings.ReplaceAll(text, planHint, "")
	title, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if lists[strings.ToLower(strings.TrimSpace(title))] != nil {
		return draft
	}
	draft.Title = strings.TrimSpace(strings.TrimPrefix(title, "#"))
	var list *[]string
	for line := range strings.Lines(rest) {
		switch trimmed := strings.TrimSpace(line); {
		case lists[strings.ToLower(trimmed)] != nil:
			list = lists[strings.ToLower(trimmed)]
		case list == nil || strings.HasPrefix(line, "## "):
			list, draft.Brief = nil, draft.Brief+line
		case strings.HasPrefix(trimmed, "- ") || strings.HasPrefix(trimmed, "* "):
			*list = append(*list, trimmed[2:])
		case trimmed == "" || trimmed == "-":
		case strings.HasPrefix(line, " ") && len(*list) > 0:
			(*list)[len(*list)-1] += " " + trimmed
		default:
			*list = append(*list, trimmed)
		}
	}
	return draft
}
