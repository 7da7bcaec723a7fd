// Package disk keeps the notebook's files: the logs, and the local journal and stamped texts.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

// Paths from the top of the work tree.
const (
	Dir    = ".coldstart/notebook"
	LogDir = Dir + "/.raw"
)

// LocalDir is the folder of local state, below git's common directory.
const LocalDir = "coldstart-local"

const (
	manifest = "okf_version: \"0.1\"\ncoldstart_kb: 1\n"
	ignored  = "notes/ .metrics/ .worklist.md .worklist.json .worklist-*.md .worklist-*.json .capture-instructions.md index.html"
)

// Init creates what is absent of the notebook in the work tree at top.
func Init(top string) error {
	logs, err := safefile.MakeFolder(top, LogDir)
	if err != nil {
		return fmt.Errorf("cannot create the notebook: %w", err)
	}
	defer logs.Close()
	// A link among the notebook's files must not lead a write out of its folder.
	root, err := safefile.Folder(top, Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := beginIfNew(root); err != nil {
		return err
	}
	rules, err := root.ReadFile(".gitignore")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	present := strings.Fields(string(gitint.Text(rules)))
	absent := slices.DeleteFunc(strings.Fields(ignored), func(rule string) bool { return slices.Contains(present, rule) })
	if len(absent) == 0 {
		return nil
	}
	if len(rules) > 0 && rules[len(rules)-1] != '\n' {
		rules = append(rules, '\n')
	}
	return safefile.Replace(root, ".gitignore", append(rules, strings.Join(absent, "\n")+"\n"...), 0o666)
}

// beginIfNew gives a new notebook its marker, and a merge rule of its own, since one that a first write began has had no
// init. A notebook that is already shared gets no new file: a teammate's pull would fail on an untracked copy.
func beginIfNew(notebook *os.Root) error {
	if _, err := notebook.Lstat("okf.yaml"); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := createIfAbsent(notebook, ".gitattributes", ".raw/*.jsonl merge=union\n"); err != nil {
		return err
	}
	return safefile.Replace(notebook, "okf.yaml", []byte(manifest), 0o666)
}

func createIfAbsent(dir *os.Root, name, content string) error {
	if _, err := dir.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return safefile.Replace(dir, name, []byte(content), 0o666)
}
