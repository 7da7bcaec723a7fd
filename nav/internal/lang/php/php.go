// Package php describes PHP, Blade templates and the conventions of Laravel.
package php

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var (
	//go:embed query.scm
	query string
	//go:embed laravel.scm
	laravelQuery string
)

// Language is PHP.
var Language = spec.Language{
	Name: "php", Files: ".php .phtml",
	Extraction: spec.Extraction{
		Grammar: syntax.PHP, Queries: []*string{&laravelQuery, &query}, Prepare: respell,
		ReadImports: readImports, ReadMark: readMark, Finish: finish,
		Declaration: `(?:(?:public|protected|private|static|final|abstract|` +
			`readonly) )*(?:function &?(?P<function>\w+)|class (?P<class>\w+)|` +
			`interface (?P<interface>\w+)|trait (?P<trait>\w+)|enum (?P<enum>\w+))`,
	},
	// Frameworks read annotations such as @Route from doc comments.
	Fingerprints: spec.Fingerprints{Directive: `(?s)^/\*\*.*[\s*]@[A-Z]`},
	Rules: spec.Rules{
		LocalsInOrder: true, TypesApart: true, MethodsApart: true, Globals: spec.NestedGlobals,
		Constructor: "__construct",
	},
	Collections: spec.Collections{
		SameMethods: "get cursor lazy filter reject sort sortBy sortByDesc unique values reverse slice fresh " +
			"load",
		EachMethods: "each map flatMap filter reject first contains every sortBy sortByDesc groupBy keyBy sum",
		FindMethods: "find findOrFail findOrNew first firstOrFail firstWhere sole last create createOne make " +
			"makeOne forceCreate firstOrCreate firstOrNew updateOrCreate",
		QueryMethods: "query all factory where orWhere whereIn whereNotIn whereNull whereNotNull whereHas " +
			"whereBelongsTo with withCount withTrashed orderBy orderByDesc latest oldest limit take inRandomOrder",
	},
	Resolution: spec.Resolution{Import: resolveImport, Conventions: conventions},
}

func finish(source string, f *facts.File, b *facts.Builder) {
	for i := range f.Symbols {
		if s := &f.Symbols[i]; s.Parent >= 0 && f.Symbols[s.Parent].Kind == "trait" {
			s.Flags &^= facts.Private // it is private to each class that uses the trait
		}
	}
	typeFromComments(source, f, b)
	callStrings(f, b)
	finishLaravel(f, b)
}

var (
	enumBody     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?ms)^enum \w.*?^\}`) })
	enumConstant = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]+((?:(?:public|protected|private|final) )*const (?:[\w?|\\]+ )?)\w+ *=`)
	})
)

// respell turns the constants of an enum, which the grammar does not know, into cases.
func respell(source string) string {
	if !strings.Contains(source, "\nenum ") {
		return source
	}
	text := []byte(source)
	for _, enum := range enumBody().FindAllStringIndex(source, -1) {
		body := text[enum[0]:enum[1]]
		for _, groups := range enumConstant().FindAllSubmatchIndex(body, -1) {
			spec.Blank(body[groups[2]:groups[3]])
			copy(body[groups[2]:], "case")
		}
	}
	return string(text)
}
