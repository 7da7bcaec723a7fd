package health

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/notes"
)

const (
	// detailPrefix is before the name of a detail, such as reason, in a record.
	detailPrefix = "x-"
	// retractedSide is the text of a side that withdrew what the other rewrote.
	retractedSide = "(retracted)"
)

func RecordsAt(events []notes.Event, time string) (records []map[string]any) {
	for _, event := range events {
		if event.Time == time {
			records = append(records, event.Record)
		}
	}
	return records
}

// Keeping gives the remedy that settles a contest for one side. A value that is no plain text comes from that side's records.
func Keeping(r notes.Report, field, side string, records []map[string]any) []Remedy {
	if r.Status != notes.Active && field != "status" && field != "supersededBy" {
		return nil
	}
	keep := func(command string) []Remedy { return []Remedy{when("To keep this version", command)} }
	kind, key, _ := strings.Cut(field, ":")
	inPlace := r.Type == notes.File && !slices.ContainsFunc(r.Claims, func(c notes.Claim) bool { return c.FileGone })
	switch {
	case field == "supersededBy":
		return keep(Command("supersede", cmp.Or(r.SupersededBecause, yourReason), r.ID, side))
	case side == retractedSide && field == "status":
		return keep(Command("retract", "", r.ID))
	case side == retractedSide && key != "":
		return keep(writeCommand(retractPart(r, kind, key)))
	case field == "status":
		return keep(writeCommand(put(r, spec{})))
	case inPlace && side != "" && (field == "summary" || kind == notes.FacetClaim):
		return keep(Command("add", side, HomeOf(r), key))
	case kind == notes.FacetClaim:
		return keep(writeCommand(put(r, spec{"facets": []notes.Facet{{Symbol: key, Detail: side}}})))
	case slices.Contains([]string{"title", "summary", "body", "kind"}, field):
		return keep(writeCommand(put(r, spec{field: side})))
	}
	for _, record := range slices.Backward(records) {
		if fields := writtenIn(record, kind, key); fields != nil {
			return keep(writeCommand(put(r, fields)))
		}
	}
	return nil
}

// writtenIn gives what a record wrote to a field, or to one key of it.
func writtenIn(record map[string]any, field, key string) spec {
	value := record[field]
	if stored, ok := record[detailPrefix+field]; ok {
		value = stored
	}
	if plan, ok := value.(map[string]any); ok && key != "" && plan[key] != nil {
		return spec{field: spec{key: plan[key]}}
	}
	if value != nil && key == "" {
		return spec{field: value}
	}
	behaviors, _ := record["behaviors"].([]any)
	for _, one := range behaviors {
		if fields, ok := one.(map[string]any); ok && field == "behavior" && fields["concept_id"] == key {
			return spec{"behaviors": []any{one}}
		}
	}
	return nil
}
