package hooks_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAShortTaskOfThreeEditsIsCaptured(t *testing.T) {
	k := newTalk(t)
	k.silent(k.prompt("Change the numbers"), k.edit("2", "a.go", "b.go", "c.go", "b.go"))
	asked := k.stop()
	k.says(asked, "b.go: edited ×2, no note\n  a.go: edited, no note\n  c.go", "coldstart kb write - --session one", `"type":"file-single"`, "decision", "correction")
	k.fits(asked, 3500)
	k.silent(k.send("stop", object{"stop_hook_active": true}), k.prompt(asked))

	// Offered is not captured.
	k.says(k.worklist(), "a.go", "b.go", "c.go")
	specs := `[{"type":"file-single","path":"a.go","summary":"A is in cents."},{"type":"file-hub","path":"b.go","facets":[{"symbol":"B","detail":"Never zero."}]}]`
	k.says(k.coldstart(specs, "kb", "write", "-", "--session", "one"), "coverage: 2 of 3 worklist files noted; left: c.go\n")
	k.says(k.coldstart(specs, "kb", "write", "-", "--json"), `"coverage":{"noted":2,"total":3,"left":["c.go"]}`)
	k.says(k.worklist("--session", "one"), "c.go", "!a.go", "!b.go")
	k.coldstart("", "kb", "add", "c.go", "-m", "C is the default.")
	k.says(k.worklist(), "No file of this conversation is waiting")
	k.says(k.worklist("--session", "other"), "no such conversation", "kb write")
	k.silent(k.failures())
}

func TestAQueuedNotesFileLeavesTheListUntilItChanges(t *testing.T) {
	k := newTalk(t)
	k.edit("2", "a.go", "b.go")
	specs := `[{"type":"file-single","path":"a.go","summary":"Perhaps cents.","confidence":"low"},{"type":"file-single","path":"b.go","summary":"In cents."}]`
	k.At(k.Dir+"/.git").Write("specs", specs)
	written, _ := k.Try("coldstart", "kb", "write", ".git/specs", "--session", "one")
	k.says(written, "review", "coverage: 2 of 2")
	k.says(k.worklist(), "No file")
	k.edit("3", "a.go")
	k.says(k.worklist(), "a.go: edited ×2")
}

func TestNotesAreNeverAskedForTwiceInARow(t *testing.T) {
	k := newTalk(t)
	k.edit("2", "a.go", "b.go", "c.go")
	k.says(k.stop(), "a.go")
	k.silent(k.prompt("More"), k.edit("2", "d.go", "e.go", "f.go"), k.stop(), k.prompt("Thanks"))
	k.says(k.stop(), "a.go", "f.go")
	// What was offered and declined is no reason to ask again.
	k.silent(k.stop(), k.stop(), k.edit("3", "a.go", "b.go", "c.go"), k.stop(), k.stop())
}

func TestOnlyANaturalStopAsks(t *testing.T) {
	k := newTalk(t)
	k.edit("2", "a.go", "b.go", "c.go")
	switchedOff := k.with(nil)
	switchedOff.env = append([]string{"COLDSTART_CAPTURE=off"}, k.env...)
	k.silent(switchedOff.stop(),
		k.send("stop", object{"stop_hook_active": true}),
		k.send("stop", object{"permission_mode": "plan"}),
		k.send("stop", object{"background_tasks": []object{{"type": "subagent", "status": "running"}}}))
	k.says(k.send("stop", object{"background_tasks": []object{{"type": "shell", "status": "running"}}}), "Worklist (3 files)")
}

func TestSmallerWorkIsAskedForOnceItRests(t *testing.T) {
	k := newTalk(t)
	k.silent(k.read("c.go"), k.stop(), k.stop(), k.edit("2", "a.go", "b.go"), k.stop(), k.prompt("Thanks"))
	k.says(k.stop(), "a.go: edited, no note\n  b.go: edited, no note\n  c.go: read, no note")

	committing := k.with(object{"session_id": "two"})
	committing.silent(committing.edit("3", "a.go", "b.go"), committing.ran("git commit -am Three"))
	committing.says(committing.stop(), "Worklist (2 files)")
}

