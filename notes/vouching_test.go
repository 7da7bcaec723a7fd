package notes

import (
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
	"coldstart/notes/internal/evidence"
	"coldstart/notes/internal/fold"
)

// moveAToTax moves the symbol a from cart.src to tax.src, whose note is then written.
func (p project) moveAToTax() {
	p.Write("cart.src", "b = 2\n")
	p.Write("tax.src", "rate = 3\na = 1\n")
	p.note(`{"type":"file-single","path":"tax.src","summary":"Taxes."}`)
}

func newTaxProject(t *testing.T) project {
	p := newProject(t)
	p.Write("tax.src", "rate = 3\n")
	p.Commit("Tax")
	return p
}

func (p project) wantUnverified(id string) {
	p.t.Helper()
	if worst := Worst(p.report(id).Claims); worst.State != Unverified {
		p.t.Errorf("%s reads %s, though a part of it was never verified", id, worst.Label())
	}
}

func TestAnArrivingSymbolVouchesForNoOtherInItsFile(t *testing.T) {
	for name, spec := range map[string]string{
		"anchor": `"type":"lesson","kind":"trap","body":"B",
			"anchors":[{"path":"cart.src","symbols":["a"]},{"path":"tax.src","symbols":["rate"]}]`,
		"step": `"type":"flow","steps":[{"path":"cart.src","symbols":["a"],"role":"adds"}],
			"anchors":[{"path":"tax.src","symbols":["rate"]}]`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newTaxProject(t)
			p.note(`{"id":"n","title":"T","verified":["cart.src"],` + spec + `}`)
			p.moveAToTax()
			p.wantUnverified("n")
		})
	}
}

func TestFollowingAStepDoesNotConfirmTheCoveredCode(t *testing.T) {
	p := newTaxProject(t)
	p.Write("lib/x.src", "x = 1\n")
	p.Commit("Lib")
	p.note(`{"type":"flow","id":"n","title":"T","covers":["lib"],"verified":["cart.src"],
		"steps":[{"path":"cart.src","symbols":["a"],"role":"adds"}]}`)
	p.Write("lib/x.src", "x = 2\n")
	p.Commit("Reverse it")
	p.moveAToTax()
	if flow := p.report("n"); flow.Steps[0].Path != "tax.src" || !flow.Drift.Changed() {
		t.Errorf("the flow has the step %s and reads %s", flow.Steps[0], flow.Drift.Label())
	}
}

func TestAFlowThatComesBackToAFileKeepsItsStamps(t *testing.T) {
	p := newTaxProject(t)
	steps := `"steps":[{"path":"cart.src","role":"asks"},{"path":"tax.src","role":"taxes"},{"path":"cart.src","role":"sums"}]`
	p.note(`{"type":"flow","id":"n","title":"T","verified":["cart.src"],` + steps + `}`)
	p.note(`{"type":"flow","id":"n","verified":["tax.src"]}`)
	p.wantStates("n", Fresh, Fresh, Fresh)
	p.note(`{"type":"flow","id":"n",` + strings.Replace(steps, "asks", "begs", 1) + `}`)
	p.wantStates("n", Unverified, Fresh, Unverified)
}

func TestTheWorstClaimKeepsTheCaveatOfAnother(t *testing.T) {
	claims := []Claim{{Verdict: evidence.Verdict{State: Intact}}, {Verdict: evidence.Verdict{State: Fresh, OneFile: true}}}
	if label := Worst(claims).Label(); label != "[code unchanged; only this file checked]" {
		t.Errorf("they read %s", label)
	}
}

func newProjectWithSubmodule(t *testing.T) project {
	p, lib := newProject(t), testrepo.New(t)
	lib.Write("x.src", "x = 1\n")
	lib.Write(".gitignore", "local.src\n")
	lib.Commit("Begin")
	p.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", lib.Dir, "lib")
	p.Commit("Lib")
	return p
}

func TestAnEditInACoveredSubmoduleIsDrift(t *testing.T) {
	p := newProjectWithSubmodule(t)
	p.note(`{"type":"lesson","kind":"decision","id":"n","title":"T","body":"B","covers":["lib"]}`)
	for text, want := range map[string]string{"x = 2\n": fold.Changed, "x = 1\n": fold.Unchanged} {
		p.Write("lib/x.src", text)
		if drift := p.report("n").Drift; drift.State != want {
			t.Errorf("with %q it reads %s", text, drift.Label())
		}
	}
}

func TestAnAbsenceIsNotCheckedInASubmoduleThatIsNotThere(t *testing.T) {
	p := newProjectWithSubmodule(t)
	p.Git("submodule", "deinit", "-q", "lib")
	p.Write(".gitmodules", "\n"+p.Git("show", "HEAD:.gitmodules")+"\n")
	p.note(`{"type":"lesson","kind":"absence","id":"n","title":"T","body":"B","scope":{"terms":["coupon"]}}`)
	if absence := p.open().Absence(p.report("n").Note); absence.Checked {
		t.Errorf("it reads %s", absence.Label())
	}
}
