package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint"
	"coldstart/gitint/globs"
	"coldstart/nav"
	"coldstart/notes"
)

const (
	// wideReach is the number of users from which a file's reach is worth a word.
	wideReach = 10
	// A usual partner has been in at least fewestTogether commits of a file, and in half of them.
	fewestTogether = 3
)

// inspection is the state of one Suggest.
type inspection struct {
	files []FileRisk
	// edited are the files of the change; work adds those that earlier commits of the plan changed.
	edited, work []string
	// since is the ref at which the change began, or "" if that is not known.
	since    string
	plan     *notes.Note
	findings []Suggestion
}

func (r *inspection) add(check, path, format string, args ...any) {
	r.findings = append(r.findings, Suggestion{Check: check, Path: path, Message: fmt.Sprintf(format, args...)})
}

func (r *inspection) paths() []string {
	return lists.Map(r.files, func(file FileRisk) string { return file.Path })
}

// checkBroken reports what still names a file or symbol that the reviewed files no longer have.
func (r *inspection) checkBroken(all []nav.Breakage) {
	paths := r.paths()
	for _, broken := range all {
		if !slices.Contains(paths, broken.Path) {
			continue
		}
		gone := broken.Path + " is gone"
		if broken.Symbol != "" {
			gone = broken.Symbol + " is gone from " + broken.Path
		}
		users := lists.Distinct(lists.Map(broken.Places, func(place nav.BrokenPlace) string { return place.Path }))
		message := fmt.Sprintf("%s, but is still named in %s", gone, text.Counted(len(users), "file"))
		if slices.ContainsFunc(broken.Places, func(place nav.BrokenPlace) bool { return place.Possible }) {
			message += " (? is a match by name only)"
		}
		r.findings = append(r.findings, Suggestion{"broken", broken.Path, message, broken.Places})
	}
}

func (r *inspection) checkGuards(guards []notes.Report) {
	paths := r.paths()
	for _, guard := range guards {
		switch concerned := lists.Filter(paths, guard.Concerns); {
		case guard.Kind == notes.Incident:
			r.add("incident", concerned[0], "%s had the %s", text.FirstOf(concerned, 2), incidentLine(guard.Note))
		case guard.Kind == notes.Decision || guard.Kind == notes.Invariant:
			r.add("decision", concerned[0], "%s must keep to the %s", text.FirstOf(concerned, 2), text.NoteHeading(guard.Note))
		default:
			invariants := slices.Clone(text.UnclaimedInvariants(guard.Note))
			for _, c := range guard.Claims {
				if c.Kind == notes.InvariantClaim {
					invariants = append(invariants, c.Text+" "+c.Label())
				}
			}
			r.add("decision", concerned[0], "%s must keep to: %s", text.FirstOf(concerned, 2), strings.Join(invariants, "; "))
		}
	}
}

func (r *inspection) checkPlan() {
	if r.plan == nil || len(r.edited) == 0 {
		return
	}
	scope := r.plan.Plan
	for _, file := range r.edited {
		excluded := slices.IndexFunc(scope.OutOfScope, func(item string) bool { return notes.Matches(strings.TrimSuffix(item, "/"), file) })
		switch {
		case excluded >= 0:
			r.add("plan", file, "%s is out of scope (%s) for %s", file, scope.OutOfScope[excluded], r.plan.ID)
		// Nobody need plan a test.
		case len(scope.Files) > 0 && !plan.IsPlanned(scope, file) && !nav.IsTest(file):
			r.add("plan", file, "%s is not among the files of %s", file, r.plan.ID)
		}
	}
	isTestFile := func(item string) bool {
		return !strings.Contains(item, " ") && !strings.Contains(item, ":") && nav.IsTest(item)
	}
	for _, planned := range slices.Concat(scope.Files, lists.Filter(scope.Tests, isTestFile)) {
		if !slices.ContainsFunc(r.work, func(file string) bool { return notes.Matches(planned, file) }) {
			r.add("plan", planned, "%s is in %s, and is not edited yet", planned, r.plan.ID)
		}
	}
}

func (r *inspection) checkFiles() {
	done := map[string]bool{}
	for _, file := range slices.Concat(r.work, r.paths()) {
		done[file] = true
	}
	for _, file := range r.files {
		if file.Score >= mediumRisk {
			r.add("risk", file.Path, "%s", file.sum())
		}
		if users := file.adjacent.UsedBy; len(users) >= wideReach {
			r.add("reach", file.Path, "%d files use %s; coldstart impact lists them", len(users), file.Path)
		}
		switch tests := file.adjacent.Tests; {
		case !file.isCode || slices.ContainsFunc(tests, func(test string) bool { return done[test] }):
		case len(tests) == 0:
			r.add("tests", file.Path, "no test uses %s directly", file.Path)
		default:
			r.add("tests", file.Path, "no test of %s is edited: %s", file.Path, text.FirstOf(tests, 2))
		}
	}
	for _, file := range r.files {
		for _, partner := range file.adjacent.EditedTogether {
			if partner.Together >= fewestTogether && 2*partner.Together >= partner.Commits && !done[partner.Path] {
				done[partner.Path] = true
				r.add("partner", partner.Path, "%s is not edited, but was in %d of %d commits of %s", partner.Path, partner.Together, partner.Commits, file.Path)
			}
		}
	}
}

// checkClaims finds the claims that the change has made stale or, where its start is not known, all stale ones on its files.
func (r *inspection) checkClaims(nb *ops.Notebook) error {
	findings, err := kb.StaleFindings(nb, r.since)
	if errors.Is(err, gitint.ErrNoMergeBase) {
		r.add("stale", notes.Dir, "the notes were not checked: %v", err)
		return nil
	}
	paths := r.paths()
	for _, finding := range findings {
		usesOne := slices.ContainsFunc(finding.Uses, func(used notes.Place) bool { return slices.Contains(paths, used.Path) })
		isConcerned := usesOne || slices.ContainsFunc(paths, finding.On) || finding.Kind == notes.CoverClaim && r.since != ""
		if finding.Check != kb.ContestedNote && isConcerned {
			r.add("stale", finding.Where(), "%s", finding.Message)
		}
	}
	return err
}

func (r *inspection) checkPatterns(rules *policy.Policy, paths []string) {
	for _, rule := range rules.Rules {
		for _, pattern := range rule.Patterns {
			filter, err := globs.New(pattern)
			if err == nil && !strings.HasPrefix(pattern, "!") && !slices.ContainsFunc(paths, filter.Accepts) {
				r.add("policy", policy.File, "%s:%d: the pattern %s of %s matches no file", policy.File, rule.Line, pattern, rule.ID)
			}
		}
	}
}
