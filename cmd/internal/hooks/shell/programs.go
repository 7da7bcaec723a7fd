package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// command is one simple command with what it is fed.
type command struct {
	words      []*syntax.Word
	input      string // of a here-document
	inputFiles []string
	piped      bool
	// fedBy is the one whole file that the command before it in a pipeline prints, or nil.
	fedBy *Part
}

// call knows the programs with which agents read, edit and search. Only their arguments are expanded.
func (a *analysis) call(c command) {
	name, words := program(c.words)
	args := func() []string { return a.fields(words...) }
	switch name {
	case "cd", "pushd", "popd":
		a.changeFolder(operands(args()))
	case "cat", "bat", "nl", "less", "more", "tac":
		a.read(append(operands(args()), c.inputFiles...)...)
	case "head", "tail":
		given := args()
		a.print(c, printedLines(name, given), append(operands(given, "-n", "-c"), c.inputFiles...))
	case "sed", "gsed", "awk", "gawk", "perl":
		a.filter(c, name, args())
	case "tee", "rm", "unlink":
		a.edit(operands(args())...)
	case "mv", "cp":
		a.transfer(operands(args()), name == "mv")
	case "apply_patch", "applypatch":
		a.patch(c.input+"\n"+strings.Join(args(), "\n"), nil)
	case "patch":
		given := args()
		if i := slices.Index(given, "-i"); i >= 0 {
			c.inputFiles = given[i+1:]
		}
		a.patch(c.input, c.inputFiles)
	case "python", "python3", "node", "ruby":
		a.script(c.input, args())
	case "sh", "bash", "zsh":
		if given := args(); hasShortOption(given, "c") && len(operands(given)) > 0 {
			a.nested(Analyze(operands(given)[0], a.dir))
		}
	case "grep", "egrep", "fgrep", "rg", "ag", "ack", "find", "fd":
		a.Searches = a.Searches || !c.piped
	case "git":
		a.git(args(), c)
	case "coldstart":
		a.coldstart(args())
	}
}

// program gives a command's name and arguments, past those that only start another.
func program(words []*syntax.Word) (name string, args []*syntax.Word) {
	for i, word := range words {
		name := word.Lit()
		isWrapper := slices.Contains([]string{"command", "env", "exec", "nice", "sudo", "time", "timeout"}, name)
		if !isWrapper && (i == 0 || !isWrapperArgument(name)) {
			return filepath.Base(name), words[i+1:]
		}
	}
	return "", nil
}

// isWrapperArgument reports whether a word is an option, a number or a variable's setting, as in timeout -k 5 or env A=1.
func isWrapperArgument(word string) bool {
	return word != "" && strings.ContainsAny(word[:1], "-0123456789") || strings.Contains(word, "=")
}

func (a *analysis) changeFolder(names []string) {
	folders := Resolve(a.dir, names...)
	a.dir = ""
	if len(folders) == 1 {
		a.dir = folders[0]
	}
}

// filter handles the programs that take a script and then files, which they print or, if told so, rewrite.
func (a *analysis) filter(c command, name string, args []string) {
	scriptOptions := []string{"-e", "-f", "--expression", "--file"}
	isSed := strings.HasSuffix(name, "sed")
	if name == "perl" {
		scriptOptions = []string{"-e", "-E"}
	}
	valued := scriptOptions
	if strings.HasSuffix(name, "awk") {
		valued = append(valued, "-v", "-F", "-i")
	}
	if i := slices.Index(args, "-i"); isSed && i >= 0 && i+1 < len(args) && args[i+1] == "" {
		args = slices.Delete(args, i+1, i+2) // the empty suffix that BSD's sed wants
	}
	files := operands(args, valued...)
	if !slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(scriptOptions, arg) }) && len(files) > 0 {
		files = files[1:]
	}
	isInPlace := func(arg string) bool { return strings.HasPrefix(arg, "--in-place") }
	if hasShortOption(args, "i") || slices.ContainsFunc(args, isInPlace) {
		a.edit(files...)
	} else {
		a.print(c, printedLines(name, args), files)
	}
}

