package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/cmd/sdk"
	"coldstart/fixtures/testrepo"
)

const (
	shopBefore = "from rates import rate\n\ndef total(cart):\n    return sum(cart)\n\n" +
		"def tax(cents):\n    return cents * rate()\n"
	facet = `{"type":"file-hub","path":"shop.py",
		"facets":[{"symbol":"%s","detail":"It's in cents."},{"symbol":"tax","detail":"Rounds."}]}`
	steps = `"steps":[{"path":"shop.py","symbols":["total"],"role":"sums"},{"path":"rates.py","role":"gives the rate"}]`
	flow  = `{"type":"flow","id":"pay","title":"Paying",` + steps + `,"verified":["shop.py","rates.py"]}`
	trap  = `{"type":"lesson","kind":"trap","title":"T","body":"B",
		"anchors":[{"path":"shop.py","symbols":["total"]}],"verified":["shop.py"]}`
	absence = `{"type":"lesson","kind":"absence","title":"No coupons","body":"None.",
		"scope":{"terms":["coupon"],"globs":["%s"]}}`
	oldThread = `{"v":1,"ts":"2020-01-01T00:00:00.000Z","id":"old","type":"lesson","op":"put","title":"Old","x-kind":"thread"}`

	changeTotal = `sed -i.bak 's/sum(cart)/max(cart)/' shop.py`
	removeTotal = `sed -i.bak '3,4d' shop.py`
)

// troubles are the ways for a notebook to need work: a spec that is written and committed, and then a script.
var troubles = []struct{ kind, spec, script string }{
	{"changed", fmt.Sprintf(facet, "total"), changeTotal},
	{"changed", trap, changeTotal},
	{"changed", flow, changeTotal},
	{"uses", fmt.Sprintf(facet, "total"), `sed -i.bak 's/19/7/' rates.py`},
	{"missing", fmt.Sprintf(facet, "total"), removeTotal},
	{"missing", flow, removeTotal},
	{"missing", trap, removeTotal},
	{"moved", fmt.Sprintf(facet, "total"), `sed -i.bak 's/def total/def amount/' shop.py`},
	{"moved", trap, `git mv shop.py store.py`},
	{"unverified", `{"type":"flow","title":"Paying",` + steps + `}`, ""},
	{"aged", `{"type":"lesson","kind":"decision","title":"T","body":"B","covers":["lib"]}`, `echo 'b = 2' >> lib/a.py`},
	{"absence", fmt.Sprintf(absence, "*.py"), `echo 'coupon = 1' >> lib/a.py`},
	{"unchecked", fmt.Sprintf(absence, "gone/*.py"), ""},
	{"idle", trap, `echo '` + oldThread + `' > .coldstart/notebook/.raw/old.jsonl`},
	{"unreadable", trap, `echo '{"v":1,' > .coldstart/notebook/.raw/torn.jsonl`},
	{"lost", trap, `coldstart kb add rates.py -m Flat. && git clean -fdq`},
	{"uncommitted", trap, `coldstart kb add rates.py -m Flat.`},
	{"contested", fmt.Sprintf(facet, "total"), `git checkout -qb side && coldstart kb add shop.py total -m 'In euros.' &&
		coldstart kb commit && git checkout -q - && coldstart kb add shop.py total -m "In 'yen'." && coldstart kb commit &&
		git merge -q --no-edit side`},
}

func taskOf(t *testing.T, repo *testrepo.Repo, kind string) sdk.KBTask {
	t.Helper()
	var status sdk.KBStatusResult
	out := repo.Run("sh", "-c", "coldstart kb status --json 2>/dev/null")
	if err := json.Unmarshal([]byte(out), &status); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if i := slices.IndexFunc(status.Tasks, func(task sdk.KBTask) bool { return task.Kind == kind }); i >= 0 {
		return status.Tasks[i]
	}
	return sdk.KBTask{}
}

