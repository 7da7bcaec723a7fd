package hooks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/nav"
)

const repeatedFindText = "coldstart: you have already run this find and no file has changed since, so the answer would be the same. " +
	"Open one of its files with gs, or search for other terms."

// findKey is equal for finds with the same text and options. Order and case count, as they do in the answer.
// It is empty for one that reads its terms from stdin or asks another repository.
func findKey(args []string) string {
	var terms, options []string
	onlyTerms := false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-" || strings.HasPrefix(arg, "--root"):
			return ""
		case onlyTerms || !strings.HasPrefix(arg, "-"):
			terms = append(terms, arg)
		case arg == "--":
			onlyTerms = true
		case (arg == "--path" || arg == "--max" || arg == "--budget") && i+1 < len(args):
			i++
			options = append(options, arg+"="+args[i])
		default:
			options = append(options, arg)
		}
	}
	if len(terms) == 0 {
		return ""
	}
	slices.Sort(options)
	return fmt.Sprintf("%016x", xxhash.Sum64String(strings.Join(append(options, strings.Join(terms, " ")), "\x00")))
}

// rememberFind notes the state of the index that has just answered a find.
func (h *handler) rememberFind() {
	key := findKey(h.call.Find)
	if key == "" || h.failed {
		return
	}
	look := h.readLastIndex
	if h.client == clients.Codex && h.call.IsCommandLine {
		look = h.sweep // in Codex's sandbox, find could not store the state that it saw
	}
	look(func(index *nav.Index) { h.state.Record(conversation.Found, index.Fingerprint()+" "+key) })
}

// repeatedFind gives the reason to turn a find back. Only a repeat is worth the sweep that proves the tree unchanged.
func (h *handler) repeatedFind() (reason string) {
	then, repeated := h.state.Finds[findKey(h.call.Find)]
	if !repeated {
		return ""
	}
	h.sweep(func(index *nav.Index) {
		if index.Fingerprint() == then {
			reason = repeatedFindText
		}
	})
	return reason
}
