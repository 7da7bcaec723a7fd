package kb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBReviewRequest asks for the held writes, or settles some.
type KBReviewRequest struct {
	Action string   `json:"action,omitempty" arg:"" optional:"" help:"show, approve or reject; without it, list the queue."`
	IDs    []string `json:"ids,omitempty" arg:"" optional:"" name:"id" help:"Held writes, as the list names them."`
	Reveal bool     `json:"reveal,omitempty" help:"Show what was taken for a secret."`
}

// KBReviewResult has the held writes that were listed, shown or settled.
type KBReviewResult struct {
	Action string       `json:"action"`
	Held   []notes.Held `json:"held"`
	// Written gives the note that each approved write went to.
	Written map[string]string `json:"written,omitempty"`
}

// KBReview is for people: no MCP tool or hook leads here.
func (w Operations) KBReview(request KBReviewRequest) (*KBReviewResult, error) {
	action := cmp.Or(request.Action, "list")
	switch {
	case !slices.Contains([]string{"list", "show", "approve", "reject"}, action):
		return nil, fmt.Errorf("kb review takes show, approve or reject, not %q", action)
	case len(request.IDs) == 0 && (action == "approve" || action == "reject"):
		return nil, fmt.Errorf("name what to %s; `coldstart kb review` lists the queue", action)
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (result *KBReviewResult, err error) {
		result = &KBReviewResult{Action: action, Held: append([]notes.Held{}, nb.Queue(request.Reveal)...), Written: map[string]string{}}
		for _, id := range request.IDs {
			if !slices.ContainsFunc(result.Held, func(h notes.Held) bool { return h.ID == id }) {
				return nil, ops.NotFound("no write is held as %q; `coldstart kb review` lists the queue", id)
			}
		}
		result.Held = slices.DeleteFunc(result.Held, func(h notes.Held) bool { return len(request.IDs) > 0 && !slices.Contains(request.IDs, h.ID) })
		for _, held := range result.Held {
			switch action {
			case "approve":
				result.Written[held.ID], err = nb.Approve(held.ID)
			case "reject":
				err = nb.Reject(held.ID)
			}
			if err != nil {
				return nil, err
			}
		}
		return result, nil
	})
}

// Text gives a line for each write, and with show its spec.
func (r *KBReviewResult) Text() string {
	if len(r.Held) == 0 {
		return "kb review: nothing is held\n"
	}
	var b strings.Builder
	for _, held := range r.Held {
		switch r.Action {
		case "approve":
			fmt.Fprintf(&b, "%s approved → %s\n", held.ID, r.Written[held.ID])
		case "reject":
			fmt.Fprintf(&b, "%s rejected and erased\n", held.ID)
		default:
			title, _ := cmp.Or(held.Spec["title"], held.Spec["id"]).(string)
			about := text.Words(text.Gist(title, text.GistLength), text.Gist(strings.Join(held.Paths, ", "), text.GistLength))
			fmt.Fprintf(&b, "%s %.10s [%s] %s\n", held.ID, held.Time, strings.Join(held.Reasons, ", "), about)
		}
		if r.Action == "show" {
			b.WriteString(indentedJSON(held.Spec))
		}
	}
	if r.Action == "list" {
		b.WriteString("Next: coldstart kb review show|approve|reject ID\n")
	}
	return b.String()
}
