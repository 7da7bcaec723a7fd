package kb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/health"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBTask is one kind of thing that needs doing.
type KBTask struct {
	// Kind is one of those in taskKinds.
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	// Command does all of it, or leads to it. A task that takes judgement has the first few Items instead.
	Command string       `json:"command,omitempty"`
	Items   []KBTaskItem `json:"items,omitempty"`
}

// KBTaskItem is a claim, note or log, with the ways to mend it.
type KBTaskItem struct {
	Note     string          `json:"note"`
	What     string          `json:"what"`
	Remedies []health.Remedy `json:"remedies"`
}

// The kinds of task that are no finding of KBCheck.
const (
	lostWrites       = "lost"
	heldWrites       = "held"
	absentSubmodule  = "submodule"
	changedClaim     = "changed"
	agedNote         = "aged"
	uncheckedAbsence = "unchecked"
	movedClaim       = "moved"
	idleThread       = "idle"
	uncommittedNotes = "uncommitted"
	manyParts        = "parts"
	lintHints        = "lint"
	noteGaps         = "gaps"
	aliasesDue       = "aliases"
)

// A taskKind words a task: its heading has the count of its noun in the place of %s.
type taskKind struct{ name, noun, heading, command string }

// taskKinds are in order, the most pressing first.
var taskKinds = []taskKind{
	{lostWrites, "note", "`coldstart kb recover` can bring back uncommitted writes to %s", "coldstart kb recover"},
	{UnreadableLog, "damaged log", "%s, whose claims cannot be judged", ""},
	{heldWrites, "write", "%s held until a person runs `coldstart kb review`", "coldstart kb review"},
	{absentSubmodule, "claim", "%s in a submodule that `git submodule update --init` checks out", "git submodule update --init"},
	{ContestedNote, "contested text", "%s, which two branches wrote apart", ""},
	{brokenAbsence, "broken absence", "%s", ""},
	{missingAnchor, "claim", "%s on code that is gone", ""},
	{changedClaim, "claim", "%s on code that changed", ""},
	{changedUse, "claim", "%s on code that uses something that changed", ""},
	{agedNote, "note", "%s whose covered code has changed", ""},
	{neverVerified, "claim", "%s never verified", ""},
	{uncheckedAbsence, "absence", "%s that could not be searched for", ""},
	{movedClaim, "claim", "%s on code that moved", ""},
	{idleThread, "old thread", "%s", ""},
	{manyParts, "part", "%s to gather, on the main branch: `coldstart kb migrate`", "coldstart kb migrate"},
	{uncommittedNotes, "note", "%s not yet committed: `coldstart kb commit`", "coldstart kb commit"},
	{lintHints, "hint", "%s in `coldstart kb lint`", "coldstart kb lint"},
	{noteGaps, "gap", "%s in `kb repair`", "coldstart kb repair"},
	{aliasesDue, "note", "%s in `kb repair-aliases`", "coldstart kb repair-aliases"},
}

const (
	defaultTaskItems = 3
	// longestCommand bounds a command that repeats a note's words.
	longestCommand = 700
)

// An agenda gathers the tasks. It makes only the items that are shown.
type agenda struct {
	nb     *ops.Notebook
	most   int
	counts map[string]int
	items  map[string][]KBTaskItem
}

func newAgenda(nb *ops.Notebook, most int) *agenda {
	return &agenda{nb, cmp.Or(most, defaultTaskItems), map[string]int{}, map[string][]KBTaskItem{}}
}

func (a *agenda) add(kind, id string, describe func() (what string, remedies []health.Remedy)) {
	a.counts[kind]++
	if a.counts[kind] > a.most {
		return
	}
	what, remedies := describe()
	a.items[kind] = append(a.items[kind], KBTaskItem{id, text.OneLine(what), fitting(remedies)})
}

