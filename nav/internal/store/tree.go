package store

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/terms"
)

// A tree pack holds what follows from a list of paths. It is named by that list, so an edit leaves it alone,
// and worktrees with the same files share it.
const treePrefix = "tree-"

const (
	sectionPathFacts = 0
	sectionPaths     = 1
	sectionPathTerms = 3
)

// PathField is the first byte of a term of a path.
type PathField string

const (
	InPath     PathField = "p" // a term of the whole path
	IsName     PathField = "f" // the file's name, in lower case
	BeginsName PathField = "b" // the term of the first word of the file's name
)

// PathFacts is what a path says about its file.
type PathFacts struct {
	Class  class.Class
	Length uint8 // in terms
}

func treeName(files []worktree.File) string {
	digest := xxhash.New()
	for _, file := range files {
		_, _ = digest.WriteString(file.Path)
		_, _ = digest.Write([]byte{0, byte(file.Attributes)})
	}
	return fmt.Sprintf("%s%016x", treePrefix, digest.Sum64())
}

func treeSections(files []worktree.File) [][]byte {
	pathFacts := make([]PathFacts, len(files))
	var paths cache.ListBuilder
	memo, index := terms.Memo{}, cache.TermsBuilder{}
	for i, file := range files {
		paths.AddString(file.Path)
		index.Add(string(IsName)+strings.ToLower(path.Base(file.Path)), i, 1)
		if words := memo.Of(NameAsIdentifier(file.Path)); len(words) > 0 {
			index.Add(string(BeginsName)+words[0], i, 1)
		}
		found := memo.Of(file.Path)
		slices.Sort(found)
		for at := 0; at < len(found); {
			count := 1
			for at+count < len(found) && found[at+count] == found[at] {
				count++
			}
			index.Add(string(InPath)+found[at], i, count)
			at += count
		}
		pathFacts[i] = PathFacts{classOf(file), uint8(min(len(found), 255))}
	}
	return slices.Concat([][]byte{cache.RowBytes(pathFacts)}, paths.Sections(), index.Sections())
}

// NameAsIdentifier gives a file's name up to its first dot, as one identifier: user_list for src/user-list.test.ts.
func NameAsIdentifier(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return strings.ReplaceAll(name, "-", "_")
}

func classOf(file worktree.File) class.Class {
	switch {
	case file.Attributes&worktree.Vendored != 0:
		return class.Vendored
	case file.Attributes&worktree.Generated != 0:
		return class.Generated
	}
	return class.OfPath(file.Path)
}
