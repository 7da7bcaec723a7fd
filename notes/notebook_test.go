package notes

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
	"coldstart/gitint/cache"
)

// lineCode is a language in which each line, NAME = BODY, declares a symbol.
type lineCode struct{}

func (lineCode) Outline(_ string, content []byte) (Outline, error) {
	outline := Outline{Version: "1", Whole: string(content)}
	for i, line := range strings.Split(string(content), "\n") {
		if name, body, declares := strings.Cut(line, " = "); declares {
			outline.Symbols = append(outline.Symbols, Symbol{Name: name, Fingerprint: body, Own: body, Body: body, Lines: [2]int{i + 1, i + 1}})
		}
	}
	return outline, nil
}

func (lineCode) ExtractionVersion() uint64                         { return 1 }
func (lineCode) Uses(string, []string, string) ([]Place, error)    { return nil, nil }
func (lineCode) OutlineVersion(string) string                      { return "1" }
func (lineCode) SymbolMeans(typed, declared string) bool           { return strings.EqualFold(typed, declared) }
func (lineCode) SymbolSegments(typed string) []string              { return []string{typed} }
func (lineCode) Mentioning(_, _ []string) (_, _ []string, _ error) { return nil, nil, nil }

func (lineCode) Terms(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// A project is a repository whose first commit has cart.src, with the symbols a and b.
type project struct {
	*testrepo.Repo
	t *testing.T
}

const cartNote = `{"type":"file-hub","path":"cart.src","facets":[{"symbol":"a","detail":"Adds."},{"symbol":"b","detail":"Bills."}]}`

var cartID = FileID("cart.src")

func newProject(t *testing.T) project {
	p := project{testrepo.New(t), t}
	p.Write("cart.src", "a = 1\nb = 2\n")
	p.Commit("Begin")
	_, err := Publish(p.open().repo)
	p.check(err)
	return p
}

func (p project) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// open gives the notebook as the work tree is now.
func (p project) open() *Notebook {
	repo, err := gitint.Open(p.Dir)
	p.check(err)
	nb := Open(repo, lineCode{}, func() *cache.Folder { return cache.For(repo, "") })
	p.t.Cleanup(nb.Close)
	return nb
}

func (p project) try(spec string, options WriteOptions) Outcome {
	p.t.Helper()
	outcomes, _, err := p.open().Write([]byte(spec), options)
	p.check(err)
	return outcomes[0]
}

// note writes a spec that must pass.
func (p project) note(spec string) Outcome {
	p.t.Helper()
	outcome := p.try(spec, WriteOptions{})
	if outcome.Status != Written {
		p.t.Fatalf("%s gave %+v", spec, outcome)
	}
	return outcome
}

func (p project) report(id string) Report {
	p.t.Helper()
	nb := p.open()
	note, err := nb.Note(id)
	p.check(err)
	return nb.Assess(note)[0]
}

func (p project) wantStates(id string, want ...State) {
	p.t.Helper()
	var got []State
	for _, c := range p.report(id).Claims {
		got = append(got, c.State)
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("the claims of %s are %v, want %v", id, got, want)
	}
}

func (p project) remove(path string) { p.check(os.RemoveAll(p.Dir + "/" + path)) }

func quoted(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
