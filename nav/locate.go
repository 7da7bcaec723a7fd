package nav

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"coldstart/gitint/spelling"
	"coldstart/nav/internal/store"
)

// mostNear is how many names are suggested in place of one that is unknown.
const mostNear = 5

// PathError says that a name means no one indexed file or symbol.
type PathError struct {
	Message    string
	Candidates []string // what it could mean, if there are several: paths, or PATH:SYMBOL
}

func (e *PathError) Error() string { return e.Message }

// Locate gives the path of the one file that a name means: its path from the root, the end of its path, or a part
// that no other path has. Otherwise it gives a *PathError.
func (x *Index) Locate(name string) (string, error) {
	name = path.Clean(name)
	if file, ok := x.files.Lookup(name); ok {
		if skip := x.files.Rows()[file].Skip; skip != store.Indexed {
			return "", &PathError{Message: fmt.Sprintf("%s is not indexed: %s", name, skip)}
		}
		return name, nil
	}
	if from, to := x.files.Under(name); from < to {
		return "", x.ambiguous(name+" is a folder", x.pathsWhere(from, to, anyPath))
	}
	if _, err := os.Lstat(x.store.Repo.Abs(name)); err == nil {
		return "", &PathError{Message: name + " is not indexed: it is ignored, or lies behind a link"}
	}
	lower := strings.ToLower(name)
	for _, matches := range []func(string) bool{
		func(file string) bool { return strings.HasSuffix(file, "/"+name) },
		func(file string) bool {
			return strings.HasSuffix("/"+strings.TrimSuffix(file, path.Ext(file)), "/"+name)
		},
		// With an extension it names a file, and user.go must not be answered with superuser.go.
		func(file string) bool {
			file = strings.ToLower(file)
			return strings.HasSuffix("/"+file, "/"+lower) || path.Ext(name) == "" && strings.Contains(file, lower)
		},
	} {
		switch found := x.pathsWhere(0, x.files.Len(), matches); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return "", x.ambiguous(name+" is ambiguous", found)
		}
	}
	near := spelling.NearestBy(path.Base(name), x.pathsWhere(0, x.files.Len(), anyPath), mostNear, path.Base)
	if len(near) == 0 {
		return "", &PathError{Message: fmt.Sprintf("no file %s; try coldstart find", name)}
	}
	return "", &PathError{Message: fmt.Sprintf("no file %s; near: %s", name, strings.Join(near, ", "))}
}

// isFileName reports whether a name is all of some file's path, or its end from a slash on.
func (x *Index) isFileName(name string) bool {
	name = path.Clean(name)
	if _, ok := x.files.Lookup(name); ok {
		return true
	}
	end := "/" + name
	return len(x.pathsWhere(0, x.files.Len(), func(file string) bool { return strings.HasSuffix(file, end) })) > 0
}

func anyPath(string) bool { return true }

func (x *Index) pathsWhere(from, to int, matches func(string) bool) (paths []string) {
	for file := from; file < to; file++ {
		if x.files.Rows()[file].Skip == store.Indexed && matches(x.files.Path(file)) {
			paths = append(paths, x.path(file))
		}
	}
	return paths
}

func (x *Index) ambiguous(problem string, candidates []string) error {
	const shown = 12
	slices.SortStableFunc(candidates, func(a, b string) int { return x.classOf(a) - x.classOf(b) })
	list := strings.Join(candidates[:min(len(candidates), shown)], "\n  ")
	message := fmt.Sprintf("%s; name one of these %d files:\n  %s", problem, len(candidates), list)
	if len(candidates) > shown {
		message += fmt.Sprintf("\n  +%d more", len(candidates)-shown)
	}
	return &PathError{Message: message, Candidates: candidates}
}

func (x *Index) classOf(path string) int {
	file, _ := x.files.Lookup(path)
	return int(x.files.Class(file))
}
