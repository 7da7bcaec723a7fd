package lang_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/spec"
)

// A mutable is a sample with a claim on the symbol target. testdata/mutations.txtar says how its lines are marked.
type mutable struct {
	language *spec.Language
	comment  string // a format
	marks    []byte
	lines    []string
}

func readMutable(file txtar.File) mutable {
	name, comment, _ := strings.Cut(file.Name, " ")
	m := mutable{language: lang.Of(name), comment: comment}
	for line := range strings.Lines(string(file.Data)) {
		m.marks, m.lines = append(m.marks, line[0]), append(m.lines, line[min(2, len(line)-1):])
	}
	return m
}

// claim is what a stamp would hold after one line was replaced.
func (m mutable) claim(at int, line string) (fingerprints string) {
	lines := slices.Clone(m.lines)
	lines[at] = line
	outline := extract.OutlineOf(m.language, []byte(strings.Join(lines, "")))
	if !slices.Contains(m.marks, '-') {
		return outline.Whole
	}
	for _, s := range outline.Symbols {
		if strings.HasSuffix(strings.ToLower("."+s.Name), ".target") {
			fingerprints += s.Fingerprint
		}
	}
	return fingerprints
}

var (
	token         = regexp.MustCompile(`\w+|[-+*<>=!&|]`)
	unrelatedWord = regexp.MustCompile(`(?i)\b(other\w*|\d+)\b`)
)

func mutate(random *rand.Rand, line string, at []int) string {
	replacement := line[at[0]:at[1]] + string(rune('a'+random.IntN(26)))
	if first := line[at[0]]; first >= '0' && first <= '9' {
		replacement = line[at[0]:at[1]] + fmt.Sprint(1+random.IntN(9))
	} else if strings.IndexByte("-+*<>=!&|", first) >= 0 {
		replacement = []string{"/", "%", "^"}[random.IntN(3)]
	}
	return line[:at[0]] + replacement + line[at[1]:]
}

func TestOnlyWhatAClaimRestsOnFlagsIt(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/mutations.txtar")
	if err != nil {
		t.Fatal(err)
	}
	sampled := map[*spec.Language]bool{}
	for i, file := range archive.Files {
		m := readMutable(file)
		sampled[m.language] = true
		t.Run(strings.Fields(file.Name)[0], func(t *testing.T) { m.check(t, rand.New(rand.NewPCG(1, uint64(i)))) })
	}
	for _, language := range lang.All() {
		if !sampled[language] {
			t.Errorf("%s has no sample in mutations.txtar", language.Name)
		}
	}
}

func (m mutable) check(t *testing.T, random *rand.Rand) {
	stamped := m.claim(0, m.lines[0])
	if stamped == "" {
		t.Fatal("the sample has no symbol target")
	}
	for i, line := range m.lines {
		var harmless []string
		switch m.marks[i] {
		case '+':
			for _, at := range token.FindAllStringIndex(line, -1) {
				if mutated := mutate(random, line, at); m.claim(i, mutated) == stamped {
					t.Errorf("missed: %q", mutated)
				}
			}
		case '-':
			for _, at := range unrelatedWord.FindAllStringIndex(line, -1) {
				harmless = append(harmless, mutate(random, line, at))
			}
		}
		if m.comment != "" && m.marks[i] != '!' && i > 0 {
			indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			comment := fmt.Sprintf(m.comment, fmt.Sprint("remark ", random.IntN(100)))
			harmless = append(harmless, "\n"+line, indent+comment+"\n"+line, strings.Replace(line, ", ", ",   ", 1))
		}
		for _, mutated := range harmless {
			if m.claim(i, mutated) != stamped {
				t.Errorf("flagged: %q", mutated)
			}
		}
	}
}
