package notes

import (
	"coldstart/notes/internal/evidence"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// A Note is what its log says now; the others are its parts.
type (
	Note    = fold.Note
	Anchor  = fold.Anchor
	Facet   = fold.Facet
	Feature = fold.Feature
	Step    = fold.Step
	Contest = fold.Contest
	Details = fold.Details
	Plan    = fold.Plan
	Drift   = fold.Drift
)

// The types of note.
const (
	File   = record.File
	Flow   = record.Flow
	Lesson = record.Lesson
)

// The kinds of lesson that have rules of their own.
const (
	Decision      = fold.Decision
	Invariant     = fold.Invariant
	Tension       = fold.Tension
	Incident      = fold.Incident
	Subsystem     = fold.Subsystem
	Collaboration = fold.Collaboration
	Thread        = fold.Thread
	Landmark      = fold.Landmark
	PlanKind      = fold.PlanKind
)

// A plan's status.
const (
	PlanDraft     = fold.PlanDraft
	PlanApproved  = fold.PlanApproved
	PlanActive    = fold.PlanActive
	PlanCompleted = fold.PlanCompleted
	PlanAbandoned = fold.PlanAbandoned
)

// A note's status.
const (
	Active     = fold.Active
	Retracted  = fold.Retracted
	Superseded = fold.Superseded
)

// The kinds of claim.
const (
	SummaryClaim = fold.SummaryClaim
	FacetClaim   = fold.FacetClaim
	StepClaim    = fold.StepClaim
	AnchorClaim  = fold.AnchorClaim
	// InvariantClaim is an invariant of a file note.
	InvariantClaim = fold.InvariantClaim
	// CoverClaim is in a Report only for a folder or glob that matches nothing, and so is always missing.
	CoverClaim = fold.CoverClaim
)

// A State says whether the code that a claim rests on is as it was when the claim was verified.
type State = evidence.State

// The states.
const (
	Fresh      = evidence.Fresh
	Intact     = evidence.Intact
	Moved      = evidence.Moved
	Changed    = evidence.Changed
	Missing    = evidence.Missing
	Unverified = evidence.Unverified
)

// A Place is a symbol of a file, and a Move the new place of a claim's symbol.
type (
	Place = evidence.Place
	Move  = evidence.Move
)

// An Outline is the symbols of a file with their fingerprints.
type (
	Outline = evidence.Outline
	Symbol  = evidence.Symbol
)

// Code is what the notebook needs to know about source.
type Code interface {
	evidence.Parser
	// Terms splits text into the words that are searched, with repeats. It must be safe for concurrent use.
	Terms(text string) []string
	// Mentioning lists the files within the globs that have any of the terms, and all that it searched.
	Mentioning(terms, globs []string) (found, searched []string, err error)
}

// MaxInput is the size in bytes above which Write refuses its input.
const MaxInput = schema.MaxInput

// Guide tells a writer what a spec looks like.
func Guide() string { return schema.Guide() }

// SpecSchema is the JSON Schema of a spec.
func SpecSchema() map[string]any { return schema.JSONSchema() }

// LessonKinds lists the kinds of lesson.
func LessonKinds() []string { return schema.KindNames() }

// FileID is the id of the note on a path.
func FileID(path string) string { return record.FileID(path) }
