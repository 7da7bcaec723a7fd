// Package shell says what a command line does to files, without running it. What it cannot tell, it leaves out.
package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// longest bounds the parser's recursion. A longer command is judged by its start.
const longest = 128 << 10

// unknown stands for a word that only running the command could tell.
const unknown = "\x00"

// Effects is what a call does. Its paths are absolute, and need not exist.
type Effects struct {
	Reads, Edits []Part
	// Outlines are the files and symbols given to gs, as they were typed: gs also takes the end of a path.
	Outlines []string
	// Searches says that it greps or lists files in search of something, and Navigates that it asks find or gs.
	Searches, Navigates bool
	// Find holds the arguments of a find that is all there is to the call.
	Find []string
	// UsesNotebook says that it runs a command of the notebook, and WritesNotes that this is kb add or kb write.
	UsesNotebook, WritesNotes bool
	Commits                   bool
	// IsCommandLine says that the call is a shell's, and so may fail after part of its work is done.
	IsCommandLine bool
}

// Analyze reads a command that runs in dir.
func Analyze(command, dir string) Effects {
	a := &analysis{Effects: Effects{IsCommandLine: true}, dir: dir, piped: map[*syntax.Stmt]bool{}, fedFrom: map[*syntax.Stmt]int{}}
	parser := syntax.NewParser(syntax.RecoverErrors(4))
	var statements []*syntax.Stmt
	for statement, err := range parser.StmtsSeq(strings.NewReader(command[:min(len(command), longest)])) {
		if err != nil {
			statements = append(statements, nil)
			break
		}
		statements = append(statements, statement)
	}
	for _, statement := range statements {
		if statement != nil {
			syntax.Walk(statement, a.visit)
		}
	}
	if len(statements) != 1 || !isPlainCall(statements[0]) {
		a.Find = nil
	}
	return a.Effects
}

// isPlainCall reports whether a statement is one command with literal words, whose output goes to the caller.
func isPlainCall(statement *syntax.Stmt) bool {
	if statement == nil || statement.Background {
		return false
	}
	plain := true
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Redirect:
			plain = plain && node.N != nil && node.N.Value == "2"
		case nil, *syntax.Stmt, *syntax.CallExpr, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			plain = false
		}
		return plain
	})
	return plain
}

type analysis struct {
	Effects
	dir   string // "" after a cd that cannot be followed
	piped map[*syntax.Stmt]bool
	// fedFrom holds, for the second command of a pipeline, where the reads of the first begin in Reads.
	fedFrom map[*syntax.Stmt]int
}

func (a *analysis) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Subshell:
		a.inSubshell(node.Stmts)
		return false
	case *syntax.CmdSubst:
		a.inSubshell(node.Stmts)
		return false
	case *syntax.FuncDecl:
		return false
	case *syntax.BinaryCmd:
		a.piped[node.Y] = node.Op == syntax.Pipe || node.Op == syntax.PipeAll
		if _, isSimple := node.X.Cmd.(*syntax.CallExpr); isSimple && a.piped[node.Y] {
			a.fedFrom[node.Y] = len(a.Reads)
		}
	case *syntax.Stmt:
		a.statement(node)
	}
	return true
}

func (a *analysis) inSubshell(statements []*syntax.Stmt) {
	dir := a.dir
	for _, statement := range statements {
		syntax.Walk(statement, a.visit)
	}
	a.dir = dir
}

func (a *analysis) statement(statement *syntax.Stmt) {
	c := command{piped: a.piped[statement]}
	if from, isFed := a.fedFrom[statement]; isFed && len(a.Reads) == from+1 && a.Reads[from].IsWhole() {
		c.fedBy = &a.Reads[from]
	}
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
			a.edit(a.fields(redirect.Word)...)
		case syntax.RdrIn:
			c.inputFiles = a.fields(redirect.Word)
		case syntax.Hdoc, syntax.DashHdoc:
			c.input = literalParts(redirect.Hdoc)
		}
	}
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
		c.words = call.Args
		a.call(c)
	}
}

func literalParts(word *syntax.Word) (text string) {
	if word == nil {
		return ""
	}
	for _, part := range word.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			text += literal.Value
		}
	}
	return text
}

// fields expands quotes, braces and globs. A word that needs a variable or a command gives one unknown field.
func (a *analysis) fields(words ...*syntax.Word) (fields []string) {
	config := &expand.Config{Env: expand.ListEnviron("PWD="+a.dir, "HOME="+os.Getenv("HOME")), NoUnset: true, ReadDir2: os.ReadDir}
	for _, word := range words {
		expanded := []string{unknown}
		if isStatic(word) {
			if found, err := expand.Fields(config, word); err == nil {
				expanded = found
			}
		}
		fields = append(fields, expanded...)
	}
	return fields
}

// isStatic reports whether a word has only text, quotes and plain variables, whose expansion can run nothing.
func isStatic(word *syntax.Word) bool {
	static := true
	syntax.Walk(word, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		case *syntax.ParamExp:
			static = static && node.Short
		default:
			static = false
		}
		return static
	})
	return static
}

func (a *analysis) read(names ...string) {
	a.Reads = append(a.Reads, PartsOf(a.dir, Part{}, names...)...)
}

// print reads some lines of the files or, with no files, of the one that the command is fed.
func (a *analysis) print(c command, lines [][2]int, files []string) {
	if len(files) == 0 && c.fedBy != nil {
		c.fedBy.Lines = lines
	}
	a.Reads = append(a.Reads, PartsOf(a.dir, Part{Lines: lines}, files...)...)
}

func (a *analysis) edit(names ...string) {
	a.Edits = append(a.Edits, PartsOf(a.dir, Part{}, names...)...)
}

// Resolve makes names absolute. It drops those that are empty or unknown, or relative to a folder that is unknown.
func Resolve(dir string, names ...string) (paths []string) {
	for _, name := range names {
		switch {
		case filepath.IsAbs(name):
			paths = append(paths, filepath.Clean(name))
		case name != "" && name != unknown && dir != "":
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// operands gives the arguments that are not options. valued lists the options that take the next argument.
func operands(args []string, valued ...string) (found []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return append(found, args[i+1:]...)
		case slices.Contains(valued, arg):
			i++
		case !strings.HasPrefix(arg, "-"):
			found = append(found, arg)
		}
	}
	return found
}

// hasShortOption reports whether a letter is among the short options, as i is in -pi.bak.
func hasShortOption(args []string, letter string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		letters, isOption := strings.CutPrefix(arg, "-")
		letters, _, _ = strings.Cut(letters, ".")
		return isOption && len(letters) <= 4 && !strings.HasPrefix(letters, "-") && strings.Contains(letters, letter)
	})
}
