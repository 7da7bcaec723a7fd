package evidence

import (
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// maxNamesakeFiles bounds the files that are parsed to learn whether other types have a member of some name.
const maxNamesakeFiles = 32

// owner is the type of a member, and "" for any other symbol.
func (l likeness) owner() string {
	return strings.TrimSuffix(strings.TrimSuffix(l.Symbol, l.last), ".")
}

// withoutBoilerplate drops the places at which another type merely has a member of the lost one's name, as each type that
// implements an interface does. Where the owner is gone, that name counts only if the owner has become that type. Otherwise
// the body must speak alone: be long enough, and unlike that member of the types that are not in question.
func (j *Judge) withoutBoilerplate(places []Place, stamp *fold.Stamp, lost *lostSymbol, home *file) []Place {
	return slices.DeleteFunc(slices.Clone(places), func(place Place) bool {
		f := j.read(place.Path)
		heir := j.likenessOf(f, j.outlineOf(f), place.Symbol)
		if !lost.ownerLeft || heir.last != lost.last || heir.owner() == "" || sameButForVisibility(heir.owner(), lost.owner()) {
			return false
		}
		isHeirsOwner := func(p Place) bool { return p.Symbol == heir.owner() }
		if slices.ContainsFunc(j.findSymbol(stamp, lost.owner(), home), isHeirsOwner) {
			return false
		}
		return slices.ContainsFunc(j.namesakes(lost, places), func(other likeness) bool {
			return heir.size < distinctTokens || other.body == heir.body || other.resemblance(heir) >= strangerLikeness
		})
	})
}

// sameButForVisibility allows for the languages that export a name by its case, or hide it with an underscore.
func sameButForVisibility(a, b string) bool {
	return strings.EqualFold(strings.TrimLeft(a, "_"), strings.TrimLeft(b, "_"))
}

// namesakes gives the members that bear a lost one's name in other types, but for those at some places. The nearest files are read.
func (j *Judge) namesakes(lost *lostSymbol, except []Place) (found []likeness) {
	paths := []string{lost.home}
	for _, place := range except {
		paths = append(paths, place.Path)
	}
	if j.repo.IsGit() {
		paths = append(paths, j.repo.FilesWithWord(lost.last)...)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" || !j.sameLanguage(lost.Path, path) })
	slices.Sort(paths)
	paths = slices.Compact(paths)
	slices.SortStableFunc(paths, func(a, b string) int { return commonPrefix(b, lost.Path) - commonPrefix(a, lost.Path) })
	for _, f := range j.plainFiles(paths[:min(len(paths), maxNamesakeFiles)]) {
		outline := j.outlineOf(f)
		for _, name := range outline.names() {
			if strings.HasSuffix(name, "."+lost.last) && !slices.Contains(except, Place{f.path, name}) {
				found = append(found, j.likenessOf(f, outline, name))
			}
		}
	}
	return found
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
