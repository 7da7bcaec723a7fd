package python

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Template is a template of Django or Jinja. It has no grammar here, and gives the templates and tag libraries that it uses.
var Template = spec.Language{
	Name: "template", Claims: isTemplate,
	Extraction: spec.Extraction{Finish: findTags},
	Resolution: spec.Resolution{Conventions: conventions},
}

const templatesFolder = "/templates/"

func isTemplate(file string) bool {
	return strings.Contains("/"+file, templatesFolder) &&
		spec.Words(".html .htm .txt .jinja .jinja2 .j2").Has(path.Ext(file))
}

// The comments are matched to be passed over.
var templateTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\{#.*?#\}|\{%\s*comment\b.*?endcomment\s*%\}|` +
		`\{%-?\s*(?:(?:extends|include|import|from)\s+["']([^"'\n]+)["']|load\s+(?:[\w ]+ from )?([\w ]+))`)
})

func findTags(source string, f *facts.File, _ *facts.Builder) {
	lines := spec.NewLines(source)
	add := func(kind, value string, offset int) {
		f.Marks = append(f.Marks, facts.Mark{Kind: kind, Value: value, Line: lines.At(offset), Enclosing: -1})
	}
	add("is-template", "", 0) // so that the folders of templates are found without a search
	for _, groups := range templateTag().FindAllStringSubmatchIndex(source, -1) {
		if groups[2] >= 0 {
			add("template", source[groups[2]:groups[3]], groups[2])
		} else if groups[4] >= 0 {
			for library := range strings.FieldsSeq(source[groups[4]:groups[5]]) {
				add("load", library, groups[4])
			}
		}
	}
}

type templateRootsKey struct{}

func templateRoots(r spec.Repo) []string {
	return spec.Cached(r, templateRootsKey{}, func() (roots []string) {
		for _, file := range r.WithKey(facts.KeyMark + "is-template") {
			project, _, _ := strings.Cut("/"+r.Path(file), templatesFolder)
			roots = append(roots, project+templatesFolder)
		}
		return slices.Compact(roots)
	})
}

// template finds a name in the closest folders of templates. One that extends its own name means the template that
// it overrides.
func template(r spec.Repo, file int, m *facts.Mark) []int {
	var files []int
	for _, root := range templateRoots(r) {
		if found, ok := r.Lookup(root[1:] + m.Value); ok && found != file {
			files = append(files, found)
		}
	}
	return spec.Closest(r, file, files)
}

func templateName(r spec.Repo, file int) []string {
	if _, name, ok := strings.Cut("/"+r.Path(file), templatesFolder); ok {
		return []string{name}
	}
	return nil
}

func tagLibrary(r spec.Repo, file int, m *facts.Mark) []int {
	return spec.Closest(r, file, slices.DeleteFunc(slices.Clone(r.WithKey(facts.KeyMark+"library")), func(found int) bool {
		return !strings.HasSuffix(r.Path(found), "/templatetags/"+m.Value+".py")
	}))
}
