package relevance

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/nav"
)

// Code is what the index says of a prompt.
type Code struct {
	// Places are those of its stack frames, messages and declared names.
	Places []nav.Place
	// files says how well the text of each noted file has its words.
	files map[string]float64
}

// AskCode asks the index as it was last left, since a prompt is seldom worth a sweep. It never waits for an index to be
// built: without one there are no places, and the notes' own words serve.
func AskCode(nb *ops.Notebook, prompt Prompt) (code Code, err error) {
	if nb.Code.NoIndex || len(prompt.Terms) == 0 {
		return code, nil
	}
	noted, err := nb.NotedPaths()
	if err != nil {
		return code, err
	}
	terms := lists.Map(prompt.Terms, func(term string) nav.WeightedTerm {
		if isRare(term) {
			return nav.WeightedTerm{Term: term, Weight: codeWeight}
		}
		return nav.WeightedTerm{Term: term, Weight: everydayCodeWeight}
	})
	behind := false
	findPlaces := func(index *nav.Index) (err error) {
		code.Places, behind, err = index.Places(prompt.text, prompt.symbols())
		return err
	}
	options := nb.Workspace.IndexOptions()
	options.NoWait = true
	_ = nav.ReadLast(nb.Workspace.Repo, options, func(index *nav.Index) error {
		if len(noted) > 0 {
			code.files = index.TextScores(terms, noted)
		}
		return findPlaces(index)
	})
	if behind {
		_ = nav.Read(nb.Workspace.Repo, options, findPlaces)
	}
	return code, nil
}
