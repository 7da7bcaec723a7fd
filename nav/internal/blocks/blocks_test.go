package blocks

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
)

func rankText(t *testing.T, text string, known *facts.File, exact ...Exact) *Ranking {
	t.Helper()
	question := &Question{Terms: []rank.Term{{Text: "tax", Weight: 5, InFiles: 1}, {Text: "rate", Weight: 1, InFiles: 2}}, Indexed: 9}
	read := func() (string, *facts.File, []Exact) { return text, known, exact }
	r, err := Rank(question, []File{{Score: 1, Read: read}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func function(name string, first, last int) facts.Symbol {
	return facts.Symbol{Name: name, Qualified: name, Parent: -1, Line: first, StartLine: first, EndLine: last, Flags: facts.Callable}
}

func TestBlocksAreFunctionsAndWhatLiesBetween(t *testing.T) {
	const text = "// Copyright\nimport tax\n\nlimit = 1\n\n// The tax.\nfunc due() {\n\treturn rate\n}\n"
	var got []Lines
	for _, b := range rankText(t, text, &facts.File{Symbols: []facts.Symbol{function("due", 7, 9)}}).Blocks {
		got = append(got, b.Lines)
	}
	if want := []Lines{{7, 9}, {4, 4}}; !slices.Equal(got, want) {
		t.Errorf("the blocks are %v, want %v", got, want)
	}
}

func TestLongFunctionIsCutAroundItsBestLine(t *testing.T) {
	const length, best = 3000, 1700
	text := strings.Repeat("add(rate)\n", best-1) + "add(tax, rate)\n" + strings.Repeat("add(rate)\n", length-best)
	r := rankText(t, text, &facts.File{Symbols: []facts.Symbol{function("table", 1, length)}})
	if numbers := r.BestPieces()[0].Numbers(); numbers[0] != 1 || !slices.Contains(numbers, best) || len(numbers) > 2*pieceLines {
		t.Errorf("the best piece is %v, want the head and line %d", numbers, best)
	}
}

// The facts may be those of another text, since find first asks the last index, and a file can change after the sweep.
func TestPiecesHoldEachLineOnceWhateverTheFacts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{"", "tax = rate", "// tax", "/* rate", "*/", `"""`, "import (", ")", "größe(用, taxRate)", "other()", "\tinner(tax)", " ", "\xff"}
	for round := range 4000 {
		text := ""
		for range random.IntN(120) {
			text += lines[random.IntN(len(lines))] + "\n"
		}
		known := &facts.File{Language: []string{"go", "python"}[round%2]}
		for range random.IntN(20) {
			known.Imports = append(known.Imports, facts.Import{Line: random.IntN(130)})
		}
		for i := range random.IntN(5) {
			first := 1 + random.IntN(100)
			symbol := function(fmt.Sprint("tax", i), first, first+random.IntN(70))
			symbol.Flags = []facts.Flags{facts.Callable, facts.IsType, 0}[random.IntN(3)]
			known.Symbols = append(known.Symbols, symbol)
		}
		r := rankText(t, text, known, Exact{1 + random.IntN(130), ByFrame, 1}, Exact{1 + random.IntN(130), ByLiteral, 0.5})
		seen := map[int]bool{}
		for _, b := range r.Blocks {
			count := 0
			for _, piece := range r.Pieces(b) {
				if math.IsNaN(float64(piece.Worth)) || slices.Max(piece.Numbers()) > b.Source.LineCount() {
					t.Fatalf("round %d: piece %v is worth %v", round, piece.Numbers(), piece.Worth)
				}
				for _, line := range piece.Lines.Numbers() {
					if seen[line] {
						t.Fatalf("round %d: line %d is in two pieces", round, line)
					}
					seen[line], count = true, count+1
				}
			}
			if count != b.length() || r.Subject(b) >= len(known.Symbols) {
				t.Fatalf("round %d: the pieces of %v hold %d of its %d lines", round, b.Lines, count, b.length())
			}
		}
	}
}

func TestPieceEndsWithTheStatementOfItsMatch(t *testing.T) {
	filler := strings.Repeat("\tother()\n", 100)
	statement := "\tif tax {\n" + strings.Repeat("\t\tone()\n", 6) + "\t}\n\telse {\n\t\ttwo()\n\n\t}\n"
	r := rankText(t, filler+statement+filler, &facts.File{Symbols: []facts.Symbol{function("table", 1, 212)}})
	if best := r.BestPieces()[0]; best.First > 101 || best.Last != 112 {
		t.Errorf("the best piece is %v, want it to hold lines 101 to 112 and end there", best.Lines)
	}
}

func TestStatementMayHoldABlankLineOfAnImportList(t *testing.T) {
	filler := strings.Repeat("other()\n", 100)
	text := filler + "add(tax)\n)\nimport (\n\n)\n" + filler
	source := rankText(t, text, &facts.File{Symbols: []facts.Symbol{function("table", 1, 205)}}).Blocks[0].Source
	for first, want := range map[int]int{101: 102, 103: 105} {
		if last := source.endOfStatement(first, 205); last != want {
			t.Errorf("the statement of line %d ends at %d, want %d", first, last, want)
		}
	}
}
