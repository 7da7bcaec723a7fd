package sdk

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/health"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/pages"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/cmd/internal/ops/setup"
)

// The requests and results of find, gs, trace, impact, map, consumers, index, status and eval.
type (
	Consumers        = navigate.Consumers
	ConsumersRequest = navigate.ConsumersRequest
	ConsumersResult  = navigate.ConsumersResult
	EvalRequest      = navigate.EvalRequest
	EvalResult       = navigate.EvalResult
	EvalScore        = navigate.EvalScore
	FindRequest      = navigate.FindRequest
	FindResult       = navigate.FindResult
	GSDetails        = navigate.GSDetails
	GSFile           = navigate.GSFile
	GSRequest        = navigate.GSRequest
	GSResult         = navigate.GSResult
	History          = navigate.History
	ImpactRequest    = navigate.ImpactRequest
	ImpactResult     = navigate.ImpactResult
	IndexRequest     = navigate.IndexRequest
	IndexResult      = navigate.IndexResult
	MapRequest       = navigate.MapRequest
	MapResult        = navigate.MapResult
	NoteSummary      = navigate.NoteSummary
	StatusRequest    = navigate.StatusRequest
	StatusResult     = navigate.StatusResult
	SymbolNote       = navigate.SymbolNote
	TraceRequest     = navigate.TraceRequest
	TraceResult      = navigate.TraceResult
)

// The requests and results of context.
type (
	ContextPiece   = briefing.ContextPiece
	ContextRequest = briefing.ContextRequest
	ContextResult  = briefing.ContextResult
)

// The requests and results of risk and suggest.
type (
	FileRisk       = review.FileRisk
	RiskPart       = review.RiskPart
	RiskRequest    = review.RiskRequest
	RiskResult     = review.RiskResult
	Selection      = review.Selection
	SuggestRequest = review.SuggestRequest
	SuggestResult  = review.SuggestResult
	Suggestion     = review.Suggestion
)

// The requests and results of plan.
type (
	PlanAmendRequest    = plan.PlanAmendRequest
	PlanCompleteRequest = plan.PlanCompleteRequest
	PlanListRequest     = plan.PlanListRequest
	PlanListResult      = plan.PlanListResult
	PlanNewRequest      = plan.PlanNewRequest
	PlanParts           = plan.PlanParts
	PlanRequest         = plan.PlanRequest
	PlanResult          = plan.PlanResult
)

// The verbs of kb.
type (
	KBAddRequest           = kb.KBAddRequest
	KBAliases              = kb.KBAliases
	KBAnchor               = kb.KBAnchor
	KBCheckRequest         = kb.KBCheckRequest
	KBCheckResult          = kb.KBCheckResult
	KBClaimsRequest        = kb.KBClaimsRequest
	KBCommitRequest        = kb.KBCommitRequest
	KBCommitResult         = kb.KBCommitResult
	KBCounts               = kb.KBCounts
	KBDiffResult           = kb.KBDiffResult
	KBExportRequest        = kb.KBExportRequest
	KBExportResult         = kb.KBExportResult
	KBFacet                = kb.KBFacet
	KBFileNote             = kb.KBFileNote
	KBFinding              = kb.KBFinding
	KBFlow                 = kb.KBFlow
	KBForgetResult         = kb.KBForgetResult
	KBHit                  = kb.KBHit
	KBImportRequest        = kb.KBImportRequest
	KBImportResult         = kb.KBImportResult
	KBLesson               = kb.KBLesson
	KBLessonDetails        = kb.KBLessonDetails
	KBLintRequest          = kb.KBLintRequest
	KBLintResult           = kb.KBLintResult
	KBListRequest          = kb.KBListRequest
	KBListResult           = kb.KBListResult
	KBListed               = kb.KBListed
	KBLogResult            = kb.KBLogResult
	KBLookupRequest        = kb.KBLookupRequest
	KBLookupResult         = kb.KBLookupResult
	KBMigrateResult        = kb.KBMigrateResult
	KBMore                 = kb.KBMore
	KBPathNote             = kb.KBPathNote
	KBPathNotes            = kb.KBPathNotes
	KBPruneRequest         = kb.KBPruneRequest
	KBPruneResult          = kb.KBPruneResult
	KBRecoverRequest       = kb.KBRecoverRequest
	KBRecoverResult        = kb.KBRecoverResult
	KBEmbedRequest         = kb.KBEmbedRequest
	KBEmbedResult          = kb.KBEmbedResult
	KBLeads                = kb.KBLeads
	KBPointer              = kb.KBPointer
	KBRenderRequest        = kb.KBRenderRequest
	KBRenderResult         = kb.KBRenderResult
	KBRepairAliasesRequest = kb.KBRepairAliasesRequest
	KBRepairAliasesResult  = kb.KBRepairAliasesResult
	KBRepairResult         = kb.KBRepairResult
	KBRetractRequest       = kb.KBRetractRequest
	KBReviewRequest        = kb.KBReviewRequest
	KBReviewResult         = kb.KBReviewResult
	KBSearchRequest        = kb.KBSearchRequest
	KBSearchResult         = kb.KBSearchResult
	KBShareRequest         = kb.KBShareRequest
	KBShowRequest          = kb.KBShowRequest
	KBShowResult           = kb.KBShowResult
	KBState                = kb.KBState
	KBStatusRequest        = kb.KBStatusRequest
	KBTask                 = kb.KBTask
	KBTaskItem             = kb.KBTaskItem
	KBRemedy               = health.Remedy
	KBStatusResult         = kb.KBStatusResult
	KBStep                 = kb.KBStep
	KBSupersedeRequest     = kb.KBSupersedeRequest
	KBVerifyResult         = kb.KBVerifyResult
	KBWriteRequest         = kb.KBWriteRequest
	KBWriteResult          = kb.KBWriteResult
)

// The requests and results of kb worklist and kb seed.
type (
	KBCoverage        = capture.KBCoverage
	KBSeedRequest     = capture.KBSeedRequest
	KBSeedResult      = capture.KBSeedResult
	KBWorkFile        = capture.KBWorkFile
	KBWorklistRequest = capture.KBWorklistRequest
	KBWorklistResult  = capture.KBWorklistResult
)

// Parts of many results of kb.
type (
	KBClaim     = ops.KBClaim
	KBClaimDiff = ops.KBClaimDiff
	KBWarnings  = ops.KBWarnings
)

// The requests and results of graph and kb view.
type (
	GraphRequest  = pages.GraphRequest
	GraphResult   = pages.GraphResult
	KBViewRequest = pages.KBViewRequest
	KBViewResult  = pages.KBViewResult
)

// The requests and results of init, kb init, unwire and doctor.
type (
	DoctorRequest = setup.DoctorRequest
	DoctorResult  = setup.DoctorResult
	InitRequest   = setup.InitRequest
	KBInitRequest = setup.KBInitRequest
	SetupResult   = setup.SetupResult
	UnwireRequest = setup.UnwireRequest
)

// The requests and results of savings.
type (
	SavingsRequest = savings.SavingsRequest
	SavingsResult  = savings.SavingsResult
	SavingsRow     = savings.SavingsRow
)
