package fold

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/notes/internal/record"
)

// The kinds of lesson that have rules of their own.
const (
	Decision      = "decision"
	Invariant     = "invariant"
	Tension       = "tension"
	Incident      = "incident"
	Subsystem     = "subsystem"
	Collaboration = "collaboration"
	Thread        = "thread"
	Landmark      = "landmark"
	PlanKind      = "plan"
)

// A plan's status.
const (
	PlanDraft     = "draft"
	PlanApproved  = "approved"
	PlanActive    = "active"
	PlanCompleted = "completed"
	PlanAbandoned = "abandoned"
)

// Details are the fields that format 2.3 lacks. A record holds each under its StoredKey.
type Details struct {
	// Covers holds the folders and globs that a lesson or flow is about.
	Covers    []string `json:"covers,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	Rejected  []string `json:"rejected,omitempty"`
	Severity  string   `json:"severity,omitempty"`
	FixedBy   string   `json:"fixedBy,omitempty"`
	Owns      []string `json:"owns,omitempty"`
	ReadsFrom []string `json:"readsFrom,omitempty"`
	WritesTo  []string `json:"writesTo,omitempty"`
	// Origin says where an imported or shared note came from.
	Origin string `json:"origin,omitempty"`
	// Plan is set in a lesson of the kind plan, whose body is the brief.
	Plan *Plan `json:"plan,omitempty"`
	// SupersededBecause is the reason that came with the supersede.
	SupersededBecause string `json:"supersededBecause,omitempty"`
}

// A Plan is work that is intended, under way or over.
type Plan struct {
	Status     string   `json:"status"`
	Branch     string   `json:"branch,omitempty"`
	Files      []string `json:"files,omitempty"`
	Tests      []string `json:"tests,omitempty"`
	Risks      []string `json:"risks,omitempty"`
	OutOfScope []string `json:"outOfScope,omitempty"`
	// Base is the commit at which the work started.
	Base string `json:"base,omitempty"`
	// Commit is the one that completed the plan.
	Commit string `json:"commit,omitempty"`
}

// A detail ties a spec's key to the text or the list that holds its value.
type detail struct {
	key, label string
	text       *string
	list       *[]string
}

func (d *Details) fields() []detail {
	return []detail{
		{key: "reason", label: "because", text: &d.Reason},
		{key: "rejected", label: "rejected", list: &d.Rejected},
		{key: "severity", label: "severity", text: &d.Severity},
		{key: "fixedBy", label: "fixed by", text: &d.FixedBy},
		{key: "owns", label: "owns", list: &d.Owns},
		{key: "readsFrom", label: "reads from", list: &d.ReadsFrom},
		{key: "writesTo", label: "writes to", list: &d.WritesTo},
		{key: "covers", label: "covers", list: &d.Covers},
		{key: "origin", label: "from", text: &d.Origin},
	}
}

func (p *Plan) fields() []detail {
	return []detail{
		{key: "status", label: "status", text: &p.Status},
		{key: "branch", label: "branch", text: &p.Branch},
		{key: "files", label: "files", list: &p.Files},
		{key: "tests", label: "tests", list: &p.Tests},
		{key: "risks", label: "risks", list: &p.Risks},
		{key: "outOfScope", label: "out of scope", list: &p.OutOfScope},
		{key: "base", label: "started at", text: &p.Base},
		{key: "commit", label: "completed in", text: &p.Commit},
	}
}

func (d detail) String() string {
	if d.text != nil {
		return *d.text
	}
	return strings.Join(*d.list, "; ")
}

// DetailKeys are the keys of a spec that a record holds under their StoredKey.
var DetailKeys = func() []string {
	keys := []string{"plan"}
	for _, d := range new(Details).fields() {
		keys = append(keys, d.key)
	}
	return keys
}()

const storedPrefix = "x-"

// StoredKey is the key under which a record holds one of DetailKeys, where format 2.3 neither reads nor prints it.
func StoredKey(key string) string { return storedPrefix + key }

func isStoredDetail(key string) bool {
	name, ours := strings.CutPrefix(key, storedPrefix)
	return ours && slices.Contains(DetailKeys, name)
}

func (f *folder) putDetails(r record.Object) {
	f.putEach(f.Details.fields(), r, storedPrefix, "")
	plan := r.Object(StoredKey("plan"))
	if plan == nil && f.Kind != PlanKind {
		return
	}
	if f.Plan == nil {
		f.Plan = &Plan{Status: PlanDraft}
	}
	f.putEach(f.Plan.fields(), plan, "", "plan:")
}

func (f *folder) putEach(details []detail, given record.Object, keyPrefix, fieldPrefix string) {
	for _, d := range details {
		key := keyPrefix + d.key
		_, isList := given[key].([]any)
		switch {
		case d.text != nil && given.HasString(key):
			*d.text = given.String(key)
		case d.list != nil && isList:
			*d.list = union(nil, given.Strings(key)...)
		default:
			continue
		}
		if d.key != "origin" {
			f.set(fieldPrefix+d.key, d.String())
		}
	}
}

// A Line is a detail as readers see it.
type Line struct{ Key, Label, Text string }

func (l Line) String() string { return l.Label + ": " + l.Text }

// Lines gives the details that are set.
func (d *Details) Lines() (lines []Line) {
	details := d.fields()
	if d.Plan != nil {
		details = append(d.Plan.fields(), details...)
	}
	for _, field := range append(details, detail{key: "supersededBecause", label: "superseded because", text: &d.SupersededBecause}) {
		if text := field.String(); text != "" {
			lines = append(lines, Line{field.key, field.label, text})
		}
	}
	return lines
}

// Wording lists the details that are prose.
func (d *Details) Wording() []string {
	texts := slices.Concat([]string{d.Reason}, d.Rejected, d.Owns, d.ReadsFrom, d.WritesTo)
	if d.Plan != nil {
		texts = slices.Concat(texts, d.Plan.Risks, d.Plan.OutOfScope)
	}
	return texts
}

// Idle is the time since the note's last record.
func (n *Note) Idle(now time.Time) time.Duration { return since(n.Updated, now) }

func since(stamp string, now time.Time) time.Duration {
	then, err := time.Parse(time.RFC3339, stamp)
	if err != nil {
		return 0
	}
	return max(now.Sub(then), 0)
}

// AgeLabel, such as [3 weeks old], is the time since a thread was touched, or a note on a folder or glob was confirmed.
// It is empty for other notes.
func (n *Note) AgeLabel(now time.Time) string {
	if n.Kind != Thread && len(n.Covers) == 0 {
		return ""
	}
	age := n.Idle(now)
	if n.Kind != Thread {
		age = since(n.Confirmed.Time, now)
	}
	days := int(age.Hours() / 24)
	for _, unit := range []struct {
		name string
		days int
	}{{"years", 365}, {"months", 30}, {"weeks", 7}, {"days", 1}} {
		if days >= 2*unit.days {
			return fmt.Sprintf("[%d %s old]", days/unit.days, unit.name)
		}
	}
	if days == 1 {
		return "[1 day old]"
	}
	return "[written today]"
}