// commandsOf gives each way that a task offers for its first item.
func commandsOf(task sdk.KBTask) (ways [][]string) {
	if task.Command != "" {
		return [][]string{{task.Command}}
	}
	for _, item := range task.Items[:min(len(task.Items), 1)] {
		for _, remedy := range item.Remedies {
			if len(remedy.Commands) > 0 {
				ways = append(ways, remedy.Commands)
			}
		}
	}
	return ways
}

func TestEachCommandThatStatusShowsEndsItsItem(t *testing.T) {
	t.Parallel()
	for _, trouble := range troubles {
		t.Run(trouble.kind, func(t *testing.T) {
			t.Parallel()
			repo := testrepo.New(t)
			repo.Write("shop.py", shopBefore)
			repo.Write("rates.py", "def rate():\n    return 19\n")
			repo.Write("lib/a.py", "a = 1\n")
			repo.Write(".gitignore", "*.bak\n")
			repo.Commit("Begin")
			repo.Run("sh", "-c", `printf %s "$0" | coldstart kb write - && coldstart kb commit`, trouble.spec)
			repo.Run("sh", "-c", trouble.script)
			task, page := taskOf(t, repo, trouble.kind), repo.Run("coldstart", "kb", "status")
			if len(commandsOf(task)) == 0 {
				t.Fatalf("no command is offered:\n%s", page)
			}
			for _, commands := range commandsOf(task) {
				copied := repo.At(filepath.Join(t.TempDir(), "copy"))
				if err := os.CopyFS(copied.Dir, os.DirFS(repo.Dir)); err != nil {
					t.Fatal(err)
				}
				follow(t, copied, commands, page)
				onlyShows := strings.HasPrefix(commands[0], "coldstart kb diff ")
				if left := taskOf(t, copied, trouble.kind).Count; !onlyShows && left >= task.Count {
					t.Errorf("after %q, %d of %d are left", commands, left, task.Count)
				}
			}
		})
	}
}

// follow runs commands as their reader would, with the capitals filled in.
func follow(t *testing.T, repo *testrepo.Repo, commands []string, page string) {
	t.Helper()
	lastWord := ""
	for _, command := range commands {
		if !strings.Contains(page, command) {
			t.Errorf("the text lacks %s", command)
		}
		filled := strings.NewReplacer("NEW-PATH", "shop.py", "NEW-SYMBOL", "tax", "NEW-ID", lastWord).Replace(command)
		_, written, _ := strings.Cut(repo.Run("sh", "-c", filled), "→ ")
		lastWord, _, _ = strings.Cut(written, "\n")
	}
}

func TestStatusIsCappedAndSaysWhenNothingNeedsDoing(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t)
	var specs []string
	for i := range 5 {
		repo.Write(fmt.Sprint(i, ".txt"), "one\n")
		specs = append(specs, fmt.Sprintf(`{"type":"file-single","path":"%d.txt","summary":"One."}`, i))
	}
	repo.Run("sh", "-c", `printf %s "$0" | coldstart kb write -`, strings.Join(specs, "\n"))
	if page := repo.Run("coldstart", "kb", "status"); !strings.Contains(page, "Nothing needs doing.") {
		t.Error(page)
	}
	for i := range specs {
		repo.Write(fmt.Sprint(i, ".txt"), "two\n")
	}
	page := repo.Run("coldstart", "kb", "status")
	if strings.Count(page, "kb verify") != 3 || !strings.Contains(page, "2 more (--max 5)") {
		t.Error(page)
	}
	if page := repo.Run("coldstart", "kb", "status", "--max", "5"); strings.Count(page, "kb verify") != 5 {
		t.Error(page)
	}
}

func TestStatusSaysHowToRestoreANotebookThatIsOnlyInGit(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t)
	repo.Write("a.txt", "one\n")
	repo.Run("sh", "-c", "coldstart kb add a.txt -m One. && coldstart kb commit && git rm -rq .coldstart && rm -rf .coldstart")
	page, _ := repo.Try("coldstart", "kb", "status")
	repo.Run("sh", "-c", strings.Split(page+"``", "`")[1])
	if after := repo.Run("coldstart", "kb", "status"); !strings.Contains(after, "claims: 1 fresh") {
		t.Errorf("%s\n%s", page, after)
	}
}
