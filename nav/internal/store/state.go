package store

import (
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

// A state pack is one worktree at one moment: for each path of a tree its stamp and its document, and all else
// that a sweep must compare. Unlike a tree or a segment, it is replaced.
const statePrefix = "state-"

// layoutVersion changes with the layout or meaning of a state, tree or segment.
const layoutVersion = 6

func version() uint64 { return lang.Version()*31 + layoutVersion<<16 + terms.Version }

const (
	sectionRows = iota
	sectionFolders
	sectionInputStamps
	sectionHeader
	sectionFolderPaths
	_
	sectionInputPaths
	_
	sectionNames // the root, the tree, the history, then the segments
)

// Skip is why a listed file is not indexed.
type Skip uint8

const (
	Indexed Skip = iota
	binary
	tooLarge
	notRegular
	unreadable
)

func (s Skip) String() string {
	return [...]string{"indexed", "binary", "larger than 1 MB", "link or special file", "unreadable"}[s]
}

// Row is one file of a worktree.
type Row struct {
	segment.Doc
	stamp     worktree.Stamp
	number    uint32 // of the document in its segment
	history   int32  // the file's number in the history, or -1
	segment   uint16
	Skip      Skip
	generated bool
	checksum  worktree.Checksum
}

type folderRow struct {
	stamp   worktree.Stamp
	entries uint64
}

// header is what a state says about itself.
type header struct {
	Reconciled   int64 // Unix nanoseconds
	Read, Parsed int64 // by that reconcile: files read from disk, and blobs that were new to the cache
	Ignored      int64 // files left out by the attribute coldstart=ignore
	environment  uint64
	headInputs   int64 // the last inputs are those of HEAD
}

// state is the content of a state pack.
type state struct {
	header
	rows          []Row
	folders       []folderRow
	folderPaths   [][]byte // the sections of a list
	inputs        []worktree.Input
	root          string
	tree, history string
	segments      []string
}

func stateName(repo *gitint.Repo) string {
	return fmt.Sprintf("%s%016x", statePrefix, xxhash.Sum64String(repo.Root))
}

func (s *state) sections() [][]byte {
	var inputPaths, names cache.ListBuilder
	stamps := make([]worktree.Stamp, len(s.inputs))
	for i, input := range s.inputs {
		stamps[i] = input.Stamp
		inputPaths.AddString(input.Path)
	}
	for _, name := range append([]string{s.root, s.tree, s.history}, s.segments...) {
		names.AddString(name)
	}
	arrays := [][]byte{cache.RowBytes(s.rows), cache.RowBytes(s.folders), cache.RowBytes(stamps), cache.RowBytes([]header{s.header})}
	return slices.Concat(arrays, s.folderPaths, inputPaths.Sections(), names.Sections())
}

// readState gives a state that points into the pack.
func readState(pack *cache.Pack) state {
	s := state{
		header:      cache.Rows[header](pack.Section(sectionHeader))[0],
		rows:        cache.Rows[Row](pack.Section(sectionRows)),
		folders:     cache.Rows[folderRow](pack.Section(sectionFolders)),
		folderPaths: [][]byte{pack.Section(sectionFolderPaths).Bytes(), pack.Section(sectionFolderPaths + 1).Bytes()},
	}
	for i, stamp := range cache.Rows[worktree.Stamp](pack.Section(sectionInputStamps)) {
		s.inputs = append(s.inputs, worktree.Input{Path: pack.List(sectionInputPaths).String(i), Stamp: stamp})
	}
	names := pack.List(sectionNames)
	s.root, s.tree, s.history = names.String(0), names.String(1), names.String(2)
	for i := 3; i < names.Len(); i++ {
		s.segments = append(s.segments, names.String(i))
	}
	return s
}

func (s *state) listInputs() []worktree.Input {
	return s.inputs[:len(s.inputs)-int(s.headInputs)]
}

func (s *state) headInputList() []worktree.Input { return s.inputs[len(s.listInputs()):] }
