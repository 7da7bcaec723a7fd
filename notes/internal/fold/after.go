package fold

import (
	"maps"
	"slices"

	"coldstart/notes/internal/record"
)

// After is the note with one more record, whose writer had seen all the others. It costs the same however long the log is.
func (n *Note) After(r *record.Record) *Note {
	f := folder{Note: n.reopened()}
	f.take(r)
	f.finish()
	return f.Note
}

// reopened is a copy of the note as it was before the fold finished it, sharing nothing that a record can alter.
func (n *Note) reopened() *Note {
	c := *n
	c.Title, c.Contests, c.Private, c.Drift = n.givenTitle, nil, false, nil
	c.IdentityAliases, c.HiddenAliases = append(append([]string{}, n.HiddenAliases...), n.IdentityAliases...), nil
	c.IncidentAliases, c.Invariants = slices.Clone(n.IncidentAliases), slices.Clone(n.Invariants)
	c.Anchors, c.Facets = slices.Clone(n.Anchors), slices.Clone(n.Facets)
	c.Behaviors, c.Features = slices.Clone(n.Behaviors), slices.Clone(n.Features)
	for i := range c.Anchors {
		c.Anchors[i].Symbols = slices.Clip(c.Anchors[i].Symbols)
	}
	for i := range c.Facets {
		c.Facets[i].Flows = slices.Clip(c.Facets[i].Flows)
	}
	if n.Plan != nil {
		c.Plan = new(*n.Plan)
	}
	c.Extra, c.stamps, c.live = maps.Clone(n.Extra), maps.Clone(n.stamps), maps.Clone(n.live)
	return &c
}
