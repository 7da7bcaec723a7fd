package navigate

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// TraceRequest asks how one symbol comes to call another.
type TraceRequest struct {
	From string `arg:"" json:"from" paths:"" help:"A symbol, as gs takes it."`
	To   string `arg:"" json:"to" paths:"" help:"The symbol that it may reach."`
}

// TraceResult is the shortest chains of calls, or where the search for one ended.
type TraceResult struct {
	nav.Trace
	request TraceRequest
}

// Trace finds the shortest chains of calls between two symbols. An unknown one is an ErrNotFound.
func (w Operations) Trace(request TraceRequest) (*TraceResult, error) {
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*TraceResult, error) {
		trace, err := index.Trace(request.From, request.To, w.Path)
		if err != nil {
			return nil, err
		}
		return &TraceResult{*trace, request}, nil
	})
}

// Text implements Result.
func (r *TraceResult) Text() string {
	var page strings.Builder
	for i, chain := range r.Chains {
		if i > 0 {
			page.WriteString("Or ")
		}
		writeChain(&page, chain)
	}
	if r.More {
		page.WriteString("There are more chains of this length.\n")
	}
	if r.Ended != nil {
		r.writeEnd(&page)
	}
	writeNamesakes(&page, r.request.From, r.From)
	writeNamesakes(&page, r.request.To, r.To)
	return page.String()
}

func writeChain(page *strings.Builder, chain nav.Chain) {
	goal := chain.Calls[len(chain.Calls)-1].Callee
	fmt.Fprintf(page, "%s reaches %s in %s:\n", chain.Steps[0].Symbols[0], goal.Name, text.Counted(len(chain.Calls), "call"))
	for i, call := range chain.Calls {
		fmt.Fprintf(page, "  %s:%d %s %s\n    %s\n", call.Path, call.Line, chain.Steps[i].Symbols[0], call.Role(), call.Text)
	}
	fmt.Fprintf(page, "  %s\n", declarationLine(goal))
}

func (r *TraceResult) writeEnd(page *strings.Builder) {
	ended := r.Ended
	fmt.Fprintf(page, "No chain of calls found from %s to %s", r.request.From, r.request.To)
	if ended.Complete {
		page.WriteString(". Calls through a stored function, a queue or reflection are not followed.\n")
	} else {
		page.WriteString(" before the search grew too wide; trace from a symbol in between.\n")
	}
	writeSide := func(title string, side nav.TraceSide) {
		if side.Symbols == 0 {
			return
		}
		fmt.Fprintf(page, "%s: %s within %s. Nearest to the other end:\n", title, text.Counted(side.Symbols, "symbol"), text.Counted(side.Steps, "call"))
		for _, d := range side.Nearest {
			fmt.Fprintf(page, "  %s:%d %s\n", d.Path, d.Line, d.Name)
		}
	}
	writeSide("Reached from "+r.request.From, ended.Callees)
	writeSide("Leading to "+r.request.To, ended.Callers)
}

func writeNamesakes(page *strings.Builder, typed string, all []nav.Declaration) {
	if len(all) > 1 {
		names := lists.Distinct(lists.Map(all, func(d nav.Declaration) string { return d.Name }))
		fmt.Fprintf(page, "%s stands for %d symbols, and all were tried: %s\n", typed, len(all), text.FirstOf(names, 4))
	}
}
