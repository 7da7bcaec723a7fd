// Package exact finds what a query spells out: declared names, literals, messages and the frames of a stack trace.
package exact

import (
	"slices"
	"sync"

	"coldstart/gitint/cache"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/store"
)

// Search is the exact part of one query.
type Search struct {
	Names    []Name
	Literals []Literal
	Frames   []Frame // the innermost first

	files  *store.Snapshot
	query  *rank.Query
	accept func(file int) bool
	tests  bool
	finder *rank.FileFinder
	tokens []token
	putOff []putOff
	// messages are the lines of the query that a program may have printed, and printers the files that may hold one.
	messages []string
	printers []int
	texts    sync.Map
}

// New searches the files that the options accept. segmentsOf is the rule for spelling a symbol.
func New(files *store.Snapshot, query *rank.Query, options rank.Options, segmentsOf func(string) []string) (*Search, error) {
	s := &Search{files: files, query: query, tests: options.Tests, finder: rank.NewFileFinder(files), tokens: tokensOf(query)}
	s.accept = func(file int) bool {
		return files.Rows()[file].Skip == store.Indexed && (options.Accept == nil || options.Accept(file))
	}
	s.findNames(segmentsOf)
	s.findFrames()
	s.findMessages()
	return s, s.findLiterals()
}

// Text reads a file once. It is safe for concurrent use.
func (s *Search) Text(file int) string {
	if text, ok := s.texts.Load(file); ok {
		return text.(string)
	}
	text := cache.View(s.files.Text(file))
	s.texts.Store(file, text)
	return text
}

// IsAlone reports whether the query is one name or literal, and nothing else. A report's tokens are only its title's.
func (s *Search) IsAlone() bool { return len(s.tokens) == 1 && !s.query.IsReport() }

// IsSettled reports whether the query is one name or literal that was found, so that its lines are the whole answer.
func (s *Search) IsSettled() bool {
	isFound := func(literal Literal) bool { return literal.Leads && len(literal.Files) > 0 }
	return s.IsAlone() && len(s.Names) > 0 && s.Names[0].Leads || slices.ContainsFunc(s.Literals, isFound)
}

// Options adds what was found to the options of the ranking of files.
func (s *Search) Options(options rank.Options) rank.Options {
	options.Exact, options.First = map[int]float32{}, map[int]bool{}
	raise := func(file int, sureness float32) { options.Exact[file] = max(options.Exact[file], sureness) }
	for _, name := range s.Names {
		for _, definition := range name.Definitions {
			raise(definition.File, name.Sureness*definition.fit/name.Definitions[0].fit)
			options.First[definition.File] = options.First[definition.File] || name.Leads && s.query.IsLookup()
		}
	}
	for _, literal := range s.Literals {
		for _, file := range literal.Files {
			raise(file.File, literal.Sureness())
			options.First[file.File] = options.First[file.File] || literal.Leads
		}
	}
	for _, file := range s.printers {
		raise(file, 1/float32(len(s.printers)))
	}
	return options
}

func (s *Search) classWeight(file int) float32 { return rank.ClassWeight(s.files.Class(file), s.tests) }
