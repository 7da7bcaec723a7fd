package clients

// What an agent may run without asking. Every command is in one of these lists,
// which a test holds against the command line and the MCP server.
//
// A client's rule names the first words of a command and lets any arguments
// through, so a command is allowed only if it is harmless with all of them.

// AllowedCommands only read, or add to a note's log, where nothing is lost.
func AllowedCommands() []string {
	return []string{
		"--help", "--version",
		"find", "gs", "trace", "impact", "map", "consumers", "context", "risk", "suggest",
		"index", "status", "eval", "savings", "doctor", "plan list", "plan show",
		"kb search", "kb lookup", "kb show", "kb list", "kb worklist", "kb status", "kb diff", "kb check",
		"kb export", "kb log", "kb lint", "kb repair-aliases", "kb seed",

		"kb add", "kb write", "kb verify", "kb retract", "kb supersede", "kb repair",
		"plan new", "plan amend", "plan start", "plan complete", "plan abandon",
	}
}

// ReservedCommands are a person's to decide on. A client that would run them unasked is told to ask.
func ReservedCommands() []string {
	return []string{"kb commit", "kb review", "kb forget", "kb share", "init", "kb init", "unwire"}
}

// UnruledCommands get no rule, so the client treats them like any other program.
func UnruledCommands() []string {
	return []string{
		"graph", "kb view", "kb render", "kb import", "kb prune", "kb recover", "kb migrate", "kb embed",
		"plan approve", "restart", "mcp",
	}
}

// ReservedFlags make any command read and write in another folder, so they take it out of the allowed ones.
func ReservedFlags() []string { return []string{"--root", "--cache-dir"} }

// AllowedTools are the MCP tools that only read or write a note.
func AllowedTools() []string {
	return []string{
		"find", "gs", "context", "run",
		"kb_search", "kb_lookup", "kb_write", "kb_status", "kb_repair", "kb_repair_aliases",
	}
}
