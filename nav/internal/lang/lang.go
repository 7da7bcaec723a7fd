// Package lang is the table of languages.
package lang

import (
	"path"

	"coldstart/nav/internal/lang/spec"
)

// NameOf gives the language of a path, or "" for plain text.
func NameOf(file string) string {
	switch path.Ext(file) {
	case ".go":
		return "go"
	case ".py", ".pyi":
		return "python"
	case ".ts", ".mts", ".cts":
		return "typescript"
	case ".tsx":
		return "tsx"
	case ".js", ".mjs", ".cjs", ".jsx":
		return "javascript"
	case ".java":
		return "java"
	}
	return ""
}

// Version changes whenever the facts of a blob may. It is part of the cache key.
func Version() uint64 { return 1 }

// Named gives the language of a name, or nil.
func Named(string) *spec.Language { return nil }
