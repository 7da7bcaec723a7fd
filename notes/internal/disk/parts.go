package disk

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"coldstart/gitint/safefile"
)

// A part holds what one command wrote to a shared note. It is named by its content and never changed, so no two
// branches write the same file, and any change to the parts shows in the stamp of their folder.
const (
	partsDir = "parts"
	// partSuffix is not that of a log, which teams have in their rules for git-lfs and in their ignore files.
	partSuffix = ".records"
	// Shards is the number of folders over which the parts are spread: few to watch, and each quick to list.
	Shards = 256
	// ManyParts is how many a search still looks at one by one. More are better gathered into logs.
	ManyParts = 2000
)

// ShardOf is the number of the folder that holds a note's parts.
func ShardOf(id string) int { return int(sha1.Sum([]byte(id))[0]) }

// ShardDir is that folder's path from LogDir.
func ShardDir(shard int) string { return partsDir + "/" + hex.EncodeToString([]byte{byte(shard)}) }

func partName(id string, lines []byte) string {
	sum := sha256.Sum256(lines)
	return id + "." + hex.EncodeToString(sum[:6]) + partSuffix
}

func idOfPart(name string) (string, bool) {
	rest, ok := strings.CutSuffix(name, partSuffix)
	dot := strings.LastIndexByte(rest, '.')
	if !ok || dot < 1 || strings.ContainsFunc(rest, unicode.IsControl) {
		return "", false
	}
	return rest[:dot], true
}

// NoteOf gives the note whose log or part has this path from the top of the work tree.
func NoteOf(file string) (id string, ok bool) {
	dir, name := path.Split(file)
	if dir == LogDir+"/" {
		return idOfLog(name)
	}
	id, ok = idOfPart(name)
	return id, ok && dir == LogDir+"/"+ShardDir(ShardOf(id))+"/"
}

// Homes are the paths at or below which a note's files lie.
func Homes(id string) []string { return []string{LogPath(id), LogDir + "/" + ShardDir(ShardOf(id))} }

// Pathspecs match a note's files in a git command.
func Pathspecs(id string) []string {
	return []string{LogPath(id), LogDir + "/" + ShardDir(ShardOf(id)) + "/" + id + ".*" + partSuffix}
}

// partLists keeps, for the shards that have been listed, the names of the parts by note.
type partLists struct {
	sync.Mutex
	shards [Shards]map[string][]string
}

func (l *partLists) forget() { clear(l.shards[:]) }

// HasParts reports whether the work tree has a folder of parts.
func (s *Store) HasParts() bool { return s.shared.below(partsDir).exists() }

// ListParts reads a shard's folder, and gives the names in it by note.
func (s *Store) ListParts(shard int) (map[string][]string, error) {
	logs, err := s.Logs()
	if logs == nil {
		return nil, err
	}
	names, err := namesIn(logs, ShardDir(shard))
	if err != nil && !isAbsent(err) {
		return nil, fmt.Errorf("cannot read the notebook: %w", err)
	}
	slices.Sort(names)
	parts := map[string][]string{}
	for _, name := range names {
		if id, ok := idOfPart(name); ok && (parts[id] != nil || ShardOf(id) == shard) {
			parts[id] = append(parts[id], name)
		}
	}
	s.parts.Lock()
	defer s.parts.Unlock()
	s.parts.shards[shard] = parts
	return parts, nil
}

// partsBeside is ListParts for the shard of a note, and lists it only once.
func (s *Store) partsBeside(id string) (map[string][]string, error) {
	s.parts.Lock()
	listed := s.parts.shards[ShardOf(id)]
	s.parts.Unlock()
	if listed != nil {
		return listed, nil
	}
	return s.ListParts(ShardOf(id))
}

func (s *Store) readParts(id string) (files []File, err error) {
	parts, err := s.partsBeside(id)
	if len(parts[id]) == 0 {
		return nil, err
	}
	dir := ShardDir(ShardOf(id))
	shard, err := s.shared.root.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer shard.Close()
	size := 0
	for _, name := range parts[id] {
		text, err := safefile.Read(shard, name, MaxLog)
		size += len(text)
		switch {
		case errors.Is(err, fs.ErrNotExist): // It has been gathered into the log.
		case err != nil:
			return nil, fmt.Errorf("%s/%s: %w", dir, name, err)
		case size > MaxLog:
			return nil, fmt.Errorf("its parts are over %d MB", MaxLog>>20)
		default:
			files = append(files, File{dir + "/" + name, text})
		}
	}
	return files, nil
}

// PartsOf gives the names of a note's parts. A folder that cannot be listed has none; Files says why.
func (s *Store) PartsOf(id string) []string {
	parts, _ := s.partsBeside(id)
	return parts[id]
}

// PathOf gives one of the files that a note has in the work tree, or else the path that its log would have.
func (s *Store) PathOf(id string) string {
	if parts := s.PartsOf(id); len(parts) > 0 {
		return LogDir + "/" + ShardDir(ShardOf(id)) + "/" + parts[0]
	}
	return LogPath(id)
}

// writePart puts a part in its place in one step, so that neither a reader nor git can meet half of it.
func (w *Writer) writePart(id string, lines []byte) error {
	s := w.store
	if _, err := s.shared.create(); err != nil {
		return err
	}
	parts, err := s.partsBeside(id)
	if err != nil {
		return err
	}
	name := partName(id, lines)
	if err := w.placePart(ShardOf(id), name, lines); err != nil {
		return err
	}
	if !slices.Contains(parts[id], name) {
		parts[id] = append(parts[id], name)
	}
	w.wrote(&s.shared, ShardDir(ShardOf(id))+"/"+name)
	return nil
}

// placePart prepares each folder once for all the parts of a writer.
func (w *Writer) placePart(shard int, name string, lines []byte) (err error) {
	folder := w.store.shared.below(ShardDir(shard))
	if !w.shardsMade[shard] {
		if err := folder.edit(func(*os.Root) error { return nil }); err != nil {
			return err
		}
		w.shardsMade[shard] = true
	}
	if w.notebook == nil {
		w.notebook, err = place{w.store.Top, Dir}.make()
		if err != nil {
			return err
		}
	}
	const partial = waitingName + "/part"
	if err := removeIfThere(w.notebook, partial); err != nil {
		return err
	}
	if err := w.notebook.WriteFile(partial, lines, 0o666); err != nil {
		return errors.Join(err, removeIfThere(w.notebook, partial))
	}
	target := strings.TrimPrefix(folder.dir, Dir+"/") + "/" + name
	return safefile.Patiently(func() error { return w.notebook.Rename(partial, target) })
}

// removeShared deletes some of a note's files from the work tree.
func (s *Store) removeShared(id string, files []File) error {
	s.parts.shards[ShardOf(id)] = nil
	for _, file := range files {
		if err := removeIfThere(s.shared.root, file.Name); err != nil {
			return err
		}
	}
	return nil
}
