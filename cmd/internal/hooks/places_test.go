package hooks_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const (
	cartSource = `package shop

func Total(lines []int) int {
	return sum(lines) * 100
}

func Ship(weight int) int {
	return weight * 7
}

func Label() string {
	return "cart"
}
`
	totalTrap = "The sum is cached until touch is called."
	shipRule  = "The carrier bills whole kilograms."
)

func lesson(kind, title, body, symbol string) string {
	return fmt.Sprintf(`{"type":"lesson","kind":%q,"title":%q,"body":%q,`+
		`"anchors":[{"path":"cart.go","symbols":[%q]}],"verified":["cart.go"]}`,
		kind, title, body, symbol)
}

// warned puts a trap on Total, a rule on Ship, and lesser notes on Label.
func warned(t *testing.T) *talk {
	k := newTalk(t)
	k.Write("cart.go", cartSource)
	k.Commit("Add the cart")
	k.coldstart("["+strings.Join([]string{
		lesson("trap", "Stale totals", totalTrap, "Total"),
		lesson("rule", "Weights round up", shipRule, "Ship"),
		lesson("rationale", "Plain words", "Printers know no markup.", "Label"),
		`{"type":"file-hub","path":"cart.go","facets":[{"symbol":"Label","detail":"Never translated."}]}`,
	}, ",")+"]", "kb", "write", "-", "--new")
	return k
}

func (k *talk) cartTool(name string, input object) object {
	input["file_path"] = filepath.Join(k.Dir, "cart.go")
	return object{"tool_name": name, "tool_input": input}
}

func (k *talk) readLines(first, count int) string {
	return k.send("post-tool", k.cartTool("Read", object{"offset": first, "limit": count}))
}

func (k *talk) tryReplace(old string) string {
	return k.send("pre-tool", k.cartTool("Edit", object{"old_string": old, "new_string": "x"}))
}

func TestWarningsArriveWithTheirLinesAndOtherNotesGetALine(t *testing.T) {
	k := warned(t)
	k.says(k.readLines(7, 3), shipRule, "on Ship [fresh]", "!"+totalTrap,
		`trap "Stale totals"`, "on Total [fresh]", `rationale "Plain words"`, "!Printers", "Label [fresh]: Never translated.")
	k.silent(k.readLines(7, 7), k.tryReplace(`"cart"`), k.ran("sed -n 1,2p cart.go"))

	// The trap is found again after lines were added above it.
	k.Write("cart.go", strings.Replace(cartSource, "\n\n", "\n\n// One.\n// Two.\n// Three.\n\n", 1))
	k.silent(k.send("post-tool", k.cartTool("Edit", object{"old_string": "package shop"})), k.readLines(3, 3))
	k.says(k.tryReplace("* 100"), totalTrap, "!Plain words", "!"+shipRule, "!DENY")
	k.silent(k.tryReplace("* 100"), k.read("cart.go"), k.failures())
	k.compact()
	k.says(k.read("cart.go"), totalTrap, shipRule)
}

func TestATrapFollowsItsFunctionToAnotherFile(t *testing.T) {
	const total = "func Total(lines []int) int {\n\treturn sum(lines) * 100\n}\n"
	k := warned(t)
	k.Write("sums.go", "package shop\n\nfunc Zero() int { return 0 }\n")
	k.Commit("Add sums")
	readSums := func(conversation string, first int) string {
		input := object{"file_path": filepath.Join(k.Dir, "sums.go"), "offset": first, "limit": 1}
		return k.with(object{"session_id": conversation}).send("post-tool", object{"tool_name": "Read", "tool_input": input})
	}
	k.silent(readSums("before", 3))
	k.Write("sums.go", "package shop\n\nfunc Zero() int { return 0 }\n\n"+total)
	k.silent(readSums("copied", 6))
	k.Write("cart.go", strings.Replace(cartSource, total, "", 1))
	k.says(readSums("uncommitted", 6), totalTrap, "[moved → Total in sums.go]", "!Weights", "!Label")
	k.Commit("Move Total")
	k.says(readSums("committed", 3), "Stale totals", "!"+totalTrap)
	k.says(readSums("committed", 6), totalTrap, "!Weights")
}

func TestHooksShareTheSearchForMovedFunctions(t *testing.T) {
	const total = "func Total(lines []int) int {\n\treturn sum(lines) * 100\n}\n"
	k := warned(t)
	k.Write("cart.go", strings.Replace(cartSource, total, "", 1))
	k.Write("sums.go", "package shop\n\n"+total)
	k.Commit("Move Total")
	// More noted files than one hook looks at are written after the move.
	var specs []string
	for i := range 20 {
		k.Write(fmt.Sprintf("a%d.txt", i), "Text.\n")
		specs = append(specs, fmt.Sprintf(`{"type":"file-single","path":"a%d.txt","summary":"Holds text."}`, i))
	}
	k.coldstart("["+strings.Join(specs, ",")+"]", "kb", "write", "-", "--force")
	k.silent(k.with(object{"session_id": "first"}).read("sums.go"))
	k.says(k.read("sums.go"), totalTrap)
}

