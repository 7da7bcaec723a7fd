package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"coldstart/notes"
)

// KBSupersedeRequest puts one note in another's place.
type KBSupersedeRequest struct {
	ID     string `json:"id" arg:"" help:"The note that no longer holds."`
	By     string `json:"by" arg:"" help:"The note that takes its place."`
	Reason string `json:"reason,omitempty" short:"m" placeholder:"TEXT" help:"Why; a decision needs it."`
}

// KBSupersede ends a note, and names what holds instead. It is the only way to end a decision.
func (w *Workspace) KBSupersede(request KBSupersedeRequest) (*KBWriteResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBWriteResult, error) {
		spec := map[string]any{"op": "supersede", "id": request.ID, "by": request.By}
		if request.Reason != "" {
			spec["reason"] = request.Reason
		}
		return nb.writeOne(spec, notes.WriteOptions{})
	})
}

// KBPruneRequest asks for the threads that have lain untouched.
type KBPruneRequest struct {
	Days int  `json:"days,omitempty" placeholder:"N" help:"Threads untouched for more than this many days (30)."`
	Yes  bool `json:"yes,omitempty" help:"Retract them; otherwise they are only listed."`
}

// KBPruneResult lists those threads.
type KBPruneResult struct {
	Threads   []*notes.Note `json:"threads"`
	Retracted bool          `json:"retracted"`
}

// KBPrune offers old threads for retraction.
func (w *Workspace) KBPrune(request KBPruneRequest) (*KBPruneResult, error) {
	if request.Days < 0 {
		return nil, errors.New("--days must be at least 1")
	}
	const day = 24 * time.Hour
	days := cmp.Or(request.Days, int(notes.ThreadLife/day))
	return inNotebook(w, func(nb *notebook) (*KBPruneResult, error) {
		threads, err := nb.OfKind(notes.Thread)
		if err != nil {
			return nil, err
		}
		result := &KBPruneResult{Threads: []*notes.Note{}, Retracted: request.Yes}
		for _, thread := range threads {
			if thread.Idle(time.Now()).Hours()/24 <= float64(days) {
				continue
			}
			if result.Threads = append(result.Threads, thread); request.Yes {
				if _, err := nb.retract(thread.ID, map[string]string{"kind": "note"}); err != nil {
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
		b.WriteString(noteHeading(thread) + "\n")
	}
	if writeCut(&b, len(r.Threads)); r.Retracted {
		return fmt.Sprintf("kb prune: retracted %s\n%s", counted(len(r.Threads), "thread"), b.String())
	}
	return b.String() + "`coldstart kb verify ID` keeps one; `coldstart kb prune --yes` retracts the rest.\n"
}
