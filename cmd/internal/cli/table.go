package cli

// groups lists every command, in the order of the help.
func groups() []group {
	return []group{
		{"Find your way", navigationCommands()},

		{"The notebook", notebookCommands()},

		{"Setting up", setupCommands()},

		{"The index", indexCommands()},
	}
}
