package cli

// groups lists every command, in the order of the help.
func groups() []group {
	return []group{
		{"Find your way", navigationCommands()},

		{"Before and after an edit", contextCommands()},

		{"The notebook", append(notebookCommands(), seedCommand())},

		{"Pages for people", byName(0, pageCommands())},

		{"Setting up", byName(1, append(setupCommands(), custom[mcpCommand]("mcp", "Serve the tools to an MCP client on stdin and stdout")))},

		{"The index, and what it saves", byName(0, append(indexCommands(), savingsCommand()))},
	}
}
