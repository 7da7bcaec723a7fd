package cli

// groups lists every command, in the order of the help.
func groups() []group {
	return []group{
		{"Find your way", navigationCommands()},
		{"Before and after an edit", contextCommands()},
		{"Reading notes", readingCommands()},
		{"Writing notes", append(writingCommands(), seedCommand())},
		{"Keeping notes true", upkeepCommands()},
		{"Moving and storing notes", storageCommands()},
		{"Pages for people", pageCommands()},
		{"Setting up", append(setupCommands(), custom[mcpCommand]("mcp", "Serve the tools to an MCP client on stdin and stdout"))},
		{"The index, and what it saves", append(indexCommands(), savingsCommand())},
	}
}
