package cli

import (
	"slices"

	"github.com/alecthomas/kong"
)

// Entry is all that the help says about a command. The man page and the completions are made from it.
type Entry struct {
	Group, Name, Summary, Detail string
	Arguments                    []*kong.Positional
	Flags                        []*kong.Flag // its own, without the common ones
}

// Reference gives the commands in the order of the help, and the flags that all of them take.
func Reference() (entries []Entry, common []*kong.Flag, err error) {
	for _, g := range groups() {
		for _, c := range g.commands {
			if c.summary == "" {
				continue
			}
			parser, err := kong.New(c.grammar(), kong.NoDefaultHelp())
			if err != nil {
				return nil, nil, err
			}
			arguments := slices.DeleteFunc(parser.Model.Positional, func(argument *kong.Positional) bool { return argument.Tag.Hidden })
			entries = append(entries, Entry{g.title, c.name, c.summary, c.detail, arguments, shownFlags(parser)})
		}
	}
	parser, err := kong.New(&commonFlags{})
	if err != nil {
		return nil, nil, err
	}
	return entries, shownFlags(parser), nil
}

func shownFlags(parser *kong.Kong) []*kong.Flag {
	return slices.DeleteFunc(parser.Model.Flags, func(flag *kong.Flag) bool { return flag.Hidden })
}
