package hooks_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// writeNotes writes the specs, and a source file for each path that they name.
func (k *talk) writeNotes(specs ...object) {
	for _, spec := range specs {
		if path, ok := spec["path"].(string); ok {
			k.Write(path, source("Total", "1"))
		}
	}
	text, _ := json.Marshal(specs)
	k.coldstart(string(text), "kb", "write", "-", "--force")
}

func fileNote(path, summary string, aliases ...string) object {
	return object{"type": "file-single", "path": path, "summary": summary, "identityAliases": append([]string{}, aliases...)}
}

func TestWhichNotesAPromptGetsWhole(t *testing.T) {
	k := newTalk(t)
	specs := []object{
		fileNote("git/merge.go", "Checks the status of a pull request before a merge.", "merge status", "PR check"),
		fileNote("billing/proration.go", "A downgrade is credited by the day, through applyUnusedCredit.", "partial refunds"),
		fileNote("billing/index.go", "Lists invoices."),
		fileNote("mail/index.go", "Lists letters."),
		fileNote("mail/bounce.go", "An address is muted after three hard bounces.", "退信处理"),
		{"type": "lesson", "kind": "trap", "title": "Sandboxes share a clock", "body": "Freeze it.", "covers": []string{"mail"},
			"anchors": []object{{"path": "mail/bounce.go", "symbols": []string{"Total"}}}},
	}
	for i := range 20 {
		specs = append(specs, fileNote(fmt.Sprintf("widgets/w%d.go", i), "A widget with a gradient, a shadow, a border and a tooltip."))
	}
	k.writeNotes(specs...)
	k.Write("mail/bounce.go", source("Total", "1")+"\nfunc sweepQuarantine() {}\n\nfunc mailChimp() {}\n\nfunc loadBatch() {}\n")
	k.Write("mail/batch.go", source("loadBatch", "1"))
	k.coldstart("", "index")
	for i, c := range []struct{ prompt, want, not string }{
		{"merge the PR and check status", "", ""},
		{"thanks, go ahead", "", ""},
		{"add a widget", "", ""},
		{"fix index.go", "", ""},
		{"`Total` is wrong", "Sandboxes", "widgets/"},
		{"fix git/merge.go", "git/merge.go", "billing/"},
		{`see C:\work\shop\mail\index.go:12`, "mail/index.go", "billing/"},
		{"what's merge.go for?", "git/merge.go", "billing/"},
		{"who calls applyUnusedCredit", "billing/proration.go", "mail/"},
		{"sweepQuarantine hangs", "mail/bounce.go", "billing/"},
		{"sign up for MailChimp", "reference data", "mail/"},
		{"loadBatch hangs", "reference data", "mail/"},
		{"customers who downgrade get too much credit", "billing/proration.go", "mail/"},
		{"退信处理有问题", "mail/bounce.go", "billing/"},
		{"each widget needs a gradient, a shadow, a border and a tooltip, like widgets/w9.go", "widgets/w9.go", "widgets/w1.go"},
	} {
		reply := k.with(object{"session_id": fmt.Sprint("talk-", i)}).prompt(c.prompt)
		whole, _, _ := strings.Cut(reply, "Perhaps related")
		if c.want == "" {
			k.silent(reply)
		} else if !strings.Contains(whole, c.want) || strings.Contains(whole, c.not) {
			t.Errorf("%q: want %s without %s, got %s", c.prompt, c.want, c.not, reply)
		}
	}
}

func TestARecalledNoteOfAnyFormIsSmall(t *testing.T) {
	k := newTalk(t)
	long := strings.Repeat("Größenänderung der Rechnung ", 40)
	var steps []object
	for i := range 9 {
		path := fmt.Sprintf("services/billing/internal/steps/step_number_%d.go", i)
		k.Write(path, source("Total", "1"))
		steps = append(steps, object{"path": path, "role": long})
	}
	k.writeNotes(
		object{"type": "file-hub", "path": "ledger.go", "summary": long + "ledger",
			"facets": []object{{"symbol": "Total", "detail": long + "ledger"}, {"symbol": "Other", "detail": long + "ledger"}}},
		object{"type": "flow", "title": "Dunning letters from the first reminder to the handover to a collection agency", "summary": long, "steps": steps},
	)
	for _, prompt := range []string{"explain ledger.go", "explain dunning letters"} {
		recalled := k.prompt(prompt)
		k.says(recalled, "Größenänderung")
		k.fits(recalled, 600)
	}
}
