package cochange

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/gitint/commits"
)

// Prefix begins the name of every history in the cache.
const Prefix = "history-"

// Source says where histories come from and are kept.
type Source struct {
	Repo   *gitint.Repo
	Folder *cache.Folder
	// Terms splits a subject into the terms under which Mentioning finds it.
	Terms func(subject string) []string
	// Version must change whenever Terms does.
	Version uint64
}

const formatVersion = 3

// Open opens a stored history by its name.
func (s Source) Open(name string) (*History, error) {
	pack, err := s.Folder.Open(name, s.Version+formatVersion)
	if err != nil {
		return nil, err
	}
	return &History{pack}, nil
}

// Load gives the history of a commit; that of "" is empty. Git is asked only about commits that the newest stored history lacks.
func (s Source) Load(head string) (*History, error) {
	boundary := strings.Join(commits.Boundary(s.Repo), " ")
	name := fmt.Sprintf("%s%016x", Prefix, xxhash.Sum64String(head+boundary))
	if stored, err := s.Open(name); err == nil {
		return stored, nil
	}
	earlier := s.newest()
	if earlier != nil {
		defer earlier.Close()
	}
	sections, err := s.sections(head, boundary, earlier)
	if err != nil {
		return nil, err
	}
	return &History{s.Folder.Write(name, s.Version+formatVersion, sections...)}, nil
}

// LoadInMemory is Load for a history that is not worth storing. It reuses the commits of near, and needs no closing.
func (s Source) LoadInMemory(head string, near *History) (*History, error) {
	if near.pack.List(sectionHead).String(0) == head {
		return near, nil
	}
	sections, err := s.sections(head, strings.Join(commits.Boundary(s.Repo), " "), near)
	if err != nil {
		return nil, err
	}
	return &History{cache.InMemory(Prefix+head, sections...)}, nil
}

func (s Source) sections(head, boundary string, earlier *History) ([][]byte, error) {
	records, err := s.records(head, boundary, earlier)
	var identity cache.ListBuilder
	identity.AddString(head)
	identity.AddString(boundary)
	switch {
	case errors.Is(err, commits.ErrTreesAbsent):
		identity.AddString(err.Error())
	case err != nil:
		return nil, err
	default:
		identity.AddString("")
	}
	return append(identity.Sections(), derive(records, s.Terms)...), nil
}

func (s Source) newest() *History {
	for _, file := range s.Folder.Files(Prefix) {
		if history, err := s.Open(file.Name()); err == nil {
			return history
		}
	}
	return nil
}

// records gives the commits of the window, newest first.
func (s Source) records(head, boundary string, earlier *History) ([]string, error) {
	if head == "" {
		return nil, nil
	}
	known := map[string]string{}
	var ids []string
	if earlier != nil {
		stored, identity := earlier.pack.List(sectionRecords), earlier.pack.List(sectionHead)
		for i := range stored.Len() {
			ids = append(ids, decodeID(stored.String(i)))
			known[ids[i]] = stored.String(i)
		}
		// A cut-off history has a shorter window, so only a whole one is extended.
		bothWhole := boundary == "" && identity.String(1) == "" && earlier.Absent() == ""
		if newer, ok := commits.Since(s.Repo, identity.String(0), head); ok && bothWhole {
			ids = append(newer, ids...)
			ids = ids[:min(len(ids), window)]
		} else {
			ids = nil
		}
	}
	if ids == nil {
		var err error
		ids, err = commits.Recent(s.Repo, head, window)
		if err != nil {
			return nil, err
		}
	}
	read, err := commits.Read(s.Repo, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return known[id] != "" }))
	if err != nil {
		return nil, err
	}
	for _, commit := range read {
		known[commit.ID] = encodeRecord(commit)
	}
	records := make([]string, len(ids))
	for i, id := range ids {
		records[i] = known[id]
	}
	return records, nil
}
