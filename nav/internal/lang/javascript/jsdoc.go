package javascript

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
)

var (
	jsDocOnce   sync.Once
	jsDocImport *regexp.Regexp
)

// addJSDocImports adds the modules that types in comments come from: `@import {A} from "a"` and `@type {import("a").A}`.
func addJSDocImports(source string, f *facts.File) {
	line := 1
	for rest := source; ; {
		before, after, _ := strings.Cut(rest, "/**")
		comment, after, closed := strings.Cut(after, "*/")
		if !closed {
			return
		}
		line += strings.Count(before, "\n")
		if strings.Contains(comment, "import") {
			jsDocOnce.Do(func() {
				jsDocImport = regexp.MustCompile(`(?:@import\s[^'"@]*from\s*|@\w+\s+\{[^@\x60]*?\bimport\(|` +
					`[|&,<]\s*import\()['"]([^'"\s]+)['"]`)
			})
			for _, at := range jsDocImport.FindAllStringSubmatchIndex(comment, -1) {
				m := facts.Import{Spec: comment[at[2]:at[3]], Line: line + strings.Count(comment[:at[2]], "\n"), Scope: -1}
				imported(&m)
				if !slices.ContainsFunc(f.Imports, func(known facts.Import) bool { return known.Spec == m.Spec }) {
					f.Imports = append(f.Imports, m)
				}
			}
		}
		line, rest = line+strings.Count(comment, "\n"), after
	}
}
