package fold

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"coldstart/notes/internal/record"
)

const fixture = "../../testdata/notebook-fixture/"

func readJSON(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile(fixture + name)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func sameAs(t *testing.T, note *Note, want map[string]any) {
	t.Helper()
	if note == nil || want == nil {
		if note != nil || want != nil {
			t.Errorf("got %v, want %v", note, want)
		}
		return
	}
	if got, want := record.Canonical(record.Plain(note)), record.Canonical(want); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestFoldsAsTheOriginalDoes(t *testing.T) {
	var expected struct {
		Notes map[string]struct{ Folded map[string]any }
	}
	readJSON(t, "expected.json", &expected)
	for id, want := range expected.Notes {
		log, _ := os.ReadFile(fixture + "tree/.coldstart/notebook/.raw/" + id + ".jsonl")
		note, _ := Log(id, log)
		sameAs(t, note, want.Folded)
	}
	var cases []struct {
		Name, ID string
		Lines    []string
		Warnings int
		Folded   map[string]any
	}
	readJSON(t, "fold-cases.json", &cases)
	if len(expected.Notes) == 0 || len(cases) == 0 {
		t.Fatal("the fixture is empty")
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			if c.Name == "duplicate lines count twice" {
				c.Folded["edits"] = 1 // a quirk that we do not share
			}
			note, warnings := Log(c.ID, []byte(strings.Join(c.Lines, "\n")))
			if sameAs(t, note, c.Folded); len(warnings) != c.Warnings {
				t.Errorf("%d warnings, want %d: %q", len(warnings), c.Warnings, warnings)
			}
		})
	}
}

// write appends a record as a writer does who has seen log and whose clock shows that second.
func write(log []byte, second int, fields string) []byte {
	records, _ := record.Parse("n", log)
	r := record.Decode([]byte(`{"v":1,"id":"n","type":"file","op":"put",` + fields + `}`)).Fields
	r["ts"], r[record.SeenKey] = record.NextTime(time.Unix(int64(second), 0), records), record.NewHistory(records).Frontier()
	return append(slices.Clone(log), record.New(record.Plain(r)).Line()+"\n"...)
}

func facet(symbol, detail, hash string) string {
	return fmt.Sprintf(`"facets":[{"symbol":%q,"detail":%q}],%s`, symbol, detail, stampOf(symbol, hash))
}

func stampOf(symbol, hash string) string {
	return fmt.Sprintf(`"anchors":[{"path":"p","hash":%q,"x-stamp":{"claims":["facet:%s"]}}]`, hash, symbol)
}

// describe gives each claim with its stamp, and each contest.
func describe(logs ...[]byte) string {
	note, _ := Log("n", record.Merge(logs...))
	var parts []string
	for _, c := range note.Claims() {
		if c.Kind == FacetClaim {
			parts = append(parts, fmt.Sprintf("%s=%s@%s", c.Symbols[0], c.Text, c.Stamp.Hash))
		}
	}
	for _, c := range note.Contests {
		parts = append(parts, fmt.Sprint(c.Field, c.Texts()))
	}
	return strings.Join(parts, " ")
}

