// Package worker parses in a child process, because a grammar can abort or stall the process that runs it.
package worker

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/syntax"
)

// Command is the hidden subcommand under which the binary runs Serve.
const Command = "parse-worker"

// A request is three frames: one of these, the language and the source. Its answer is one frame.
const (
	askFacts   = "facts"
	askOutline = "outline"
)

const (
	maxFrame    = 64 << 20
	cpuLimit    = 10 * time.Second
	exitStalled = 3
	exitMemory  = 4 // the parser's arena exits with this
)

// greeting is the first frame that a worker writes. Facts from another version must not reach the cache.
func greeting() string { return fmt.Sprintf("coldstart parser %016x", lang.Version()) }

// Serve answers requests until in ends. It ends the process when one request passes the limit on CPU time,
// or when the parent is gone.
func Serve(in io.Reader, out io.Writer) error {
	// The heap is a few MB of garbage per file, which the default would collect after nearly each one.
	debug.SetGCPercent(200)
	var started atomic.Int64
	stop := make(chan struct{})
	defer close(stop)
	go watch(&started, os.Getppid(), stop)

	r, w := bufio.NewReaderSize(in, 1<<16), bufio.NewWriterSize(out, 1<<16)
	var request [3][]byte
	for answer := []byte(greeting()); ; {
		err := writeFrames(w, answer)
		for i := 0; i < len(request) && err == nil; i++ {
			request[i], err = readFrame(r, request[i])
			if i == 0 && errors.Is(err, io.EOF) {
				return nil
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", Command, err)
		}
		started.Store(int64(syntax.CPUTime()) + 1)
		answer, err = respond(string(request[0]), string(request[1]), request[2])
		if err != nil {
			return err
		}
		started.Store(0)
	}
}

func respond(ask, language string, source []byte) ([]byte, error) {
	if ask == askOutline {
		return json.Marshal(extract.OutlineOf(lang.Named(language), source))
	}
	return extract.Facts(lang.Named(language), source).Encode(), nil
}

func watch(started *atomic.Int64, parent int, stop <-chan struct{}) {
	tick := time.NewTicker(200 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-stop:
			return
		case <-tick.C:
			since := time.Duration(started.Load())
			if since != 0 && (syntax.CPUTime()-since > cpuLimit || os.Getppid() != parent) {
				os.Exit(exitStalled)
			}
		}
	}
}

// writeFrames leaves errors to Flush, which reports the first.
func writeFrames(w *bufio.Writer, frames ...[]byte) error {
	for _, frame := range frames {
		_, _ = w.Write(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), uint32(len(frame))))
		_, _ = w.Write(frame)
	}
	return w.Flush()
}

func readFrame(r *bufio.Reader, buffer []byte) ([]byte, error) {
	var head [4]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, err
	}
	size := int(binary.LittleEndian.Uint32(head[:]))
	if size > maxFrame {
		return nil, errors.New("not the parser's protocol")
	}
	buffer = slices.Grow(buffer[:0], size)[:size]
	_, err := io.ReadFull(r, buffer)
	return buffer, err
}
