// Package conversation is what the hooks remember of one conversation: which files each agent touched, and what
// it has been told. Like a note, the state is the fold of an append-only log, so hooks that run at once lose nothing.
package conversation

import "strings"

// Main is the agent that talks to the person. A subagent has the id that its client gave it.
const Main = "main"

// A Fact is a kind of record in the log.
type Fact string

// The facts, with the value that each carries.
const (
	Skimmed   Fact = "skimmed" // a path, of which the agent saw an outline
	Shown     Fact = "shown"   // a path, of which find or gs gave source
	Read      Fact = "read"    // a path
	Edited    Fact = "edited"  // a path
	Committed Fact = "committed"
	// Told marks a key as said until the context is compacted, and Advised until the next prompt.
	Told    Fact = "told"
	Advised Fact = "advised"
	// Met carries the bookmarks of the warnings that wait in a file, a space, and its path.
	Met Fact = "met"
	// Moved carries the path of a file that has notes under an earlier one.
	Moved Fact = "moved"
	// Looked is a read, a search or a failed command, and Wrote a write to the notebook.
	Looked Fact = "looked"
	Wrote  Fact = "wrote"
	// Found carries the index's fingerprint, a space, and the key of a find that was answered.
	Found    Fact = "found"
	Searched Fact = "searched"
	// Navigated ends a run of searches.
	Navigated Fact = "navigated"
	// Calling says that the agent is about to run a notebook command, which cannot otherwise know its caller.
	Calling   Fact = "calling"
	Prompted  Fact = "prompted"
	Compacted Fact = "compacted"
	Greeted   Fact = "greeted"
	// Stopped ends a turn without asking for notes, and Asked with.
	Stopped Fact = "stopped"
	Asked   Fact = "asked"
)

// HuntLength is how many looks before an edit make a hunt of it.
const HuntLength = 6

// File is what an agent did with one file.
type File struct {
	Path string
	// Shown says that find or gs gave some of its source, and Read that the agent opened it.
	Shown, Read bool
	Edits       int
	// Delegated says that only subagents touched it.
	Delegated bool
	// Offered says that a capture prompt has come since it was first touched, and Reedited that an edit followed that.
	Offered, Reedited bool
}

// Agent is the state of one agent of a conversation.
type Agent struct {
	// Files are in the order in which they were first touched. The main agent's include those that subagents edited.
	Files  []*File
	byPath map[string]*File

	Told, Advised map[string]bool
	// Met holds the files whose notes the agent has had, each with the bookmarks of the warnings that still wait.
	Met map[string]string
	// Looks counts since notes were last asked for or written. Hunted says that an edit followed HuntLength of them.
	// The main agent's include those of its subagents.
	Looks  int
	Hunted bool
	// Finds holds the fingerprint of the index that answered each find.
	Finds map[string]string
	// Searches is the length of the current run of searches.
	Searches int
	// EditedThisTurn lists the files edited since the last prompt.
	EditedThisTurn []string
	// Progressed says that a new file was touched, or one edited, since the last stop; Committed that a commit was made.
	Progressed, Committed bool
	AskedLastStop         bool
	// Compacted says that the context was compacted, and nothing has yet been put back.
	Compacted bool
}

// File gives what the agent did with a path, or nil.
func (a *Agent) File(path string) *File { return a.byPath[path] }

func (a *Agent) touch(path string, delegated bool) *File {
	file := a.byPath[path]
	if file == nil {
		file = &File{Path: path, Delegated: true}
		a.Files, a.byPath[path], a.Progressed = append(a.Files, file), file, true
	}
	file.Delegated = file.Delegated && delegated
	return file
}

func (a *Agent) edit(path string, delegated bool) {
	file := a.touch(path, delegated)
	file.Edits++
	a.Hunted = a.Hunted || a.Looks >= HuntLength
	file.Reedited, a.Progressed = file.Offered, true
}

func (a *Agent) endHunt() { a.Looks, a.Hunted = 0, false }

// Conversation is the state of one conversation in one work tree.
type Conversation struct {
	ID string
	// Caller is the agent that is running a notebook command, as far as the hooks know.
	Caller string
	// Moved holds the files that had notes under an earlier path when the conversation began.
	Moved  map[string]bool
	agents map[string]*Agent
}

func newConversation(id string) *Conversation {
	return &Conversation{ID: id, Caller: Main, Moved: map[string]bool{}, agents: map[string]*Agent{}}
}

// Agent gives an agent's state, which is empty if nothing is known of it.
func (c *Conversation) Agent(id string) *Agent {
	if c.agents[id] == nil {
		c.agents[id] = &Agent{
			byPath:  map[string]*File{},
			Told:    map[string]bool{},
			Advised: map[string]bool{},
			Met:     map[string]string{},
			Finds:   map[string]string{},
		}
	}
	return c.agents[id]
}

func (c *Conversation) apply(agent string, fact Fact, value string) {
	a := c.Agent(agent)
	switch fact {
	case Skimmed:
		a.touch(value, false)
	case Shown:
		a.touch(value, false).Shown = true
	case Read:
		a.touch(value, false).Read = true
	case Edited:
		a.edit(value, false)
		if agent != Main {
			c.Agent(Main).edit(value, true)
		}
		if key := "edited " + value; !a.Advised[key] {
			a.Advised[key], a.EditedThisTurn = true, append(a.EditedThisTurn, value)
		}
		clear(a.Finds)
	case Committed:
		a.Committed = true
	case Told:
		a.Told[value] = true
	case Advised:
		a.Advised[value] = true
	case Met:
		bookmarks, path, _ := strings.Cut(value, " ")
		a.Met[path] = bookmarks
	case Moved:
		c.Moved[value] = true
	case Looked:
		a.Looks++
		if agent != Main {
			c.Agent(Main).Looks++
		}
	case Wrote:
		c.Agent(Main).endHunt()
		a.endHunt()
	case Found:
		fingerprint, key, _ := strings.Cut(value, " ")
		a.Finds[key] = fingerprint
	case Searched:
		a.Searches++
	case Navigated:
		a.Searches = 0
	case Calling:
		c.Caller = agent
	case Prompted:
		clear(a.Advised)
		a.EditedThisTurn, a.Searches, c.Caller = nil, 0, Main
	case Compacted:
		clear(a.Told)
		clear(a.Met)
		clear(a.Finds)
		a.Compacted = true
	case Greeted:
		a.Compacted = false
	case Stopped, Asked:
		a.AskedLastStop, a.Progressed, a.Committed, c.Caller = fact == Asked, false, false, Main
		if fact == Asked {
			a.endHunt()
			for _, file := range a.Files {
				file.Offered, file.Reedited = true, false
			}
		}
	}
}
