package nav

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/gitint/cache"
	"coldstart/gitint/parallel"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

// Ties are a symbol's edges in both directions. They are given for a symbol that was asked for.
type Ties struct {
	Uses         []Use `json:"uses,omitzero"`
	PossibleUses []Use `json:"possibleUses,omitzero"` // they have only the name in common
	// RelatedUses name one of a member's implementations, or what it overrides. They change with its name or signature.
	RelatedUses []Use `json:"relatedUses,omitempty"`
	// Calls is what its body calls or hands over by name, each once, in the order of the body.
	Calls           []Callee      `json:"calls,omitzero"`
	Implementations []Declaration `json:"implementations,omitzero"`
	Overrides       []Declaration `json:"overrides,omitzero"`
	Members         []Declaration `json:"members,omitempty"` // of a type, those declared outside its body too
}

// Use is a line that uses a symbol.
type Use struct {
	Caller
	Kind string `json:"kind"` // call, write, key, extends, value, read, type or import
	Text string `json:"text"`
}

// Callee is a declaration that is called.
type Callee struct {
	Declaration
	At int `json:"at"` // the first line that calls it
}

// DescribeSymbols gives the symbols of some subjects of one file, each with its body and ties.
// It leaves out the ties of the file itself.
func (x *Index) DescribeSymbols(subjects ...Subject) *Description {
	var asked []int
	for _, subject := range subjects {
		asked = append(asked, subject.symbols...)
	}
	slices.Sort(asked)
	d, lines := x.heading(subjects[0].file)
	x.addAsked(d, subjects[0].file, lines, slices.Compact(asked))
	return d
}

// addAsked adds some symbols of a file, with all that is known of them.
func (x *Index) addAsked(d *Description, file int, lines []string, asked []int) {
	if len(asked) == 0 {
		return
	}
	known := x.files.Facts(file)
	var uses []resolve.Use
	ties, possible := make([]Ties, len(asked)), make([][]resolve.Use, len(asked))
	words := map[string][]wordLines{}
	texts := lineReader{x: x, files: map[int][]string{file: lines}}
	parallel.Both(func() {
		uses = x.resolver().UsesOf(file, asked...)
		for n, i := range asked {
			possible[n] = x.resolver().PossibleUses(file, i)
		}
	}, func() {
		own := resolve.New(x.files)
		for n, i := range asked {
			ties[n] = x.outgoingTies(own, file, i)
			if word := known.Symbols[i].Name; words[word] == nil && !isCalledByTypeName(known, i) {
				words[word] = x.linesWithWord(word)
				texts.learn(words[word])
			}
		}
	})
	for n, i := range asked {
		declared, symbol := &known.Symbols[i], symbolOf(known, i)
		own := slices.DeleteFunc(slices.Clone(uses), func(use resolve.Use) bool { return use.Symbol != i })
		symbol.Body = strings.Join(lines[min(declared.StartLine-1, len(lines)):min(declared.EndLine, len(lines))], "")
		symbol.Ties = ties[n]
		symbol.Uses, symbol.PossibleUses = x.uses(own, declared.Name, &texts), x.uses(possible[n], declared.Name, &texts)
		symbol.Callers, symbol.Possible = callersAmong(symbol.Uses, d.Path), callersAmong(symbol.PossibleUses, d.Path)
		if !declared.Is(facts.IsType) {
			related := x.relatedUses(slices.Concat(symbol.Implementations, symbol.Overrides), own, words[declared.Name])
			symbol.RelatedUses = x.uses(related, declared.Name, &texts)
		}
		d.Symbols = append(d.Symbols, symbol)
	}
	for _, i := range asked {
		word := known.Symbols[i].Name
		d.Mentions = append(d.Mentions, x.mentions(word, words[word], d, file, asked)...)
		delete(words, word)
	}
}

// relatedUses gives the uses of some namesakes of a member, in the files that hold the name, on lines without its own.
func (x *Index) relatedUses(related []Declaration, own []resolve.Use, files []wordLines) (uses []resolve.Use) {
	if len(related) == 0 {
		return nil
	}
	isRelated, taken := map[resolve.Declaration]bool{}, map[[2]int]bool{}
	for _, one := range related {
		isRelated[one.place] = true
	}
	for _, use := range own {
		taken[[2]int{use.From, use.Line}] = true
	}
	holding := make([]int, len(files))
	for i, one := range files {
		holding[i] = one.file
	}
	for _, use := range x.resolver().UsesAmong(holding, lastSegment(related[0].Name), isRelated) {
		if line := [2]int{use.From, use.Line}; !taken[line] {
			uses, taken[line] = append(uses, use), true
		}
	}
	return uses
}

