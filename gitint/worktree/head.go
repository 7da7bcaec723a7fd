package worktree

import (
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint"
)

// HeadInputs are the files that change when HEAD comes to mean another commit, or its history grows deeper.
func HeadInputs(repo *gitint.Repo, stamper *Stamper) []Input {
	if !repo.IsGit() {
		return nil
	}
	files := []string{
		filepath.Join(repo.GitDir, "HEAD"), filepath.Join(repo.GitDir, "reftable", "tables.list"),
		filepath.Join(repo.CommonDir, "packed-refs"), filepath.Join(repo.CommonDir, "reftable", "tables.list"),
		filepath.Join(repo.CommonDir, "shallow"),
	}
	head, _ := os.ReadFile(files[0])
	if ref, ok := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: "); ok {
		files = append(files, filepath.Join(repo.CommonDir, ref))
	}
	inputs := make([]Input, len(files))
	for i, file := range files {
		inputs[i] = Input{Path: file, Stamp: stamper.Follow(file)}
	}
	return inputs
}
