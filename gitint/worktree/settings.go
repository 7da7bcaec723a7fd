package worktree

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/internal/git"
)

// Environment is a hash of the variables that choose git's settings. A listing holds for one value of it.
func Environment() uint64 {
	var sum uint64
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "GIT_CONFIG") || name == "HOME" || name == "XDG_CONFIG_HOME" {
			sum += xxhash.Sum64String(variable)
		}
	}
	return sum
}

// readSettings takes as inputs the files outside the work tree that decide what git tracks and ignores,
// those that do not exist yet too.
func (w *walker) readSettings() error {
	out, err := w.git().Run("config", "-z", "--list", "--show-origin")
	if err != nil {
		return err
	}
	home, _ := os.UserHomeDir()
	personal := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	excludes, attributes := filepath.Join(personal, "ignore"), filepath.Join(personal, "attributes")
	global := cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig"))
	files := []string{global, filepath.Join(personal, "config")}
	place := func(file string) string {
		if rest, ok := strings.CutPrefix(file, "~/"); ok {
			return filepath.Join(home, rest)
		} else if filepath.IsAbs(file) {
			return file
		}
		return w.repo.Abs(file)
	}
	var settings []string
	for pair := range slices.Chunk(git.SplitNUL(out), 2) {
		settings = append(settings, pair[len(pair)-1])
		w.leniency.read(pair[len(pair)-1])
		if origin, ok := strings.CutPrefix(pair[0], "file:"); ok {
			files = append(files, place(origin))
		}
		switch key, value, _ := strings.Cut(pair[len(pair)-1], "\n"); key {
		case "core.excludesfile":
			excludes = place(value)
		case "core.attributesfile":
			attributes = place(value)
		}
	}
	if w.prefix == "" && !w.plain {
		_, w.Monitored = monitorIn(settings)
	}
	info := filepath.Join(w.repo.CommonDir, "info")
	w.attributeFiles = []string{attributes, filepath.Join(info, "attributes")}
	files = append(files, excludes, filepath.Join(info, "exclude"))
	files = append(files, filepath.Join(w.repo.GitDir, "index"), filepath.Join(w.repo.GitDir, "config.worktree"))
	files = append(files, w.attributeFiles...)
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		if scratch := w.plain && strings.HasPrefix(file, w.repo.GitDir); !scratch && file != os.DevNull {
			w.addInput(file)
		}
	}
	return nil
}
