package navigate

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint"
	"coldstart/nav"
)

const (
	impactPageSize = 6000
	// fewDependents is how many files of one distance are always given by name.
	fewDependents = 12
	deepestFolder = 10
	namedTargets  = 4
	// explainedTests is how many tests are given with their reasons.
	explainedTests = 5
	// mostImplementations is how many of one file are named.
	mostImplementations = 15
)

// ImpactRequest asks what a change can reach.
type ImpactRequest struct {
	Paths []string `arg:"" optional:"" name:"path[:symbol]" json:"paths,omitempty" paths:"" help:"Files, folders, or symbols: NAME, Type.member, PATH:SYMBOL or PATH:LINE."`
	Git   bool     `json:"git,omitempty" help:"Take the symbols that differ from HEAD."`
	Depth int      `json:"depth,omitempty" placeholder:"N" help:"Follow this many steps (3, or fewer past 100 files)."`
}

// ImpactResult is the dependents, the tests to run, and the files usually edited with the targets.
type ImpactResult struct {
	nav.Impact
	// Run holds shell commands that run the first few tests, from the root of the repository.
	Run []string `json:"run"`

	spell text.Spelling
}

// Impact finds what depends on files or symbols. An unknown one is an ErrNotFound.
func (w Operations) Impact(request ImpactRequest) (*ImpactResult, error) {
	if err := w.NotNegative("depth", request.Depth); err != nil {
		return nil, err
	}
	if request.Git == (len(request.Paths) > 0) {
		return nil, fmt.Errorf("give either PATH[:SYMBOL]... or %s", w.Spell.Arg("git"))
	}
	var uncommitted gitint.Change
	if request.Git {
		var err error
		uncommitted, err = w.Repo.ChangedSince("")
		if err != nil {
			return nil, err
		}
	}
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (_ *ImpactResult, err error) {
		query := nav.ImpactQuery{Depth: request.Depth}
		if request.Git {
			query.Change, err = index.Compare(uncommitted.Base, uncommitted.Paths())
		} else {
			query.Subjects, err = w.impactSubjects(index, request.Paths)
		}
		if err != nil {
			return nil, err
		}
		impact := index.Impact(query)
		run := append([]string{}, lists.Map(index.TestCommands(impact.Tests), shellLine)...)
		return &ImpactResult{*impact, run, w.Spell}, nil
	})
}

func (w Operations) impactSubjects(index *nav.Index, names []string) (subjects []nav.Subject, err error) {
	for _, typed := range names {
		if folder, err := w.Path(typed); err == nil && len(index.Paths(folder)) > 0 {
			for _, path := range index.Paths(folder) {
				subjects = append(subjects, nav.Subject{Path: path})
			}
			continue
		}
		subject, err := index.LocateSubject(typed, w.Path)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, subject)
	}
	return subjects, nil
}

func shellLine(command nav.TestCommand) string {
	line := strings.Join(lists.Map(command.Words, text.ShellWord), " ")
	if command.Folder == "." {
		return line
	}
	return fmt.Sprintf("(cd %s && %s)", text.ShellWord("./"+command.Folder), line)
}
