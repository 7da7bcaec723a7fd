package hooks_test

import (
	"fmt"
	"testing"
)

func TestANoteIsRecalledOnceUntilCompaction(t *testing.T) {
	const gist = "Amounts are in cents"
	k := newTalk(t)
	k.Write("billing/invoice_total.go", source("InvoiceTotal", "1"))
	k.coldstart("", "kb", "add", "billing/invoice_total.go", "-m", gist+fmt.Sprintf(", and a merge of two lines must check the status of each%s.", longTail()))
	k.silent(k.prompt("merge the PR and check status"), k.prompt("<ide_opened_file>billing/invoice_total.go</ide_opened_file>hello"))

	recalled := k.prompt("Why is billing/invoice_total.go wrong?")
	k.says(recalled, gist, "[fresh]", "billing/invoice_total.go", "reference data")
	k.fits(recalled, 600)
	k.silent(k.prompt("Fix billing/invoice_total.go"), k.send("session-start", object{"source": "resume"}), k.prompt("Fix billing/invoice_total.go"))
	k.compact()
	k.says(k.prompt("Fix billing/invoice_total.go"), gist)
	k.send("pre-compact", nil)
	k.says(k.prompt("Fix billing/invoice_total.go"), gist)

	k.Write("billing/invoice_total.go", source("InvoiceTotal", "2"))
	k.says(k.with(object{"session_id": "two"}).prompt("Fix billing/invoice_total.go"), gist, "[evidence changed")
}

func longTail() (tail string) {
	for i := range 60 {
		tail += fmt.Sprint(", rule ", i)
	}
	return tail
}

func TestUsualPartnersAreNamedOnceTwoFilesAreEdited(t *testing.T) {
	k := newTalk(t)
	for i := range 3 {
		for _, path := range []string{"a.go", "c.go", "a_test.go", "gone.go"} {
			k.Write(path, fmt.Sprintln("package shop //", i))
		}
		k.Commit("Change them together")
	}
	k.Git("rm", "-q", "gone.go")
	// With no index yet there is nothing to say, and none is built.
	k.silent(k.edit("2", "a.go", "b.go"), k.prompt("Again"), k.failures())
	k.coldstart("", "index")

	k.silent(k.edit("3", "a.go", "a.go", "b_test.go"))
	k.says(k.edit("3", "b.go"), "c.go (in 4 of 4 commits of a.go)", "!a_test.go", "!gone.go", "!d.go")
	k.silent(k.edit("4", "d.go", "a.go"), k.prompt("Go on"), k.edit("5", "a.go"))
	k.says(k.edit("5", "b.go"), "c.go")
	k.silent(k.prompt("And these"), k.edit("6", "a.go", "c.go"))
}

func TestARepeatedFindIsTurnedBackOnlyWhileNothingChanged(t *testing.T) {
	k := newTalk(t)
	find := func() {
		k.silent(k.toRun("coldstart find shop Total"))
		k.coldstart("", "find", "shop", "Total")
		k.silent(k.ran("coldstart find shop Total"))
	}
	find()
	k.says(k.toRun(`coldstart find "shop Total"`), "DENY ", "already run this find")
	k.says(k.send("pre-tool", object{"tool_name": "mcp__coldstart__find", "tool_input": object{"query": "shop Total"}}), "DENY ")
	k.silent(k.toRun("coldstart find shop total"), k.toRun("coldstart find Total shop"))
	k.silent(k.toRun("coldstart find shop"), k.toRun("coldstart find shop Total --tests"), k.toRun("coldstart find shop Total --path a.go"),
		k.toRun("coldstart find shop Total && go test"), k.toRun("cd sub; coldstart find shop Total"),
		k.with(object{"agent_id": "sub1"}).toRun("coldstart find shop Total"))

	k.Write("a.go", source("A", "2")) // behind the hooks' back
	find()
	k.compact()
	find()
	k.send("post-tool", k.with(object{"hook_event_name": "PostToolUseFailure"}).with(bash("coldstart find other")).common)
	k.silent(k.toRun("coldstart find other"), k.failures())
}

func TestARunOfSearchesGetsOnePointer(t *testing.T) {
	k := newTalk(t)
	k.silent(k.ran("grep -r a ."), k.ran("rg b"), k.read("a.go"), k.ran("grep -r c ."), k.ran("go test | grep FAIL"), k.send("post-tool", object{"tool_name": "Grep"}))
	pointer := k.ran("git grep d")
	k.says(pointer, "coldstart find")
	k.fits(pointer, 200)
	k.silent(k.ran("rg e"), k.ran("rg f"), k.ran("rg g"), k.ran("rg h"))
}
