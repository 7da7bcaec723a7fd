package meaning

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/notes"
)

const (
	// searchTime is how long a search waits for its own vector, and then for those that notes lack.
	searchTime = 5 * time.Second
	// fusedDepth is how many matches by words meaning may reorder.
	fusedDepth = 50
)

// Found is a search, and how near in meaning each note is.
type Found struct {
	notes.Search
	Nearness
}

// Search is the notebook's, fused with the ranking by meaning if an endpoint is named. A failure of that is a warning.
func Search(nb *ops.Notebook, query string, limit int) (Found, error) {
	near, err := ofQuery(nb, query)
	if err != nil {
		nb.Warn("ranking by meaning: " + err.Error())
	}
	if near == nil {
		found, err := nb.Search(query, limit)
		return Found{Search: found}, err
	}
	found, err := nb.Search(query, max(limit, fusedDepth))
	if err != nil {
		return Found{}, err
	}
	for _, id := range slices.Sorted(maps.Keys(near)) {
		if !near.IsNear(id) || slices.ContainsFunc(found.Hits, func(hit notes.Hit) bool { return hit.ID == id }) {
			continue
		}
		if note := nb.ActiveNote(id); note != nil {
			found.Hits = append(found.Hits, notes.Hit{Note: note})
		}
	}
	for i, hit := range found.Hits {
		found.Hits[i].Score += near.lift(hit.ID) * notes.ScoreUnit(found.Notes)
	}
	// "active" sorts before "superseded".
	slices.SortStableFunc(found.Hits, func(a, b notes.Hit) int {
		return cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(b.Score, a.Score))
	})
	found.Matching = max(found.Matching, len(found.Hits))
	found.Hits = found.Hits[:min(len(found.Hits), limit)]
	return Found{found, near}, nil
}

// ofQuery may give both the nearness of some notes and the reason why the others have none.
func ofQuery(nb *ops.Notebook, query string) (Nearness, error) {
	if !nb.Exists() {
		return nil, nil
	}
	s, err := open(nb)
	if s == nil {
		return nil, err
	}
	if nb.IsPrivate() && !s.isLoopback() {
		return nil, errors.New("the notebook is private, and the endpoint is not on loopback; words alone were used")
	}
	vector, err := s.embedWithin(searchTime, query)
	if err != nil {
		return nil, fmt.Errorf("%w; words alone were used", err)
	}
	if !s.isComplete() || !s.table.fits(len(vector)) {
		ctx, cancel := context.WithTimeout(context.Background(), searchTime)
		defer cancel()
		_, err = s.fill(ctx, len(vector))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		s.fillInBackground()
		err = errors.New("some notes have no vector yet; `coldstart kb embed` waits for them")
	}
	if !s.table.fits(len(vector)) {
		return nil, err
	}
	return nearnessOf(vector, s.table.rows), err
}
