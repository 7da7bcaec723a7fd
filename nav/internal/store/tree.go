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
	sectionPlaces    = 0
	sectionPaths     = 1
	sectionPathTerms = 3
)

// PathField is the first byte of a term of a path.
type PathField string

const (
	InPath PathField = "p" // a term of the whole path
	InName PathField = "n" // a term of the file's name, without its extension
	IsName PathField = "f" // the file's name, in lower case
	IsStem PathField = "s" // the file's name up to its extension, as one term
)

// Place is what a path says about its file.
type Place struct {
	Class                  class.Class
	PathLength, NameLength uint8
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
	places := make([]Place, len(files))
	var paths cache.ListBuilder
	memo, index := terms.Memo{}, cache.TermsBuilder{}
	post := func(field PathField, found []string, file int) uint8 {
		slices.Sort(found)
		for i := 0; i < len(found); {
			count := 1
			for i+count < len(found) && found[i+count] == found[i] {
				count++
			}
			index.Add(string(field)+found[i], file, count)
			i += count
		}
		return uint8(min(len(found), 255))
	}
	for i, file := range files {
		paths.AddString(file.Path)
		name := path.Base(file.Path)
		stem := strings.TrimSuffix(name, path.Ext(name))
		inName := memo.Of(stem)
		index.Add(string(IsStem)+terms.Whole(stem), i, 1)
		index.Add(string(IsName)+strings.ToLower(name), i, 1)
		places[i] = Place{classOf(file), post(InPath, memo.Of(file.Path), i), post(InName, inName, i)}
	}
	return slices.Concat([][]byte{cache.RowBytes(places)}, paths.Sections(), index.Sections())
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
