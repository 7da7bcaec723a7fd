package store

import (
	"errors"
	"math"
	"slices"

	"coldstart/gitint/cache"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/segment"
)

// mostSegments is how many segments a query may have to look into.
const mostSegments = 6

// unlinked is the segment of a row that points at no document yet.
const unlinked = math.MaxUint16

// openSegments opens all segments of the clone, the oldest first.
func (s *Store) openSegments() ([]*segment.Segment, error) {
	var segments []*segment.Segment
	for _, file := range slices.Backward(s.Folder.Files(segment.Prefix)) {
		switch pack, err := s.open(file.Name()); {
		case err == nil:
			segments = append(segments, segment.From(pack))
		case errors.Is(err, cache.ErrOutdated):
			s.Folder.Remove(file.Name())
		case unlessAbsent(err) != nil:
			return nil, err
		}
	}
	return segments, nil
}

func (s *Store) writeSegment(content segment.Content) *segment.Segment {
	return segment.From(s.keep(s.Folder.Write(content.Name, version(), content.Sections...)))
}

// link points a row at the document with its key, if a segment holds one.
func (r *Row) link(segments []*segment.Segment) bool {
	for i, s := range segments {
		if number, ok := s.Find(r.Key); ok {
			r.Doc, r.segment, r.number = s.Docs()[number], uint16(i), uint32(number)
			return true
		}
	}
	return false
}

// relink points rows from one list of segments into another. A row whose document is gone must be read again.
func relink(rows []Row, from, to []*segment.Segment) {
	places := make([]int, len(from))
	for i, old := range from {
		places[i] = slices.IndexFunc(to, func(s *segment.Segment) bool { return old != nil && s.Name == old.Name })
	}
	for i := range rows {
		switch row := &rows[i]; {
		case row.Skip != Indexed:
		case row.segment != unlinked && places[row.segment] >= 0:
			row.segment = uint16(places[row.segment])
		case !row.link(to):
			row.stamp, row.segment = worktree.Unsure, unlinked
		}
	}
}

// mergeAndUse merges segments where there are too many, and leaves the snapshot with those that it uses.
func (s *Store) mergeAndUse(next *Snapshot, known, added []*segment.Segment) {
	all := slices.Concat(known, added)
	if len(added) > 1 || len(added) > 0 && len(all) > mostSegments {
		all = s.compact(next, all)
	}
	next.use(known, all)
}

// use points the rows at those of the segments that hold one of their documents.
func (s *Snapshot) use(from, segments []*segment.Segment) {
	relink(s.rows, from, segments)
	used := make([]bool, len(segments))
	for i := range s.rows {
		if s.rows[i].Skip == Indexed {
			used[s.rows[i].segment] = true
		}
	}
	for i, one := range segments {
		if used[i] {
			s.opened, s.segments = append(s.opened, one), append(s.segments, one.Name)
		}
	}
	relink(s.rows, segments, s.opened)
}

// compact merges the newest segments, taking in each older one that is not much larger than they are together.
// So a document is copied a few times at most, and a large base is seldom touched.
func (s *Store) compact(next *Snapshot, all []*segment.Segment) []*segment.Segment {
	from, size := len(all), 0
	for from > 0 && (len(all)-from < 2 || from >= mostSegments-2 || all[from-1].Size() <= 3*size) {
		from--
		size += all[from].Size()
	}
	keep := func(segment.Key) bool { return true }
	if wanted := s.wanted(next, all); wanted != nil {
		from, keep = 0, func(key segment.Key) bool { return wanted[key] }
	}
	merged := s.writeSegment(segment.Merge(all[from:], keep))
	for _, old := range all[from:] {
		if old.Name != merged.Name {
			s.Folder.Remove(old.Name)
		}
	}
	return append(all[:from:from], merged)
}