func TestAnEditPutsTheClaimsThatItOutdatesOnTheList(t *testing.T) {
	k := newTalk(t)
	k.Write("config.json", "{\"retries\": 1}\n")
	for _, args := range [][]string{{"a.go", "A", "-m", "A is always one."}, {"b.go", "-m", "B is one too."}, {"c.go", "-m", "C holds."},
		{"config.json", "--kind", "trap", "-m", "One retry is all the server takes."}} {
		k.coldstart("", append([]string{"kb", "add"}, args...)...)
	}
	k.read("b.go")
	k.Write("c.go", "// Only a comment.\n"+source("C", "1"))
	k.ran("sed -i 1i// c.go")
	k.edit("2", "a.go")
	k.says(k.stop(), "a.go: edited, 1 stale claim", "a.go A [evidence changed]", "A is always one.\n    - return 1\n    + return 2\n", "!b.go", "!c.go")
	k.coldstart("", "kb", "verify", "a.go", "A")
	k.says(k.worklist(), "No file")

	k.Write("config.json", "{\"retries\": 5}\n")
	k.Git("rm", "-q", "b.go")
	k.ran("echo 5 > config.json; git rm b.go")
	k.says(k.worklist(), "config.json: edited, 1 stale claim\n", `+ {"retries": 5}`, "b.go summary [anchor missing]")
}

func TestThePromptForThreeRewrittenFilesIsSmall(t *testing.T) {
	k := newTalk(t)
	for _, path := range []string{"a.go", "b.go", "c.go"} {
		k.coldstart("", "kb", "add", path, "-m", strings.Repeat("A long account of this file. ", 20))
		k.edit(strings.Repeat("somethingRatherLong(1, 2, 3) +\n\t\t", 200)+"2", path)
	}
	k.fits(k.stop(), 3500)
}

func TestASubagentKeepsItsAnswerAndHandsOverItsEdits(t *testing.T) {
	k := newTalk(t)
	sub := k.with(object{"agent_id": "sub1"})
	sub.silent(sub.read("d.go"), sub.edit("2", "a.go", "b.go", "c.go"), sub.toRun("coldstart kb worklist"))
	sub.says(sub.worklist(), "d.go: read", "a.go: edited, no note", "--session one --agent sub1")
	sub.silent(sub.send("subagent-stop", nil))
	k.says(k.stop(), "a.go: edited by a subagent", "!d.go", "!--agent")
	k.says(k.worklist(), "!d.go")
}

func TestOnlyTheRepositorysOwnSourceIsListed(t *testing.T) {
	k := newTalk(t)
	outside := filepath.Join(t.TempDir(), "outside.go")
	k.At(filepath.Dir(outside)).Write("outside.go", source("O", "1"))
	if err := os.Symlink(outside, filepath.Join(k.Dir, "link.go")); err != nil {
		t.Fatal(err)
	}
	k.Write(".gitignore", "scratch/\n")
	k.Write(".coldstart/.coldstartignore", "\ufeffdocs/\r\nb.go\r\n!keep.json")
	k.Write("image.png", "\x00PNG")
	unwanted := []string{outside, "link.go", "image.png", "b.go", "absent.go", ".git/config", ".coldstart/.coldstartignore"}
	for _, path := range []string{"scratch/x.go", "docs/guide.md", "package.json", ".env", "dist/app.js"} {
		k.Write(path, "text\n")
		unwanted = append(unwanted, path)
	}
	for _, path := range []string{"keep.json", "sub/with space.go", "sub/[id].ts", "sub/outlined.go"} {
		k.Write(path, "text\n")
	}
	for _, path := range unwanted {
		k.send("post-tool", k.fileTool("Edit", path))
	}
	k.coldstart("", "index")
	k.ran("coldstart gs outlined.go; grep -n A a.go")
	k.with(object{"cwd": filepath.Join(k.Dir, "sub")}).ran(`cat "with space.go" '[id].ts' ../keep.json`)
	k.with(object{"tool_response": object{"error": object{"message": "no match"}}}).send("post-tool", k.fileTool("replace", "c.go"))
	k.says(k.worklist(), "Worklist (4 files):\n  sub/with space.go: read, no note\n  sub/[id].ts: read, no note\n  keep.json: read, no note\n  sub/outlined.go: skimmed, no note\n")
}

func TestAChecklistReplacesTheContract(t *testing.T) {
	k := newTalk(t)
	k.Write(".coldstart/checklist.md", "\ufeffOur way:\r\n{{WORKLIST}}\r\nnode {{CLI}} kb write - --root {{ROOT}} --session {{SID}} --agent {{AID}}")
	k.edit("2", "a.go", "b.go", "c.go")
	k.says(k.stop(), "\nOur way:\nWorklist (3 files):\n  a.go", "\ncoldstart kb write - --root "+k.Dir+" --session one --agent main\n", "!file-single")
	k.Write(".coldstart/checklist.md", "Be brief.\n{{CONTRACT}}")
	k.says(k.worklist(), "a.go", "Be brief.", "file-single")
}

