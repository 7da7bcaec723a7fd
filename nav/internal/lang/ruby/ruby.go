// Package ruby describes Ruby, its templates and the conventions of Rails.
package ruby

import (
	_ "embed"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var (
	//go:embed query.scm
	query string
	//go:embed rails.scm
	railsQuery string
	// A template has no class around it, so its instance variables are looked up as names.
	templateQuery = "(instance_variable) @ref\n"
)

// Language is Ruby, and ERB is the Ruby between the tags of a template.
var (
	Language = dialect("ruby", ".rb .rake .gemspec .ru .jbuilder .builder Gemfile Rakefile Guardfile Capfile "+
		"Vagrantfile Podfile", nil, []*string{&railsQuery, &query})
	ERB = dialect("erb", ".erb", keepTags, []*string{&templateQuery, &railsQuery, &query})
)

func dialect(name string, files spec.Words, prepare func(string) string, queries []*string) spec.Language {
	return spec.Language{
		Name: name, Family: "ruby", Files: files, Revision: 1,
		Extraction: spec.Extraction{
			Grammar: syntax.Ruby, Queries: queries, Prepare: prepare, ReadMark: readMark, Finish: finish,
			Declaration: `def (?:self\.)?(?P<function>\w+[?!=]?)|class (?P<class>[A-Z]\w*)(?:\s|$)|` +
				`module (?P<module>[A-Z]\w*)(?:\s|$)`,
		},
		Fingerprints: spec.Fingerprints{Directive: `^#.*\b(frozen_string_literal|coding):`, Layout: ";"},
		Rules: spec.Rules{
			ImplicitSelf: true, LocalsInOrder: true, TypesApart: true, MethodsApart: true, StaticsApart: true,
			Globals: spec.NestedGlobals, Constructor: "initialize", OpenTypes: true,
		},
		Collections: spec.Collections{
			ElementMethods: "detect sample shift pop min_by max_by fetch",
			SameMethods:    "select filter reject sort sort_by reverse uniq compact to_a dup freeze drop",
			EachMethods: "each each_with_index each_with_object reverse_each find_each map flat_map filter_map " +
				"collect select filter reject find detect any? all? none? count sum sort_by min_by max_by group_by " +
				"index_by partition",
			FindMethods: "find find_by find_by! find_sole_by first first! last last! take take! sole create " +
				"create! build find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by " +
				"first_or_create first_or_create! first_or_initialize instance",
			QueryMethods: "all where not or order reorder limit offset includes preload eager_load joins left_joins " +
				"distinct unscoped merge lock",
		},
		Resolution: spec.Resolution{Import: resolveRequire, Sees: sees, Unbound: helper, Conventions: conventions},
	}
}

func finish(_ string, f *facts.File, b *facts.Builder) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if spec.Words("attribute writer delegate").Has(s.Kind) {
			// One call may declare many.
			s.Signature = s.Signature[:max(strings.IndexAny(s.Signature, " ("), 0)] + " " + s.Name
		}
		s.Name = strings.TrimPrefix(s.Name, ":")
		switch {
		case s.Kind == "writer":
			s.Kind, s.Name = "attribute", s.Name+"="
		case s.Kind == "attribute" && s.Parent >= 0:
			self := b.Add(facts.Node{Op: facts.OpSelf, N: s.Parent})
			s.Type = b.Add(facts.Node{Op: facts.OpMember, Base: self, Name: "@" + s.Name})
		case strings.HasPrefix(s.Name, "@"):
			s.Flags |= facts.Local // an instance variable gives types, and is no part of the outline
		case s.Is(facts.Static) && s.Parent < 0 && s.Owner == 0:
			s.Flags |= facts.Private // a method of one object, which a bare name elsewhere cannot mean
		case isClassAlias(s, f, b):
			s.Flags |= facts.IsType
		case s.Is(facts.IsType) && isWrapper(f, i):
			s.Flags = s.Flags&^(facts.IsType|facts.Partial) | facts.Namespace
		case s.Is(facts.IsType):
			orderBases(f, b, i)
		}
		if s.Owner == 0 {
			s.Qualified = f.FullName(i)
		}
	}
	finishRails(f, b)
	callSymbols(f, b)
	b.Show(f)
	keepConstants(f)
}

// isWrapper reports whether a class or module is opened only to declare others in it. Thousands of files may open one so.
func isWrapper(f *facts.File, symbol int) bool {
	holds := false
	for _, s := range f.Symbols[symbol+1:] {
		if s.Parent == symbol && !s.Is(facts.IsType) {
			return false
		}
		holds = holds || s.Parent == symbol
	}
	return holds && f.Symbols[symbol].Bases == 0
}

// orderBases puts the last mixin first and the superclass last, as Ruby searches them. A mixin may be named from
// inside the class.
func orderBases(f *facts.File, b *facts.Builder, symbol int) {
	b.Show(f)
	s := &f.Symbols[symbol]
	var bases []facts.Expr
	for _, base := range slices.Backward(slices.Collect(f.Items(s.Bases))) {
		mark := slices.IndexFunc(f.Marks, func(m facts.Mark) bool { return m.Expr == base && m.Enclosing == symbol })
		if n := b.Node(base); n.Op == facts.OpName && mark >= 0 && f.Marks[mark].Line > s.Line {
			nested := f.Marks[mark]
			nested.Expr = constant(b, f.FullName(symbol)+"."+n.Name, -1)
			bases, f.Marks = append(bases, nested.Expr), append(f.Marks, nested)
		}
		bases = append(bases, base)
	}
	s.Bases = b.Tuple(bases)
}

// constant is a name with dots, as seen from inside a symbol.
func constant(b *facts.Builder, name string, inside int) facts.Expr {
	return b.Add(facts.Node{Op: facts.OpName, Name: name, N: inside + 1})
}

// keepConstants keeps the first mark of each constant that the file does not declare.
func keepConstants(f *facts.File) {
	seen := map[[2]string]bool{}
	f.Marks = slices.DeleteFunc(f.Marks, func(m facts.Mark) bool {
		if m.Kind != spec.KindConstant {
			return false
		}
		owner := m.Enclosing
		for owner >= 0 && !f.Symbols[owner].Is(facts.IsType|facts.Namespace) {
			owner = f.Symbols[owner].Parent
		}
		n := f.Node(m.Expr)
		key := [2]string{f.FullName(owner), m.Args[0] + " " + n.Name}
		repeated := seen[key]
		seen[key] = true
		return repeated || n.Op != facts.OpName && n.Op != facts.OpMember
	})
}