func TestEachWayToTouchAFunctionBringsItsTrapAlone(t *testing.T) {
	k := warned(t)
	k.Write("cart.go", "\ufeff"+strings.ReplaceAll(cartSource, "\n", "\r\n"))
	patch := "*** Begin Patch\n*** Update File: cart.go\n@@\n" +
		" func Total(lines []int) int {\n-\treturn sum(lines) * 100\n+\treturn 0\n*** End Patch"
	for name, c := range map[string]struct {
		event string
		call  object
	}{
		"sed":       {"post-tool", bash("nl -ba cart.go | sed -n '4,5p'")},
		"head":      {"post-tool", bash("head -n 4 cart.go")},
		"view":      {"post-tool", k.cartTool("view", object{"view_range": []int{3, 4}})},
		"read_file": {"post-tool", k.cartTool("read_file", object{"startLine": 3, "endLine": 4})},
		"MultiEdit": {"pre-tool", k.cartTool("MultiEdit", object{"edits": []object{{"old_string": "sum(lines)"}}})},
		"patch":     {"pre-tool", object{"tool_name": "apply_patch", "tool_input": object{"command": patch}}},
	} {
		k.says(name+": "+k.with(object{"session_id": name}).send(c.event, c.call), totalTrap, "!"+shipRule)
	}
	k.says(k.toRun("sed -i s/1/2/ cart.go"), totalTrap, shipRule)
}

func TestGateBlockTurnsBackForAWarningButNotForALine(t *testing.T) {
	k := warned(t)
	k.Write(".coldstart/policies.yaml", "gate: block\n")
	k.says(k.tryReplace(`"cart"`), "Never translated.", "Printers know no markup.", "!DENY")
	k.says(k.tryReplace("* 100"), "DENY ", totalTrap)
	k.silent(k.tryReplace("* 100"))
}

func TestWarningsBeyondTheBudgetComeWholeLater(t *testing.T) {
	const traps = 20
	k := warned(t)
	var specs []string
	for i := range traps {
		specs = append(specs, lesson("bug-cause", fmt.Sprint("Fault ", i), "Because "+strings.Repeat("of this ", 30), "Label"))
	}
	k.coldstart("["+strings.Join(specs, ",")+"]", "kb", "write", "-", "--new")
	k.Write(".coldstart/policies.yaml", "gate: block\n")
	all := k.tryReplace(`"cart"`)
	k.fits(all, 3500)
	for range 4 {
		all += k.tryReplace(`"cart"`)
	}
	if got := strings.Count(all, "Because"); got != traps || strings.Count(all, "DENY") != 1 {
		t.Errorf("%d arrived:\n%s", got, all)
	}
}

func TestWhatFindAndGSShowCountsAsReadAndIsNotRepeated(t *testing.T) {
	k := warned(t)
	answered := func(k *talk, wrap func(string) any, args ...string) string {
		call := bash("coldstart " + strings.Join(args, " "))
		call["tool_response"] = wrap(k.coldstart("", args...))
		return k.send("post-tool", call)
	}
	for name, wrap := range map[string]func(string) any{
		"claude": func(out string) any { return object{"stdout": out, "stderr": ""} },
		"codex":  func(out string) any { return out },
		"mcp":    func(out string) any { return []object{{"type": "text", "text": out}} },
	} {
		for _, verb := range []string{"find", "gs"} {
			other := k.with(object{"session_id": name + verb})
			k.says(answered(other, wrap, verb, "Total"), "!Stale totals", "Weights round up", "!"+shipRule)
			k.silent(other.tryReplace("* 100"))
			answered(other, wrap, verb, "A")
			k.says(other.worklist("--session", name+verb), "a.go: read")
		}
	}
	// find gives only the start of a long note.
	long := strings.Repeat("Mind the scales. ", 20) + "And the tare."
	k.coldstart(lesson("trap", "Parcels", long, "Ship"), "kb", "write", "-", "--new")
	k.says(answered(k, func(out string) any { return out }, "find", "Ship"), "And the tare.", "!"+shipRule)
}

func TestAFileInAnotherWorktreeIsJudgedThere(t *testing.T) {
	k := warned(t)
	k.Git("worktree", "add", "-q", ".claude/worktrees/w")
	k.Write(".claude/worktrees/w/cart.go", strings.Replace(cartSource, "100", "777", 1))
	k.says(k.read(".claude/worktrees/w/cart.go"), "Before you edit cart.go.", "on Total [evidence changed")
}

func TestWarningsFollowARenamedFileAndCoverFolders(t *testing.T) {
	k := warned(t)
	k.Write("shop/basket.go", cartSource)
	k.Git("rm", "-q", "cart.go")
	k.Commit("Move the cart")
	k.coldstart(`{"type":"lesson","kind":"tension","title":"Speed or cents","body":"Floats are faster.","covers":["shop"]}`,
		"kb", "write", "-")
	k.Write("shop/other.go", source("Other", "1"))
	k.send("session-start", nil)
	k.says(k.ran("cat shop/other.go"), "Floats are faster.")
	k.says(k.with(object{"agent_id": "sub1"}).ran("head -4 shop/basket.go"), totalTrap, "Never translated.", "!"+shipRule)
}

func TestTheLineOfAnAbsenceGivesNoAllClear(t *testing.T) {
	k := newTalk(t)
	k.Write("cart.go", cartSource)
	k.coldstart(`{"type":"lesson","kind":"absence","title":"No coupons","body":"Vouchers were never built.",`+
		`"scope":{"terms":["coupon"]},"anchors":[{"path":"cart.go","symbols":["Total"]}],"verified":["cart.go"]}`,
		"kb", "write", "-")
	k.Write("offer.go", "package shop\n\nconst coupon = 5\n")
	k.says(k.read("cart.go"), "No coupons", "[absence not checked]")
	k.says(k.coldstart("", "find", "Total"), "No coupons", "[absence broken: offer.go]")
}
