// Package savings keeps the local log of what coldstart has put into conversations, and of the files that it stood for.
package savings

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"coldstart/gitint"
	"coldstart/notes"
)

// The sources of entries that are not operations.
const (
	// Hook is text that a hook added to a conversation.
	Hook = "hook"
	// Guidance is the always-loaded text, once for each conversation.
	Guidance = "guidance"
	// ToolList is the MCP tool list, once each time a client asks for it.
	ToolList = "tool list"
	// Read is a file that the agent read after all, so no answer saved it.
	Read = "read"
)

const (
	logName   = "savings.log"
	olderName = "savings.old.log"
	// fullLog is the size at which the log replaces the older one.
	fullLog = 1 << 20
)

// Entry is one line of the log. It holds no query and no text of an answer.
type Entry struct {
	Time   time.Time
	Source string // an operation, or one of the constants
	Bytes  int
	Files  []File
}

// File is a file that an answer stood for, with its size then.
type File struct {
	Path string
	Size int64
}

// Record logs that a source put that many bytes into a conversation, in place of the files at some paths from the root.
// It costs one append, and never fails: where the git folder cannot be written, the entry is lost.
func Record(repo *gitint.Repo, source string, size int, paths ...string) {
	if !repo.IsGit() {
		return
	}
	// The newline comes first, so that a line cut short by a full disk spoils no other.
	line := "\n" + strconv.FormatInt(time.Now().Unix(), 10) + "\t" + source + "\t" + strconv.Itoa(size)
	for _, path := range paths {
		if info, err := os.Stat(repo.Abs(path)); err == nil && info.Mode().IsRegular() {
			line += "\t" + strconv.FormatInt(info.Size(), 10) + "\t" + strconv.Quote(path)
		}
	}
	log, err := openLog(repo)
	if err != nil {
		return
	}
	_, _ = log.WriteString(line + "\t.")
	info, err := log.Stat()
	log.Close() // Windows renames no open file.
	if err == nil && info.Size() > fullLog {
		// Another process may have just done this, and its new log must not replace the full one.
		if current, err := os.Stat(log.Name()); err == nil && os.SameFile(info, current) {
			_ = os.Rename(log.Name(), filepath.Join(folder(repo), olderName))
		}
	}
}

func folder(repo *gitint.Repo) string { return filepath.Join(repo.CommonDir, notes.LocalDir) }

func openLog(repo *gitint.Repo) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_APPEND | os.O_CREATE
	name := filepath.Join(folder(repo), logName)
	log, err := os.OpenFile(name, flags, 0o666)
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(folder(repo), 0o777) == nil {
		return os.OpenFile(name, flags, 0o666)
	}
	return log, err
}

// Entries gives the log, oldest first, without its damaged lines.
func Entries(repo *gitint.Repo) (entries []Entry, err error) {
	if !repo.IsGit() {
		return nil, errors.New("the savings log is kept in git's folder, and " + repo.Root + " is not a git repository")
	}
	for _, name := range []string{olderName, logName} {
		log, err := os.ReadFile(filepath.Join(folder(repo), name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range bytes.Lines(log) {
			if entry, ok := parse(strings.TrimSpace(string(line))); ok {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

func parse(line string) (Entry, bool) {
	line, whole := strings.CutSuffix(line, "\t.")
	fields := strings.Split(line, "\t")
	if !whole || len(fields) < 3 || len(fields)%2 == 0 {
		return Entry{}, false
	}
	seconds, timeErr := strconv.ParseInt(fields[0], 10, 64)
	size, sizeErr := strconv.Atoi(fields[2])
	entry, faults := Entry{Time: time.Unix(seconds, 0), Source: fields[1], Bytes: size}, errors.Join(timeErr, sizeErr)
	for i := 3; i < len(fields); i += 2 {
		size, sizeErr := strconv.ParseInt(fields[i], 10, 64)
		path, pathErr := strconv.Unquote(fields[i+1])
		entry.Files, faults = append(entry.Files, File{path, size}), errors.Join(faults, sizeErr, pathErr)
	}
	return entry, faults == nil
}
