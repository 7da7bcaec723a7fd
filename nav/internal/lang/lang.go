// Package lang is the table of languages. Each is a folder below it, described in docs/adding-a-language.md.
package lang

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang/spec"
)

// All gives every language.
func All() []*spec.Language { return all[:] }

// Named gives the language of a name, or nil.
func Named(name string) *spec.Language {
	for _, language := range all {
		if language.Name == name {
			return language
		}
	}
	return nil
}

type tables struct {
	byFile   map[string]*spec.Language
	claiming []*spec.Language
}

var (
	tablesOnce sync.Once
	lookup     tables
)

// Of gives the language of a path, or nil for plain text. A whole file name comes first, then a claim, then the extension.
func Of(file string) *spec.Language {
	tablesOnce.Do(func() {
		lookup.byFile = map[string]*spec.Language{}
		for _, language := range all {
			for name := range strings.FieldsSeq(string(language.Files)) {
				lookup.byFile[name] = language
			}
			if language.Claims != nil {
				lookup.claiming = append(lookup.claiming, language)
			}
		}
	})
	if language := lookup.byFile[path.Base(file)]; language != nil {
		return language
	}
	for _, language := range lookup.claiming {
		if language.Claims(file) {
			return language
		}
	}
	return lookup.byFile[path.Ext(file)]
}

// NameOf gives the name of a path's language, or "" for plain text.
func NameOf(file string) string {
	if language := Of(file); language != nil {
		return language.Name
	}
	return ""
}

// Version changes whenever the facts of a blob may. It is part of the cache key.
func Version() uint64 {
	h := xxhash.New()
	_, _ = fmt.Fprint(h, extract.Revision, interpreters)
	for _, l := range all {
		_, _ = fmt.Fprint(h, l.Name, l.Revision, l.Files, l.Declaration, l.Wrappers)
		for _, query := range l.Queries {
			_, _ = h.WriteString(*query)
		}
	}
	return h.Sum64()
}
