package gitint

import (
	"path/filepath"
	"strings"
)

// LocalSetting gives a key's value in the clone's own config, or "".
func (r *Repo) LocalSetting(key string) (string, error) {
	out, err := r.git("config", "--local", "--default", "", "--get", key)
	return trimmed(out), err
}

// SetLocalSetting gives a key one value in the clone's own config.
func (r *Repo) SetLocalSetting(key, value string) error {
	return r.runner().RunToItsEnd("config", "--local", "--replace-all", key, value)
}

// RemoveLocalSection takes a section out of the clone's own config.
func (r *Repo) RemoveLocalSection(section string) error {
	return r.runner().RunToItsEnd("config", "--local", "--remove-section", section)
}

// HooksDir is where git looks for hooks, which core.hooksPath may have moved.
func (r *Repo) HooksDir() (string, error) {
	out, err := r.git("rev-parse", "--git-path", "hooks")
	dir := strings.TrimSuffix(string(out), "\n")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(r.Root, dir)
	}
	return dir, err
}
