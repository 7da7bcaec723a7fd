package fold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// Identity aliases are capped, newest first, so that years of edits do not make a note match everything.
const (
	minAliases    = 4
	maxAliases    = 12
	maxAliasWords = 40
)

const retractedText = "(retracted)"

type folder struct {
	*Note
	// history is nil where each record has seen all before it.
	history  *record.History
	current  *record.Record
	warnings []string
}

// Log folds the text of a log. The note is nil when no line is usable.
func Log(id string, log []byte) (*Note, []string) {
	records, skipped := record.Parse(id, log)
	note, warnings := Records(id, record.NewHistory(records))
	return note, append(skipped, warnings...)
}

// Losses picks the warnings of a fold that may stand for a lost record. A conflict marker costs none, nor does an ignored value.
func Losses(warnings []string) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool {
		return strings.HasSuffix(warning, record.ConflictMarker) || strings.Contains(warning, ": ignored the unknown ")
	})
}

// Records folds a history. The note is nil when the history is empty.
func Records(id string, history *record.History) (*Note, []string) {
	if len(history.Records) == 0 {
		return nil, nil
	}
	first := history.Records[0]
	f := folder{history: history, Note: &Note{
		ID: id, Type: first.Fields.String("type"), Status: Active, Updated: first.TS,
		IdentityAliases: []string{}, IncidentAliases: []string{}, Anchors: []Anchor{}, Facets: []Facet{}, Behaviors: []Behavior{},
		Features: []Feature{}, Steps: []Step{}, Invariants: []string{}, Extra: map[string]any{}, stamps: map[string]*Stamp{},
		live: map[string][]Side{},
	}}
	for _, r := range history.Records {
		f.take(r)
	}
	f.finish()
	return f.Note, f.warnings
}

func (f *folder) take(r *record.Record) {
	f.current = r
	if f.apply(r.Fields) {
		f.Edits++
		f.Updated = max(f.Updated, r.TS)
	}
}

func (f *folder) finish() {
	f.givenTitle, f.Title = f.Title, cmp.Or(f.Title, f.Path(), f.ID)
	f.capAliases()
	f.listContests()
}

// saw reports whether the current record's writer had seen a write.
func (f *folder) saw(s Side) bool { return f.history == nil || f.history.Saw(f.current, s.from) }

func (f *folder) warn(format string, args ...any) {
	f.warnings = append(f.warnings, fmt.Sprintf("%s.jsonl: record of %s: ", f.ID, f.current.TS)+fmt.Sprintf(format, args...))
}

func (f *folder) apply(r record.Object) (counts bool) {
	switch {
	case r.String("type") != f.Type:
		f.warn("skipped a %s record in the log of a %s", r.String("type"), f.Type)
		return false
	case f.current.Op() == record.Retract:
		f.MovedTo = r.String(MovedToKey)
		return f.retract(r.Object("target"))
	case f.current.Op() == record.Put:
		f.put(r)
	case r.String("by") == "":
		f.warn(`skipped a supersede without "by"`)
		return false
	default:
		f.Status, f.SupersededBy = Superseded, f.set("supersededBy", r.String("by"))
		f.SupersededBecause = r.String(StoredKey("reason"))
	}
	return true
}

// set notes that the current record gives field this text, replacing the values that its writer had seen.
func (f *folder) set(field, text string) string {
	unseen := slices.DeleteFunc(slices.Clone(f.live[field]), f.saw)
	f.live[field] = append(unseen, Side{Text: text, Time: f.current.TS, from: f.current})
	return text
}

func (f *folder) listContests() {
	for field, live := range f.live {
		var sides []Side
		for i, side := range live {
			if !slices.ContainsFunc(live[i+1:], func(later Side) bool { return later.Text == side.Text }) {
				sides = append(sides, Side{Text: side.Text, Time: side.Time})
			}
		}
		if len(sides) > 1 {
			f.Contests = append(f.Contests, Contest{field, sides})
		}
	}
	slices.SortFunc(f.Contests, func(a, b Contest) int { return strings.Compare(a.Field, b.Field) })
}

func (f *folder) put(r record.Object) {
	f.set("status", "(kept and edited)")
	if f.Status == Retracted {
		f.Status, f.MovedTo = Active, ""
	}
	f.Head = cmp.Or(r.String("head"), f.Head)
	if title := strings.TrimSpace(r.String("title")); title != "" {
		if f.Title != "" && f.Title != title {
			f.IdentityAliases = union(f.IdentityAliases, f.Title)
		}
		f.Title = f.set("title", title)
	}
	f.IdentityAliases = union(f.IdentityAliases, append(r.Strings("identityAliases"), r.Strings("aliases")...)...)
	if r.HasString("summary") {
		f.Summary = f.set("summary", r.String("summary"))
	}
	if r.HasString("body") {
		f.Body = f.set("body", r.String("body"))
	}
	if r.HasString("summary") || r.HasString("body") {
		f.IncidentAliases = union([]string{}, r.Strings("incidentAliases")...)
	}
	f.Invariants = union(f.Invariants, r.Strings("invariants")...)
	if r["aliasesVerified"] == true {
		f.AliasesVerifiedAtEdit = f.Edits + 1
	}
	f.putClass(r)
	f.putDetails(r)
	f.putParts(r)
	f.putStamps(r)
	f.putConfirmation(r)
	for key, value := range r {
		if !Known(key) {
			f.Extra[key] = value
		}
	}
}

