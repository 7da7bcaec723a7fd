package nav

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

const (
	mostChains = 3
	mostEnds   = 8
)

// Trace is the shortest chains of calls from one symbol to another.
type Trace struct {
	// From and To are all that the two names stand for.
	From   []Declaration `json:"from"`
	To     []Declaration `json:"to"`
	Chains []Chain       `json:"chains"`
	More   bool          `json:"more,omitempty"`  // there are other chains as short
	Ended  *TraceEnd     `json:"ended,omitempty"` // if there is no chain
}

// Chain is a way from one symbol to another.
type Chain struct {
	// Steps are as a flow note takes them. Calls[i] leads from Steps[i] to Steps[i+1].
	Steps []Step      `json:"steps"`
	Calls []ChainCall `json:"calls"`
}

// Step is a symbol on a chain.
type Step struct {
	Path    string   `json:"path"`
	Symbols []string `json:"symbols"`
	Role    string   `json:"role"`
}

// ChainCall is the line at which one step calls the next, or hands it over by name.
type ChainCall struct {
	Use
	Callee   Declaration `json:"callee"`
	Possible bool        `json:"possible,omitempty"` // only a name or a type says so
}

// TraceEnd says where a search without a chain ended.
type TraceEnd struct {
	// Complete says that one end had nothing left to follow. Otherwise the search grew too wide.
	Complete bool      `json:"complete"`
	Callees  TraceSide `json:"callees"` // of From
	Callers  TraceSide `json:"callers"` // of To
}

// TraceSide is what the search reached from one end.
type TraceSide struct {
	Symbols int           `json:"symbols"`
	Steps   int           `json:"steps"`
	Nearest []Declaration `json:"nearest"` // to the other end
}

// Trace finds the shortest chains between two typed names, each as LocateSubject takes it.
// Namesakes all count, and a file or a type stands for the functions in it.
func (x *Index) Trace(from, to string, fromRoot PathRule) (*Trace, error) {
	trace := &Trace{Chains: []Chain{}}
	starts, err := x.traceEnds(from, fromRoot, &trace.From)
	if err != nil {
		return nil, err
	}
	goals, err := x.traceEnds(to, fromRoot, &trace.To)
	if err != nil {
		return nil, err
	}
	starts, goals = apart(starts, goals)
	if len(starts) == 0 || len(goals) == 0 {
		return nil, fmt.Errorf("%s and %s stand for the same code; name two different symbols", from, to)
	}
	search := x.newChainSearch(starts, goals)
	meetings := search.meet()
	if len(meetings) == 0 {
		forward, backward := search.forward, search.backward
		trace.Ended = &TraceEnd{search.isExhausted(), x.traceSide(forward, backward), x.traceSide(backward, forward)}
		meetings = search.meetByName(goals)
	}
	chains := search.chains(meetings, mostChains+1)
	trace.More = len(chains) > mostChains
	texts := &lineReader{x: x, files: map[int][]string{}}
	for _, hops := range chains[:min(len(chains), mostChains)] {
		trace.Chains, trace.Ended = append(trace.Chains, x.chain(hops, texts)), nil
	}
	return trace, nil
}

// apart takes what two sets share out of the larger, as when one name is a type and the other its method.
func apart(starts, goals []node) (_, _ []node) {
	if len(starts) < len(goals) {
		return starts, slices.DeleteFunc(goals, func(n node) bool { return slices.Contains(starts, n) })
	}
	return slices.DeleteFunc(starts, func(n node) bool { return slices.Contains(goals, n) }), goals
}

// traceEnds gives the symbols at which a chain may begin or end, and adds to named what the name stands for.
func (x *Index) traceEnds(typed string, fromRoot PathRule, named *[]Declaration) (ends []node, err error) {
	subjects, err := x.subjects(typed, fromRoot)
	if err != nil {
		return nil, err
	}
	for _, subject := range x.likeliest(subjects) {
		known := x.files.Facts(subject.file)
		if subject.Symbol == "" {
			*named = append(*named, Declaration{Name: subject.Path, Kind: "file", Path: subject.Path, Line: 1})
			for i := range known.Symbols {
				ends = append(ends, node{File: subject.file, Symbol: i})
			}
			continue
		}
		*named = append(*named, x.declaration(subject.file, subject.symbols[0]))
		for _, i := range subject.symbols {
			ends = append(ends, node{File: subject.file, Symbol: i})
			if known.Symbols[i].Is(facts.IsType | facts.Namespace) {
				ends = append(ends, x.members(subject.file, i)...)
			}
		}
	}
	if len(ends) == 0 {
		return nil, &PathError{Message: typed + " declares no symbol"}
	}
	return ends, nil
}

func (x *Index) chain(hops []hop, texts *lineReader) (chain Chain) {
	addStep := func(of node, role string) {
		d := x.declaration(of.File, of.Symbol)
		chain.Steps = append(chain.Steps, Step{d.Path, []string{d.Name}, role})
	}
	for _, h := range hops {
		call := ChainCall{Callee: x.declaration(h.To, h.Symbol), Possible: h.possible}
		call.Use = Use{x.caller(h.Call), h.Kind, texts.excerpt(h.From, h.Line, lastSegment(call.Callee.Name))}
		chain.Calls = append(chain.Calls, call)
		addStep(h.caller, call.Role())
	}
	last := len(hops) - 1
	addStep(hops[last].callee(), "is reached from "+chain.Steps[last].Symbols[0])
	return chain
}

// Role says in words what the calling step does.
func (c ChainCall) Role() string {
	role := "calls " + c.Callee.Name
	switch c.Kind {
	case resolve.UseValue:
		role = "hands over " + c.Callee.Name
	case storedCall:
		role = "runs a function stored by " + c.Callee.Name
	}
	if c.Through != "" {
		role += " through " + c.Through
	}
	if c.Possible {
		role = "possibly " + role
	}
	return role
}

// traceSide sums up one side. What it reached in a file or folder that the other reached too comes first,
// since work is often handed over there; then the farthest.
func (x *Index) traceSide(s, other *side) TraceSide {
	touched := map[string]bool{}
	for n := range other.visits {
		touched[x.files.Path(n.File)], touched[path.Dir(x.files.Path(n.File))] = true, true
	}
	var reached []node
	distance, steps := map[node]int{}, 0
	for n, visit := range s.visits {
		if visit.steps == 0 || !canCall(&x.files.Facts(n.File).Symbols[n.Symbol]) {
			continue
		}
		reached, steps = append(reached, n), max(steps, visit.steps)
		switch file := x.files.Path(n.File); {
		case touched[file]:
			distance[n] = visit.steps
		case touched[path.Dir(file)]:
			distance[n] = s.steps + visit.steps
		default:
			distance[n] = 3*s.steps - visit.steps
		}
	}
	slices.SortFunc(reached, func(a, b node) int { return cmp.Or(distance[a]-distance[b], a.File-b.File, a.Symbol-b.Symbol) })
	side := TraceSide{Symbols: len(reached), Steps: steps, Nearest: []Declaration{}}
	for _, n := range reached[:min(len(reached), mostEnds)] {
		side.Nearest = append(side.Nearest, x.declaration(n.File, n.Symbol))
	}
	return side
}
