package cli

func navigationCommands() []command { return nil }

func indexCommands() []command { return nil }
