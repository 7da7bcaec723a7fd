package worktree

import (
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint"
)

// HeadWitnesses are the files that change when HEAD comes to mean another commit, or its history grows deeper.
func HeadWitnesses(repo *gitint.Repo, stamper *Stamper) []Witness {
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
	witnesses := make([]Witness, len(files))
	for i, file := range files {
		witnesses[i] = Witness{Path: file, Stamp: stamper.Follow(file)}
	}
	return witnesses
}
