package gitint

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"coldstart/gitint/internal/git"
)

// personalConfigFiles gives the files of git's global configuration, of which the later one wins.
func personalConfigFiles() []string {
	if named, ok := os.LookupEnv("GIT_CONFIG_GLOBAL"); ok {
		return []string{named}
	}
	home, _ := os.UserHomeDir()
	home = cmp.Or(os.Getenv("HOME"), home)
	shared := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	return []string{filepath.Join(shared, "git", "config"), filepath.Join(home, ".gitconfig")}
}

// OwnSettings gives the keys of a lower-case section such as a.b, from the user's global configuration and the clone's.
// Includes are not followed, since teams include committed files. git is run only for a file that names the section.
func (r *Repo) OwnSettings(section string) (map[string]string, error) {
	files := personalConfigFiles()
	if r.IsGit() {
		files = append(files, filepath.Join(r.CommonDir, "config"))
	}
	settings, lastWord := map[string]string{}, section[strings.LastIndex(section, ".")+1:]
	for _, file := range files {
		// Without a home, the paths would be those of files in the work tree.
		if !filepath.IsAbs(file) {
			continue
		}
		content, _ := os.ReadFile(file)
		if !bytes.Contains(bytes.ToLower(content), []byte(lastWord)) {
			continue
		}
		out, err := r.git("config", "--file", file, "--no-includes", "-z", "--get-regexp", "^"+regexp.QuoteMeta(section+"."))
		const noSuchKey = 1
		if err != nil && git.ExitCode(err) != noSuchKey {
			return nil, err
		}
		for _, entry := range git.SplitNUL(out) {
			key, value, _ := strings.Cut(entry, "\n")
			settings[strings.TrimPrefix(key, section+".")] = value
		}
	}
	return settings, nil
}

// HasSetting reports whether git has a value for a key, from anywhere.
func (r *Repo) HasSetting(key string) bool {
	out, _ := r.git("config", "--get", key)
	return trimmed(out) != ""
}
