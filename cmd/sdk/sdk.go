// Package sdk is coldstart for Go programs. Each command is a method of Workspace that takes a request and gives a
// result: `coldstart kb add` is KBAdd, with a KBAddRequest. A result's JSON form is what --json prints.
package sdk

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/pages"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/cmd/internal/ops/setup"
)

// Version is the release of this program.
const Version = ops.Version

// Workspace is a repository, or a plain folder. It holds nothing open, and each operation sees the files as they are at
// that moment.
type Workspace struct {
	navigateOperations
	briefingOperations
	reviewOperations
	planOperations
	kbOperations
	captureOperations
	pagesOperations
	setupOperations
	savingsOperations
}

type (
	navigateOperations = navigate.Operations
	briefingOperations = briefing.Operations
	reviewOperations   = review.Operations
	planOperations     = plan.Operations
	kbOperations       = kb.Operations
	captureOperations  = capture.Operations
	pagesOperations    = pages.Operations
	setupOperations    = setup.Operations
	savingsOperations  = savings.Operations
)

// Options adjust a Workspace. The zero value serves.
type Options = ops.Options

// Open finds the repository that holds dir.
func Open(dir string, options Options) (*Workspace, error) {
	w, err := ops.Open(dir, options)
	if err != nil {
		return nil, err
	}
	return &Workspace{
		navigate.Operations{Workspace: w},
		briefing.Operations{Workspace: w},
		review.Operations{Workspace: w},
		plan.Operations{Workspace: w},
		kb.Operations{Workspace: w},
		capture.Operations{Workspace: w},
		pages.Operations{Workspace: w},
		setup.Operations{Workspace: w},
		savings.Operations{Workspace: w},
	}, nil
}

// Result is the answer of an operation.
type Result = ops.Result

// Render gives a result's text, as the command prints it.
func Render(result Result) string { return ops.Render(result) }

// The failures that errors.Is tells apart.
var (
	// ErrNotFound says that a request names no file, symbol, note or plan, or more than one.
	ErrNotFound = ops.ErrNotFound
	// ErrHeld says that a write waits for a person's review.
	ErrHeld = ops.ErrHeld
	// ErrIndexNotReady says that the index needs more work than Options.NoWait allows.
	ErrIndexNotReady = ops.ErrIndexNotReady
)
