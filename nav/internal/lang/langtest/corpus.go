// Package langtest extracts and resolves in one process, for tests and for the inspect program.
package langtest

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/resolve"
)

// Corpus is a repository held in memory. Facts pass through their encoding, as they do in the index.
type Corpus struct {
	paths   []string
	read    func(path string) []byte
	encoded [][]byte
	keys    map[string][]int
}

// Checkout lists the files of a git checkout, and gives a way to read them.
func Checkout(repo string) (paths []string, read func(path string) []byte, err error) {
	opened, err := gitint.Open(repo)
	if err != nil {
		return nil, nil, err
	}
	paths, err = opened.UnignoredFiles()
	if err != nil {
		return nil, nil, fmt.Errorf("list the files of %s: %w", repo, err)
	}
	return paths, func(path string) []byte {
		// As in the index, a file that is unreadable or over 1 MB has no facts.
		if source, err := os.ReadFile(opened.Abs(path)); err == nil && len(source) <= 1<<20 {
			return source
		}
		return nil
	}, nil
}

// NewCorpus extracts the facts of some files.
func NewCorpus(paths []string, read func(path string) []byte) *Corpus {
	c := &Corpus{paths: slices.Sorted(slices.Values(paths)), read: read, keys: map[string][]int{}}
	for i, path := range c.paths {
		f := &facts.File{}
		if language := lang.OfText(path, read(path)); language != nil {
			f = extract.Facts(language, read(path))
		}
		c.encoded = append(c.encoded, f.Encode())
		for _, key := range c.Facts(i).Keys() {
			c.keys[key] = append(c.keys[key], i)
		}
	}
	return c
}

func (c *Corpus) Len() int                       { return len(c.paths) }
func (c *Corpus) Path(i int) string              { return c.paths[i] }
func (c *Corpus) Lookup(path string) (int, bool) { return slices.BinarySearch(c.paths, path) }
func (c *Corpus) Text(i int) []byte              { return gitint.Text(c.read(c.paths[i])) }
func (c *Corpus) WithKey(key string) []int       { return c.keys[key] }

func (c *Corpus) Under(dir string) (from, to int) {
	if dir == "" {
		return 0, len(c.paths)
	}
	from, _ = c.Lookup(dir + "/")
	to, _ = c.Lookup(dir + "0") // the byte after the slash
	return from, to
}

func (c *Corpus) Facts(i int) *facts.File {
	f, err := facts.Decode(c.encoded[i])
	if err != nil {
		return &facts.File{Failure: err.Error()}
	}
	return f
}

// Views are the questions that Describe answers.
const Views = "symbols signatures imports importers unresolved callers calls mentions possible uses usedby lines"

// Describe answers one question about a file, an item to a line.
func Describe(r *resolve.Resolver, view string, file int) (lines []string, err error) {
	f := r.Facts(file)
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	links := func(links []resolve.Link) {
		for _, l := range links {
			add("%s", strings.TrimSuffix(r.Path(l.File)+" "+l.Kind, " "+resolve.KindImport))
		}
	}
	callers := func(calls []resolve.Call) {
		for _, c := range calls {
			line := fmt.Sprintf("%s <- %s:%d", f.Symbols[c.Symbol].Qualified, r.Path(c.From), c.Line)
			if len(slices.DeleteFunc(slices.Clone(f.Symbols), func(s facts.Symbol) bool {
				return s.Qualified != f.Symbols[c.Symbol].Qualified
			})) > 1 {
				line = strings.Replace(line, " <-", fmt.Sprintf(":%d <-", f.Symbols[c.Symbol].Line), 1)
			}
			if c.Enclosing >= 0 {
				line += " " + r.Facts(c.From).Symbols[c.Enclosing].Qualified
			}
			add("%s", strings.TrimSuffix(line+" through "+c.Through, " through "))
		}
	}
	switch view {
	case "symbols":
		for _, s := range f.Symbols {
			add("%s %s %d-%d", s.Kind, s.Qualified, s.StartLine, s.EndLine)
		}
	case "signatures":
		for _, s := range f.Symbols {
			add("%s", s.Signature)
		}
	case "imports":
		links(r.Imports(file))
	case "importers":
		links(r.Importers(file))
	case "uses":
		links(r.Uses(file))
	case "usedby":
		links(r.UsedBy(file))
	case "unresolved":
		for _, m := range r.Unresolved(file) {
			add("%s", m.Spec)
		}
	case "callers":
		callers(r.Callers(file))
	case "mentions":
		callers(r.Mentions(file))
	case "possible":
		for i := range f.Symbols {
			callers(r.Possible(file, i))
		}
	case "lines":
		lines = linesUsing(r, file)
	case "calls":
		calls := r.Calls(file)
		slices.SortStableFunc(calls, func(a, b resolve.Call) int { return a.Line - b.Line })
		for _, c := range calls {
			add("%d %s %s", c.Line, r.Path(c.To), r.Facts(c.To).Symbols[c.Symbol].Qualified)
		}
	default:
		return nil, fmt.Errorf("no view %q: use one of %s", view, Views)
	}
	return lines, nil
}

// linesUsing gives the sure and the possible uses of each symbol of a file, asking for one at a time as gs does.
func linesUsing(r *resolve.Resolver, file int) (lines []string) {
	for i, s := range r.Facts(file).Symbols {
		add := func(use resolve.Use, how string) {
			lines = append(lines, fmt.Sprintf("%s <- %s:%d %s", s.Qualified, r.Path(use.From), use.Line, how))
		}
		for _, use := range r.UsesOf(file, i) {
			add(use, strings.TrimSuffix(use.Kind+" through "+use.Through, " through "))
		}
		for _, use := range r.PossibleUses(file, i) {
			add(use, "possible")
		}
	}
	return lines
}

// Asymmetries lists the edges that are seen from one end only. Each is a fault in the keys by which files are found.
func Asymmetries(r *resolve.Resolver) (faults []string) {
	ends := map[string]int{}
	for file := range r.Len() {
		for _, l := range r.Imports(file) {
			ends[fmt.Sprintf("%s imports %s", r.Path(file), r.Path(l.File))] |= 1
		}
		for _, l := range r.Importers(file) {
			ends[fmt.Sprintf("%s imports %s", r.Path(l.File), r.Path(file))] |= 2
		}
		for end, calls := range [][]resolve.Call{r.Calls(file), r.Callers(file)} {
			for _, c := range calls {
				if c.Through == "" {
					ends[fmt.Sprintf("%s:%d calls %s %s", r.Path(c.From), c.Line, r.Path(c.To),
						r.Facts(c.To).Symbols[c.Symbol].Qualified)] |= 1 << end
				}
			}
		}
	}
	for edge, seen := range ends {
		if seen != 3 {
			faults = append(faults, edge+[]string{
				1: ", but its target does not know", 2: ", but only its target knows",
			}[seen])
		}
	}
	slices.Sort(faults)
	return faults
}
