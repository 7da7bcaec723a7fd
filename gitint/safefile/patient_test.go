package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyWhatMayPassIsTriedAgain(t *testing.T) {
	busy, broken := errors.New("busy"), errors.New("broken")
	outcomes := []error{busy, busy, broken, nil}
	err := retryWhile(func(err error) bool { return err == busy }, func() (err error) {
		err, outcomes = outcomes[0], outcomes[1:]
		return err
	})
	if err != broken {
		t.Errorf("got %v", err)
	}
}

func TestReplaceOutwaitsAReader(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	if err := ReplaceAt(file, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(50*time.Millisecond, func() { reader.Close() })
	err = ReplaceAt(file, []byte("new"), 0o666)
	if got, _ := os.ReadFile(file); err != nil || string(got) != "new" {
		t.Errorf("got %q, %v", got, err)
	}
}
