package store

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"
	"syscall"

	"coldstart/gitint/parallel"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/worker"
)

// reader reads files into their rows, and makes segments of the blobs that no known segment holds.
type reader struct {
	*Store
	snapshot *Snapshot
	known    []*segment.Segment
	stamp    func(path string) worktree.Stamp
	store    func(segment.Content) *segment.Segment

	mu      sync.Mutex
	claimed map[segment.Key]bool
	added   []*segment.Segment
}

// readTools is what one goroutine reads with.
type readTools struct {
	parser    *worker.Worker
	endParser func()
	builder   *segment.Builder
	buffer    []byte
}

// read gives the new segments. The rows of new blobs are left for relink to point at them.
func (r *reader) read(files []int) ([]*segment.Segment, error) {
	r.claimed = map[segment.Key]bool{}
	perWorker := make([]readTools, parallel.Workers(len(files), 3))
	for i := range perWorker {
		parser := worker.New(r.Binary)
		perWorker[i] = readTools{parser: parser, endParser: sync.OnceFunc(parser.Close), builder: segment.NewBuilder()}
		r.closers = append(r.closers, perWorker[i].endParser)
	}
	var done atomic.Int64
	err := parallel.Chunks(len(perWorker), len(files), 1, func(worker, i, _ int) error {
		if n := int(done.Add(1)); worker == 0 && r.Progress != nil {
			r.Progress(n-1, len(files))
		}
		if perWorker[worker].builder.Full() {
			r.flush(&perWorker[worker])
		}
		return r.readOne(&perWorker[worker], files[i])
	})
	if r.Progress != nil {
		defer r.Progress(len(files), len(files))
	}
	if err != nil {
		return nil, err
	}
	r.snapshot.Read, r.snapshot.Parsed = int64(len(files)), int64(len(r.claimed))
	err = parallel.Chunks(len(perWorker), len(perWorker), 1, func(_, i, _ int) error {
		go perWorker[i].endParser() // closing the store waits for it
		r.flush(&perWorker[i])
		return nil
	})
	return r.added, err
}

func (r *reader) readOne(tools *readTools, file int) error {
	path, row := r.snapshot.Path(file), &r.snapshot.rows[file]
	*row = Row{stamp: r.stamp(path), history: row.history, segment: unlinked}
	text, err := r.snapshot.readText(path, tools.buffer, 0)
	if err != nil {
		row.Skip, err = skipFor(err)
		return err
	}
	tools.buffer, row.checksum = text, worktree.ChecksumOf(text)
	language := lang.NameOfText(path, text)
	row.Key, row.generated = segment.KeyOf(language, text), class.LooksGenerated(path, text)
	if row.link(r.known) || !r.claim(row.Key) {
		return nil
	}
	var encoded []byte
	var parsing sync.WaitGroup
	if language == "javascript" && class.LooksMinified(text) {
		// Its names mean nothing, its imports are a bundler's, and its tree would be the largest of all.
		encoded = (&facts.File{Language: language, Failure: "it is minified"}).Encode()
	} else if language != "" {
		parsing.Go(func() { encoded, err = tools.parser.Facts(language, text) })
	}
	tools.builder.AddText(row.Key, text)
	parsing.Wait()
	if err != nil {
		return fmt.Errorf("parsing %s: %w", path, err)
	}
	return tools.builder.AddFacts(encoded)
}

// skipFor tells a fact about a file from a failure that may pass, which must not give a smaller index.
func skipFor(err error) (Skip, error) {
	switch {
	case errors.Is(err, worktree.ErrBinary):
		return binary, nil
	case errors.Is(err, worktree.ErrTooLarge):
		return tooLarge, nil
	case errors.Is(err, worktree.ErrNotRegular):
		return notRegular, nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ENOTDIR):
		return unreadable, nil
	}
	return unreadable, err
}

func (r *reader) claim(key segment.Key) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	first := !r.claimed[key]
	r.claimed[key] = true
	return first
}

func (r *reader) flush(tools *readTools) {
	if tools.builder.Len() == 0 {
		return
	}
	content := tools.builder.Finish()
	tools.builder = segment.NewBuilder()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.added = append(r.added, r.store(content))
}
