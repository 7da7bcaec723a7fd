package record

import "slices"

// RecentSeen is how many of the latest records a writer names besides those that nothing else names.
// The overlap keeps the chain whole when a cherry-pick leaves some records behind.
const RecentSeen = 6

// A History holds the records of one log and answers which had seen which.
type History struct {
	// Records come in time order, except that none precedes one that its writer had seen.
	Records []*Record
	named   map[*Record][]*Record
	closure map[*Record]map[*Record]bool
}

// NewHistory links records, which Parse has put in time order.
func NewHistory(records []*Record) *History {
	h := &History{Records: records}
	if len(records) < 2 {
		return h
	}
	byKey := make(map[string]*Record, len(records))
	for _, r := range records {
		byKey[r.Key()] = r
	}
	h.Records, h.named, h.closure = nil, map[*Record][]*Record{}, map[*Record]map[*Record]bool{}
	var place func(r *Record)
	place = func(r *Record) {
		if _, placed := h.named[r]; placed {
			return
		}
		h.named[r] = nil
		for _, key := range r.Fields.Strings(SeenKey) {
			if earlier := byKey[key]; earlier != nil {
				place(earlier)
				h.named[r] = append(h.named[r], earlier)
			}
		}
		h.Records = append(h.Records, r)
	}
	for _, r := range records {
		place(r)
	}
	return h
}

// Saw reports whether the writer of later had seen earlier. A record that names none has seen all that precede it.
func (h *History) Saw(later, earlier *Record) bool {
	if _, names := later.Fields[SeenKey]; !names || later == earlier || slices.Contains(h.named[later], earlier) {
		return true
	}
	seen := h.closure[later]
	if seen == nil {
		seen = map[*Record]bool{}
		for queue := slices.Clone(h.named[later]); len(queue) > 0; queue = queue[1:] {
			if r := queue[0]; !seen[r] {
				seen[r] = true
				queue = append(queue, h.named[r]...)
			}
		}
		// The fold asks about one record at a time, so one closure is enough to keep.
		h.closure = map[*Record]map[*Record]bool{later: seen}
	}
	return seen[earlier]
}

// Frontier is what the next record names to say that it has seen the whole log.
func (h *History) Frontier() []string {
	covered := map[*Record]bool{}
	for _, named := range h.named {
		for _, r := range named {
			covered[r] = true
		}
	}
	keys := []string{}
	for i, r := range h.Records {
		if !covered[r] || i >= len(h.Records)-RecentSeen {
			keys = append(keys, r.Key())
		}
	}
	return keys
}
