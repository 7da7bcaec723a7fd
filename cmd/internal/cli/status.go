package cli

import (
	"cmp"
	"errors"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/setup"
	"coldstart/notes"
)

// The exit statuses.
const (
	statusOK        = 0
	statusFailed    = 1
	statusNotFound  = 2
	statusResembles = 3 // a write stopped, because a like note exists
	statusHeld      = 4 // a write waits for review
)

func statusOfError(err error) int {
	switch {
	case errors.Is(err, ops.ErrNotFound):
		return statusNotFound
	case errors.Is(err, ops.ErrHeld):
		return statusHeld
	}
	return statusFailed
}

// statusOf gives the status of a command that has answered.
func (s *session) statusOf(result ops.Result) int {
	switch r := result.(type) {
	case *kb.KBWriteResult:
		return statusOfWrite(r)
	case *kb.KBImportResult:
		return cmp.Or(statusIf(r.HeldAny(), statusHeld), statusIf(r.TookNothing(), statusFailed))
	case *kb.KBLookupResult:
		return statusIf(r.IsEmpty(), statusNotFound)
	case *kb.KBStatusResult: // Scripts ask with --json in any repository.
		return statusIf(!r.HasNotebook() && !s.flags.JSON, statusNotFound)
	case *kb.KBCheckResult:
		return statusIf(!r.OK, statusFailed)
	case *kb.KBVerifyResult:
		return statusIf(len(r.Missing) > 0, statusFailed)
	case *review.RiskResult:
		return statusIf(r.Fails, statusFailed)
	case *review.SuggestResult:
		return statusIf(r.Fails, statusFailed)
	case *setup.DoctorResult:
		return statusIf(!r.Healthy, statusFailed)
	case *setup.SetupResult:
		return statusIf(r.Failed, statusFailed)
	}
	return statusOK
}

func statusOfWrite(r *kb.KBWriteResult) int {
	switch {
	case r.Count(notes.Queued) > 0:
		return statusHeld
	case r.Count(notes.Written) > 0:
		return statusOK
	case r.Count(notes.Invalid) > 0:
		return statusFailed
	}
	return statusResembles
}

func statusIf(condition bool, status int) int {
	if condition {
		return status
	}
	return statusOK
}
