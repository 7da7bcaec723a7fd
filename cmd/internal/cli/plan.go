package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/sdk"
)

const planHint = "<!-- The title follows the #, and the brief follows the title. List one item a line. An empty title cancels. -->"

type editFlag struct {
	Edit bool `short:"e" help:"Write the plan in your editor; the default on a terminal, where nothing else is given."`
}

func (f editFlag) wantsEditor(s *session, given any) bool {
	return f.Edit || isTerminal(s.stdin) && isTerminal(s.stdout) && reflect.ValueOf(given).IsZero()
}

type planNewCommand struct {
	sdk.PlanNewRequest
	editFlag
}

func (c *planNewCommand) run(s *session) error {
	if !c.wantsEditor(s, c.PlanNewRequest) {
		return perform(s, (*sdk.Workspace).PlanNew, c.PlanNewRequest)
	}
	return editPlan(s, c.PlanNewRequest, func(edited sdk.PlanNewRequest) error { return perform(s, (*sdk.Workspace).PlanNew, edited) })
}

type planAmendCommand struct {
	sdk.PlanAmendRequest
	editFlag
}

func (c *planAmendCommand) run(s *session) error {
	changes := c.PlanAmendRequest
	if changes.ID = ""; !c.wantsEditor(s, changes) {
		return perform(s, (*sdk.Workspace).PlanAmend, c.PlanAmendRequest)
	}
	if !reflect.ValueOf(changes).IsZero() {
		return errors.New("give either --edit or the changes as flags")
	}
	workspace, err := s.workspace()
	if err != nil {
		return err
	}
	plan, err := workspace.PlanShow(c.PlanRequest)
	if err != nil {
		return err
	}
	parts := sdk.PlanParts{Brief: plan.Brief, Files: plan.Files, Tests: plan.Tests, Risks: plan.Risks, OutOfScope: plan.OutOfScope}
	return editPlan(s, sdk.PlanNewRequest{Title: plan.Title, PlanParts: parts}, func(edited sdk.PlanNewRequest) error {
		request := sdk.PlanAmendRequest{PlanRequest: sdk.PlanRequest{ID: plan.ID}, Title: edited.Title, PlanParts: edited.PlanParts, Replace: true}
		return perform(s, (*sdk.Workspace).PlanAmend, request)
	})
}

// editPlan lets a person rewrite a plan, and saves it. If that fails, what they wrote is kept.
func editPlan(s *session, plan sdk.PlanNewRequest, save func(sdk.PlanNewRequest) error) error {
	file, err := os.CreateTemp("", "coldstart-plan-*.md")
	if err != nil {
		return err
	}
	before := planDocument(plan)
	_, err = file.WriteString(before)
	if err = errors.Join(err, file.Close()); err == nil {
		err = runEditor(s, file.Name())
	}
	after, readErr := os.ReadFile(file.Name())
	if err = cmp.Or(err, readErr); err == nil {
		if plan = parsePlanDocument(string(after)); plan.Title == "" {
			err = errors.New("the plan has no title, so nothing was written")
		} else {
			err = save(plan)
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

func planSections(parts *sdk.PlanParts) []planSection {
	return []planSection{{"## Files", &parts.Files}, {"## Tests", &parts.Tests}, {"## Risks", &parts.Risks}, {"## Out of scope", &parts.OutOfScope}}
}

func planDocument(plan sdk.PlanNewRequest) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n\n%s\n", plan.Title, plan.Brief)
	for _, section := range planSections(&plan.PlanParts) {
		fmt.Fprintf(&text, "\n%s\n", section.heading)
		for _, item := range *section.items {
			fmt.Fprintf(&text, "- %s\n", strings.Join(strings.Fields(item), " "))
		}
	}
	return text.String() + "\n" + planHint + "\n"
}

// parsePlanDocument gives empty lists rather than nil ones, so that a section that was emptied replaces the old one.
// Whatever stands under no heading of ours belongs to the brief.
func parsePlanDocument(text string) (plan sdk.PlanNewRequest) {
	lists := map[string]*[]string{}
	for _, section := range planSections(&plan.PlanParts) {
		*section.items, lists[strings.ToLower(section.heading)] = []string{}, section.items
	}
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", planHint, "").Replace(text)
	title, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if lists[strings.ToLower(strings.TrimSpace(title))] != nil {
		return plan
	}
	plan.Title = strings.TrimSpace(strings.TrimPrefix(title, "#"))
	var list *[]string
	for line := range strings.Lines(rest) {
		switch trimmed := strings.TrimSpace(line); {
		case lists[strings.ToLower(trimmed)] != nil:
			list = lists[strings.ToLower(trimmed)]
		case list == nil || strings.HasPrefix(line, "## "):
			list, plan.Brief = nil, plan.Brief+line
		case strings.HasPrefix(trimmed, "- ") || strings.HasPrefix(trimmed, "* "):
			*list = append(*list, trimmed[2:])
		case trimmed == "" || trimmed == "-":
		case strings.HasPrefix(line, " ") && len(*list) > 0:
			(*list)[len(*list)-1] += " " + trimmed
		default:
			*list = append(*list, trimmed)
		}
	}
	return plan
}
