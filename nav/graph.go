package nav

import (
	"maps"
	"slices"
	"strings"

	"coldstart/gitint/parallel"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/store"
)

// graphChunk keeps the files of a folder with one resolver, which has worked out the names that they share.
const graphChunk = 64

// Graph is every indexed file, in the order of their paths, with its edges. An edge names a file by its place in Files.
type Graph struct {
	Files   []GraphFile
	Commits int // how many of the latest were read
}

// GraphFile is a file, and the edges that start at it.
type GraphFile struct {
	Path     string
	Class    string   // source, data, docs, example, translation, test, generated or vendored
	Commits  int      // that touched it, bulk commits left out
	Symbols  []Symbol // without their callers
	Uses     []GraphUse
	Together map[int]int // for each file that was edited with it at least twice, in how many commits
}

// GraphUse says that a file depends on another.
type GraphUse struct {
	File  int
	Kind  string // "import", "re-export", "package", "use", or the convention that makes the edge
	Calls []int  // places in the other file's Symbols, the most often called first
}

// Graph resolves every file, on all cores.
func (x *Index) Graph() (*Graph, error) {
	graph := &Graph{Commits: x.files.History.Commits()}
	var indexed []int
	for file, row := range x.files.Rows() {
		if row.Skip == store.Indexed {
			indexed = append(indexed, file)
		}
	}

	graph.Files = make([]GraphFile, len(indexed))
	resolvers := make([]*resolve.Resolver, parallel.Workers(len(indexed), graphChunk))
	for i := range resolvers {
		resolvers[i] = resolve.New(x.files)
	}
	err := parallel.Chunks(len(resolvers), len(indexed), graphChunk, func(worker, from, to int) error {
		for i := from; i < to; i++ {
			graph.Files[i] = x.graphFile(indexed[i], indexed, resolvers[worker])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	graph.addSymbols(func(i int) *facts.File { return x.files.Facts(indexed[i]) })
	return graph, nil
}

func (x *Index) graphFile(file int, indexed []int, resolver *resolve.Resolver) GraphFile {
	node := GraphFile{Path: x.path(file), Class: x.files.Class(file).String(), Together: map[int]int{}}
	calls := map[int]map[int]int{}
	links := slices.Clone(resolver.Uses(file))
	for _, call := range resolver.RunBy(file) {
		if call.To == file {
			continue
		}
		if calls[call.To] == nil {
			calls[call.To] = map[int]int{}
			// A call through an interface reaches a file that this one never names.
			if !slices.ContainsFunc(links, func(link resolve.Link) bool { return link.File == call.To }) {
				links = append(links, resolve.Link{File: call.To, Line: call.Line, Kind: resolve.KindUse})
			}
		}
		calls[call.To][call.Symbol]++
	}
	for _, link := range links {
		if place, ok := slices.BinarySearch(indexed, link.File); ok {
			times := calls[link.File]
			called := slices.Sorted(maps.Keys(times))
			slices.SortStableFunc(called, func(a, b int) int { return times[b] - times[a] })
			node.Uses = append(node.Uses, GraphUse{File: place, Kind: strings.Clone(link.Kind), Calls: called})
		}
	}
	if past, ok := x.files.InHistory(file); ok {
		node.Commits = len(slices.Collect(x.files.History.CommitsOf(past)))
	}
	for _, partner := range x.files.History.Partners(node.Path) {
		if other, ok := x.indexed(partner.Path); ok {
			place, _ := slices.BinarySearch(indexed, other)
			node.Together[place] = partner.Together
		}
	}
	return node
}

// addSymbols gives each file the symbols that Describe lists, and renumbers the calls to match.
func (g *Graph) addSymbols(factsOf func(file int) *facts.File) {
	places := make([]map[int]int, len(g.Files))
	for i := range g.Files {
		known, file := factsOf(i), &g.Files[i]
		places[i] = make(map[int]int, len(known.Symbols))
		for symbol := range known.Symbols {
			if !known.Symbols[symbol].Is(facts.Local) {
				places[i][symbol] = len(file.Symbols)
				file.Symbols = append(file.Symbols, symbolOf(known, symbol))
			}
		}
	}
	for _, file := range g.Files {
		for i, use := range file.Uses {
			kept := use.Calls[:0]
			for _, symbol := range use.Calls {
				if place, ok := places[use.File][symbol]; ok {
					kept = append(kept, place)
				}
			}
			file.Uses[i].Calls = kept
		}
	}
}
