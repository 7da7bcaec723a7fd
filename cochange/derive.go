package cochange

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"coldstart/gitint/cache"
	"coldstart/gitint/commits"
)

// fileHistory is what is gathered about one file.
type fileHistory struct {
	number               int
	commits              cache.PostingsBuilder
	churn, subjectLength float32
}

// derive gives the sections of a history pack from sectionRecords on.
func derive(records []string, termsOf func(string) []string) [][]byte {
	var stored, paths, commitsOf, filesOf cache.ListBuilder
	subjects, files, renamed := cache.TermsBuilder{}, map[string]*fileHistory{}, renames{}
	touched := make([][]string, len(records))
	for number, record := range records {
		stored.AddString(record)
		commit, bulk := decodeRecord(record)
		latest := renamed.follow(commit.Changes)
		if bulk || len(latest) == 0 {
			continue
		}
		touched[number] = latest
		terms := termsOf(commit.Subject)
		slices.Sort(terms)
		terms = slices.Compact(terms)
		for _, term := range terms {
			subjects.Add(term, number, len(latest))
		}
		for _, path := range latest {
			if files[path] == nil {
				files[path] = new(fileHistory)
			}
			file := files[path]
			file.commits.Add(number, 1)
			file.churn += float32(math.Exp2(-float64(number) / halfLife))
			file.subjectLength += float32(len(terms)) * Share(len(latest))
		}
	}
	var measures []byte
	for number, path := range slices.Sorted(maps.Keys(files)) {
		file := files[path]
		file.number = number
		paths.AddString(path)
		commitsOf.Add(file.commits.Postings)
		measures = binary.LittleEndian.AppendUint32(measures, math.Float32bits(file.churn))
		measures = binary.LittleEndian.AppendUint32(measures, math.Float32bits(file.subjectLength))
	}
	var list cache.PostingsBuilder
	for _, latest := range touched {
		list.Reset()
		for _, path := range latest {
			list.Add(files[path].number, 1)
		}
		filesOf.Add(list.Postings)
	}
	return slices.Concat(
		stored.Sections(), paths.Sections(), commitsOf.Sections(), filesOf.Sections(), subjects.Sections(),
		[][]byte{measures},
	)
}

// renames maps a path, as an older commit knew it, to the file's latest path; "" is a file that is no more.
type renames map[string]string

// follow gives the sorted latest paths of a commit's files, and steps back over that commit.
func (r renames) follow(changes []commits.Change) []string {
	latest := make([]string, len(changes))
	for i, change := range changes {
		latest[i] = change.Path
		if later, renamed := r[change.Path]; renamed {
			latest[i] = later
		}
	}
	// Before a rename, its new name was another file's. That is settled first, for names that swap.
	for _, change := range changes {
		if change.From != "" {
			r[change.Path] = ""
		}
	}
	for i, change := range changes {
		if change.From != "" {
			r[change.From] = latest[i]
		}
	}
	slices.Sort(latest)
	return slices.DeleteFunc(slices.Compact(latest), func(path string) bool { return path == "" })
}
