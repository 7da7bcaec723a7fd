package evidence

import "coldstart/notes/internal/fold"

type tracker struct{}

func (j *Judge) behindStub(fold.Claim) string { _ = j.tracker; return "" }
