// Package golang describes Go.
package golang

import (
	_ "embed"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is Go.
var Language = spec.Language{
	Name: "go", Files: ".go", Revision: 2,
	Extraction: spec.Extraction{
		Grammar: syntax.Go, Queries: []*string{&query}, Prepare: prepare,
		Imported: imported, Finish: finish,
		Declaration: `func (?P<function>\w+)|func \([^)]*\) (?P<method>\w+)|type (?P<type>\w+)`,
	},
	Fingerprints: spec.Fingerprints{
		Directive:         `^//(go:|line |export |extern | ?\+build )|(?m)^\W*#(include|cgo|define)\b`,
		RepeatedDirective: "// +build ", Layout: ";", FixedMembers: true,
	},
	Rules: spec.Rules{
		LocalsInOrder: true, TypesApart: true, Globals: spec.PackageGlobals, TypeCallsConvert: true,
		Structural: true, CommonMethods: "String Error Name Len", DistinctNamedTypes: true,
		MethodsInTypeFolder: true, ImportsPackagesOnly: true, NoBaseLinks: true,
	},
	Collections: spec.Collections{Lists: "Seq Pointer", Maps: "Seq2", ElementMethods: "Load"},
	Resolution:  spec.Resolution{Import: resolveImport, ImportKeys: importKeys, Sees: sees},
}

// imported guesses the name of a package from its path, as goimports does.
func imported(m *facts.Import) {
	m.Key = lastElement(m.Spec)
	switch m.Local {
	case "_":
		m.Local = ""
	case ".":
		m.Local, m.Flags = "", m.Flags|facts.Wildcard
	case "":
		m.Local, _, _ = strings.Cut(strings.TrimPrefix(m.Key, "go-"), ".")
		m.Flags |= facts.Guessed
	}
}

// lastElement is the last element of an import path that is not a major version.
func lastElement(importPath string) string {
	dir, last := path.Split(importPath)
	if dir != "" && len(last) > 1 && last[0] == 'v' && strings.Trim(last[1:], "0123456789") == "" {
		return path.Base(dir)
	}
	return last
}

func finish(_ string, f *facts.File, _ *facts.Builder) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if first, _ := utf8.DecodeRuneInString(s.Name); !unicode.IsUpper(first) {
			s.Flags |= facts.Unexported
		}
		switch {
		case s.Owner == 0 && s.Parent < 0 && (s.Name == "init" || s.Name == "_"):
			s.Flags |= facts.Private // no code can name them
		case s.Kind == "constant" && s.Signature == s.Name && i > 0:
			s.Type = f.Symbols[i-1].Type // a bare constant repeats the one before it
		}
	}
}
