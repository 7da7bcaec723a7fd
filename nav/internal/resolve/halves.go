package resolve

import (
	"maps"

	"coldstart/gitint/parallel"
)

const (
	// manyCandidates is how many files repay a second resolver, which must learn again much of what the first knows.
	manyCandidates = 48
	// neighbours is how many files in a row go to one resolver. They name the same things, and it learns those once.
	neighbours = 32
)

// scanFiles scans some files, on two goroutines if they are many. A file always goes to the same resolver,
// so a later scan finds what an earlier one learned, and no timing shows in the answer.
func scanFiles[T any](r *Resolver, files []int, scan func(*Resolver, []int) []T) []T {
	if !r.Concurrent || len(files) < manyCandidates {
		return scan(r, files)
	}
	if r.second == nil {
		r.second = New(r.Corpus)
	}
	var halves [2][]int
	for _, file := range files {
		half := file / neighbours % 2
		halves[half] = append(halves[half], file)
	}
	r.expect(len(halves[0]))
	r.second.expect(len(halves[1]))
	var first, second []T
	parallel.Both(func() { first = scan(r, halves[0]) }, func() { second = scan(r.second, halves[1]) })
	return append(first, second...)
}

// expect makes room for what some files will teach a resolver that is still new, since a map that grows is copied often.
func (r *Resolver) expect(files int) {
	const answersOfFile, keysOfFile = 12, 6
	if len(r.values) < files {
		r.values, r.keys = withRoom(r.values, files*answersOfFile), withRoom(r.keys, files*keysOfFile)
	}
}

func withRoom[K comparable, V any](old map[K]V, room int) map[K]V {
	roomy := make(map[K]V, room)
	maps.Copy(roomy, old)
	return roomy
}

// inHalves is scanFiles for a search.
func inHalves[T any](s *search, files []int, scan func(*search, []int) []T) []T {
	return scanFiles(s.Resolver, files, func(r *Resolver, files []int) []T {
		own := *s
		own.Resolver, own.of = r, r.unit(s.of.id)
		return scan(&own, files)
	})
}
