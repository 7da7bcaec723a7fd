package cli

import (
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/savings"
)

func contextCommands() []command {
	return []command{
		operation("context", "What to know before you edit files; alone, about the project", briefing.Operations.Context),
		operation("risk", "Score files by policy, incidents, churn, fixes and reach", review.Operations.Risk).
			explained("With no argument, it takes the files that differ from HEAD."),
		operation("suggest", "Review a change against its plan, tests, partners and notes", review.Operations.Suggest).
			explained("With no argument, it takes the files that differ from HEAD. It writes nothing."),
		custom[planNewCommand]("plan new", "Draft a plan: brief, files, tests, risks and what is out of scope"),
		operation("plan list", "List the plans", plan.Operations.PlanList),
		operation("plan show", "Show a plan in full", plan.Operations.PlanShow),
		custom[planAmendCommand]("plan amend", "Change an open plan"),
		operation("plan approve", "Record that a draft is agreed", plan.Operations.PlanApprove),
		operation("plan start", "Make a plan the active one of this branch", plan.Operations.PlanStart),
		operation("plan complete", "Close a plan, and record the commit", plan.Operations.PlanComplete),
		operation("plan abandon", "Close a plan that will not be carried out", plan.Operations.PlanAbandon),
	}
}

func seedCommand() command {
	return operation("kb seed", "List the most changed and most used code that has no note", capture.Operations.KBSeed)
}

func savingsCommand() command {
	return operation("savings", "Estimate the context saved, less what hooks and guidance cost", savings.Operations.Savings)
}
