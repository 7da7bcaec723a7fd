package rank

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/store"
)

func isOutsidePath(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`/\._-+@$`, r)
}

func (q *Query) addPaths(text string) {
	innermostLast := strings.Contains(text, "most recent call last")
	for text != "" {
		text = strings.TrimLeftFunc(text, isOutsidePath)
		end := strings.IndexFunc(text, isOutsidePath)
		if end < 0 {
			end = len(text)
		}
		token := strings.TrimRight(strings.ReplaceAll(text[:end], `\`, "/"), "./")
		text = text[end:]
		if strings.ContainsAny(token, "/.") && strings.ContainsFunc(token, unicode.IsLetter) {
			q.Paths = append(q.Paths, path.Clean(token))
			if startsWithLine(text) {
				q.frames = append(q.frames, path.Clean(token))
			}
		}
	}
	// Python's tools print the innermost call last, whether or not they say so.
	if innermostLast || len(q.frames) > 0 && strings.HasSuffix(q.frames[0], ".py") {
		slices.Reverse(q.frames)
	}
	slices.Sort(q.Paths)
	q.Paths = slices.Compact(q.Paths)
}

// startsWithLine reports whether what follows a path gives a place in it, in one of the forms of stack traces.
func startsWithLine(rest string) bool {
	for _, before := range []string{":", `", line `, ":line ", "("} {
		if after, ok := strings.CutPrefix(rest, before); ok && after != "" && unicode.IsDigit(rune(after[0])) {
			return true
		}
	}
	return strings.HasPrefix(rest, " in ")
}

// mentions finds the files that the query names. Of a stack trace, the innermost calls in the project's source count most.
func (s *scorer) mentions(query *Query) {
	values, meant := s.values[byMention], map[string][]int{}
	for _, mention := range query.Paths {
		meant[mention] = Named(s.Snapshot, mention)
		for _, file := range meant[mention] {
			values[file], s.matched[file] = max(values[file], 1/float32(len(meant[mention]))), true
		}
	}
	depth := 0
	for _, frame := range query.frames {
		if files := meant[frame]; len(files) == 1 && s.Class(files[0]) == class.Source {
			depth++
			values[files[0]] = max(values[files[0]], 1+1/float32(depth))
		}
	}
}

// Named gives the files that a mention of a path could mean: those that share the most trailing parts with it.
func Named(snapshot *store.Snapshot, mention string) (files []int) {
	mention = strings.ToLower(mention)
	most := 0
	for file := range snapshot.PathPostings(store.IsName, path.Base(mention)) {
		switch shared := sharedTail(strings.ToLower(snapshot.Path(file)), mention); {
		case shared > most:
			most, files = shared, []int{file}
		case shared == most:
			files = append(files, file)
		}
	}
	return files
}

func sharedTail(a, b string) (parts int) {
	for a != "." && b != "." && b != "/" && path.Base(a) == path.Base(b) {
		a, b, parts = path.Dir(a), path.Dir(b), parts+1
	}
	return parts
}