// fitting leaves to the notebook's page the commands that would not fit on a line.
func fitting(remedies []health.Remedy) []health.Remedy {
	isUnwieldy := func(command string) bool { return len(command) > longestCommand || strings.Contains(command, "\n") }
	fit := slices.DeleteFunc(append([]health.Remedy{}, remedies...), func(r health.Remedy) bool {
		return slices.ContainsFunc(r.Commands, isUnwieldy)
	})
	if len(fit) < len(remedies) {
		fit = append(fit, health.Remedy{When: "For the longer commands", Commands: []string{"coldstart kb view"}})
	}
	return fit
}

func (a *agenda) tasks() []KBTask {
	tasks := []KBTask{}
	for _, kind := range taskKinds {
		if count := a.counts[kind.name]; count > 0 {
			tasks = append(tasks, KBTask{kind.name, count, kind.command, a.items[kind.name]})
		}
	}
	return tasks
}

// addDamage leaves the warnings that cost no record, such as a conflict marker, to lint.
func (a *agenda) addDamage(damage []notes.Damage, all []*notes.Note) {
	harmless := len(a.nb.Warnings())
	for _, log := range damage {
		harmless -= len(log.Faults)
		a.add(UnreadableLog, log.ID, func() (string, []health.Remedy) {
			remedies := []health.Remedy{{When: "Mend or delete the line, in the notebook's folder .raw", Commands: []string{}}}
			if !slices.ContainsFunc(all, func(note *notes.Note) bool { return note.ID == log.ID }) {
				forget := health.Command("forget", "", log.ID)
				remedies = append(remedies, health.Remedy{When: "To erase this unreadable log", Commands: []string{forget}})
			}
			return text.FirstOf(log.Faults, 2), remedies
		})
	}
	a.counts[lintHints] += max(harmless, 0)
}

func (a *agenda) addContests(note *notes.Note) {
	for _, contest := range note.Contests {
		a.add(ContestedNote, note.ID, func() (_ string, remedies []health.Remedy) {
			r := a.nb.AssessClaims(note)[0]
			events, _ := a.nb.History(note) // Its log has just been read.
			for _, side := range contest.Sides {
				for _, remedy := range health.Keeping(r, contest.Field, side.Text, health.RecordsAt(events, side.Time)) {
					remedy.When = fmt.Sprintf("To keep %q", text.Gist(side.Text, text.GistLength/2))
					remedies = append(remedies, remedy)
				}
			}
			return text.NoteHeading(note) + " " + contest.Field, remedies
		})
	}
}

// addWhole adds what ails a note, but none of its claims.
func (a *agenda) addWhole(r notes.Report, absence *notes.Absence) {
	describe := func() (string, []health.Remedy) {
		return text.Words(text.NoteHeading(r.Note), absence.Label()), health.NoteRemedies(r, health.WholeStates(r, absence))
	}
	switch {
	case absence.Broken():
		a.add(brokenAbsence, r.ID, describe)
	case absence != nil && absence.Unchecked != "":
		a.add(uncheckedAbsence, r.ID, describe)
	case r.Drift.Changed() && !r.Stale():
		a.add(agedNote, r.ID, describe)
	case r.Kind == notes.Thread && r.Idle(time.Now()) > notes.ThreadLife:
		a.add(idleThread, r.ID, describe)
	}
}

func (a *agenda) addClaims(r notes.Report, absentSubmodules []string) {
	for _, c := range ops.ClaimsOf(r) {
		kind := taskOf(c.Claim)
		switch {
		case slices.ContainsFunc(absentSubmodules, func(folder string) bool { return strings.HasPrefix(c.Path, folder+"/") }):
			a.counts[absentSubmodule]++
		case kind != "" && c.Rivals == nil: // A contest comes first, and settling it stamps the claim.
			a.add(kind, r.ID, func() (string, []health.Remedy) {
				gist := cmp.Or(text.ClaimGist(c.Claim, text.GistLength), text.Gist(r.Title, text.GistLength))
				return text.Words(c.Name(), c.Label()+":", gist), remediesFor(r, c.Claim)
			})
		}
	}
}

