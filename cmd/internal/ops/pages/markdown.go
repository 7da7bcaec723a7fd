package pages

import (
	"bytes"
	"html"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	markup "github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"
)

// markdown renders the text of notes, which anyone with a commit in the repository may have written.
type markdown struct {
	parser   parser.Parser
	renderer renderer.Renderer[io.Writer]
}

// newMarkdown has no parser for raw HTML or emphasis, so that List<String>, __init__.py and src/*/*.py stay as they were typed.
func newMarkdown() *markdown {
	blocks := prioritized(
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
		parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
		parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser())
	inlines := prioritized(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser())
	link := markup.NodeRendererFunc(renderLink)
	own := map[ast.NodeKind]markup.NodeRenderer{
		ast.KindLink: link, ast.KindImage: link, ast.KindAutoLink: link, ast.KindText: textRenderer(),
	}
	// The page's policy forbids the style attribute that would align a column otherwise.
	tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return &markdown{
		parser: parser.New(
			parser.WithDefaultParsers(false), parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
			parser.WithExtensions(extension.NewTableParser())),
		renderer: markup.New(markup.WithExtensions(tables), markup.WithNodeRenderers(own)),
	}
}

func prioritized[T any](parsers ...T) (ordered []util.PrioritizedValue[T]) {
	for i, p := range parsers {
		ordered = append(ordered, util.Prioritized(p, 100*(i+1)))
	}
	return ordered
}

func (m *markdown) render(text string) string {
	var rendered strings.Builder
	source := []byte(text)
	if err := m.renderer.Render(&rendered, source, m.parser.Parse(source)); err != nil {
		return html.EscapeString(text)
	}
	return strings.TrimSpace(rendered.String())
}

// textRenderer keeps backslashes and entities. Of all emphasis it knows only **whole words**, which no code looks like.
func textRenderer() markup.NodeRenderer {
	bold := regexp.MustCompile(`(^|\s)\*\*([\pL\pN](?:[^*]*[\pL\pN.:!?)])?)\*\*([.,:;!?]?(?:\s|$))`)
	render := func(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		text := node.(*ast.Text)
		shown := bold.ReplaceAllString(html.EscapeString(text.Value.Str(source)), "$1<strong>$2</strong>$3")
		if text.HardLineBreak() {
			if !text.Value.IsOwned() && bytes.HasPrefix(source[text.Value.Index().Stop:], []byte(`\`)) {
				shown += `\`
			}
			shown += "<br>"
		}
		if text.HardLineBreak() || text.SoftLineBreak() {
			shown += "\n"
		}
		_, err := io.WriteString(w, shown)
		return ast.WalkContinue, err
	}
	return markup.NodeRendererFunc(render)
}

// renderLink makes a link of a web or mail address, also of an image's, which would be a request. Any other
// address is shown as text: it may be a script, or no address at all, as in handlers[name](event).
func renderLink(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	var address, label string
	switch n := node.(type) {
	case *ast.Link:
		address = n.Destination.Str(source)
	case *ast.Image:
		address = n.Destination.Str(source)
	case *ast.AutoLink:
		address, label = n.Destination.Value(source), html.EscapeString(n.Label.Value(source))
	}
	before, after := "[", "]("+html.EscapeString(address)+")"
	if node.Kind() == ast.KindImage {
		before = "!["
	}
	if parsed, err := url.Parse(address); err == nil && slices.Contains([]string{"http", "https", "mailto"}, parsed.Scheme) {
		before, after = `<a href="`+html.EscapeString(address)+`" target="_blank" rel="noreferrer">`+label, "</a>"
	} else if label != "" {
		before, after = "&lt;"+label, "&gt;"
	}
	if !entering {
		before = after
	}
	_, err := io.WriteString(w, before)
	return ast.WalkContinue, err
}
