package worktree

import (
	"bytes"
	"os"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
)

// Attributes are the git attributes that matter to the index.
type Attributes uint8

const (
	Ignored   Attributes = 1 << iota // coldstart=ignore
	Generated                        // linguist-generated
	Vendored                         // linguist-vendored
)

// attributesOf asks git, unless no attributes file names one of ours.
func (w *walker) attributesOf(files []string) (map[string]Attributes, error) {
	if len(files) == 0 || !slices.ContainsFunc(w.attributeFiles, namesOurAttributes) {
		return nil, nil
	}
	return w.askAttributes(files)
}

// AttributesOf gives what the work tree's rules say of some paths, which need not exist.
func AttributesOf(repo *gitint.Repo, files []string) (map[string]Attributes, error) {
	if len(files) == 0 {
		return nil, nil
	}
	return (&walker{Listing: &Listing{}, repo: repo}).askAttributes(files)
}

func (w *walker) askAttributes(files []string) (map[string]Attributes, error) {
	question := []byte(strings.Join(files, "\x00") + "\x00")
	out, err := w.ask(question, "check-attr", "-z", "--stdin", "coldstart", "linguist-generated", "linguist-vendored")
	if err != nil {
		return nil, err
	}
	attributes := map[string]Attributes{}
	for answer := range slices.Chunk(git.SplitNUL(out), 3) {
		file, name, value := answer[0], answer[1], answer[2]
		switch set := value == "set" || value == "true"; {
		case name == "coldstart" && value == "ignore":
			attributes[file] |= Ignored
		case name == "linguist-generated" && set:
			attributes[file] |= Generated
		case name == "linguist-vendored" && set:
			attributes[file] |= Vendored
		}
	}
	return attributes, nil
}

func namesOurAttributes(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, _ := os.ReadFile(file)
	return bytes.Contains(content, []byte("coldstart=ignore")) || bytes.Contains(content, []byte("linguist-"))
}
