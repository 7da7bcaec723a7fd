// Package class sorts files into the kinds that rank differently.
// It compares names plainly, since ignore patterns would be compiled on each start.
package class

import (
	"bytes"
	"path"
	"strings"
)

// Class is a kind of file. Where several apply, the greatest counts.
type Class uint8

const (
	Source Class = iota
	Data
	Prose
	Example
	Translation
	Test
	Generated
	Vendored
)

func (c Class) String() string {
	return [...]string{"source", "data", "docs", "example", "translation", "test", "generated", "vendored"}[c]
}

// OfPath gives the class that a path shows.
func OfPath(file string) Class {
	folders, name := path.Split(file)
	class := ofName(name)
	if isTranslation(folders, name) {
		class = max(class, Translation)
	}
	// Below a source root, folders are packages: com/example is no example, and docs may be the product.
	packages := false
	for folder := range strings.SplitSeq(folders, "/") {
		kind := ofFolder(folder)
		if !packages || kind == Test || kind == Generated || folder == "node_modules" {
			class = max(class, kind)
		}
		packages = packages || folder == "main" || folder == "java" || folder == "app"
	}
	return class
}

// IsStubs reports whether a file only gives the types of code that stands elsewhere.
func IsStubs(file string) bool { return hasSuffix(file, ".d.ts", ".d.mts", ".d.cts", ".pyi") }

// isTranslation knows a catalog of messages by a locale's code in its path, below a folder for such catalogs.
func isTranslation(folders, name string) bool {
	inCatalogs := false
	for part := range strings.SplitSeq(folders+strings.TrimSuffix(name, path.Ext(name)), "/") {
		if inCatalogs && isLocale(part[strings.LastIndexByte(part, '.')+1:]) {
			return true
		}
		switch strings.ToLower(part) {
		case "locale", "locales", "i18n", "l10n", "translations":
			inCatalogs = true
		case "lang", "langs", "languages", "messages": // These also name packages of code.
			inCatalogs = inCatalogs || hasSuffix(name, ".json", ".php", ".yml", ".yaml", ".toml")
		}
	}
	return hasSuffix(name, ".po", ".pot", ".xlf", ".xliff", ".arb", ".strings")
}

// isLocale reports whether a word has the form of de, pt-BR or zh_Hans.
func isLocale(word string) bool {
	if len(word) < 2 || word != strings.ToLower(word[:2])+word[2:] {
		return false
	}
	return len(word) == 2 || len(word) <= len("zh_Hans") && (word[2] == '-' || word[2] == '_')
}

func ofFolder(folder string) Class {
	switch strings.ToLower(folder) {
	case "node_modules", "vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty",
		"bower_components", "site-packages", "pods", ".yarn", ".venv":
		return Vendored
	case "generated", "__generated__", "dist":
		return Generated
	case "test", "tests", "testing", "spec", "specs", "__tests__", "__mocks__", "__snapshots__",
		"testdata", "test-data", "fixtures", "__fixtures__", "e2e", "cypress", "testscripts", "testfixtures":
		return Test
	case "example", "examples", "sample", "samples", "demo", "demos", "playground",
		"benches", "benchmark", "benchmarks", "doc", "docs":
		return Example
	}
	if hasSuffix(folder, "Tests", "Test", "-tests", "_tests") {
		return Test
	}
	return Source
}

func ofName(name string) Class {
	switch name {
	case "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum", "Package.resolved":
		return Generated
	case "conftest.py", "tests.py", "tests.rs":
		return Test
	case "LICENSE", "NOTICE", "COPYING", "AUTHORS", "README", "CHANGELOG", "CHANGES":
		return Prose
	case "CMakeLists.txt":
		return Source
	}
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	switch {
	case extension == ".lock", extension == ".map",
		hasSuffix(stem, ".min", ".pb", "_pb2", "_pb2_grpc"),
		hasSuffix(stem, ".generated", "_generated", ".gen", ".g", ".designer", ".Designer"):
		return Generated
	case extension == ".snap" || strings.HasPrefix(stem, "test_") || Subject(name) != "":
		return Test
	}
	switch strings.ToLower(extension) {
	case ".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt", ".tex", ".rdoc", ".org":
		return Prose
	case ".svg", ".csv", ".tsv", ".log", ".jsonl", ".ipynb":
		return Example
	case ".json", ".yaml", ".yml", ".toml", ".xml", ".ini", ".cfg", ".conf", ".properties", ".plist", ".mod", ".env":
		return Data
	}
	if stem == "" { // .gitignore, .editorconfig
		return Data
	}
	return Source
}

// Subject is the stem of the file that a test's name says it tests: "user" for user_test.go. It is "" for other names.
func Subject(name string) string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	if subject, ok := strings.CutPrefix(stem, "test_"); ok {
		return subject
	}
	for _, suffix := range [...]string{"_test", ".test", "-test", "_spec", ".spec", "_tests", "_unittest", "Tests", "Test"} {
		// In these languages a spec is a specification of something, such as a pod.
		if suffix == "_spec" && hasSuffix(name, ".go", ".rs", ".c", ".cc", ".cpp", ".h", ".proto") {
			continue
		}
		if subject, ok := strings.CutSuffix(stem, suffix); ok {
			return subject
		}
	}
	return ""
}

// LooksGenerated reports whether a text says that a program wrote it, or is minified.
func LooksGenerated(file string, text []byte) bool {
	lines := 0
	for line := range bytes.Lines(text[:min(len(text), 2000)]) {
		line = bytes.TrimSpace(line)
		comment := len(line) > 0 && bytes.IndexByte([]byte("/#*<;-"), line[0]) >= 0
		lines++
		if !comment && len(line) > 0 && lines > 2 {
			break // a generator holds such words too, but further down
		}
		if comment && saysGenerated(line) {
			return true
		}
	}
	return hasSuffix(file, ".js", ".mjs", ".css", ".json") && LooksMinified(text)
}

func saysGenerated(comment []byte) bool {
	lower := bytes.ToLower(comment)
	says := func(words string) bool { return bytes.Contains(lower, []byte(words)) }
	if !says("generated") {
		return false
	}
	return says("@generated") || says("<auto-generated") || says("do not edit") || says("do not modify")
}

// LooksMinified reports whether a text's lines are longer than people write them.
func LooksMinified(text []byte) bool {
	return len(text) > 5000 && len(text)/(bytes.Count(text, []byte{'\n'})+1) > 500
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}
