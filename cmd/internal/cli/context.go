package cli

import "coldstart/cmd/sdk"

func contextCommands() []command {
	return []command{
		operation("context", "What to know before you edit files; alone, about the project", (*sdk.Workspace).Context),
		operation("risk", "Score files by policy, incidents, churn, fixes and reach", (*sdk.Workspace).Risk).
			explained("With no argument, it takes the files that differ from HEAD."),
		operation("suggest", "Review a change against its plan, tests, partners and notes", (*sdk.Workspace).Suggest).
			explained("With no argument, it takes the files that differ from HEAD. It writes nothing."),
		custom[planNewCommand]("plan new", "Draft a plan: brief, files, tests, risks and what is out of scope"),
		operation("plan list", "List the plans", (*sdk.Workspace).PlanList),
		operation("plan show", "Show a plan in full", (*sdk.Workspace).PlanShow),
		custom[planAmendCommand]("plan amend", "Change an open plan"),
		operation("plan approve", "Record that a draft is agreed", (*sdk.Workspace).PlanApprove),
		operation("plan start", "Make a plan the active one of this branch", (*sdk.Workspace).PlanStart),
		operation("plan complete", "Close a plan, and record the commit", (*sdk.Workspace).PlanComplete),
		operation("plan abandon", "Close a plan that will not be carried out", (*sdk.Workspace).PlanAbandon),
	}
}

func seedCommand() command {
	return operation("kb seed", "List the most changed and most used code that has no note", (*sdk.Workspace).KBSeed)
}

func savingsCommand() command {
	return operation("savings", "Estimate the context saved, less what hooks and guidance cost", (*sdk.Workspace).Savings)
}