func taskOf(c notes.Claim) string {
	switch {
	case c.State == notes.Missing:
		return missingAnchor
	case c.State == notes.Changed && c.OnlyUses:
		return changedUse
	case c.State == notes.Changed:
		return changedClaim
	case c.State == notes.Unverified:
		return neverVerified
	case c.State == notes.Moved:
		return movedClaim
	}
	return ""
}

// remediesFor adds those for the whole note where the claim cannot be ended or reworded alone.
func remediesFor(r notes.Report, c notes.Claim) (remedies []health.Remedy) {
	if c.State == notes.Changed {
		diff := health.Command("diff", "", append([]string{r.ID}, c.Symbols[:min(len(c.Symbols), 1)]...)...)
		remedies = append(remedies, health.Remedy{When: "To see the change", Commands: []string{diff}})
	}
	own := health.ClaimRemedies(r, c)
	remedies = append(remedies, own...)
	if c.State == notes.Moved || len(own) > 1 {
		return remedies
	}
	for _, whole := range health.NoteRemedies(r, []string{string(c.State)}) {
		if !slices.ContainsFunc(own, func(have health.Remedy) bool { return slices.Equal(have.Commands, whole.Commands) }) {
			remedies = append(remedies, whole)
		}
	}
	return remedies
}

func (a *agenda) addUpkeep(all, active []*notes.Note) (err error) {
	a.counts[manyParts] = a.nb.PartsToGather(all)
	hints, gaps := a.nb.Hints(active)
	a.counts[lintHints] += hints
	a.counts[noteGaps] = gaps
	for _, note := range active {
		if hasAliasesDue(note) && !note.Private {
			a.counts[aliasesDue]++
		}
	}
	a.counts[uncommittedNotes], err = a.nb.Uncommitted()
	return err
}

// isOptional reports whether the task only tidies the notebook, or makes notes easier to find.
func (t KBTask) isOptional() bool {
	return t.Kind == lintHints || t.Kind == noteGaps || t.Kind == aliasesDue
}

func (t KBTask) heading() string {
	kind := taskKinds[slices.IndexFunc(taskKinds, func(kind taskKind) bool { return kind.name == t.Kind })]
	return fmt.Sprintf(kind.heading, text.Counted(t.Count, kind.noun))
}

func writeTasks(b *strings.Builder, tasks []KBTask, spell text.Spelling) {
	if len(tasks) == 0 || tasks[0].isOptional() {
		b.WriteString("Nothing needs doing.\n")
	}
	if slices.ContainsFunc(tasks, func(task KBTask) bool { return len(task.Items) > 0 }) {
		b.WriteString(text.NotesFrame + ". Run commands at its top, with the capitals filled in.\n")
	}
	var optional []string
	for _, task := range tasks {
		if task.isOptional() {
			optional = append(optional, task.heading())
			continue
		}
		b.WriteString(task.heading() + "\n")
		for _, item := range task.Items {
			b.WriteString("  " + item.What + "\n")
			for _, remedy := range item.Remedies {
				writeRemedy(b, remedy)
			}
		}
		if len(task.Items) > 0 && task.Count > len(task.Items) {
			fmt.Fprintf(b, "  %d more (%s)\n", task.Count-len(task.Items), spell.Arg("max", task.Count))
		}
	}
	if len(optional) > 0 {
		b.WriteString("Optional tidying: " + strings.Join(optional, ", ") + "\n")
	}
}

func writeRemedy(b *strings.Builder, remedy health.Remedy) {
	b.WriteString("    " + text.OneLine(remedy.When))
	switch len(remedy.Commands) {
	case 0:
	case 1:
		b.WriteString(": " + remedy.Commands[0])
	default:
		b.WriteString(":\n      " + strings.Join(remedy.Commands, "\n      "))
	}
	b.WriteByte('\n')
}
