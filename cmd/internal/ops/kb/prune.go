package kb

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBPruneRequest asks for the threads that have lain untouched.
type KBPruneRequest struct {
	Days int  `json:"days,omitempty" placeholder:"N" help:"Threads untouched for more than this many days (30)."`
	Yes  bool `json:"yes,omitempty" help:"Retract them; otherwise they are only listed."`
}

// KBPruneResult lists those threads.
type KBPruneResult struct {
	Threads   []*notes.Note `json:"threads"`
	Retracted bool          `json:"retracted"`

	spell text.Spelling
}

// KBPrune offers old threads for retraction.
func (w Operations) KBPrune(request KBPruneRequest) (*KBPruneResult, error) {
	if err := w.NotNegative("days", request.Days); err != nil {
		return nil, err
	}
	const day = 24 * time.Hour
	days := cmp.Or(request.Days, int(notes.ThreadLife/day))
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBPruneResult, error) {
		threads, err := nb.OfKind(notes.Thread)
		if err != nil {
			return nil, err
		}
		result := &KBPruneResult{Threads: []*notes.Note{}, Retracted: request.Yes, spell: w.Spell}
		for _, thread := range threads {
			if thread.Idle(time.Now()).Hours()/24 <= float64(days) {
				continue
			}
			result.Threads = append(result.Threads, thread)
			if request.Yes {
				if _, err := retract(nb, thread.ID, map[string]string{"kind": "note"}); err != nil {
					return nil, err
				}
			}
		}
		return result, nil
	})
}

// Text names the threads.
func (r *KBPruneResult) Text() string {
	if len(r.Threads) == 0 {
		return "kb prune: no thread is that old\n"
	}
	var b strings.Builder
	for _, thread := range r.Threads[:min(len(r.Threads), maxFindings)] {
		b.WriteString(text.NoteHeading(thread) + "\n")
	}
	writeCut(&b, len(r.Threads), r.spell)
	if r.Retracted {
		return fmt.Sprintf("kb prune: retracted %s\n%s", text.Counted(len(r.Threads), "thread"), b.String())
	}
	return b.String() + "`coldstart kb verify ID` keeps one; `coldstart kb prune --yes` retracts the rest.\n"
}
