package ops

import (
	"iter"

	"coldstart/nav"
)

// A heldIndex answers many questions from one reading of the index, so that a batch of writes checks the work tree once.
// The index lives only inside ReadIndex, which therefore runs as a coroutine.
type heldIndex struct {
	question func(*nav.Index)
	resume   func() (struct{}, bool)
	stop     func()
	err      error
}

// ask calls question with the index, a second time if the cache had to be rebuilt. After one failure all fail.
func (h *heldIndex) ask(w *Workspace, question func(*nav.Index)) error {
	h.question = question
	if h.resume == nil {
		h.resume, h.stop = iter.Pull(func(answered func(struct{}) bool) {
			h.err = w.ReadIndex(func(index *nav.Index) error {
				for more := true; more; more = answered(struct{}{}) {
					h.question(index)
				}
				return nil
			})
		})
	}
	h.resume()
	return h.err
}

func (h *heldIndex) release() {
	if h.stop != nil {
		h.stop()
	}
}