// outgoingTies gives what a symbol calls, and its place among types.
func (x *Index) outgoingTies(r *resolve.Resolver, file, symbol int) Ties {
	ties := Ties{
		Calls:           []Callee{},
		Implementations: x.declarations(r.Implementations(file, symbol)),
		Overrides:       x.declarations(r.Overrides(file, symbol)),
	}
	if x.files.Facts(file).Symbols[symbol].Is(facts.IsType | facts.Namespace) {
		for _, member := range x.members(file, symbol) {
			ties.Members = append(ties.Members, x.declaration(member.File, member.Symbol))
		}
		return ties
	}
	calls := slices.DeleteFunc(r.UsesIn(file, symbol), func(use resolve.Use) bool {
		isInBody := use.To == file && x.files.Facts(file).Symbols[use.Symbol].Parent == symbol
		return isInBody || !runs(use)
	})
	calls = slices.CompactFunc(calls, func(a, b resolve.Use) bool { return a.To == b.To && a.Symbol == b.Symbol })
	slices.SortStableFunc(calls, func(a, b resolve.Use) int { return a.Line - b.Line })
	isConstructed := func(t resolve.Use) bool {
		return slices.ContainsFunc(calls, func(use resolve.Use) bool {
			callee := &x.files.Facts(use.To).Symbols[use.Symbol]
			return use.To == t.To && callee.Parent == t.Symbol && callee.Kind == "constructor"
		})
	}
	for _, call := range calls {
		if !isConstructed(call) {
			ties.Calls = append(ties.Calls, Callee{x.declaration(call.To, call.Symbol), call.Line})
		}
	}
	return ties
}

// runs reports whether a use calls a function, or hands it to something that will.
func runs(use resolve.Use) bool { return use.Kind == resolve.UseCall || use.Kind == resolve.UseValue }

// members gives those in a type's body, and those attached to it from its own folder.
func (x *Index) members(file, symbol int) (members []resolve.Declaration) {
	known := x.files.Facts(file)
	for i := range known.Symbols {
		if known.Symbols[i].Parent == symbol {
			members = append(members, resolve.Declaration{File: file, Symbol: i})
		}
	}
	name := known.Symbols[symbol].Name
	for _, other := range x.filesBeside(file, name) {
		there := x.files.Facts(other)
		for i := range there.Symbols {
			if owner := there.OwnerOf(i); owner != 0 && there.NameOf(owner) == name && !there.Symbols[i].Is(facts.Extension) {
				members = append(members, resolve.Declaration{File: other, Symbol: i})
			}
		}
	}
	return members
}

func (x *Index) declarations(found []resolve.Declaration) []Declaration {
	slices.SortStableFunc(found, func(a, b resolve.Declaration) int { return x.sourceFirst(a.File, b.File) })
	list := []Declaration{}
	for _, one := range found {
		list = append(list, x.declaration(one.File, one.Symbol))
	}
	return list
}

// uses gives each its text, source before tests.
func (x *Index) uses(found []resolve.Use, name string, texts *lineReader) []Use {
	slices.SortStableFunc(found, func(a, b resolve.Use) int { return cmp.Or(x.sourceFirst(a.From, b.From), a.Line-b.Line) })
	uses := make([]Use, 0, len(found))
	for _, use := range found {
		uses = append(uses, Use{x.caller(use.Call), use.Kind, texts.excerpt(use.From, use.Line, name)})
	}
	return uses
}

// callersAmong keeps the calls from other files.
func callersAmong(uses []Use, ownPath string) []Caller {
	callers := []Caller{}
	for _, use := range uses {
		if use.Kind == resolve.UseCall && use.Path != ownPath {
			callers = append(callers, use.Caller)
		}
	}
	return callers
}

// lineReader gives lines of files, and reads a file only for a line that it has not met.
type lineReader struct {
	x     *Index
	files map[int][]string
	met   map[[2]int]string // by file and line
}

func (r *lineReader) learn(files []wordLines) {
	if r.met == nil {
		r.met = map[[2]int]string{}
	}
	for _, one := range files {
		for _, line := range one.lines {
			r.met[[2]int{one.file, line.Line}] = line.Text
		}
	}
}

// excerpt gives a line, cut around a name if it is long.
func (r *lineReader) excerpt(file, line int, name string) string {
	if text, ok := r.met[[2]int{file, line}]; ok {
		return text
	}
	if r.files[file] == nil {
		r.files[file] = r.x.lines(file)
	}
	if line < 1 || line > len(r.files[file]) {
		return ""
	}
	text := r.files[file][line-1]
	return excerpt(text, max(0, strings.Index(text, name)))
}

func (x *Index) lines(file int) []string {
	return slices.Collect(strings.Lines(cache.View(x.files.Text(file))))
}
