// Package jupyter describes the cells of a Jupyter notebook, as worktree.NotebookCells gives them.
package jupyter

import (
	"strings"

	"coldstart/gitint/worktree"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/python"
	"coldstart/nav/internal/lang/respell"
	"coldstart/nav/internal/lang/spec"
)

// Language is Python with IPython's additions.
var Language = dialect()

func dialect() spec.Language {
	l := python.Language
	l.Name, l.Family, l.Files = "jupyter", python.Language.Name, ".ipynb"
	l.Prepare, l.Finish = prepare, finish
	l.Directive = "^" + worktree.ForeignCode
	return l
}

// What IPython reads and Python does not. The first group of each gives way to a statement that does nothing.
const (
	timed   = `(?m)^[ \t]*(%time(?:it)? +)\w` // the rest of its line is Python
	command = `(?m)^[ \t]*(?:[\w, ]+= *)?((?:%%?[A-Za-z]|![^=\n])(?:.*\\\n)*.*)`
	help    = `(?m)^(\?\??[\w.]+|[\w.]+\?\??) *$`
)

func prepare(source string) string {
	lineBreak := strings.Repeat(" ", len(worktree.CellBreak)-1) + "\n"
	s := respell.Source{Text: []byte(strings.ReplaceAll(source, worktree.CellBreak, lineBreak))}
	for _, rule := range [...]struct{ pattern, with string }{{timed, "0;"}, {command, "0"}, {help, "0"}} {
		for _, groups := range respell.Regexp(rule.pattern).FindAllSubmatchIndex(s.Text, -1) {
			s.Put(groups[2], groups[3], rule.with)
		}
	}
	return string(s.Text)
}

// finish numbers the lines as the file does, where prepare made several of one.
func finish(source string, f *facts.File, b *facts.Builder) {
	if strings.Contains(source, worktree.CellBreak) {
		inFile, number := []int{0}, 0
		for line := range strings.Lines(source) {
			number++
			for range strings.Count(line, worktree.CellBreak) + 1 {
				inFile = append(inFile, number)
			}
		}
		b.Renumber(f, func(line int) int { return inFile[min(line, len(inFile)-1)] })
	}
	python.Language.Finish(source, f, b)
}
