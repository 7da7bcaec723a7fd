package nav

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/segment"
)

const deeperThanAny = 1000

// entryPoints gives the source files at which a program starts, the likeliest to be the product's first.
func (x *Index) entryPoints(source []int) []string {
	declaresMain := map[int]bool{}
	for file := range x.files.Postings(segment.Defines, "main") {
		declaresMain[file] = x.files.Class(file) == class.Source && slices.ContainsFunc(x.files.Facts(file).Symbols, isMainFunction)
	}
	for file := range x.files.Postings(segment.Defines, "application") {
		if name := path.Base(x.files.Path(file)); name == "wsgi.py" || name == "asgi.py" {
			declaresMain[file] = true
		}
	}
	points := []string{}
	for _, file := range source {
		if declaresMain[file] || isEntryByName(x.files.Path(file)) {
			points = append(points, x.path(file))
		}
	}
	// A program's start is named so, or is at least imported by nothing; a class with a main method for its own upkeep is neither.
	doubt, commits := map[string]int{}, map[string]int{}
	var doubtful []int
	for _, point := range points {
		commits[point] = len(x.recentCommitsOf(point))
		if isEntryByName(point) || strings.HasPrefix(strings.ToLower(path.Base(point)), "main.") {
			doubt[point] = strings.Count(point, "/") - deeperThanAny
		} else if file, ok := x.indexed(point); ok {
			doubtful = append(doubtful, file)
		}
	}
	for i, isImported := range resolveEach(x, doubtful, x.isImportedBySource) {
		if isImported {
			doubt[x.files.Path(doubtful[i])] = 1
		}
	}
	slices.SortStableFunc(points, func(a, b string) int { return cmp.Or(doubt[a]-doubt[b], commits[b]-commits[a]) })
	return points
}

// isImportedBySource stops at the first file, tests apart, that imports one under its own name.
func (x *Index) isImportedBySource(r *resolve.Resolver, file int) bool {
	return slices.ContainsFunc(r.WithKey(facts.KeyImports+facts.Stem(x.files.Path(file))), func(from int) bool {
		return !x.isTest(from) && slices.ContainsFunc(r.NamedImports(from), func(l resolve.Link) bool { return l.File == file })
	})
}

func isMainFunction(s facts.Symbol) bool {
	isStaticMethod := s.Is(facts.Static) && strings.EqualFold(s.Name, "main")
	isFreeFunction := s.Parent < 0 && s.Owner == 0 && s.Name == "main"
	return s.Is(facts.Callable) && (isStaticMethod || isFreeFunction)
}

func isEntryByName(file string) bool {
	name, folder := path.Base(file), path.Base(path.Dir(file))
	switch name {
	case "__main__.py", "manage.py", "config.ru", "artisan", "Program.cs", "main.swift", "main.dart":
		return true
	case "lib.rs", "main.ts", "main.js", "main.tsx", "main.jsx",
		"index.ts", "index.js", "index.tsx", "index.jsx", "cli.ts", "cli.js", "server.ts", "server.js":
		return folder == "src" || folder == "."
	case "index.php":
		return folder == "public"
	}
	return folder == "bin" && (path.Ext(name) == ".js" || path.Ext(name) == ".mjs")
}
