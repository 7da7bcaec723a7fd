package nav

import (
	"cmp"
	"maps"
	"slices"

	"coldstart/gitint/parallel"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

const (
	// searchBudget is about how many files a trace may look into.
	searchBudget = 9000
	// calleesCost is how many of them it takes to learn what one function calls.
	calleesCost = 2
)

// storedCall is the kind of a hop that adapters gives.
const storedCall = "stored"

type node = resolve.Declaration

// hop is a call, and the function that it counts for: the one that holds it, or one around that.
type hop struct {
	resolve.Use
	caller   node
	possible bool
}

func (h hop) callee() node { return node{File: h.To, Symbol: h.Symbol} }

// visit says how far a symbol is from one end, and by which hops it was reached in that many steps.
type visit struct {
	steps int
	hops  []hop
}

// side is the search from one end.
type side struct {
	visits   map[node]*visit
	frontier []node
	steps    int
}

func newSide(ends []node) *side {
	s := &side{visits: map[node]*visit{}, frontier: ends}
	for _, end := range ends {
		s.visits[end] = &visit{}
	}
	return s
}

// advance takes one step, along hops whose far end is given by reached.
func (s *side) advance(hops []hop, reached func(hop) node) {
	s.steps++
	s.frontier = nil
	for _, h := range hops {
		n := reached(h)
		if s.visits[n] == nil {
			s.visits[n], s.frontier = &visit{steps: s.steps}, append(s.frontier, n)
		}
		if v := s.visits[n]; v.steps == s.steps {
			v.hops = append(v.hops, h)
		}
	}
}

// chainSearch follows callees from the start and callers from the goal, each time from the end that costs less.
type chainSearch struct {
	*Index
	forward, backward *side
	resolvers         [2]*resolve.Resolver
	classes           map[class.Class]bool // of the files that a chain may pass
	spent             int
}

func (x *Index) newChainSearch(starts, goals []node) *chainSearch {
	s := &chainSearch{
		Index: x, forward: newSide(starts), backward: newSide(goals),
		resolvers: [2]*resolve.Resolver{resolve.New(x.files), resolve.New(x.files)},
		classes:   map[class.Class]bool{class.Source: true, class.Generated: true, class.Vendored: true},
	}
	// A mock implements the interface too, but no chain of the product runs through it.
	for _, end := range slices.Concat(starts, goals) {
		s.classes[x.files.Class(end.File)] = true
	}
	return s
}

func (s *chainSearch) isExhausted() bool {
	return len(s.forward.frontier) == 0 || len(s.backward.frontier) == 0
}

// meet gives the symbols at which the two ends meet, or none.
func (s *chainSearch) meet() []node {
	for !s.isExhausted() {
		ahead, behind := calleesCost*len(s.forward.frontier), s.callersCost()
		s.spent += min(ahead, behind)
		if s.spent > searchBudget && s.forward.steps+s.backward.steps > 0 {
			break
		}
		if ahead <= behind {
			s.forward.advance(s.hopsOf(s.forward.frontier, s.callees), hop.callee)
		} else {
			s.stepBack(s.callers)
		}
		if meetings := s.meetings(); len(meetings) > 0 {
			return meetings
		}
	}
	return nil
}

// meetByName searches back from the goals again, now also along the calls that are only possible.
func (s *chainSearch) meetByName(goals []node) []node {
	s.backward = newSide(goals)
	for len(s.backward.frontier) > 0 {
		s.spent += 2 * s.callersCost()
		if s.spent > searchBudget {
			break
		}
		s.stepBack(func(r *resolve.Resolver, file int, symbols []int) []hop {
			hops := append(s.callers(r, file, symbols), s.adapters(r, file, symbols)...)
			for _, symbol := range symbols {
				hops = append(hops, s.hopsTo(r.PossibleUses(file, symbol), true)...)
			}
			return hops
		})
		if meetings := s.meetings(); len(meetings) > 0 {
			return meetings
		}
	}
	return nil
}

// A hopFinder gives the hops from, or to, some symbols of a file.
type hopFinder func(r *resolve.Resolver, file int, symbols []int) []hop

func (s *chainSearch) stepBack(find hopFinder) {
	s.backward.advance(s.hopsOf(s.backward.frontier, find), func(h hop) node { return h.caller })
}

// callersCost counts the files that hold the names of the backward frontier.
func (s *chainSearch) callersCost() (files int) {
	for _, n := range s.backward.frontier {
		symbol := &s.files.Facts(n.File).Symbols[n.Symbol]
		files++
		if !symbol.Is(facts.Private) {
			r := s.resolvers[0]
			files += len(r.WithKey(facts.KeyRefers+symbol.Name)) + len(r.WithKey(facts.KeyTyped+symbol.Name))/2
		}
	}
	return files
}

// hopsOf asks about each file of a frontier once. A file always goes to the same resolver, so no timing shows.
func (s *chainSearch) hopsOf(frontier []node, find hopFinder) []hop {
	symbols := map[int][]int{}
	for _, n := range frontier {
		symbols[n.File] = append(symbols[n.File], n.Symbol)
	}
	var halves [2][]hop
	work := func(half int) {
		for _, file := range slices.Sorted(maps.Keys(symbols)) {
			if file%2 == half {
				halves[half] = append(halves[half], find(s.resolvers[half], file, symbols[file])...)
			}
		}
	}
	parallel.Both(func() { work(0) }, func() { work(1) })
	hops := slices.DeleteFunc(append(halves[0], halves[1]...), func(h hop) bool {
		return !s.classes[s.files.Class(h.From)] || !s.classes[s.files.Class(h.To)]
	})
	slices.SortStableFunc(hops, func(a, b hop) int { return cmp.Or(a.doubt()-b.doubt(), a.From-b.From, a.Line-b.Line) })
	return hops
}

// doubt orders hops: a direct call is the surest.
func (h hop) doubt() int {
	switch {
	case h.possible:
		return 3
	case h.Through != "":
		return 2
	case h.Kind == resolve.UseValue:
		return 1
	}
	return 0
}

func (s *chainSearch) callees(r *resolve.Resolver, file int, symbols []int) []hop {
	known := s.files.Facts(file)
	symbols = slices.DeleteFunc(slices.Clone(symbols), func(i int) bool { return !canCall(&known.Symbols[i]) })
	if len(symbols) == 0 {
		return nil
	}
	return slices.DeleteFunc(s.hopsTo(r.RunBy(file, symbols...), false), func(h hop) bool {
		return !slices.Contains(symbols, h.caller.Symbol)
	})
}

func (s *chainSearch) callers(r *resolve.Resolver, file int, symbols []int) []hop {
	return s.hopsTo(r.UsesOf(file, symbols...), false)
}

// adapters leads to functions that name a function type from the methods of that type, as with Go's http.HandlerFunc:
// such a method calls the function that was stored as the type.
func (s *chainSearch) adapters(r *resolve.Resolver, file int, symbols []int) (hops []hop) {
	for _, symbol := range symbols {
		for _, use := range r.UsesIn(file, symbol) {
			known := s.files.Facts(use.To)
			t := &known.Symbols[use.Symbol]
			if !t.Is(facts.IsType) || known.Node(t.Type).Op != facts.OpFunc {
				continue
			}
			for _, method := range s.members(use.To, use.Symbol) {
				line := s.files.Facts(method.File).Symbols[method.Symbol].Line
				call := resolve.Call{From: method.File, Line: line, Enclosing: method.Symbol, To: file, Symbol: symbol}
				hops = append(hops, hop{resolve.Use{Call: call, Kind: storedCall}, method, true})
			}
		}
	}
	return hops
}

// hopsTo makes a hop of each call, for each function around it.
func (s *chainSearch) hopsTo(uses []resolve.Use, possible bool) (hops []hop) {
	for _, use := range uses {
		known := s.files.Facts(use.From)
		for i := use.Enclosing; i >= 0 && runs(use); i = known.Symbols[i].Parent {
			if canCall(&known.Symbols[i]) {
				hops = append(hops, hop{use, node{File: use.From, Symbol: i}, possible})
			}
		}
	}
	return hops
}

// canCall is false of a type: to make an instance is not to run all its methods.
func canCall(s *facts.Symbol) bool { return !s.Is(facts.IsType | facts.Namespace | facts.Extension) }

// meetings gives the symbols that both ends have reached by the fewest steps in all.
func (s *chainSearch) meetings() (met []node) {
	length := func(n node) int { return s.forward.visits[n].steps + s.backward.visits[n].steps }
	for n := range s.backward.visits {
		if s.forward.visits[n] != nil {
			met = append(met, n)
		}
	}
	slices.SortFunc(met, func(a, b node) int { return cmp.Or(length(a)-length(b), a.File-b.File, a.Symbol-b.Symbol) })
	if len(met) == 0 {
		return nil
	}
	shortest := length(met[0])
	return slices.DeleteFunc(met, func(n node) bool { return length(n) > shortest })
}

// mostPaths bounds the ways between a symbol and an end that are weighed; they multiply with each step.
const mostPaths = 32

// chains gives the surest ways through the meetings. Those that pass the same names count as one, and so do
// those that differ only in which implementation the last call reaches.
func (s *chainSearch) chains(meetings []node, most int) (chains [][]hop) {
	var all [][]hop
	for _, n := range meetings[:min(len(meetings), mostPaths)] {
		tails := s.backward.paths(n, hop.callee)
		for _, head := range s.forward.paths(n, func(h hop) node { return h.caller }) {
			slices.Reverse(head)
			for _, tail := range tails {
				all = append(all, slices.Concat(head, tail))
			}
		}
	}
	doubt := func(hops []hop) (sum int) {
		for _, h := range hops {
			sum += h.doubt()
		}
		return sum
	}
	slices.SortStableFunc(all, func(a, b []hop) int { return doubt(a) - doubt(b) })
	sameCaller := func(a, b hop) bool {
		symbols := s.files.Facts(a.From).Symbols
		return a.From == b.From && symbols[a.caller.Symbol].Qualified == symbols[b.caller.Symbol].Qualified
	}
	for _, hops := range all {
		isKnown := slices.ContainsFunc(chains, func(other []hop) bool { return slices.EqualFunc(hops, other, sameCaller) })
		if !isKnown && len(chains) < most {
			chains = append(chains, hops)
		}
	}
	return chains
}

// paths gives the ways from a symbol back to this side's end. nearer gives the end of a hop that lies toward it.
func (s *side) paths(n node, nearer func(hop) node) (paths [][]hop) {
	if s.visits[n].steps == 0 {
		return [][]hop{nil}
	}
	followed := map[node]bool{}
	for _, h := range s.visits[n].hops {
		if followed[nearer(h)] || len(paths) >= mostPaths {
			continue
		}
		followed[nearer(h)] = true
		for _, rest := range s.paths(nearer(h), nearer) {
			paths = append(paths, append([]hop{h}, rest...))
		}
	}
	return paths[:min(len(paths), mostPaths)]
}
