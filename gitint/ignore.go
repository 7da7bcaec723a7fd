package gitint

import (
	"errors"
	"os"
	"slices"
	"strings"

	"coldstart/gitint/internal/git"
)

// Ignores reports whether git ignores a path. It never ignores a tracked one.
func (r *Repo) Ignores(path string) bool {
	if !r.IsGit() {
		return false
	}
	if _, err := r.git("check-ignore", "--quiet", "--", "./"+path); err == nil {
		return true
	}
	inner, folder := r.outermostSubmodule(path) // It has rules of its own.
	return inner != nil && inner.Ignores(path[len(folder)+1:])
}

// IgnoreRule gives the rule by which git ignores a path, as "file:line:pattern", or "".
func (r *Repo) IgnoreRule(path string) string {
	out, _ := r.git("check-ignore", "--verbose", "--", "./"+path) // It fails where no rule applies.
	rule, _, _ := strings.Cut(string(out), "\t")
	return rule
}

// Unignored picks the files that git tracks or would offer to track. A folder outside git is judged as git would.
func (r *Repo) Unignored(files []string) (map[string]bool, error) {
	return r.pick(files, "--exclude-standard")
}

// MatchedBy picks the files, tracked or not, that git would ignore by these rules of an ignore file at the root.
func (r *Repo) MatchedBy(rules string, files []string) (map[string]bool, error) {
	if rules == "" {
		return nil, nil
	}
	file, err := os.CreateTemp("", "coldstart-rules-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(rules)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return r.pick(files, "--ignored", "--exclude-from="+file.Name())
}

// pick gives the files that git ls-files lists under some options.
func (r *Repo) pick(files []string, options ...string) (map[string]bool, error) {
	if len(files) == 0 {
		return nil, nil
	}
	runner := r.runner()
	if !r.IsGit() {
		scratch, err := git.InitScratch()
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		runner.GitDir = scratch
	}
	command := []string{"--literal-pathspecs", "ls-files", "-z", "--cached", "--others"}
	picked := map[string]bool{}
	for some := range slices.Chunk(files, pathsPerCommand) {
		out, err := runner.Run(slices.Concat(command, options, []string{"--"}, some)...)
		if err != nil {
			return nil, err
		}
		for _, file := range git.SplitNUL(out) {
			picked[file] = true
		}
	}
	return picked, nil
}