func TestStampsAndContests(t *testing.T) {
	base := write(write(nil, 100, facet("a", "A", "h1")), 101, facet("b", "B", "h1"))
	left, right := write(base, 200, facet("a", "L", "h2")), write(base, 300, facet("a", "R", "h3"))
	merged := record.Merge(left, right)
	older := func(second int, fields string) []byte {
		return fmt.Appendf(nil, `{"v":1,"ts":%q,"type":"file","op":"put",%s}`, record.NextTime(time.Unix(int64(second), 0), nil), fields)
	}
	chain := write(write(left, 201, facet("a", "L2", "h2")), 202, facet("a", "L3", "h2"))
	for _, c := range []struct{ name, got, want string }{
		{"one facet does not verify another", describe(left), "a=L@h2 b=B@h1"},
		{"two rewrites", describe(merged), "a=R@h3 b=B@h1 facet:a[L R]"},
		{"the same rewrite twice", describe(left, write(base, 300, facet("a", "L", "h2"))), "a=L@h2 b=B@h1"},
		{"rewrites of two facets", describe(left, write(base, 300, facet("b", "R", "h3"))), "a=L@h2 b=R@h3"},
		{"another facet settles nothing", describe(write(merged, 400, facet("b", "B2", "h3"))), "a=R@h3 b=B2@h3 facet:a[L R]"},
		{"a slow clock still settles", describe(write(merged, 5, facet("a", "S", "h4"))), "a=S@h4 b=B@h1"},
		{"a retraction hides no rewrite", describe(left, write(base, 300, `"op":"retract","target":{"kind":"facet","key":"a"}`)), "b=B@h1 facet:a[L (retracted)]"},
		{"verifying vouches only for words seen", describe(left, write(base, 300, stampOf("a", "h3"))), "a=L@h2 b=B@h1"},
		{"verifying keeps the words", describe(write(left, 300, stampOf("a", "h3"))), "a=L@h3 b=B@h1"},
		{"a cherry-pick that skips a write", describe(base, chain[bytes.LastIndex(chain, []byte(`{"anchors"`)):]), "a=L3@h2 b=B@h1"},
		{"format 2.3 has seen all before it", describe(merged, older(400, `"facets":[{"symbol":"a","detail":"O"}],"verified":["p"],"anchors":[{"path":"p","hash":"h5"}]`)), "a=O@h5 b=B@h1"},
		{"format 2.3 verifies the whole file", describe(left, older(400, `"verified":["p"],"anchors":[{"path":"p","hash":"h5"}]`)), "a=L@h5 b=B@h5"},
		{"we had not seen a record of 2.3", describe(right, older(250, `"facets":[{"symbol":"a","detail":"O"}]`)), "a=R@h3 b=B@h1 facet:a[O R]"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, c.got, c.want)
		}
	}
}

// randomLogs plays three writers with skewed clocks who now and then merge, and damages their logs.
func randomLogs(random *rand.Rand) (logs [3][]byte) {
	for step := range 30 {
		i, symbol := random.IntN(3), string(rune('a'+random.IntN(3)))
		switch second := 100*i + step/3; random.IntN(8) {
		case 0:
			logs[i] = record.Merge(logs[i], logs[random.IntN(3)])
		case 1:
			logs[i] = write(logs[i], second, `"op":"retract","target":{"kind":"facet","key":"`+symbol+`"}`)
		case 2:
			logs[i] = write(logs[i], second, stampOf(symbol, fmt.Sprint("h", step)))
		case 3:
			logs[i] = append(logs[i], []string{"<<<<<<< HEAD\r\n", `{"v":1,"ts":"` + "\n", `{"v":2,"ts":"9"}` + "\n", "\xff\n"}[random.IntN(4)]...)
		default:
			logs[i] = write(logs[i], second, fmt.Sprintf(`"title":"t%d","identityAliases":["n%d"],%s`, step%4, step, facet(symbol, fmt.Sprint(step), fmt.Sprint("h", step))))
		}
	}
	return logs
}

func TestFoldIgnoresOrderAndDuplicates(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		logs := randomLogs(random)
		all := slices.Collect(bytes.Lines(slices.Concat(logs[:]...)))
		mixed := append(slices.Clone(all), all[:random.IntN(len(all))]...)
		random.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
		a, _ := Log("n", record.Merge(logs[:]...))
		b, _ := Log("n", slices.Concat(mixed...))
		if !Same(a, b) || a.Edits != b.Edits || a.Updated != b.Updated {
			t.Fatalf("seed %d:\n%+v\n%+v", seed, a, b)
		}
	}
}

func TestMergeIsALosslessUnion(t *testing.T) {
	merge := record.Merge
	for seed := range uint64(100) {
		logs := randomLogs(rand.New(rand.NewPCG(seed, 1)))
		a, b, c := logs[0], bytes.TrimSuffix(logs[1], []byte("\n")), append([]byte("\ufeff"), bytes.ReplaceAll(logs[2], []byte("\n"), []byte("\r\n"))...)
		all := merge(a, b, c)
		for law, holds := range map[string]bool{
			"commutative":    bytes.Equal(merge(a, b), merge(b, a)),
			"associative":    bytes.Equal(merge(merge(a, b), c), all) && bytes.Equal(merge(a, merge(b, c)), all),
			"idempotent":     bytes.Equal(merge(all, all, a), all),
			"blind to CRLFs": bytes.Equal(merge(logs[:]...), all),
		} {
			if !holds {
				t.Fatalf("seed %d: the merge is not %s", seed, law)
			}
		}
		for line := range bytes.Lines(slices.Concat(logs[:]...)) {
			if !bytes.Contains(all, append(bytes.Clone(bytes.TrimSpace(line)), '\n')) {
				t.Fatalf("seed %d: lost %s", seed, line)
			}
		}
	}
}
