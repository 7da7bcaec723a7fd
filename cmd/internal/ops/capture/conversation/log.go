package conversation

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/notes"
)

const (
	logSuffix = ".log"
	// kept is how long a conversation outlives its last event.
	kept         = 14 * 24 * time.Hour
	lockPatience = 500 * time.Millisecond
	idCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
)

// SafeID makes a client's id fit for a file name and a shell command. Ordinary ids stay as they are.
func SafeID(id string) string {
	if len(id) <= 100 && strings.Trim(id, idCharacters) == "" && !strings.HasPrefix(id, "-") {
		return id
	}
	return fmt.Sprintf("%016x", xxhash.Sum64String(id))
}

// LocalFolder holds the clone's local state. Outside git it is the private folder of the cache, or "" with none.
func LocalFolder(repo *gitint.Repo) string {
	if repo.IsGit() {
		return filepath.Join(repo.CommonDir, notes.LocalDir)
	}
	return cache.For(repo, "").Path()
}

// Store is the conversations of one work tree.
type Store struct {
	dir    string // "" if nothing can be kept
	prefix string // tells this work tree's logs from the others'
}

// In gives the store of a work tree.
func In(repo *gitint.Repo) Store {
	local := LocalFolder(repo)
	if local == "" {
		return Store{}
	}
	return Store{filepath.Join(local, "conversations"), fmt.Sprintf("%016x-", xxhash.Sum64String(repo.Root))}
}

func (s Store) path(id string) string { return filepath.Join(s.dir, s.prefix+id+logSuffix) }

// Load reads a conversation, and gives nil if there is none with that id.
func (s Store) Load(id string) (*Conversation, error) {
	id = SafeID(id)
	if id == "" || s.dir == "" {
		return nil, nil
	}
	data, err := os.ReadFile(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	c := newConversation(id)
	for line := range strings.Lines(string(data)) {
		agent, rest, _ := strings.Cut(line, " ")
		fact, quoted, _ := strings.Cut(rest, " ")
		// A torn line lacks its closing quote.
		if value, err := strconv.Unquote(strings.TrimSpace(quoted)); err == nil {
			c.apply(agent, Fact(fact), value)
		}
	}
	return c, nil
}

// Current gives the conversation that this process was started by, or else the one with the latest event, or nil.
func (s Store) Current() (*Conversation, error) {
	for _, variable := range []string{"CLAUDE_CODE_SESSION_ID", "CODEX_SESSION_ID"} {
		if c, err := s.Load(os.Getenv(variable)); c != nil || err != nil {
			return c, err
		}
	}
	var latest time.Time
	var id string
	for _, file := range s.files() {
		name, ours := strings.CutPrefix(file.Name(), s.prefix)
		if name, isLog := strings.CutSuffix(name, logSuffix); ours && isLog && file.ModTime().After(latest) {
			latest, id = file.ModTime(), name
		}
	}
	return s.Load(id)
}

// Prune deletes the conversations that have long been silent, of every work tree.
func (s Store) Prune() {
	for _, file := range s.files() {
		path := filepath.Join(s.dir, file.Name())
		if (strings.HasSuffix(path, logSuffix) || strings.HasSuffix(path, callSuffix)) && time.Since(file.ModTime()) > kept {
			// What stays is tried again at the next conversation's start.
			_, _ = os.Remove(path), os.Remove(path+".lock")
		}
	}
}

func (s Store) files() (files []fs.FileInfo) {
	entries, _ := os.ReadDir(s.dir) // a folder that cannot be listed holds nothing for us
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// A Recorder is one agent's state, open for new facts.
type Recorder struct {
	*Agent
	conversation *Conversation
	agent, path  string
	lock         *flock.Flock
	pending      []byte
}

// Open gives a recorder even with an error, which is then one that starts empty. Without an id nothing is kept.
func (s Store) Open(id, agent string) (*Recorder, error) {
	r := &Recorder{agent: agent, conversation: newConversation(id)}
	var err error
	if id != "" && s.dir != "" {
		err = r.load(s, id)
	}
	r.Agent = r.conversation.Agent(agent)
	return r, err
}

func (r *Recorder) load(s Store, id string) error {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	r.path, r.lock = s.path(id), flock.New(s.path(id)+".lock")
	// The lock only keeps parallel hooks from saying one thing twice, so a held one is not waited out.
	if held, _ := r.lock.TryLock(); !held {
		ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
		defer cancel()
		_, _ = r.lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	c, err := s.Load(id)
	if c != nil {
		r.conversation = c
	}
	return err
}

// HasLog reports whether Flush has a place for the facts.
func (r *Recorder) HasLog() bool { return r.path != "" }

// Conversation is the state of all agents.
func (r *Recorder) Conversation() *Conversation { return r.conversation }

// Record applies a fact with its value. Flush stores it.
func (r *Recorder) Record(fact Fact, value string) {
	r.conversation.apply(r.agent, fact, value)
	// The newline comes first, so that a torn write costs no later record.
	r.pending = fmt.Appendf(r.pending, "\n%s %s %q", r.agent, fact, value)
}

// Mark records a fact that has no value.
func (r *Recorder) Mark(fact Fact) { r.Record(fact, "") }

// Flush appends the new facts to the log, in one write.
func (r *Recorder) Flush() error {
	if r.path == "" || r.pending == nil {
		return nil
	}
	file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(r.pending)
	r.pending = nil
	return errors.Join(err, file.Close())
}

// Close flushes, and lets the next hook in.
func (r *Recorder) Close() error {
	err := r.Flush()
	if r.lock != nil {
		err = errors.Join(err, r.lock.Close())
	}
	return err
}
