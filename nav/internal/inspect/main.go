// Inspect shows what the extractor and the resolver make of a repository, without an index. It is for those who work
// on a language.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/langtest"
	"coldstart/nav/internal/resolve"
)

const usage = `usage:
  inspect tree FILE             the syntax tree, in the notation of queries
  inspect outline FILE...       fingerprints, with the lines that each rests on
  inspect imports REPO          the share of internal imports that resolve, by language, and those that do not
  inspect conventions REPO      how many marks of each framework convention lead to a file, and those that do not
  inspect symmetry REPO         edges that are seen from one end only
  inspect pairs REPO            every call across files: caller, line, file, symbol, its first and last line, kind, interface
  inspect everyuse REPO         every direct or possible use: user, line, file, symbol, its line, kind or "possible"
  inspect VIEW,... REPO PATH... any of: ` + langtest.Views

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New(usage)
	}
	if args[0] == "tree" {
		source, err := os.ReadFile(args[1])
		fmt.Println(extract.Tree(lang.Of(args[1]), source))
		return err
	}
	if args[0] == "outline" {
		return outlines(args[1:])
	}
	paths, read, err := langtest.Checkout(args[1])
	if err != nil {
		return err
	}
	r := resolve.New(langtest.NewCorpus(paths, read))
	switch {
	case len(args) > 2:
		return describe(r, strings.Split(args[0], ","), args[2:])
	case args[0] == "imports":
		imports(r)
	case args[0] == "conventions":
		conventions(r)
	case args[0] == "symmetry":
		fmt.Println(strings.Join(langtest.Asymmetries(r), "\n"))
	case args[0] == "everyuse":
		return everyUse(r)
	case args[0] == "pairs":
		for file := range r.Len() {
			for _, c := range r.Callers(file) {
				s := r.Facts(file).Symbols[c.Symbol]
				fmt.Printf("%s\t%d\t%s\t%s\t%d\t%d\t%s\t%s\n", r.Path(c.From), c.Line, r.Path(file), s.Name,
					s.StartLine, s.EndLine, s.Kind, c.Through)
			}
		}
	default:
		return errors.New(usage)
	}
	return nil
}

// everyUse asks for one symbol at a time, as gs does.
func everyUse(r *resolve.Resolver) error {
	out := bufio.NewWriter(os.Stdout)
	for file := range r.Len() {
		for i, s := range r.Facts(file).Symbols {
			if s.IsData() {
				continue
			}
			write := func(use resolve.Use, kind string) {
				fmt.Fprintf(out, "%s\t%d\t%s\t%s\t%d\t%s\n", r.Path(use.From), use.Line, r.Path(file), s.Name, s.Line, kind)
			}
			for _, use := range r.UsesOf(file, i) {
				if use.Through == "" {
					write(use, use.Kind)
				}
			}
			for _, use := range r.PossibleUses(file, i) {
				write(use, "possible")
			}
		}
	}
	return out.Flush()
}

func outlines(files []string) error {
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		outline := extract.OutlineOf(lang.Of(file), source)
		fmt.Printf("%s\t(whole)\t%s\n", file, outline.Whole)
		for _, s := range outline.Symbols {
			fmt.Printf("%s\t%s\t%s\t%v\t%v\n", file, s.Name, s.Fingerprint, s.Lines, s.RestsOn)
		}
	}
	return nil
}

func describe(r *resolve.Resolver, views, paths []string) error {
	for _, path := range paths {
		file, ok := r.Lookup(path)
		if !ok {
			return fmt.Errorf("no file %s", path)
		}
		for _, view := range views {
			lines, err := langtest.Describe(r, view, file)
			if err != nil {
				return err
			}
			fmt.Printf("-- ? %s %s --\n%s", view, path, strings.Join(append(lines, ""), "\n"))
		}
	}
	return nil
}

// imports counts each module that a file imports once, however many names it takes from it.
func imports(r *resolve.Resolver) {
	type tally struct{ files, symbols, internal, resolved int }
	tallies := map[string]tally{}
	for file := range r.Len() {
		f, seen := r.Facts(file), map[string]bool{}
		if f.Failure != "" {
			fmt.Printf("failed %s: %s\n", r.Path(file), f.Failure)
		}
		t := tallies[f.Language]
		t.files, t.symbols = t.files+1, t.symbols+len(f.Symbols)
		for i, m := range f.Imports {
			if internal, found := r.Resolves(file, i); internal && !seen[m.Spec] {
				t.internal++
				if found {
					t.resolved++
				} else {
					fmt.Printf("unresolved %s:%d %s\n", r.Path(file), m.Line, m.Spec)
				}
			}
			seen[m.Spec] = true
		}
		tallies[f.Language] = t
	}
	delete(tallies, "")
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		t := tallies[name]
		fmt.Printf("%s: %d files, %d symbols, %d of %d internal imports resolve (%.1f%%)\n",
			name, t.files, t.symbols, t.resolved, t.internal, 100*float64(t.resolved)/float64(max(t.internal, 1)))
	}
}
