package langtest

import (
	"bytes"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/resolve"
)

var update = flag.Bool("update", false, "rewrite the expectations of txtar files")

// Run checks each testdata/*.txtar of the calling package. A section named "? VIEW PATH" holds what Describe must give.
// One named "? changed PATH" lists the symbols whose fingerprints differ in the section "PATH~", and "(whole)" if
// the file's does.
// The other sections are the files of a repository. Every edge must be seen from both ends, CRLF must change nothing,
// and damage must crash nothing.
func Run(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no testdata/*.txtar")
	}
	for _, name := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) { check(t, name) })
	}
}

func check(t *testing.T, name string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	for _, f := range archive.Files {
		files[f.Name] = f.Data
	}
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(name string) bool {
		return name[0] == '?' || strings.HasSuffix(name, "~")
	})
	corpus := NewCorpus(paths, func(path string) []byte { return files[path] })
	windows := NewCorpus(paths, func(path string) []byte {
		return append([]byte("\ufeff"), bytes.ReplaceAll(bytes.TrimSuffix(files[path], []byte("\n")), []byte("\n"),
			[]byte("\r\n"))...)
	})
	for i, path := range corpus.paths {
		if failure := corpus.Facts(i).Failure; failure != "" {
			t.Fatalf("%s: %s", path, failure)
		}
		if !bytes.Equal(corpus.encoded[i], windows.encoded[i]) {
			t.Errorf("%s has other facts with a BOM and CRLF", path)
		}
	}
	for i, section := range archive.Files {
		question, ok := strings.CutPrefix(section.Name, "? ")
		if !ok {
			continue
		}
		view, path, _ := strings.Cut(question, " ")
		file, ok := corpus.Lookup(path)
		if !ok {
			t.Fatalf("%s: no such file", section.Name)
		}
		var lines []string
		if view == "changed" {
			lines = changed(path, files[path], files[path+"~"])
		} else {
			lines, err = Describe(resolve.New(windows), view, file)
			if err != nil {
				t.Fatal(err)
			}
		}
		got := strings.Join(append(lines, ""), "\n")
		archive.Files[i].Data = []byte(got)
		if !*update && strings.TrimSpace(got) != strings.TrimSpace(string(section.Data)) {
			t.Errorf("%s\ngot:\n%swant:\n%s", section.Name, got, section.Data)
		}
	}
	for _, fault := range Asymmetries(resolve.New(corpus)) {
		t.Error(fault)
	}
	survivesDamage(paths, files)
	if *update {
		if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// survivesDamage asks everything of copies with a stretch cut out of each file, as in the middle of an edit. A panic
// fails the test.
func survivesDamage(paths []string, files map[string][]byte) {
	random := rand.New(rand.NewPCG(1, 2))
	slices.Sort(paths)
	for range 20 {
		damaged := map[string][]byte{}
		for _, path := range paths {
			source := files[path]
			from := random.IntN(len(source) + 1)
			damaged[path] = slices.Concat(source[:from], source[min(from+1<<random.IntN(10), len(source)):])
			extract.OutlineOf(lang.Of(path), damaged[path])
		}
		Asymmetries(resolve.New(NewCorpus(paths, func(path string) []byte { return damaged[path] })))
	}
}

func changed(path string, before, after []byte) (names []string) {
	old, now := extract.OutlineOf(lang.Of(path), before), extract.OutlineOf(lang.Of(path), after)
	if old.Whole != now.Whole {
		names = append(names, "(whole)")
	}
	for _, s := range old.Symbols {
		if !slices.ContainsFunc(now.Symbols, func(p extract.SymbolFingerprint) bool {
			return p.Name == s.Name && p.Fingerprint == s.Fingerprint
		}) {
			names = append(names, s.Name)
		}
	}
	return names
}
