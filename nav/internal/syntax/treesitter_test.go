package syntax_test

import (
	"context"
	"regexp"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"

	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/langtest"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// Each pattern of each language must capture the same nodes of every sample under our matcher and under tree-sitter's,
// but for its Departures. Tree-sitter also refuses a pattern that no tree can match, which we cannot tell.
func TestMatcherAgreesWithTreeSitter(t *testing.T) {
	samples := langtest.Samples(t, "../lang")
	for _, language := range lang.All() {
		if language.Grammar == nil || language.Grammar().TreeSitter() == nil {
			continue
		}
		t.Run(language.Name, func(t *testing.T) {
			c := newComparison(t, language.Grammar(), language.Query())
			compared := 0
			for _, sample := range samples {
				if sample.Language != language {
					continue
				}
				source := string(sample.Source)
				if language.Prepare != nil {
					source = language.Prepare(source)
				}
				compared += c.compare(t, sample.Name, c.withoutComments(t, source))
			}
			if compared == 0 {
				t.Error("no sample has a match")
			}
			t.Logf("%d captures", compared)
		})
	}
}

// Tree-sitter leaves predicates to its caller. TestMatches has ours.
var predicate = regexp.MustCompile(`\(#([^()"]|"(\\.|[^"\\])*")*\)`)

// captured is a node that a pattern captures.
type captured struct {
	pattern    int
	name, kind string
	line       int
	start, end uint32
}

type comparison struct {
	grammar *syntax.Grammar
	ours    *syntax.Query
	theirs  *sitter.Query
}

func newComparison(t *testing.T, grammar *syntax.Grammar, query string) comparison {
	query = predicate.ReplaceAllString(query, "")
	ours, err := syntax.NewQuery(grammar, query)
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := sitter.NewQuery([]byte(query), grammar.TreeSitter())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(theirs.Close)
	return comparison{grammar, ours, theirs}
}

// withoutComments blanks them: our wildcards and anchors pass over comments, and tree-sitter's do not.
func (c comparison) withoutComments(t *testing.T, source string) string {
	tree, err := c.grammar.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	text := []byte(source)
	for n, node := range tree.Nodes {
		if tree.IsComment(syntax.ID(n)) {
			spec.Blank(text[node.Start:node.End])
		}
	}
	return string(text)
}

func (c comparison) ourCaptures(t *testing.T, source string) map[captured]bool {
	tree, err := c.grammar.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	found := map[captured]bool{}
	c.ours.Run(tree, func(pattern int, _ syntax.ID, captures []syntax.Capture) {
		for _, capture := range captures {
			n, name := capture.Node, c.ours.Captures[capture.Name]
			found[captured{pattern, name, tree.Kind(n), tree.Line(n), tree.Nodes[n].Start, tree.Nodes[n].End}] = true
		}
	})
	return found
}

func (c comparison) theirCaptures(t *testing.T, source string) map[captured]*sitter.Node {
	// All is closed here: a finalizer could run while Parse has put its arena in place of tree-sitter's allocator.
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(c.grammar.TreeSitter())
	tree, err := parser.ParseCtx(context.Background(), nil, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	cursor.Exec(c.theirs, tree.RootNode())
	found := map[captured]*sitter.Node{}
	for match, ok := cursor.NextMatch(); ok; match, ok = cursor.NextMatch() {
		for _, capture := range match.Captures {
			n, name := capture.Node, c.theirs.CaptureNameForId(capture.Index)
			line := int(n.StartPoint().Row) + 1
			found[captured{int(match.PatternIndex), name, n.Type(), line, n.StartByte(), n.EndByte()}] = n
		}
	}
	return found
}

// compare reports the differences, and counts the captures that agree.
func (c comparison) compare(t *testing.T, sample, source string) (agreed int) {
	ours, theirs := c.ourCaptures(t, source), c.theirCaptures(t, source)
	report := func(who string, n captured) {
		t.Errorf("%s:%d: only %s captures %s %q as @%s of query line %d",
			sample, n.line, who, n.kind, source[n.start:n.end], n.name, c.ours.Patterns[n.pattern].Line)
	}
	for n := range ours {
		switch {
		case theirs[n] != nil:
			agreed++
		case n.kind == "ERROR": // our wildcards also take what the grammar could not read
		case !c.ours.Departures(n.pattern)[n.name].More:
			report("our matcher", n)
		}
	}
	for n, node := range theirs {
		departure := c.ours.Departures(n.pattern)[n.name]
		misjudged := departure.Last && node.NextNamedSibling() != nil
		if !ours[n] && !departure.Fewer && !misjudged {
			report("tree-sitter", n)
		}
	}
	return agreed
}