func (a *analysis) transfer(names []string, moves bool) {
	if len(names) < 2 {
		return
	}
	sources, targets := names[:len(names)-1], Resolve(a.dir, names[len(names)-1])
	if moves {
		a.edit(sources...)
	}
	for _, target := range targets {
		if info, err := os.Stat(target); err != nil || !info.IsDir() {
			a.edit(target)
			continue
		}
		for _, source := range sources {
			a.edit(filepath.Join(target, filepath.Base(source)))
		}
	}
}

func (a *analysis) git(args []string, c command) {
	defer func(dir string) { a.dir = dir }(a.dir)
	if len(args) > 1 && args[0] == "-C" {
		a.changeFolder(args[1:2])
	}
	words := operands(args, "-C", "-c")
	if len(words) == 0 {
		return
	}
	switch rest := words[1:]; words[0] {
	case "grep":
		a.Searches = true
	case "commit":
		a.Commits = true
	case "mv":
		a.transfer(rest, true)
	case "rm":
		if !slices.Contains(args, "--cached") {
			a.edit(rest...)
		}
	case "apply":
		if !slices.Contains(args, "--check") && !slices.Contains(args, "--stat") {
			a.patch(c.input, append(rest, c.inputFiles...))
		}
	}
}

func (a *analysis) patch(text string, files []string) {
	for _, file := range Resolve(a.dir, files...) {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() < 1<<20 {
			data, _ := os.ReadFile(file) // a patch that cannot be read edits nothing
			text += "\n" + string(data)
		}
	}
	a.Edits = append(a.Edits, Patched(a.dir, text)...)
}

// script takes the quoted names of files in an inline script as edited if the script writes anything, else as read.
func (a *analysis) script(text string, args []string) {
	const mostLooked = 200
	if i := slices.IndexFunc(args, func(arg string) bool { return arg == "-c" || arg == "-e" }); i >= 0 && i+1 < len(args) {
		text = args[i+1]
	} else if len(operands(args)) > 0 {
		return // the text is a program's input, not the program
	}
	quoted := strings.FieldsFunc(text, func(r rune) bool { return r == '\'' || r == '"' })
	quoted = slices.DeleteFunc(quoted, func(piece string) bool {
		return !strings.Contains(piece, ".") || strings.ContainsAny(piece, "\n(){}=")
	})
	files := slices.DeleteFunc(Resolve(a.dir, quoted[:min(len(quoted), mostLooked)]...), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
	waysToWrite := []string{"'w'", `"w"`, "'a')", `"a")`, "write_text(", "write_bytes(", "writeFile", "File.write"}
	if slices.ContainsFunc(waysToWrite, func(way string) bool { return strings.Contains(text, way) }) {
		a.edit(files...)
	} else {
		a.read(files...)
	}
}

func (a *analysis) nested(inner Effects) {
	a.Reads, a.Edits = append(a.Reads, inner.Reads...), append(a.Edits, inner.Edits...)
	a.WritesNotes = a.WritesNotes || inner.WritesNotes
	a.Outlines, a.Find = append(a.Outlines, inner.Outlines...), inner.Find
	a.Searches, a.Navigates = a.Searches || inner.Searches, a.Navigates || inner.Navigates
	a.UsesNotebook, a.Commits = a.UsesNotebook || inner.UsesNotebook, a.Commits || inner.Commits
}

func (a *analysis) coldstart(args []string) {
	if len(args) == 0 {
		return
	}
	switch args[0] {
	case "find":
		a.Navigates, a.Find = true, args[1:]
	case "gs":
		a.Navigates = true
		if !slices.Contains(args, "--root") {
			a.Outlines = append(a.Outlines, operands(args[1:], "--symbol", "--match", "--view", "--cache-dir")...)
		}
	case "trace":
		a.Navigates = true
	case "kb":
		a.UsesNotebook = true
		a.WritesNotes = a.WritesNotes || len(args) > 2 && (args[1] == "add" || args[1] == "write")
	}
}
