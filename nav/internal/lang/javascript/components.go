package javascript

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// A component is TypeScript in its script blocks. Its markup is searched for tags and calls.
var (
	Vue    = component("vue", ".vue", scriptBlocks, finishVue)
	Svelte = component("svelte", ".svelte", scriptBlocks, finishSvelte)
	Astro  = component("astro", ".astro", astroScripts, finishAstro)
)

func component(name string, files spec.Words, prepare func(string) string,
	finish func(string, *facts.File, *facts.Builder)) spec.Language {
	l := dialect(name, files, syntax.TypeScript, []*string{&typeScriptQuery, &commonQuery})
	l.Prepare, l.Finish = prepare, finish
	return l
}

// span is a stretch of a source, in bytes.
type span struct{ from, to int }

// A tag's attributes may hold a ">", as in generic="T extends Box<U>".
const attributes = `((?:\s(?:[^>"']|"[^"]*"|'[^']*')*?)?)`

var (
	blocks = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)<!--.*?-->|<style[\s>].*?</style\s*>|` +
			`(?m:^[ \t]*|>)<script` + attributes + `(?:/|>(.*?)</script\s*)>`)
	})
	foreignType = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(type|lang)=["']?[\w/+-]*(json|template|html|importmap|coffee|rules)`)
	})
	scriptSource = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\ssrc=["'](\.[^"']+)["']`) })
	frontMatter  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\A\s*---(.*?)\n---`) })
)

// page is a component taken apart.
type page struct {
	scripts []span
	markup  []byte // the source with its scripts, styles and comments blanked
	sources []span // of scripts that are in other files
}

func splitPage(source string, hasFrontMatter bool) page {
	p := page{markup: []byte(source)}
	if groups := frontMatter().FindStringSubmatchIndex(source); hasFrontMatter && groups != nil {
		p.scripts = append(p.scripts, span{groups[2], groups[3]})
		spec.Blank(p.markup[:groups[1]])
	}
	for _, groups := range blocks().FindAllSubmatchIndex(p.markup, -1) {
		if groups[2] >= 0 {
			tag := source[groups[2]:groups[3]]
			if src := scriptSource().FindStringSubmatchIndex(tag); src != nil {
				p.sources = append(p.sources, span{groups[2] + src[2], groups[2] + src[3]})
			}
			if groups[4] >= 0 && !foreignType().MatchString(tag) {
				p.scripts = append(p.scripts, span{groups[4], groups[5]})
			}
		}
		spec.Blank(p.markup[groups[0]:groups[1]])
	}
	return p
}

// code is the source with all but its scripts blanked.
func (p page) code(source string) string {
	text := []byte(source)
	spec.Blank(text)
	for _, script := range p.scripts {
		copy(text[script.from:], source[script.from:script.to])
	}
	return respell(string(text))
}

func scriptBlocks(source string) string { return splitPage(source, false).code(source) }

func astroScripts(source string) string { return splitPage(source, true).code(source) }

func finishVue(source string, f *facts.File, b *facts.Builder) {
	p := splitPage(source, false)
	finishPage(source, p, vueExpressions(p.markup), f, b)
}

func finishSvelte(source string, f *facts.File, b *facts.Builder) {
	p := splitPage(source, false)
	finishPage(source, p, bracedExpressions(p.markup), f, b)
}

func finishAstro(source string, f *facts.File, b *facts.Builder) {
	p := splitPage(source, true)
	finishPage(source, p, bracedExpressions(p.markup), f, b)
}

// finishPage declares the component as the default export, which a tag in another file calls.
func finishPage(source string, p page, expressions []span, f *facts.File, b *facts.Builder) {
	m := markup{text: string(p.markup), lines: spec.NewLines(source), file: f, builder: b}
	addJSDocImports(p.code(source), f)
	m.findTags()
	m.findCalls(expressions)
	for _, src := range p.sources {
		name := source[src.from:src.to]
		f.Imports = append(f.Imports, facts.Import{Spec: name, Key: facts.Stem(name), Line: m.lines.At(src.from), Scope: -1})
	}
	f.Exports = slices.DeleteFunc(f.Exports, func(e facts.Export) bool { return e.Name == facts.Default })
	if !slices.ContainsFunc(f.Symbols, func(s facts.Symbol) bool { return s.Name == facts.Default && s.Parent < 0 }) {
		f.Symbols = append(f.Symbols, facts.Symbol{
			Name: facts.Default, Kind: "component", Signature: "component", Parent: -1, Flags: facts.Callable,
			MaxArgs: facts.ManyArgs,
			Line:    1, StartLine: 1, EndLine: strings.Count(source, "\n"),
		})
	}
}
