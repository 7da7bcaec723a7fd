// Package policy reads the rules that a team has written for parts of its repository.
package policy

import (
	"errors"
	"fmt"
	"io/fs"

	"coldstart/gitint"
	"coldstart/gitint/globs"
	"coldstart/gitint/safefile"
)

// File is where the policy is, from the top of the work tree.
const File = ".coldstart/policies.yaml"

// What the gate does with an edit that comes before the agent has seen what covers the file.
const (
	Advise = "advise"
	Block  = "block"
)

const (
	defaultWeight = 20
	mostWeight    = 100
	largestFile   = 1 << 20
	// mostPatterns bounds what aliases can make of a small file.
	mostPatterns = 10_000
)

// Policy is the sound part of the file, and its mistakes.
type Policy struct {
	Gate  string
	Rules []Rule
	// Mistakes each begin with the file's name and a line.
	Mistakes []string

	patterns int
	lineOfID map[string]int
}

// Rule says something about the files that match a pattern.
type Rule struct {
	ID       string
	Patterns []string
	Message  string
	Weight   float64 // the points that it adds to a file's risk
	Line     int
	filter   *globs.Filter
}

// Covers reports whether the rule applies to a path from the root, which need not exist.
func (r Rule) Covers(path string) bool { return r.filter.Accepts(path) }

// Load reads the policy of a work tree. With no file, it has no rules.
func Load(repo *gitint.Repo) *Policy {
	text, err := safefile.ReadBelow(repo.Root, File, largestFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Policy{Gate: Advise}
	case err != nil:
		return &Policy{Gate: Advise, Mistakes: []string{fmt.Sprintf("%s cannot be read: %v", File, err)}}
	}
	return Parse(text)
}
