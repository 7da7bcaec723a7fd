package pages

import (
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"coldstart/nav"
	"coldstart/notes"
)

const (
	// placeScale turns a coordinate on the unit sphere into a whole number.
	placeScale = 10000
	// Above mostUsesInTests a page says which test file uses a symbol, and not which function: that is a seventh of Kafka's page.
	mostUsesInTests = 50_000
)

// graphOverview is all that the first picture needs. web/graph/model.js describes it and graphDetails.
type graphOverview struct {
	Name    string       `json:"name"`
	Commits int          `json:"commits"`
	Edges   int          `json:"edges"`
	Notes   int          `json:"notes"`
	Spacing float64      `json:"spacing"`
	Folders []nav.Folder `json:"folders"`
	Dirs    []string     `json:"dirs"`
	Classes []string     `json:"classes"`
	Files   [][]any      `json:"files"`
}

type graphDetails struct {
	Kinds       []string    `json:"kinds"`
	Symbols     []string    `json:"symbols"`
	SymbolFacts [][]int     `json:"symbolFacts"`
	Links       [][]int     `json:"links"`
	LinkKinds   [][]int     `json:"linkKinds"`
	Used        [][]int     `json:"used"`
	Users       [][]int     `json:"users"`
	Together    [][]int     `json:"together"`
	Notes       []graphNote `json:"notes"`
}

// GraphCounts say what a graph page shows.
type GraphCounts struct {
	Files, Folders, Isolated           int
	Imports, Calls, Together, SameNote int
}

// Edges counts the relations of all kinds.
func (c GraphCounts) Edges() int { return c.Imports + c.Calls + c.Together + c.SameNote }

// Graph gives the page of a repository's graph, with the notes that may be shown.
func Graph(name string, graph *nav.Graph, notebook *notes.Notebook, reports []notes.Report) ([]byte, GraphCounts, error) {
	details := detailsOf(graph)
	details.Notes = graphNotes(graph, notebook, reports)
	counts, neighbours := countEdges(graph, details.Notes)
	states := fileStates(len(graph.Files), details.Notes)

	sphere := placeOnSphere(graph)
	dirs, classes := newTable(), newTable()
	overview := graphOverview{
		Name: name, Commits: graph.Commits, Edges: counts.Edges(), Notes: len(reports),
		Spacing: sphere.spacing, Folders: graph.Folders, Files: [][]any{},
	}
	for i, file := range graph.Files {
		dir, base := path.Split(file.Path)
		row := []any{base, dirs.number(dir), file.Folder, classes.number(file.Class), neighbours[i], file.Commits, states[i]}
		for _, coordinate := range sphere.places[i] {
			row = append(row, int(math.Round(coordinate*placeScale)))
		}
		overview.Files = append(overview.Files, row)
	}
	overview.Dirs, overview.Classes = dirs.texts, classes.texts
	page, err := assemble("graph", name+" · graph", overview, details)
	return page, counts, err
}

// detailsOf writes rising numbers as steps, and numbers of one meaning together: both pack far smaller.
func detailsOf(graph *nav.Graph) *graphDetails {
	details, kinds, namesTests := &graphDetails{}, newTable(), usesInTests(graph) <= mostUsesInTests
	for i, file := range graph.Files {
		facts, line := []int{}, 0
		for _, symbol := range file.Symbols {
			facts, line = append(facts, kinds.number(symbol.Kind), symbol.StartLine-line), symbol.StartLine
		}
		links, linkKinds, last := []int{}, []int{}, 0
		for _, link := range file.Links {
			links, linkKinds, last = append(links, link.File-last), append(linkKinds, kinds.number(link.Kind)), link.File
		}
		together, last := []int{}, i
		for _, other := range slices.Sorted(maps.Keys(file.Together)) {
			if other > i {
				together, last = append(together, other-last, file.Together[other]), other
			}
		}
		used, users := packUses(i, file)
		if file.Class == "test" && !namesTests {
			users = nil
		}
		details.Symbols, details.SymbolFacts = append(details.Symbols, symbolNames(file.Symbols)), append(details.SymbolFacts, facts)
		details.Links, details.LinkKinds = append(details.Links, links), append(details.LinkKinds, linkKinds)
		details.Used, details.Users = append(details.Used, used), append(details.Users, users)
		details.Together = append(details.Together, together)
	}
	details.Kinds = kinds.texts
	return details
}

// usesInTests counts the uses that start in a test.
func usesInTests(graph *nav.Graph) (n int) {
	for _, file := range graph.Files {
		if file.Class == "test" {
			n += len(file.Uses)
		}
	}
	return n
}

// packUses gives the symbols that a file uses, in each linked file and then in itself, and its own symbols that use each.
// A zero ends each list.
func packUses(own int, file nav.GraphFile) (used, users []int) {
	const ways = 4
	byFile := map[int][]nav.GraphUse{}
	for _, use := range file.Uses {
		byFile[use.File] = append(byFile[use.File], use)
	}
	used, users = []int{}, []int{}
	for _, link := range append(slices.Clone(file.Links), nav.GraphLink{File: own}) {
		uses, symbol, user := byFile[link.File], 0, 0
		differs := func(i, j int) bool {
			return j < 0 || j == len(uses) || uses[i].Symbol != uses[j].Symbol || uses[i].Way != uses[j].Way
		}
		for i, use := range uses {
			if differs(i, i-1) {
				used, symbol, user = append(used, 1+(use.Symbol-symbol)*ways+int(use.Way)), use.Symbol, -2
			}
			users, user = append(users, use.In-user), use.In
			if differs(i, i+1) {
				users = append(users, 0)
			}
		}
		used = append(used, 0)
	}
	return used, users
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

// countEdges counts each kind of relation, and each file's neighbours.
func countEdges(graph *nav.Graph, shown []graphNote) (GraphCounts, []int) {
	counts := GraphCounts{Files: len(graph.Files), Folders: len(graph.Folders)}
	linked, noted := map[[2]int]bool{}, map[[2]int]bool{}
	for i, file := range graph.Files {
		called := map[int]bool{}
		for _, use := range file.Uses {
			called[use.File] = called[use.File] || use.Way.IsCall()
		}
		for _, link := range file.Links {
			linked[[2]int{min(i, link.File), max(i, link.File)}] = true
			if called[link.File] {
				counts.Calls++
			}
			if !called[link.File] || link.Kind != "package" && link.Kind != "use" {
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
