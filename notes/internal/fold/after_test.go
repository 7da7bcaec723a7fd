package fold

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"coldstart/notes/internal/record"
)

func TestAfterEqualsFoldingTheWholeLog(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 5))
	for range 15 {
		logs := randomLogs(random)
		records, _ := record.Parse("n", slices.Concat(logs[0], logs[1]))
		more, _ := record.Parse("n", logs[2])
		note, _ := Records("n", record.NewHistory(records))
		if note == nil || len(more) == 0 {
			t.Fatal("the sample has no records")
		}
		for _, r := range more {
			fields := record.Plain(r.Fields)
			fields["ts"], fields[record.SeenKey] = record.NextTime(time.Time{}, records), record.NewHistory(records).Frontier()
			records = append(records, record.New(record.Plain(fields)))
			earlier, was := note, record.Canonical(record.Plain(note))
			note = note.After(records[len(records)-1])
			want, _ := Records("n", record.NewHistory(records))
			if !reflect.DeepEqual(note, want) {
				t.Fatalf("\n got %+v\nwant %+v", note, want)
			}
			if record.Canonical(record.Plain(earlier)) != was {
				t.Fatal("After altered the note that it went on from")
			}
		}
	}
}
