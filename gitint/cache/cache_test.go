package cache

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"coldstart/gitint"
)

func newFolder(t *testing.T) *Folder {
	dir := t.TempDir()
	return For(&gitint.Repo{Root: dir, GitDir: dir, CommonDir: dir}, "")
}

func TestTermsRoundTrip(t *testing.T) {
	terms, want := TermsBuilder{}, map[int]int{0: 1, 5: 300, 70000: 1}
	for _, doc := range []int{0, 5, 70000} {
		terms.Add("b", doc, want[doc])
	}
	terms.Add("a", 1, 1)
	read := newFolder(t).Write("p", 1, terms.Sections()...).Terms(0)
	if got := maps.Collect(read.Get("b").All()); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if read.Get("c") != nil {
		t.Error("an absent term has postings")
	}
}

func TestEveryAlteredByteAndTruncationIsNoticed(t *testing.T) {
	folder := newFolder(t)
	folder.Write("p", 1, bytes.Repeat([]byte("x"), pageSize+10), []byte("tail")).Close()
	file := filepath.Join(folder.Path(), "p")
	clean, _ := os.ReadFile(file)
	read := func(data []byte) error {
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		pack, err := folder.Open("p", 1)
		if err != nil {
			return err
		}
		defer pack.Close()
		return Guard(func() error { pack.Section(0).Bytes(); pack.Section(1).Bytes(); return nil })
	}
	for at := range clean {
		if at > 64 && at < len(clean)-64 && at%500 != 0 {
			continue
		}
		altered := bytes.Clone(clean)
		altered[at] ^= 4
		if flipped, cut := read(altered), read(clean[:at]); !errors.Is(flipped, ErrDamaged) || !errors.Is(cut, ErrDamaged) {
			t.Fatalf("byte %d: flipped gives %v, cut gives %v", at, flipped, cut)
		}
	}
	if err := read(clean); err != nil {
		t.Fatal(err)
	}
	if _, err := folder.Open("p", 2); !errors.Is(err, ErrOutdated) {
		t.Fatalf("another version gives %v", err)
	}
}

func TestUnwritableFolderIsOverlaid(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", t.TempDir())
	repo := &gitint.Repo{Root: dir, GitDir: dir, CommonDir: dir}
	For(repo, "").Write("base", 1, []byte("old")).Close()
	// A folder in the probe's place stops root too.
	probe := filepath.Join(dir, "coldstart", "probe"+lockSuffix)
	if err := errors.Join(os.Remove(probe), os.Mkdir(probe, 0o777)); err != nil {
		t.Fatal(err)
	}
	For(repo, "").Write("delta", 1, []byte("new")).Close()
	if _, err := os.Stat(filepath.Join(dir, "coldstart", "delta")); err == nil {
		t.Error("the delta went to the read-only folder")
	}
	for _, name := range []string{"base", "delta"} {
		if _, err := For(repo, "").Open(name, 1); err != nil {
			t.Error(err)
		}
	}
}
