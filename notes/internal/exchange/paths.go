package exchange

import (
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// A tree knows the repository's files and folders.
type tree struct {
	// isFolder has every file and folder.
	isFolder map[string]bool
	// byName lists them by their last part.
	byName map[string][]string
}

// newTree leaves out the sources, since a link from one to another says nothing about code.
func newTree(files []string, sources []Source) *tree {
	t := &tree{map[string]bool{}, map[string][]string{}}
	isSource := map[string]bool{}
	for _, source := range sources {
		isSource[source.Name] = true
	}
	for _, file := range files {
		for place := file; place != "." && !isSource[file]; place = path.Dir(place) {
			if _, known := t.isFolder[place]; known {
				break
			}
			t.isFolder[place] = place != file
			t.byName[path.Base(place)] = append(t.byName[path.Base(place)], place)
		}
	}
	return t
}

// find gives the file or folder that a name means: from the top, from one of the bases, or as the end of just one path.
func (t *tree) find(name string, bases ...string) string {
	for _, base := range append([]string{"."}, bases...) {
		if _, known := t.isFolder[path.Join(base, name)]; known {
			return path.Join(base, name)
		}
	}
	ending := slices.DeleteFunc(slices.Clone(t.byName[path.Base(name)]), func(p string) bool {
		return !strings.HasSuffix(p, "/"+path.Clean(name))
	})
	if len(ending) == 1 {
		return ending[0]
	}
	return ""
}

var (
	webAddress = pattern(`\w+://\S+`)
	pathLike   = pattern(`[\pL\d_@.~+*/\\-]+`)
)

// named gives the files, folders and globs that Markdown names. A plain word is none, even if a folder is called so.
func (t *tree) named(text string, bases ...string) (places []string) {
	for _, span := range spansOf(text) {
		// Code is one path, which may have spaces, or else holds some, with a line number or in a command.
		candidates := []string{span.text}
		if !span.code || t.place(span.text, bases) == "" {
			candidates = pathLike().FindAllString(webAddress().ReplaceAllString(span.text, ""), -1)
		}
		for _, candidate := range candidates {
			if place := t.place(candidate, bases); place != "" && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

func (t *tree) place(word string, bases []string) string {
	word = strings.TrimRight(strings.ReplaceAll(word, `\`, "/"), ".")
	if folder, _, isGlob := strings.Cut(word, "/*"); isGlob && t.isFolder[folder] && !strings.Contains(word, " ") {
		return word
	}
	word = strings.Trim(word, "*")
	if !strings.ContainsAny(word, "./") || strings.Trim(word, "./") == "" {
		return ""
	}
	return t.find(word, bases...)
}

func (t *tree) isFile(place string) bool {
	folder, known := t.isFolder[place]
	return known && !folder
}

// attach anchors a spec at the files among the places, and makes it cover the others.
func (t *tree) attach(spec record.Object, places ...string) {
	for _, place := range places {
		anchored := func(a record.Object) bool { return a.String("path") == place }
		switch {
		case place == "" || slices.ContainsFunc(spec.Objects("anchors"), anchored) || slices.Contains(spec.Strings("covers"), place):
		case t.isFile(place):
			appendTo(spec, "anchors", map[string]any{"path": place})
		default:
			appendTo(spec, "covers", place)
		}
	}
}

// declared gives the places that the front matter names, which need not exist.
func (t *tree) declared(doc document) (places []string) {
	for _, value := range doc.values("path", "paths", "file", "files", "folder", "anchors", "covers", "globs") {
		names := []string{value}
		if !strings.Contains(value, "{") {
			names = strings.Split(value, ",")
		}
		for _, name := range names {
			name = strings.TrimSpace(name)
			if name != "" {
				places = append(places, path.Clean(name))
			}
		}
	}
	return places
}
