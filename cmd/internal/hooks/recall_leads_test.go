package hooks_test

import (
	"fmt"
	"strings"
	"testing"
)

func (k *talk) inConversation(name string) *talk { return k.with(object{"session_id": name}) }

// widgets are notes that have nothing to do with any prompt.
func widgets(count int) (specs []object) {
	for i := range count {
		specs = append(specs, fileNote(fmt.Sprintf("widgets/w%d.go", i), "A widget with a gradient, a shadow, a border and a tooltip."))
	}
	return specs
}

func TestALikelyNoteGetsOneLineOnceAndMayStillComeWhole(t *testing.T) {
	k := newTalk(t)
	k.writeNotes(append(widgets(20), fileNote("media/fit.go", "Keeps the orientation of an image."),
		object{"type": "lesson", "kind": "trap", "title": "Decoders lie", "body": "Never trust them.",
			"anchors": []object{{"path": "media/fit.go"}}})...)
	const symptom = "portrait photos from phones end up sideways once uploaded"
	k.says(k.prompt(symptom), "reference data", "\n- media/fit.go: Keeps the orientation", "!widgets/", "![fresh]")
	k.silent(k.prompt(symptom))
	k.says(k.prompt("what keeps the orientation of an image in a gallery"),
		"media/fit.go\n  summary [fresh]", `- trap "Decoders lie" (`)
	k.silent(k.inConversation("chore").prompt("thanks! commit the photos and push"))

	k.Write("media/fit.go", source("Total", "2"))
	k.says(k.inConversation("later").prompt(symptom), "- media/fit.go [evidence changed]: ")
}

func TestAPointerSaysThatAnAbsenceIsBroken(t *testing.T) {
	k := newTalk(t)
	k.writeNotes(append(widgets(20), object{"type": "lesson", "kind": "absence", "title": "Nothing turns images",
		"body": "No code minds the orientation of an image.", "scope": object{"terms": []string{"exifRotate"}}})...)
	k.Write("turn.go", "package shop\n\nfunc exifRotate() {}\n")
	k.coldstart("", "index")
	k.says(k.prompt("portrait photos from phones end up sideways once uploaded"), "Perhaps related", "[absence broken]")
}

func TestAtMostFivePointersAndNoNextBestOnes(t *testing.T) {
	k := newTalk(t)
	specs := widgets(40)
	for i := range 7 {
		specs = append(specs, fileNote(fmt.Sprintf("media/m%d.go", i), "Keeps the orientation of an image, and its contrast."))
	}
	k.writeNotes(specs...)
	const symptom = "portrait photos from phones end up sideways, with washed out colours"
	reply := k.prompt(symptom)
	if got := strings.Count(reply, "\n- media/"); got != 5 {
		t.Errorf("%d pointers in\n%s", got, reply)
	}
	k.fits(reply, 700)
	k.silent(k.prompt(symptom))
}

func TestTheWordsOfItsCodeLeadToANote(t *testing.T) {
	k := newTalk(t)
	k.writeNotes(append(widgets(20), fileNote("billing/late.go", "Runs nightly."))...)
	k.Write("billing/late.go", source("Total", "1")+"\n// An overdue tenant gets a penalty, unless the landlord waives it.\n")
	const prompt = "the landlord says that an overdue tenant was spared the penalty"
	k.silent(k.prompt(prompt))
	k.coldstart("", "index")
	k.says(k.prompt(prompt), "- billing/late.go")
}

const ledger = `package shop

import "fmt"

func settleLedger(name string) error {
	return fmt.Errorf("cannot settle ledger %q before noon", name)
}

func audit() {
	println("the books do not balance")
	println("said in two places")
}

func twinName() { println("said in two places") }
`

func TestPlacesNeedNoNotebook(t *testing.T) {
	k := newTalk(t)
	k.Write("books/ledger.go", ledger)
	k.Write("other/twin.go", source("twinName", "1"))
	k.silent(k.prompt("why is settleLedger slow")) // There is no index yet.
	k.coldstart("", "index")
	const declared = "- books/ledger.go:5 declares settleLedger L5-7"
	for i, c := range []struct{ prompt, want string }{
		{"why is settleLedger slow", declared},
		{"请看settleLedger为什么很慢", declared},
		{"settleLedgerが遅い", declared},
		{"who calls audit()?", "- books/ledger.go:9 declares audit"},
		{"panic: boom\nshop.audit(...)\n\t/build/src/books/ledger.go:11 +0x1a", "- books/ledger.go:11 in audit L9-12"},
		{"崩溃在books/ledger.go:11这里", "- books/ledger.go:11 in audit"},
		{`it says "books do not balance" at night`, `- books/ledger.go:10 has "books do not balance" in audit`},
		{`error: cannot settle ledger "rent" before noon`, "- books/ledger.go:6 has "},
		{`it prints "said in two places"`, ""},
		{"twinName is slow", ""},
		{"see books/ledger.go:900", ""},
		{"audit the last commit", ""},
	} {
		conversation := k.inConversation(fmt.Sprint("talk-", i))
		reply := conversation.prompt(c.prompt)
		if !strings.Contains(reply, c.want) || strings.Count(reply, "\n- ") != min(len(c.want), 1) {
			t.Errorf("%q: want %q, got %q", c.prompt, c.want, reply)
		}
		k.silent(conversation.prompt(c.prompt))
	}

	k.Write("books/ledger.go", "// Moved down.\n"+ledger)
	k.says(k.prompt("why is settleLedger slow"), "books/ledger.go:6 declares settleLedger L6-8")
}
