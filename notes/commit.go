package notes

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/secrets"
)

const (
	attributesFile = ".gitattributes"
	ignoreFile     = ".gitignore"
)

// Commit commits the logs and parts, the notebook's own files and AttributesLine, and gives the paths that it committed.
// Whatever else is staged stays staged. It scans what is new first, since other programs and editors write logs too.
func (nb *Notebook) Commit(message string) (paths []string, err error) {
	if !nb.repo.IsGit() {
		return nil, errors.New("this folder is not in a git repository")
	}
	if err := nb.shareForCommit(); err != nil {
		return nil, err
	}
	err = nb.change(func(*disk.Writer) error {
		if err := nb.scanUncommitted(); err != nil {
			return err
		}
		return nb.addAttributesLine()
	})
	if err != nil {
		return nil, err
	}
	// The lock is not held here: git's hooks may well run coldstart.
	selection := gitint.Selection{
		Paths: []string{disk.LogDir, Dir + "/okf.yaml", Dir + "/.gitignore"},
		Patches: []gitint.Patch{
			{File: attributesFile, Apply: func(text []byte) []byte { return gitint.WithLine(text, AttributesLine) }},
			{File: ignoreFile, Apply: nb.withoutLiftedRules},
		},
	}
	if _, err := os.Lstat(nb.repo.Abs(Dir + "/" + attributesFile)); err == nil {
		selection.Paths = append(selection.Paths, Dir+"/"+attributesFile)
	}
	return nb.repo.CommitOnly(selection, message)
}

// withoutLiftedRules drops the ignore rules on the notebook's folder that the work tree no longer has.
// Left in the commit, they would keep each teammate's notes private.
func (nb *Notebook) withoutLiftedRules(committed []byte) (kept []byte) {
	now, _ := os.ReadFile(nb.repo.Abs(ignoreFile)) // A file that is gone has no rules.
	for line := range bytes.Lines(committed) {
		rule := string(bytes.TrimSpace(gitint.Text(line)))
		top, _, _ := strings.Cut(strings.TrimLeft(rule, "!/"), "/")
		if top != path.Dir(Dir) || gitint.HasLine(now, rule) {
			kept = append(kept, line...)
		}
	}
	return kept
}

// shareForCommit takes a notebook's first commit for the choice to publish it. No later one publishes what is private.
func (nb *Notebook) shareForCommit() error {
	s := nb.store
	choice, publishes := s.Choice(), s.HasPrivateRecords() && s.IsNew()
	switch {
	case s.Ignored():
		return errors.New("the notebook is private: git ignores it; `" + HowToShare + "` shares it")
	case choice == disk.Private, choice == disk.Undecided && !publishes && s.HasPrivateRecords():
		return errors.New("this clone's notebook is private; `" + HowToShare + "` shares it, with all that it holds")
	}
	_, err := s.Share(publishes)
	return err
}

func (nb *Notebook) addAttributesLine() error {
	file := nb.repo.Abs(attributesFile)
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return errors.New(attributesFile + " is not a regular file, so git would not read the notebook's merge rule from it")
	}
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if extended := gitint.WithLine(text, AttributesLine); len(extended) > len(text) {
		return safefile.ReplaceAt(file, extended, 0o666)
	}
	return nil
}

// ErrSecret says that what may be a secret stopped a commit.
var ErrSecret = errors.New("nothing was committed, since the notebook may hold a secret")

// scanUncommitted looks for secrets in the lines below the logs' folder that HEAD lacks.
func (nb *Notebook) scanUncommitted() error {
	uncommitted, err := nb.repo.UncommittedBelow(disk.LogDir)
	if err != nil {
		return err
	}
	logs, err := nb.store.Logs()
	if logs == nil {
		return err
	}
	var faults []string
	for _, file := range uncommitted {
		text, err := safefile.Read(logs, strings.TrimPrefix(file, disk.LogDir+"/"), disk.MaxLog)
		if err != nil && !errors.Is(err, os.ErrNotExist) { // A deleted log commits no text.
			return fmt.Errorf("nothing was committed, since %s cannot be scanned: %w", file, err)
		}
		if nb.newlyNamesPrivate(file, text) {
			faults = append(faults, logLabel(file, nil)+": the id of a private note, which spells its title")
		}
		if found := nb.newSecrets(file, text); len(found) > 0 {
			faults = append(faults, logLabel(file, found)+": "+strings.Join(describe(found), ", "))
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return fmt.Errorf("%w:\n  %s\n`coldstart kb forget ID` erases a note; if this is no secret, commit with git itself",
		ErrSecret, strings.Join(faults, "\n  "))
}

func (nb *Notebook) newSecrets(file string, text []byte) (found []secrets.Finding) {
	for _, line := range record.Lines(text) {
		var value any = string(line)
		if r := record.Decode(line); r != nil {
			value = map[string]any(r.Fields)
		}
		here := nb.secretsIn(value, "ts", "head", "hash", record.SeenKey, fold.StampKey)
		if len(here) == 0 {
			continue
		}
		committed, _ := nb.repo.ReadFileAt("HEAD", file) // A new log has no blob.
		if !bytes.Contains(committed, line) {
			found = append(found, here...)
		}
	}
	return found
}

// logLabel is a log's id, up to where a secret in the note's title would show in it.
func logLabel(file string, found []secrets.Finding) string {
	const telling = 8
	id, _ := disk.NoteOf(file)
	id = cmp.Or(id, path.Base(file))
	for _, f := range found {
		slug := record.Slug(f.Secret)
		if start, _, shows := strings.Cut(id, slug[:min(len(slug), telling)]); shows && slug != "" {
			id = start + "…"
		}
	}
	return id
}
