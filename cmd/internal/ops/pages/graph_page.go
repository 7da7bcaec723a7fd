package pages

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"coldstart/nav"
	"coldstart/notes"
)

// placeScale turns a coordinate on the unit sphere into a whole number.
const placeScale = 10000

// graphOverview is all that the first picture needs. web/graph/model.js describes it and graphDetails.
type graphOverview struct {
	Name    string   `json:"name"`
	Commits int      `json:"commits"`
	Edges   int      `json:"edges"`
	Notes   int      `json:"notes"`
	Spacing float64  `json:"spacing"`
	Folders []string `json:"folders"`
	Dirs    []string `json:"dirs"`
	Classes []string `json:"classes"`
	Files   [][]any  `json:"files"`
}

type graphDetails struct {
	Kinds       []string    `json:"kinds"`
	Symbols     []string    `json:"symbols"`
	SymbolFacts [][]int     `json:"symbolFacts"`
	Uses        [][]int     `json:"uses"`
	Together    [][]int     `json:"together"`
	Notes       []graphNote `json:"notes"`
}

type graphNote struct {
	Title  string       `json:"title"`
	Label  string       `json:"label"`
	Prose  string       `json:"prose,omitempty"`
	Claims []graphClaim `json:"claims"`
}

type graphClaim struct {
	File      int         `json:"file"`
	Symbols   []string    `json:"symbols,omitempty"`
	State     notes.State `json:"state"`
	Contested bool        `json:"contested,omitempty"`
	Text      string      `json:"text,omitempty"`
}

// GraphCounts say what a graph page shows.
type GraphCounts struct {
	Files, Folders, Isolated           int
	Imports, Calls, Together, SameNote int
}

// Edges counts the relations of all kinds.
func (c GraphCounts) Edges() int { return c.Imports + c.Calls + c.Together + c.SameNote }

// Graph gives the page of a repository's graph, with the notes that may be shown.
func Graph(name string, graph *nav.Graph, reports []notes.Report) ([]byte, GraphCounts, error) {
	details := detailsOf(graph)
	details.Notes = graphNotes(graph, reports)
	counts, neighbours := countEdges(graph, details.Notes)
	states := make([]notes.State, len(graph.Files))
	for _, note := range details.Notes {
		for _, claim := range note.Claims {
			states[claim.File] = worse(states[claim.File], claim.State)
		}
	}

	sphere := placeOnSphere(graph.Files)
	folders, dirs, classes := newTable(), newTable(), newTable()
	overview := graphOverview{
		Name: name, Commits: graph.Commits, Edges: counts.Edges(), Notes: len(reports),
		Spacing: sphere.spacing, Files: [][]any{},
	}
	for i, file := range graph.Files {
		dir, base := path.Split(file.Path)
		row := []any{
			base, dirs.number(dir), folders.number(sphere.folders[i]), classes.number(file.Class),
			neighbours[i], file.Commits, states[i],
		}
		for _, coordinate := range sphere.places[i] {
			row = append(row, int(math.Round(coordinate*placeScale)))
		}
		overview.Files = append(overview.Files, row)
	}
	overview.Folders, overview.Dirs, overview.Classes = folders.texts, dirs.texts, classes.texts
	counts.Folders = len(folders.texts)
	page, err := assemble("graph", name+" · graph", overview, details)
	return page, counts, err
}

// worse gives the state that a reader should doubt more. Either may be empty.
func worse(a, b notes.State) notes.State {
	order := []notes.State{notes.Fresh, notes.Intact, notes.Moved, notes.Unverified, notes.Changed, notes.Missing}
	if slices.Index(order, b) > slices.Index(order, a) {
		return b
	}
	return a
}

func detailsOf(graph *nav.Graph) *graphDetails {
	n, kinds := len(graph.Files), newTable()
	details := &graphDetails{
		Symbols: make([]string, n), SymbolFacts: make([][]int, n),
		Uses: make([][]int, n), Together: make([][]int, n),
	}
	for i, file := range graph.Files {
		facts, uses, together := []int{}, []int{}, []int{}
		line := 0
		for _, symbol := range file.Symbols {
			facts, line = append(facts, kinds.number(symbol.Kind), symbol.StartLine-line), symbol.StartLine
		}
		for _, use := range file.Uses {
			uses = append(append(uses, use.File, kinds.number(use.Kind), len(use.Calls)), use.Calls...)
		}
		for _, other := range slices.Sorted(maps.Keys(file.Together)) {
			if other > i {
				together = append(together, other, file.Together[other])
			}
		}
		details.Symbols[i], details.SymbolFacts[i] = symbolNames(file.Symbols), facts
		details.Uses[i], details.Together[i] = uses, together
	}
	details.Kinds = kinds.texts
	return details
}

// symbolNames gives a line for each name, with a tab in place of each leading part that the name before has too.
func symbolNames(symbols []nav.Symbol) string {
	var lines strings.Builder
	previous := ""
	for _, symbol := range symbols {
		name := strings.Join(strings.Fields(symbol.Name), " ")
		shared := sharedParts(previous+".", name, ".")
		lines.WriteString(strings.Repeat("\t", shared) + strings.SplitN(name, ".", shared+1)[shared] + "\n")
		previous = name
	}
	return lines.String()
}

// graphNotes gives the notes that have claims on indexed files, with those claims.
func graphNotes(graph *nav.Graph, reports []notes.Report) []graphNote {
	places := make(map[string]int, len(graph.Files))
	for i, file := range graph.Files {
		places[file.Path] = i
	}
	shown, markdown := []graphNote{}, newMarkdown()
	for _, report := range reports {
		note := graphNote{Title: report.Title, Label: cmp.Or(report.Kind, report.Type)}
		if report.Type != notes.File {
			note.Prose = markdown.render(report.Prose())
		}
		for _, claim := range report.Claims {
			if file, ok := places[claim.Where()]; ok {
				note.Claims = append(note.Claims, graphClaim{
					File: file, Symbols: claim.Symbols, State: claim.State,
					Contested: len(report.Contests) > 0, Text: markdown.render(claim.Text),
				})
			}
		}
		if len(note.Claims) > 0 {
			shown = append(shown, note)
		}
	}
	return shown
}

// countEdges counts each kind of relation, and each file's neighbours.
func countEdges(graph *nav.Graph, shown []graphNote) (GraphCounts, []int) {
	counts := GraphCounts{Files: len(graph.Files)}
	linked, noted := map[[2]int]bool{}, map[[2]int]bool{}
	for i, file := range graph.Files {
		for _, use := range file.Uses {
			linked[[2]int{min(i, use.File), max(i, use.File)}] = true
			if len(use.Calls) > 0 {
				counts.Calls++
			}
			if len(use.Calls) == 0 || use.Kind != "package" && use.Kind != "use" {
				counts.Imports++
			}
		}
		for other := range file.Together {
			if other > i {
				linked[[2]int{i, other}] = true
				counts.Together++
			}
		}
	}
	for _, note := range shown {
		for _, a := range note.Claims {
			for _, b := range note.Claims {
				if pair := [2]int{a.File, b.File}; a.File < b.File {
					linked[pair], noted[pair] = true, true
				}
			}
		}
	}
	counts.SameNote = len(noted)
	neighbours := make([]int, len(graph.Files))
	for pair := range linked {
		neighbours[pair[0]]++
		neighbours[pair[1]]++
	}
	for _, n := range neighbours {
		if n == 0 {
			counts.Isolated++
		}
	}
	return counts, neighbours
}
