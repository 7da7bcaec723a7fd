package exchange

import (
	"path"
	"slices"
	"strings"

	"coldstart/gitint/globs"
	"coldstart/notes/internal/record"
)

// A tree knows the repository's files and folders.
type tree struct {
	// isFolder has every file and folder.
	isFolder map[string]bool
	// byName lists them by their last part.
	byName map[string][]string
	// documents lists the sources and the repository's Markdown files, in order.
	documents []string
	// holdsCode has the folders with a file below them that is no document or picture.
	holdsCode map[string]bool
}

func hasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

// IsMarkdown reports whether a file in an imported folder is to be read.
func IsMarkdown(name string) bool {
	return hasEnding(name, ".md", ".markdown", ".mdx", ".mdc") || isRuleFile(name)
}

func isDocument(name string) bool {
	return IsMarkdown(name) || hasEnding(name, ".rst", ".adoc", ".pdf")
}

func isPicture(name string) bool {
	return hasEnding(name, ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".drawio", ".excalidraw", ".puml", ".mmd")
}

// newTree leaves out the sources, since a link from one to another says nothing about code.
func newTree(files []string, sources []Source) *tree {
	t := &tree{isFolder: map[string]bool{}, byName: map[string][]string{}, holdsCode: map[string]bool{}}
	isSource := map[string]bool{}
	for _, source := range sources {
		isSource[source.Name], t.documents = true, append(t.documents, source.Name)
	}
	for _, file := range files {
		if IsMarkdown(file) && !isSource[file] {
			t.documents = append(t.documents, file)
		}
		isCode := !isDocument(file) && !isPicture(file) && !strings.HasPrefix(path.Base(file), ".")
		for folder := path.Dir(file); isCode && !t.holdsCode[folder]; folder = path.Dir(folder) {
			t.holdsCode[folder] = true
		}
		for place := file; place != "." && !isSource[file]; place = path.Dir(place) {
			if _, known := t.isFolder[place]; known {
				break
			}
			t.isFolder[place] = place != file
			t.byName[path.Base(place)] = append(t.byName[path.Base(place)], place)
		}
	}
	slices.Sort(t.documents)
	return t
}

// owner gives the folder of code that a document belongs to by its place, such as billing for billing/docs/adr/1.md.
// It gives none for the top.
func (t *tree) owner(source string) []string {
	folders := strings.Split(path.Dir(source), "/")
	holdsDocuments := func(folder string) bool { return slices.Contains(documentFolders, strings.ToLower(folder)) }
	if i := slices.IndexFunc(folders, holdsDocuments); i >= 0 {
		folders = folders[:i]
	} else if !isInstructions(source) || hasEnding(source, ".mdc") {
		return nil
	}
	if folder := path.Join(folders...); folder != "." && t.holdsCode[folder] {
		return []string{folder}
	}
	return nil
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
			if place := t.place(candidate, bases); place != "" && !isPicture(place) && !slices.Contains(places, place) {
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

// declared gives the places that the front matter names, which need not exist. A glob for every file names none.
func (t *tree) declared(doc document, source string) (places []string) {
	for _, name := range listed(doc.values("path", "paths", "file", "files", "folder", "anchors", "covers")) {
		places = append(places, path.Clean(name))
	}
	owner := path.Join(t.owner(source)...)
	for _, glob := range listed(doc.values("globs", "applyto", "filematchpattern")) {
		glob = path.Clean(glob)
		if !strings.Contains(glob, "/") && (owner != "" || !globs.IsGlob(glob) && len(t.byName[glob]) != 1) {
			glob = "**/" + glob
		} else if !strings.Contains(glob, "/") && !globs.IsGlob(glob) {
			glob = t.byName[glob][0]
		}
		if !strings.HasPrefix(glob, owner+"/") {
			glob = path.Join(owner, glob)
		}
		places = append(places, strings.TrimPrefix(glob, "/"))
	}
	if slices.ContainsFunc(places, func(place string) bool { return strings.Trim(place, "*/.") == "" }) {
		return nil
	}
	return places
}

// listed splits values at their commas. A pattern that leaves files out names no place.
func listed(values []string) (names []string) {
	for _, value := range values {
		if strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]") {
			value = value[1 : len(value)-1]
		}
		for _, name := range globs.Split(value) {
			name = strings.Trim(name, `"'`)
			if name != "" && name[0] != '!' {
				names = append(names, name)
			}
		}
	}
	return names
}
