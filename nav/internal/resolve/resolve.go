// Package resolve finds the edges between files at query time, from the facts of each.
package resolve

import (
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Corpus is the files of a repository.
type Corpus = spec.Corpus

// Link is an edge to or from File. Line is in the file that depends on the other.
type Link struct {
	File, Line int
	Kind       string
}

// Call is a place in file From, inside its symbol Enclosing (or -1), that calls Symbol of file To.
type Call struct {
	From, Line, Enclosing, To, Symbol int
	Through                           string
}

// Resolver answers questions about one corpus.
type Resolver struct{ Corpus }

// New makes a resolver.
func New(c Corpus) *Resolver { return &Resolver{c} }

func (r *Resolver) Imports(file int) []Link            { return nil }
func (r *Resolver) Importers(file int) []Link          { return nil }
func (r *Resolver) Unresolved(file int) []facts.Import { return nil }
func (r *Resolver) Callers(file int) []Call            { return nil }
func (r *Resolver) Calls(file int) []Call              { return nil }
func (r *Resolver) Possible(file, symbol int) []Call   { return nil }
func (r *Resolver) Uses(file int) []Link               { return nil }
func (r *Resolver) UsedBy(file int) []Link             { return nil }
