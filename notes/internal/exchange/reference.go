package exchange

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

// A reference names a decision record in one of three ways.
type reference struct{ link, number, title string }

// firstLinkMark and the private characters after it stand for the links of a statement, whose text is another record's title.
const firstLinkMark, maxLinks = '\ue000', 256

func isLinkMark(r rune) bool { return r >= firstLinkMark && r < firstLinkMark+maxLinks }

var (
	adrNumber = pattern(`(?i)^(?:adr)?[\s_-]*0*(\d+)`)
	// listedRecord matches the next item of "ADR-3, 4 and [x](y)": a link, or a number with what is joined to it.
	listedRecord = pattern(`(?i)^(?:[\s,&*_#(\[` + "`" + `]|and\b|adrs?|decisions?|records?|-)*` +
		`(?:([\x{e000}-\x{e0ff}])|(?:[\w.]+/)*0*(\d+)[\w.-]*)[\])]*`)
	linkedVerb = pattern(`(?i)^super[sc]ede[ds]\b(?: by\b)?`)
)

// withoutLinks gives a statement's own words, with a mark in the place of each link, and the addresses of those.
func withoutLinks(statement string) (plain string, links []string) {
	m := parse(proseParser(), statement)
	var b strings.Builder
	m.walk(func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Text:
			b.Write(n.Value.Bytes(m.source))
		case *ast.CodeSpan:
			b.WriteString(n.Value.Value(m.source))
		case *ast.Link:
			if text, isText := n.FirstChild().(*ast.Text); isText {
				b.Write(linkedVerb().Find(text.Value.Bytes(m.source))) // [Superseded by 9](0009-x.md)
			}
			b.WriteString(" " + string(firstLinkMark+rune(len(links)%maxLinks)))
			links = append(links, n.Destination.Value(m.source))
			return false
		}
		return true
	})
	return b.String(), links
}

// referencesIn reads the records that a text begins with. Failing that, it takes its first link, or all of it as a title.
func referencesIn(text string, links []string) (found []reference) {
	linkAt := func(text string) {
		if i := int([]rune(text)[0] - firstLinkMark); i < len(links) {
			found = append(found, reference{link: links[i]})
		}
	}
	for rest := text; ; {
		match := listedRecord().FindStringSubmatch(rest)
		if match == nil || date().MatchString(match[0]) && !strings.Contains(match[0], ".md") {
			break
		}
		if match[1] != "" {
			linkAt(match[1])
		} else {
			found = append(found, reference{number: match[2]})
		}
		rest = rest[len(match[0]):]
	}
	mark := strings.IndexFunc(text, isLinkMark)
	switch {
	case len(found) > 0:
	case mark >= 0:
		linkAt(text[mark:])
	default:
		found = append(found, reference{title: strings.Trim(text, ` .*_"“”[]()`)})
	}
	return found
}

// recordName is the name that carries a record's number: its file's, or its folder's if it has one to itself.
func recordName(source string) string {
	if isAboutItsFolder(source) {
		return path.Dir(source)
	}
	return source
}

func numberOf(source string) string {
	return submatch(adrNumber().FindStringSubmatch(path.Base(recordName(source))))
}

// resolve gives the documents that references in one record name. What could mean several means none.
func (r *reader) resolve(from string, references []reference) (sources []string) {
	for _, ref := range references {
		if source := r.resolveOne(from, ref); source != "" && source != from {
			sources = append(sources, source)
		}
	}
	return sources
}

func (r *reader) resolveOne(from string, ref reference) string {
	if address, err := url.Parse(ref.link); err == nil && address.Path != "" {
		for _, source := range []string{path.Join(path.Dir(from), address.Path), strings.TrimPrefix(address.Path, "/")} {
			if _, known := slices.BinarySearch(r.tree.documents, source); known {
				return source
			}
		}
		// A renamed file and a published page keep the number. An address in another folder or project is not ours.
		beside := address.Host == "" && path.Dir(address.Path) == "."
		namesake := func(source string) bool { return stem(source) == stem(address.Path) }
		if !beside && !slices.ContainsFunc(r.tree.documents, namesake) {
			return ""
		}
		ref.number = numberOf(address.Path)
	}
	var meant []string
	for _, source := range r.tree.documents {
		if path.Dir(recordName(source)) == path.Dir(recordName(from)) && ref.number != "" && numberOf(source) == ref.number {
			meant = append(meant, source)
		}
	}
	for _, a := range r.adrs {
		if path.Dir(a.source) == path.Dir(from) && ref.title != "" && strings.EqualFold(a.title, ref.title) {
			meant = append(meant, a.source)
		}
	}
	if len(meant) != 1 {
		return ""
	}
	return meant[0]
}
