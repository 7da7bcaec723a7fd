// Package schema defines the spec that `kb write` takes. Validation, the write guide, the JSON Schema
// and the table in the docs all derive from Fields and Kinds.
package schema

import (
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// A Shape is the form of a field's value.
type Shape int

// The shapes. A Path is a Text that must stay inside the repository, and a Pattern is a Path, a folder or a glob.
const (
	Text Shape = iota
	Texts
	Path
	Paths
	Pattern
	Patterns
	Flag
	Object
	Objects
)

// The spec types that stand for a file note with a character.
const (
	FileSingle = "file-single"
	FileHub    = "file-hub"
)

// The keys of a spec that steer its write, and are not stored.
const (
	ConfidenceKey = "confidence"
	PrivateKey    = "private"
)

// A Field is one key of a spec, or of an object in it.
type Field struct {
	Name  string
	Shape Shape
	// For lists the note types that take the field; nil means all.
	For      []string
	Required bool
	Choices  []string
	Of       []Field
	// Rare fields are accepted and documented, but left out of what a model must read.
	Rare bool
	Doc  string
}

// A Kind is a kind of lesson.
type Kind struct{ Name, Doc string }

// Kinds lists the kinds of lesson.
func Kinds() []Kind {
	return []Kind{
		{"trap", "what looks right here and is wrong"},
		{"rule", "what a change here must respect"},
		{"bug-cause", "a symptom and its cause"},
		{"rationale", "why the code is as it is"},
		{fold.Absence, "what the repository does not have; scope is searched again on each read"},
		{fold.Decision, "what was chosen, with reason and rejected; it ends only by a supersede with a reason"},
		{fold.Invariant, "what must stay true"},
		{fold.Tension, "two needs that pull against each other"},
		{fold.Incident, "what broke, with severity and fixedBy"},
		{fold.Subsystem, "what the folder in covers owns, readsFrom and writesTo"},
		{fold.Collaboration, "how we work; needs no anchor"},
		{fold.Thread, "what we are thinking about; needs no anchor"},
		{fold.Landmark, "what is not obvious about the project; needs no anchor"},
		{fold.PlanKind, "intended work; coldstart plan writes it"},
	}
}

// KindNames lists the names of Kinds.
func KindNames() []string {
	var names []string
	for _, kind := range Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

// Fields lists the keys of a spec.
func Fields() []Field {
	file, flow, lesson := []string{record.File}, []string{record.Flow}, []string{record.Lesson}
	path, symbols := Field{Name: "path", Shape: Path, Required: true}, Field{Name: "symbols", Shape: Texts}
	needed := func(name string) Field { return Field{Name: name, Required: true} }
	return []Field{
		{Name: "type", Choices: []string{FileSingle, FileHub, record.Flow, record.Lesson, record.File},
			Doc: "file-single: a file with one job. file-hub: a file of many, told per symbol. " +
				"flow: a path through several files. file: keep the note's character"},
		{Name: "path", Shape: Path, For: file, Doc: "the file, from the root"},
		{Name: "id", Doc: "the note to change, if any"},
		{Name: "title", Doc: "names a flow or lesson"},
		{Name: "summary", Doc: "what a file or flow does that its names do not tell"},
		{Name: "facets", Shape: Objects, For: file, Of: []Field{needed("symbol"), needed("detail"), {Name: "flows", Shape: Texts}},
			Doc: "a hub's claims, one per symbol (a method as Type.Method); flows are ids or titles"},
		{Name: "steps", Shape: Objects, For: flow, Of: []Field{path, symbols, needed("role")},
			Doc: "a flow in order; replaces all steps"},
		{Name: "invariants", Shape: Texts, Doc: "what must stay true"},
		{Name: "kind", For: lesson, Choices: KindNames(), Doc: "of a lesson"},
		{Name: "body", Doc: "a lesson's text"},
		{Name: "scope", Shape: Object, For: lesson,
			Of:  []Field{{Name: "terms", Shape: Texts, Required: true}, {Name: "globs", Shape: Texts}},
			Doc: "an absence holds while no file has any of the terms"},
		{Name: "anchors", Shape: Objects, Of: []Field{path, symbols}, Doc: "the code that it is about"},
		{Name: "covers", Shape: Patterns, For: []string{record.Lesson, record.Flow},
			Doc: "folders or globs that it is about; replaces all"},
		{Name: "reason", Doc: "why a decision was made, or a note is superseded"},
		{Name: "rejected", Shape: Texts, For: lesson, Doc: "what a decision ruled out"},
		{Name: "severity", For: lesson, Choices: []string{"low", "medium", "high", "critical"}, Doc: "of an incident"},
		{Name: "fixedBy", For: lesson, Doc: "the commit that fixed an incident"},
		{Name: "owns", Shape: Texts, For: lesson, Doc: "of a subsystem"},
		{Name: "readsFrom", Shape: Texts, For: lesson, Doc: "of a subsystem"},
		{Name: "writesTo", Shape: Texts, For: lesson, Doc: "of a subsystem"},
		{Name: ConfidenceKey, Choices: []string{"low", "medium", "high"}, Doc: "low holds it for a person's review"},
		{Name: PrivateKey, Shape: Flag, Doc: "keeps a new flow or lesson out of git"},
		{Name: "verified", Shape: Paths, Doc: "files you have just read; a flow or lesson is stamped only there"},
		{Name: "identityAliases", Shape: Texts, Doc: "other names to find it by; they add up"},
		{Name: "incidentAliases", Shape: Texts, Doc: "symptoms in the user's words; replaced with each summary or body"},
		{Name: "op", Choices: []string{record.Put, record.Retract, record.Supersede},
			Doc: "put unless given; the others need id"},
		{Name: "target", Shape: Object,
			Doc: "what to retract; key is the part's path, symbol, concept_id or exact text", Of: []Field{
				{Name: "kind", Required: true,
					Choices: []string{"note", "facet", "anchor", "invariant", "alias", "behavior", "feature"}},
				{Name: "key"}}},
		{Name: "by", Doc: "the superseding note's id"},
		{Name: "character", For: file, Rare: true, Choices: []string{fold.Single, fold.Hub},
			Doc: "with type file, what file-single and file-hub imply"},
		{Name: "behaviors", Shape: Objects, For: file, Rare: true, Of: []Field{needed("concept_id"), needed("detail"), symbols},
			Doc: "named claims on several symbols"},
		{Name: "features", Shape: Objects, Rare: true, Of: []Field{needed("concept_id"), {Name: "role"}},
			Doc: "the flows and lessons that this note is part of"},
		{Name: "origin", Rare: true, Doc: "where an imported or shared note came from"},
		{Name: "plan", Shape: Object, For: lesson, Rare: true,
			Doc: "of a plan, whose body is its brief; each key is replaced alone", Of: []Field{
				{Name: "status",
					Choices: []string{fold.PlanDraft, fold.PlanApproved, fold.PlanActive, fold.PlanCompleted, fold.PlanAbandoned}},
				{Name: "branch"}, {Name: "files", Shape: Patterns}, {Name: "tests", Shape: Texts}, {Name: "risks", Shape: Texts},
				{Name: "outOfScope", Shape: Texts}, {Name: "base"}, {Name: "commit"}}},
		{Name: "aliases", Shape: Texts, Rare: true, Doc: "the older name of identityAliases"},
		{Name: "aliasesVerified", Shape: Flag, Rare: true,
			Doc: "takes the note off the list of kb repair-aliases until its next edit"},
	}
}

// Examples holds one valid spec of each common form.
func Examples() []string {
	return []string{
		`{"type":"file-single","path":"src/tax.py","summary":"Rates are per region; the caller rounds.","identityAliases":["sales tax"]}`,
		`{"type":"file-hub","path":"src/models.py","facets":[{"symbol":"Cart.total","detail":"In cents, before coupons."}]}`,
		`{"type":"flow","title":"Checkout total","steps":[{"path":"src/models.py","symbols":["Cart.total"],"role":"sums"},{"path":"src/tax.py","role":"adds tax"}],"verified":["src/models.py","src/tax.py"]}`,
		`{"type":"lesson","kind":"trap","title":"Totals are cached","body":"Call touch() after editing lines.","incidentAliases":["total is wrong after I remove an item"],"anchors":[{"path":"src/models.py","symbols":["Cart.total"]}],"verified":["src/models.py"]}`,
		`{"type":"lesson","kind":"decision","title":"The cache is synchronous","body":"Callers rely on read-after-write.","reason":"An async cache served stale carts.","rejected":["write-behind queue"],"covers":["src/cache"]}`,
		`{"op":"retract","id":"totals-are-cached","target":{"kind":"note"}}`,
	}
}
