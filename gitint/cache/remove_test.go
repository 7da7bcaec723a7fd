package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// keepMappedFiles gives Linux the rule that Windows has.
func keepMappedFiles(t *testing.T) {
	if runtime.GOOS != "linux" {
		return
	}
	t.Cleanup(func() { deleteFile = os.Remove })
	deleteFile = func(file string) error {
		if mapped, _ := os.ReadFile("/proc/self/maps"); strings.Contains(string(mapped), file+"\n") {
			return fs.ErrPermission
		}
		return os.Remove(file)
	}
}

func textOf(pack *Pack) string { return string(pack.Section(0).Bytes()) }

func TestAMappedPackIsReplacedAndRemoved(t *testing.T) {
	keepMappedFiles(t)
	folder := newFolder(t)
	first := folder.Write("state", 1, []byte("first words"))
	second := folder.Write("state", 1, []byte("second words"))
	stored, err := folder.Open("state", 1)
	if err != nil || textOf(stored) != "second words" {
		t.Fatalf("the cache did not advance: %v", err)
	}
	folder.Discard("")
	if _, err := folder.Open("state", 1); err == nil || len(folder.Files("state")) > 0 {
		t.Error("a discarded pack can still be opened")
	}
	stored.Close()
	if textOf(first) != "first words" || textOf(second) != "second words" {
		t.Error("the readers lost their packs")
	}
	first.Close()
	second.Close()
	_ = filepath.WalkDir(folder.Path(), func(file string, _ fs.DirEntry, _ error) error {
		if content, _ := os.ReadFile(file); strings.Contains(string(content), "words") {
			t.Errorf("%s outlasts its last reader", file)
		}
		return nil
	})
}
