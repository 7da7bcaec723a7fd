package savings

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/review"
)

// Served adds an answer that was given to an agent, and its size in bytes, to the log behind Savings. It never fails.
// Answers about coldstart itself, such as Status and Doctor, are left out.
func Served(w *ops.Workspace, result ops.Result, size int) {
	record := func(source string, paths ...string) { Record(w.Repo, source, size, paths...) }
	switch r := result.(type) {
	case *navigate.FindResult:
		if len(r.Ranked) == 0 {
			record("find")
		} else {
			record("find", r.Ranked[0].Path)
		}
	case *navigate.GSResult:
		record("gs", r.Path)
	case *navigate.TraceResult:
		record("gs")
	case *briefing.ContextResult:
		record("context")
	case *navigate.ImpactResult, *navigate.MapResult:
		record("impact, map")
	case *review.RiskResult, *review.SuggestResult:
		record("risk, suggest")
	case *kb.KBSearchResult, *kb.KBLookupResult, *kb.KBShowResult, *kb.KBDiffResult, *capture.KBWorklistResult, *kb.KBWriteResult, *kb.KBVerifyResult, *capture.KBSeedResult:
		record("kb")
	}
}