func TestEachConversationAndWorktreeHasItsOwnList(t *testing.T) {
	k := newTalk(t)
	linked := k.with(object{"cwd": filepath.Join(t.TempDir(), "linked")})
	linked.Repo = k.At(linked.common["cwd"].(string))
	k.Git("worktree", "add", "-q", linked.Dir)
	k.read("a.go")
	linked.read("b.go")
	k.with(object{"session_id": "../two $(x)"}).read("c.go")
	k.says(linked.worklist(), "b.go", "!a.go")
	k.says(k.worklist("--session", "../two $(x)"), "c.go", "!a.go", "!$(x)")
	k.env = append(k.env, "CODEX_SESSION_ID=one")
	k.says(k.worklist(), "a.go", "!b.go", "!c.go")
}

func TestAFolderOutsideGitIsCapturedToo(t *testing.T) {
	k := newTalk(t)
	if err := os.RemoveAll(filepath.Join(k.Dir, ".git")); err != nil {
		t.Fatal(err)
	}
	k.coldstart("", "kb", "init")
	k.Write(".coldstartignore", "d.go\n")
	k.edit("2", "a.go", "b.go", "sub/c.go", "d.go")
	k.says(k.with(object{"cwd": filepath.Join(k.Dir, "sub")}).stop(), "Worklist (3 files)", "sub/c.go")
}

func TestAOneLineFixAfterAHuntIsCaptured(t *testing.T) {
	k := newTalk(t)
	for _, name := range strings.Fields("a b c d e f") {
		k.silent(k.read(name + ".go"))
	}
	k.silent(k.stop(), k.prompt("Then fix it"), k.edit("2", "f.go"))
	asked := k.stop()
	k.says(asked, "bug-cause", "f.go: edited", "in the user's own words, as incidentAliases",
		"`echo '[…]' | coldstart kb write - --session one`")
	k.fits(asked, 3500)
	k.silent(k.prompt("And this"), k.stop(), k.read("e.go"), k.edit("2", "e.go"), k.stop())

	hunt := func(k *talk) {
		k.ran("rg Total; cat a.go b.go")
		k.with(object{"hook_event_name": "PostToolUseFailure"}).ran("go test")
		k.ran("sed -n 1,2p c.go")
		k.ran("sed -n 3,5p c.go")
		k.ran("grep -r Sum .")
	}
	delegating := k.with(object{"session_id": "delegating"})
	hunt(delegating.with(object{"agent_id": "sub1"}))
	delegating.edit("3", "c.go")
	k.says(delegating.stop(), "bug-cause or trap")

	diligent := k.with(object{"session_id": "diligent"})
	hunt(diligent)
	k.silent(diligent.edit("4", "c.go"), diligent.toRun("coldstart kb add c.go C --kind trap -m Cents."), diligent.stop())
}

func TestARenameIsNotCaptured(t *testing.T) {
	k := newTalk(t)
	paths := strings.Fields("a.go b.go c.go d.go e.go f.go")
	k.edit("oldName(1)", paths...)
	k.Commit("Use it")
	k = k.with(object{"session_id": "two"})
	k.ran("cat *.go")
	k.edit("newName(1)", paths...)
	k.silent(k.stop(), k.stop())
	k.Commit("Rename it")
	k.silent(k.ran("git commit -am Rename"), k.stop(), k.failures())

	k.edit("newerName(1)", paths...)
	k.edit("newerName(1) + 1", "b.go")
	k.says(k.stop(), "b.go: edited")
}

func TestSymptomsAreKeptOnEveryKindOfNote(t *testing.T) {
	k := newTalk(t)
	for symptom, spec := range map[string]string{
		"basket":  `"type":"file-hub","path":"a.go","facets":[{"symbol":"A","detail":"In cents."}]`,
		"invoice": `"type":"flow","title":"Summing","steps":[{"path":"b.go","role":"sums"}]`,
		"receipt": `"type":"file-single","path":"c.go","summary":"In cents."`,
		"voucher": `"type":"lesson","kind":"trap","title":"Rounding","body":"Down.","anchors":[{"path":"d.go"}]`,
	} {
		k.coldstart(`{"incidentAliases":["my `+symptom+` is off"],`+spec+`}`, "kb", "write", "-")
		k.says(k.coldstart("", "kb", "search", symptom), ".go")
	}
}
