package worker

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/facts"
)

// maxSource bounds the memory of a parse, which is about fifty times the source.
const maxSource = 8 << 20

// Worker is one child process, started at the first request. One goroutine may use it at a time.
type Worker struct {
	binary string
	child  *exec.Cmd
	stdin  io.Closer
	in     *bufio.Writer
	out    *bufio.Reader
	stderr bytes.Buffer
}

// New makes a worker that runs `binary parse-worker`.
func New(binary string) *Worker { return &Worker{binary: binary} }

// Failure is a fault of the source: it ended a fresh process as well.
type Failure string

func (f Failure) Error() string { return string(f) }

// Facts gives the encoded facts of a source. When the source cannot be parsed they hold a Failure;
// an error says nothing about the source, and must not be remembered.
func (w *Worker) Facts(language string, source []byte) ([]byte, error) {
	encoded, err := w.ask(askFacts, language, source)
	if failure, ok := errors.AsType[Failure](err); ok {
		return (&facts.File{Language: language, Failure: string(failure)}).Encode(), nil
	}
	return encoded, err
}

// Outline gives the fingerprints of a source.
func (w *Worker) Outline(language string, source []byte) (outline extract.Outline, err error) {
	encoded, err := w.ask(askOutline, language, source)
	if err == nil {
		err = json.Unmarshal(encoded, &outline)
	}
	return outline, err
}

func (w *Worker) ask(ask, language string, source []byte) ([]byte, error) {
	if len(source) > maxSource {
		return nil, Failure(fmt.Sprintf("larger than %d MB", maxSource>>20))
	}
	for retried := false; ; retried = true {
		if err := w.start(); err != nil {
			return nil, err
		}
		if writeFrames(w.in, []byte(ask), []byte(language), source) == nil {
			if answer, err := readFrame(w.out, nil); err == nil {
				return answer, nil
			}
		}
		if ended := w.stop(); retried {
			return nil, blame(ended)
		}
	}
}

// blame tells a crash from an end that came from outside, as when the machine runs out of memory.
func blame(ended error) error {
	exit, ok := errors.AsType[*exec.ExitError](ended)
	if !ok {
		return errors.Join(errors.New("the parser process ended without an answer"), ended)
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		switch status.Signal() {
		case syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP:
			return fmt.Errorf("the parser process was ended from outside: %w", exit)
		}
	}
	switch exit.ExitCode() {
	case exitStalled:
		return Failure(fmt.Sprintf("parsing took more than %v of CPU time", cpuLimit))
	case exitMemory:
		return Failure("parsing took more than 1 GB of memory")
	}
	return Failure("the parser crashed on it")
}

func (w *Worker) start() error {
	if w.child != nil {
		return nil
	}
	child := exec.Command(w.binary, Command)
	w.stderr.Reset()
	// A worker is one thread of work: more would only spin and collect garbage on its siblings' cores.
	child.Env, child.Stderr = append(child.Environ(), "GOMAXPROCS=1"), &w.stderr
	stdin, inErr := child.StdinPipe()
	stdout, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr, child.Start()); err != nil {
		return fmt.Errorf("start the parser process: %w", err)
	}
	w.child, w.stdin = child, stdin
	w.in, w.out = bufio.NewWriterSize(stdin, 1<<16), bufio.NewReaderSize(stdout, 1<<16)
	if hello, _ := readFrame(w.out, nil); string(hello) != greeting() {
		w.Close()
		complaint, _, _ := strings.Cut(w.stderr.String(), "\n")
		return fmt.Errorf("%s is not this version of coldstart, so it cannot parse for it: it said %q", w.binary,
			string(hello)+complaint)
	}
	return nil
}

// stop waits for a child that has stopped answering, and says how it ended.
func (w *Worker) stop() error {
	_ = w.stdin.Close()
	_, _ = io.Copy(io.Discard, w.out)
	child := w.child
	w.child = nil
	return child.Wait()
}

// Close ends the child. A later request starts another.
func (w *Worker) Close() {
	if w.child != nil {
		_ = w.child.Process.Kill() // it is idle, and holds nothing to save
		_ = w.child.Wait()
		w.child = nil
	}
}
