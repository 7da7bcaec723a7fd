package rank

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/store"
)

// Frame is a place in a file, as a stack trace or a compiler gives it.
type Frame struct {
	Path string
	Line int // 0 if none is given
	// Around is the rest of its line, which may name the function. Go's traces name it on the line before.
	Around string
}

func isOutsidePath(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`/\._-+@$`, r)
}

func (q *Query) addPaths(text string) {
	whole := text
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
			if line, ok := lineAtStart(text); ok {
				around := lineAround(whole, len(whole)-len(text)-end, len(whole)-len(text))
				q.Frames = append(q.Frames, Frame{path.Clean(token), line, around})
			}
		}
	}
	// Python's tools print the innermost call last, whether or not they say so.
	if innermostLast || len(q.Frames) > 0 && strings.HasSuffix(q.Frames[0].Path, ".py") {
		slices.Reverse(q.Frames)
	}
	slices.Sort(q.Paths)
	q.Paths = slices.Compact(q.Paths)
}

// lineAtStart reads the place that follows a path, in one of the forms of stack traces.
func lineAtStart(rest string) (line int, ok bool) {
	for _, before := range []string{":", `", line `, ":line ", "(", "#L"} {
		after, found := strings.CutPrefix(rest, before)
		digits := after[:len(after)-len(strings.TrimLeft(after, "0123456789"))]
		if line, err := strconv.Atoi(digits); found && err == nil {
			return line, true
		}
	}
	return 0, strings.HasPrefix(rest, " in ")
}

// lineAround gives the line that holds a path, without it. For Go the line before stands in for an empty start.
func lineAround(text string, from, to int) string {
	const farthest = 300
	before, after := text[max(0, from-farthest):from], text[to:min(len(text), to+farthest)]
	after, _, _ = strings.Cut(after, "\n")
	if strings.HasSuffix(text[from:to], ".go") {
		before = strings.TrimSpace(before)
	}
	return before[strings.LastIndexByte(before, '\n')+1:] + " " + after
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
	for _, frame := range query.Frames {
		if files := meant[frame.Path]; len(files) == 1 && s.Class(files[0]) == class.Source {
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
