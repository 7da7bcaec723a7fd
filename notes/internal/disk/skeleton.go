// Package disk keeps the notebook's files. A note is the set of the records in all of its files:
//
//	.coldstart/notebook/.raw/parts/3f/ID.9c41d07be2a5.records   a part: one write to a shared notebook
//	.coldstart/notebook/.raw/ID.jsonl                           a log: gathered parts, and what older programs write
//	.git/coldstart-local/notebook/.raw/ID.jsonl                 a log of the private notebook
//
// Local state lies beside the private notebook: the journal, the review queue, stamped texts, and the private notes,
// which stay private when the notebook is shared. What a sandbox keeps out of git's folder waits elsewhere.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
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

// The private notebook, from LocalDir.
const (
	PrivateDir    = "notebook"
	privateLogDir = PrivateDir + "/.raw"
)

// AttributesLine belongs in the top .gitattributes: with it a clone without coldstart still merges logs.
const AttributesLine = LogDir + "/*" + logSuffix + " merge=union"

// plainLogs, in the notebook's own .gitattributes, outranks a rule at the top that gives *.jsonl to git-lfs.
const plainLogs = ".raw/*.jsonl merge=union !filter !diff"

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
	if err := createIfAbsent(notebook, ".gitattributes", plainLogs+"\n"); err != nil {
		return err
	}
	return safefile.Replace(notebook, "okf.yaml", []byte(manifest), 0o666)
}

// KeepOutOfLFS sees to it that git stores logs as text: a union of two of git-lfs's pointers names no file.
func KeepOutOfLFS(repo *gitint.Repo) error {
	if !repo.StoresInLFS(LogPath("any")) {
		return nil
	}
	return addRule(repo.Root, ".gitattributes", plainLogs)
}

// addRule adds a line to one of git's files in the notebook's folder.
func addRule(top, name, rule string) error {
	return place{top, Dir}.edit(func(notebook *os.Root) error {
		rules, err := notebook.ReadFile(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return safefile.Replace(notebook, name, gitint.WithLine(rules, rule), 0o666)
	})
}

func createIfAbsent(dir *os.Root, name, content string) error {
	if _, err := dir.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return safefile.Replace(dir, name, []byte(content), 0o666)
}

// isDerived reports whether a name in the notebook's folder is one that the notebook's own rules ignore.
func isDerived(name string) bool {
	return slices.ContainsFunc(strings.Fields(ignored), func(rule string) bool {
		matches, _ := path.Match(strings.TrimSuffix(rule, "/"), name)
		return matches
	})
}
