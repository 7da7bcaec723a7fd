package php

import (
	"regexp"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Blade has no grammar here. A template gives the views and components that it uses.
var Blade = spec.Language{
	Name: "blade", Claims: isBlade,
	Extraction: spec.Extraction{Finish: findViews},
	Resolution: spec.Resolution{Conventions: conventions},
}

func isBlade(path string) bool { return strings.HasSuffix(path, ".blade.php") }

var bladeUse = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\{\{--.*?--\}\}|@@\w+|<x-(?P<component>[\w.-]+)[\s/>]|` +
		`@(?:(?:extends|include|includeIf|each|component) ?\(|include(?:When|Unless) ?\([^\n]*?,)` +
		`\s*['"](?P<view>[\w./-]+)['"]\s*[,)]`)
})

func findViews(source string, f *facts.File, _ *facts.Builder) {
	lines := spec.NewLines(source)
	for _, groups := range bladeUse().FindAllStringSubmatchIndex(source, -1) {
		for i, kind := range bladeUse().SubexpNames() {
			if start := groups[2*i]; kind != "" && start >= 0 {
				f.Marks = append(f.Marks, facts.Mark{
					Kind: kind, Value: viewName(source[start:groups[2*i+1]]), Line: lines.At(start), Enclosing: -1,
				})
			}
		}
	}
}

// viewName spells the name of a view with slashes, as its path is.
func viewName(name string) string { return strings.ReplaceAll(name, ".", "/") }

const (
	viewsFolder      = "resources/views/"
	componentsFolder = "app/View/Components/"
)

func view(r spec.Repo, file int, m *facts.Mark) []int {
	return nearest(r, file, viewsFolder+m.Value+".blade.php", viewsFolder+m.Value+".php")
}

// component finds the class of a component, or else its template.
func component(r spec.Repo, file int, m *facts.Mark) []int {
	var class strings.Builder
	for folder := range strings.SplitSeq(m.Value, "/") {
		class.WriteString("/" + spec.Pascal(folder))
	}
	template := viewsFolder + "components/" + m.Value
	return nearest(r, file, componentsFolder+class.String()+".php", template+".blade.php", template+"/index.blade.php")
}

func nearest(r spec.Repo, file int, names ...string) []int {
	for _, name := range names {
		if found, ok := spec.Nearest(r, spec.Dir(r.Path(file)), name); ok {
			return []int{found}
		}
	}
	return nil
}

func viewNames(r spec.Repo, file int) []string {
	if _, name, ok := strings.Cut(r.Path(file), viewsFolder); ok {
		return []string{strings.TrimSuffix(strings.TrimSuffix(name, ".php"), ".blade")}
	}
	return nil
}

var wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z0-9])([A-Z])`) })

func componentNames(r spec.Repo, file int) []string {
	if _, class, ok := strings.Cut(r.Path(file), componentsFolder); ok {
		return []string{strings.ToLower(wordStart().ReplaceAllString(strings.TrimSuffix(class, ".php"), "$1-$2"))}
	}
	if _, name, ok := strings.Cut(r.Path(file), viewsFolder+"components/"); ok {
		name = strings.TrimSuffix(name, ".blade.php")
		return []string{name, strings.TrimSuffix(name, "/index")}
	}
	return nil
}
