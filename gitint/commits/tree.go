package commits

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
)

// Tree is the regular files of a commit, read without touching the work tree. It is safe for concurrent use.
type Tree struct {
	Paths []string // in git's order
	blobs map[string]string

	mu        sync.Mutex
	git       *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
	stderr    bytes.Buffer
}

// OpenTree lists a commit's files, and starts the git that reads them.
func OpenTree(repo *gitint.Repo, commit string) (*Tree, error) {
	out, err := gitIn(repo).Run("ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	t := &Tree{blobs: map[string]string{}, git: gitIn(repo).Command("cat-file", "--batch")}
	for _, entry := range git.SplitNUL(out) {
		details, path, _ := strings.Cut(entry, "\t")
		if strings.HasPrefix(details, "100") && !gitint.IsOurs(path) {
			t.Paths, t.blobs[path] = append(t.Paths, path), details[strings.LastIndexByte(details, ' ')+1:]
		}
	}
	t.git.Stderr = &t.stderr
	t.questions, err = t.git.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := t.git.StdoutPipe()
	if err != nil {
		return nil, err
	}
	t.answers = bufio.NewReaderSize(answers, 64<<10)
	return t, t.git.Start()
}

// Read gives the first bytes of a file, at most limit. One whose blob the clone lacks is fs.ErrNotExist.
func (t *Tree) Read(path string, limit int) ([]byte, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprintln(t.questions, t.blobs[path]) // a failure shows in the answer
	line, err := t.answers.ReadString('\n')
	if err != nil {
		t.Close()
		return nil, fmt.Errorf("git cat-file: %s", strings.TrimSpace(t.stderr.String()))
	}
	header := strings.Fields(line)
	if len(header) != 3 {
		return nil, fs.ErrNotExist
	}
	size, _ := strconv.Atoi(header[2])
	content := make([]byte, min(size, limit))
	if _, err := io.ReadFull(t.answers, content); err != nil {
		return nil, err
	}
	_, err = t.answers.Discard(size - len(content) + 1)
	return content, err
}

// Close ends git.
func (t *Tree) Close() {
	_ = t.questions.Close()
	_ = t.git.Wait() // what it failed to read was reported by Read
}
