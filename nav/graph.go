package nav

import (
	"cmp"
	"path"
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
	Folders []Folder // as Layout gives them
	Commits int      // how many of the latest were read
}

// GraphFile is a file, and the edges that start at it.
type GraphFile struct {
	Path     string
	Folder   int      // its place in Folders
	Class    string   // source, data, docs, example, translation, test, generated or vendored
	Commits  int      // that touched it, bulk commits left out
	Symbols  []Symbol // without their callers
	Links    []GraphLink
	Uses     []GraphUse  // each once, in the order of their fields
	Together map[int]int // for each file that was edited with it at least twice, in how many commits
}

// GraphLink says that a file depends on another.
type GraphLink struct {
	File int
	Kind string // "import", "re-export", "package", "use", or the convention that makes the edge
}

// GraphUse says that a symbol of a file uses a symbol, which may be in the same file. Both are places in Symbols.
type GraphUse struct {
	File, Symbol int
	Way          Way
	In           int // -1 outside every symbol
}

// A Way is how a symbol is used.
type Way int

// The ways.
const (
	Called        Way = iota
	CalledThrough     // the call is made on an interface or a base type
	Named             // as a type or a value
	Imported          // and not otherwise used in that file
)

// IsCall reports whether the symbol may run.
func (w Way) IsCall() bool { return w == Called || w == CalledThrough }

// Graph resolves every file, on all cores.
func (x *Index) Graph() (*Graph, error) {
	layout := x.Layout(true)
	graph := &Graph{Folders: layout.Folders, Commits: layout.Commits}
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
	graph.placeInFolders()
	graph.addSymbols(func(i int) *facts.File { return x.files.Facts(indexed[i]) })
	return graph, nil
}

// graphFile numbers the symbols of its uses as the facts do.
func (x *Index) graphFile(file int, indexed []int, resolver *resolve.Resolver) GraphFile {
	node := GraphFile{Path: x.path(file), Class: x.files.Class(file).String(), Together: map[int]int{}}
	uses := resolver.UsesIn(file)
	for _, use := range resolver.RunBy(file) {
		if use.Through != "" {
			uses = append(uses, use)
		}
	}
	kinds := map[int]string{}
	for _, use := range uses {
		place, ok := slices.BinarySearch(indexed, use.To)
		if !ok {
			continue
		}
		node.Uses = append(node.Uses, GraphUse{File: place, Symbol: use.Symbol, Way: wayOf(use), In: use.Enclosing})
		// A call through an interface reaches a file that this one never names.
		if use.To != file {
			kinds[place] = resolve.KindUse
		}
	}
	for _, link := range resolver.Uses(file) {
		if place, ok := slices.BinarySearch(indexed, link.File); ok {
			kinds[place] = strings.Clone(link.Kind)
		}
	}
	for place, kind := range kinds {
		node.Links = append(node.Links, GraphLink{place, kind})
	}
	slices.SortFunc(node.Links, func(a, b GraphLink) int { return a.File - b.File })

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

func wayOf(use resolve.Use) Way {
	switch {
	case use.Kind == resolve.UseImport:
		return Imported
	case use.Kind != resolve.UseCall:
		return Named
	case use.Through != "":
		return CalledThrough
	}
	return Called
}

// placeInFolders gives each file the nearest main folder above it.
func (g *Graph) placeInFolders() {
	places := map[string]int{}
	for i, folder := range g.Folders {
		places[folder.Path] = i
	}
	for i := range g.Files {
		for dir, found := g.Files[i].Path, false; !found && dir != "."; {
			dir = path.Dir(dir)
			g.Files[i].Folder, found = places[dir]
		}
	}
}

// addSymbols gives each file the symbols that Describe lists, and renumbers the uses to match.
func (g *Graph) addSymbols(factsOf func(file int) *facts.File) {
	calledFromOutside := map[[2]int]bool{}
	for i, file := range g.Files {
		for _, use := range file.Uses {
			if use.File != i && use.Way.IsCall() {
				calledFromOutside[[2]int{use.File, use.Symbol}] = true
			}
		}
	}
	places := make([]map[int]int, len(g.Files))
	for i := range g.Files {
		known, file := factsOf(i), &g.Files[i]
		places[i] = make(map[int]int, len(known.Symbols))
		for symbol := range known.Symbols {
			if !known.Symbols[symbol].Is(facts.Local) || calledFromOutside[[2]int{i, symbol}] {
				places[i][symbol] = len(file.Symbols)
				file.Symbols = append(file.Symbols, symbolOf(known, symbol))
			}
		}
	}
	for i := range g.Files {
		known, file := factsOf(i), &g.Files[i]
		kept := file.Uses[:0]
		for _, use := range file.Uses {
			if symbol, listed := places[use.File][use.Symbol]; listed {
				kept = append(kept, GraphUse{use.File, symbol, use.Way, listedAround(known, use.In, places[i])})
			}
		}
		file.Uses = distinctUses(kept)
	}
}

// listedAround gives the place of a symbol, or of the nearest one around it that has a place, or else -1.
func listedAround(known *facts.File, symbol int, places map[int]int) int {
	for ; symbol >= 0; symbol = known.Symbols[symbol].Parent {
		if place, ok := places[symbol]; ok {
			return place
		}
	}
	return -1
}

// distinctUses also drops an import of a symbol that has another use.
func distinctUses(uses []GraphUse) []GraphUse {
	slices.SortFunc(uses, func(a, b GraphUse) int { return cmp.Or(a.File-b.File, a.Symbol-b.Symbol, int(a.Way-b.Way), a.In-b.In) })
	return slices.Clone(slices.CompactFunc(uses, func(a, b GraphUse) bool {
		sameSymbol := a.File == b.File && a.Symbol == b.Symbol
		return a == b || sameSymbol && (a.Way == Imported || b.Way == Imported)
	}))
}