// Known reports whether the fold gives a record's key a meaning. Other keys of a put are kept in Extra.
func Known(key string) bool {
	switch key {
	case "v", "ts", "id", "type", "op", "head", "target", "by", record.SeenKey, KindKey, ImportKey, CoveredKey,
		"title", "identityAliases", "aliases", "incidentAliases", "summary", "body", "character", "kind", "scope",
		"anchors", "verified", "facets", "behaviors", "features", "steps", "invariants", "aliasesVerified":
		return true
	}
	return isStoredDetail(key)
}

func (f *folder) putClass(r record.Object) {
	if character := r.String("character"); character == Single || character == Hub {
		f.Character = character
	} else if r.HasString("character") {
		f.warn("ignored the unknown character %q", character)
	}
	if kind := r.String("kind"); kind == Absence {
		f.Kind = f.set("kind", kind)
	} else if r.HasString("kind") {
		f.warn("ignored the unknown kind %q", kind)
	}
	if kind := r.String(KindKey); kind != "" {
		f.Kind = f.set("kind", kind)
	}
	if scope := r.Object("scope"); scope.Strings("terms") != nil {
		f.Scope = &Scope{Terms: scope.Strings("terms"), Globs: scope.Strings("globs")}
		f.set("scope", f.Scope.String())
	}
}

func (f *folder) putParts(r record.Object) {
	for _, given := range r.Objects("anchors", "path") {
		a := entry(&f.Anchors, given.String("path"))
		a.Path, a.Symbols = given.String("path"), union(a.Symbols, given.Strings("symbols")...)
		a.Hash, a.Head = cmp.Or(given.String("hash"), a.Hash), cmp.Or(given.String("head"), a.Head)
	}
	for _, given := range r.Objects("facets", "symbol", "detail") {
		symbol := given.String("symbol")
		facet := entry(&f.Facets, symbol)
		*facet = Facet{
			Symbol: symbol,
			Detail: f.set(FacetKey(symbol), given.String("detail")),
			Flows:  union(facet.Flows, given.Strings("flows")...),
			Head:   cmp.Or(r.String("head"), facet.Head),
		}
	}
	for _, given := range r.Objects("behaviors", "concept_id", "detail") {
		id := given.String("concept_id")
		*entry(&f.Behaviors, id) = Behavior{id, f.set(behaviorKey(id), given.String("detail")), given.Strings("symbols")}
	}
	for _, given := range r.Objects("features", "concept_id") {
		feature := entry(&f.Features, given.String("concept_id"))
		feature.ConceptID = given.String("concept_id")
		if given.HasString("role") {
			feature.Role = given.String("role")
		}
	}
	if _, ok := r["steps"].([]any); ok {
		f.Steps = []Step{}
		var lines []string
		for i, given := range r.Objects("steps", "path", "role") {
			f.Steps = append(f.Steps, Step{given.String("path"), given.String("role"), given.Strings("symbols")})
			lines = append(lines, fmt.Sprintf("%d. %s", i+1, f.Steps[i]))
		}
		f.set("steps", strings.Join(lines, "\n"))
	}
}

func (f *folder) retract(target record.Object) bool {
	key := target.String("key")
	isKey := func(s string) bool { return s == key }
	switch target.String("kind") {
	case "note":
		f.Status = Retracted
		f.set("status", retractedText)
	case "anchor":
		remove(&f.Anchors, key)
		delete(f.stamps, anchorKey(key))
	case "facet":
		remove(&f.Facets, key)
		f.set(FacetKey(key), retractedText)
	case "behavior":
		remove(&f.Behaviors, key)
		f.set(behaviorKey(key), retractedText)
	case "feature":
		remove(&f.Features, key)
	case "invariant":
		f.Invariants = slices.DeleteFunc(f.Invariants, isKey)
	case "alias":
		f.IdentityAliases, f.IncidentAliases = slices.DeleteFunc(f.IdentityAliases, isKey), slices.DeleteFunc(f.IncidentAliases, isKey)
	default:
		f.warn("skipped a retract of the unknown kind %q", target.String("kind"))
		return false
	}
	return true
}

func (f *folder) capAliases() {
	all := f.IdentityAliases
	first, words := len(all), 0
	for ; first > 0; first-- {
		words += len(strings.Fields(all[first-1]))
		if kept := len(all) - first; kept >= minAliases && (kept >= maxAliases || words > maxAliasWords) {
			break
		}
	}
	f.HiddenAliases, f.IdentityAliases = all[:first], all[first:]
}

func union(list []string, more ...string) []string {
	for _, s := range more {
		if !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

type keyed interface{ key() string }

func (a Anchor) key() string   { return a.Path }
func (f Facet) key() string    { return f.Symbol }
func (b Behavior) key() string { return b.ConceptID }
func (f Feature) key() string  { return f.ConceptID }

// entry returns the element of list with the key, after appending an empty one if there is none.
func entry[T keyed](list *[]T, key string) *T {
	i := slices.IndexFunc(*list, func(e T) bool { return e.key() == key })
	if i < 0 {
		i = len(*list)
		*list = append(*list, *new(T))
	}
	return &(*list)[i]
}

func remove[T keyed](list *[]T, key string) {
	*list = slices.DeleteFunc(*list, func(e T) bool { return e.key() == key })
}

func (s Step) String() string {
	return strings.Join(append([]string{s.Path}, s.Symbols...), " ") + ": " + s.Role
}

func (s Scope) String() string {
	if len(s.Globs) == 0 {
		return strings.Join(s.Terms, ", ")
	}
	return strings.Join(s.Terms, ", ") + " in " + strings.Join(s.Globs, ", ")
}
