package wiring

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
)

// site is a real repository to wire.
type site struct {
	*testrepo.Repo
	t    *testing.T
	repo *gitint.Repo
}

// files maps paths to texts. A path that ends in "/" is a folder, a text that
// starts with "-> " a link, and one that starts with "#!" is executable.
type files map[string]string

func newSite(t *testing.T, content files) *site {
	for _, variable := range testrepo.Env(t.TempDir()) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	s := &site{Repo: testrepo.New(t), t: t}
	s.write(content)
	var err error
	s.repo, err = gitint.Open(s.Dir)
	s.check(err)
	return s
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) write(content files) {
	for path, text := range content {
		abs := filepath.Join(s.Dir, path)
		s.check(os.MkdirAll(filepath.Dir(abs), 0o777))
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			s.check(os.Symlink(target, abs))
		} else if strings.HasSuffix(path, "/") {
			s.check(os.MkdirAll(abs, 0o777))
		} else if s.Write(path, text); strings.HasPrefix(text, "#!") {
			s.check(os.Chmod(abs, 0o755))
		}
	}
}

func (s *site) read(path string) string {
	data, _ := os.ReadFile(filepath.Join(s.Dir, path))
	return string(data)
}

func (s *site) wire(o Options) Report {
	s.t.Helper()
	report, err := Wire(s.repo, o)
	s.check(err)
	return report
}

func (s *site) unwire(purge bool) Report {
	s.t.Helper()
	report, err := Unwire(s.repo, purge, false)
	s.check(err)
	return report
}

func only(experience Experience, names ...clients.Name) Options {
	return Options{Clients: names, Experience: experience}
}

func everything() Options { return only(MCP, clients.Names()...) }

// snapshot has the mode and content of every file, link and folder, git's included.
func (s *site) snapshot() files {
	all := files{}
	s.check(filepath.Walk(s.Dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		content, linkErr := os.Readlink(path)
		if linkErr != nil {
			data, _ := os.ReadFile(path)
			content = string(data)
		}
		all[strings.TrimPrefix(path, s.Dir+"/")] = info.Mode().String() + " " + content
		return nil
	}))
	return all
}

func (s *site) mustBe(want files, when string) {
	s.t.Helper()
	got := s.snapshot()
	both := maps.Clone(got)
	maps.Copy(both, want)
	for _, path := range slices.Sorted(maps.Keys(both)) {
		if got[path] != want[path] {
			s.t.Errorf("%s, %s is\n%.300q, want\n%.300q", when, path, got[path], want[path])
		}
	}
}

func (s *site) mustHold(path, text string) {
	s.t.Helper()
	if !strings.Contains(s.read(path), text) {
		s.t.Errorf("%s lacks %q:\n%s", path, text, s.read(path))
	}
}

func (s *site) mustRead(path, text string) {
	s.t.Helper()
	if s.read(path) != text {
		s.t.Errorf("%s is\n%q, want\n%q", path, s.read(path), text)
	}
}

func (s *site) mustSkip(report Report, path, reason string) {
	s.t.Helper()
	if !slices.ContainsFunc(report.Skipped, func(skip Skip) bool { return skip.Path == path && strings.Contains(skip.Reason, reason) }) {
		s.t.Errorf("%s is not skipped for %q: %v", path, reason, report.Skipped)
	}
}

// fakeBinary puts a script named coldstart first on PATH.
func (s *site) fakeBinary(body string) {
	dir := s.t.TempDir()
	s.check(os.WriteFile(filepath.Join(dir, "coldstart"), []byte("#!/bin/sh\n"+body+"\n"), 0o755))
	s.t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}
