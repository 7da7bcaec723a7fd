package worker

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"coldstart/nav/internal/facts"
)

// The test binary stands in for coldstart. FAULT makes it a worker that goes wrong after its greeting.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != Command {
		os.Exit(m.Run())
	}
	fault := os.Getenv("FAULT")
	if marker, once := strings.CutPrefix(fault, "once "); once && os.Remove(marker) != nil {
		fault = ""
	}
	if fault == "" {
		if Serve(os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
		return
	}
	hello := greeting()
	if fault == "older" {
		hello = "coldstart parser 0"
	}
	_ = writeFrames(bufio.NewWriter(os.Stdout), []byte(hello))
	_, _ = readFrame(bufio.NewReader(os.Stdin), nil)
	switch self, _ := os.FindProcess(os.Getpid()); fault {
	case "killed":
		_ = self.Signal(syscall.SIGKILL)
	case "stalled":
		os.Exit(exitStalled)
	}
	panic("as a grammar aborts")
}

func TestOnlyARepeatedFaultBecomesAFact(t *testing.T) {
	marker := filepath.Join(t.TempDir(), "marker")
	if err := os.WriteFile(marker, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for fault, want := range map[string]string{
		"":               "symbol f",
		"once " + marker: "symbol f",
		"crashed":        "failure the parser crashed",
		"stalled":        "failure parsing took more than 10s",
		"killed":         "error the parser process was ended from outside",
		"older":          "error " + os.Args[0] + " is not this version",
	} {
		t.Setenv("FAULT", fault)
		w := New(os.Args[0])
		if got := outcome(w, "python", "def f(): pass"); !strings.HasPrefix(got, want) {
			t.Errorf("with the fault %q: %s, want %s", fault, got, want)
		}
		w.Close()
	}
}

func outcome(w *Worker, language, source string) string {
	encoded, err := w.Facts(language, []byte(source))
	if err != nil {
		return "error " + err.Error()
	}
	f, err := facts.Decode(encoded)
	if err != nil || len(f.Symbols) == 0 {
		return "failure " + f.Failure
	}
	return "symbol " + f.Symbols[0].Name
}

func TestAWorkerServesManyRequestsAndStartsAgain(t *testing.T) {
	w := New(os.Args[0])
	defer w.Close()
	for range 2 {
		for language, source := range map[string]string{
			"go": "package p\nfunc f() {}", "typescript": "function f() {}", "java": "class f {}",
		} {
			if got := outcome(w, language, source); got != "symbol f" {
				t.Errorf("%s: %s", language, got)
			}
		}
		outline, err := w.Outline("python", []byte("A = 1\ndef f(): return A"))
		if err != nil || len(outline.Symbols) != 2 || outline.Symbols[1].RestsOn[0] != [2]int{1, 2} {
			t.Errorf("outline %v, %v", outline, err)
		}
		w.Close()
	}
	if got := outcome(w, "go", strings.Repeat(" ", maxSource+1)); got != "failure larger than 8 MB" {
		t.Error(got)
	}
}

func TestAMissingBinaryIsAnError(t *testing.T) {
	got := outcome(New(filepath.Join(t.TempDir(), "gone")), "go", "")
	if !strings.HasPrefix(got, "error start the parser process") {
		t.Error(got)
	}
}
