package nav

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/terms"
)

// Breakage is a file or symbol that a change removed or renamed, and the places that still name it.
type Breakage struct {
	Path   string
	Symbol string // "" if the file is gone
	Places []BrokenPlace
}

// BrokenPlace is a line that names something which is gone. Source comes before tests.
type BrokenPlace struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	In   string `json:"in,omitempty"`
	// Possible says that it was not known to mean that, or that a library may have the name too.
	Possible bool `json:"possible,omitempty"`

	file, enclosing int
	isImport        bool
}

// inherited are the methods that every object has, so that removing one's own breaks no call.
var inherited = []string{
	"toString", "valueOf", "equals", "hashCode", "clone", "ToString", "Equals", "GetHashCode",
	"to_s", "inspect", "hash", "initialize",
}

// Broken finds what led to a file or symbol before the change, and now leads nowhere. What has only moved, so that
// its users still find it, is not broken.
func (c *Change) Broken() (all []Breakage) {
	for _, path := range c.paths {
		v := c.versions[path]
		if v == nil {
			continue
		}
		places := c.lossOf(path, v).places()
		for _, symbol := range slices.Sorted(maps.Keys(places)) {
			found := places[symbol]
			slices.SortStableFunc(found, func(a, b BrokenPlace) int {
				return cmp.Or(c.now.sourceFirst(a.file, b.file), a.Line-b.Line)
			})
			found = slices.CompactFunc(found, func(a, b BrokenPlace) bool { return a.file == b.file && a.Line == b.Line })
			all = append(all, Breakage{path, strings.Clone(symbol), found})
		}
	}
	return all
}

// loss is the names that one file no longer offers.
type loss struct {
	*Change
	*versions
	path    string
	names   facts.Names
	symbols map[string]*facts.Symbol // by name; nil for what the file only passed on

	newNames func() map[string]string
}

func (c *Change) lossOf(path string, v *versions) *loss {
	l := &loss{Change: c, versions: v, path: path, symbols: map[string]*facts.Symbol{}}
	l.newNames = sync.OnceValue(func() map[string]string { return renames(v.old.layered(), v.new.layered()) })
	for _, i := range v.removed() {
		s := &v.old.Symbols[i]
		survives := s.Parent >= 0 && slices.Contains(inherited, s.Name) || runsUnnamed(v.old.File, i)
		if !survives && l.names.Add(s.Name) {
			l.symbols[s.Name] = s
		}
	}
	if v.new.Failure == "" {
		for _, name := range v.noLongerPassedOn() {
			l.names.Add(name)
		}
	}
	return l
}

// places gives the broken places by the symbol that they name, or under "" for a file that is gone.
func (l *loss) places() map[string][]BrokenPlace {
	if l.new.exists() && len(l.names.List()) == 0 {
		return nil
	}
	former, specs := l.formerNamings()
	places := map[string][]BrokenPlace{}
	for _, file := range l.suspects(former) {
		user := l.now.version(l.now.files.Path(file))
		path := l.now.path(file)
		for _, naming := range l.now.resolver().Namings(file, &l.names) {
			ledThere := former[path][l.keyOf(user, naming)]
			certain := naming.Dangles &&
				(ledThere || specs[naming.Spec] && (!l.new.exists() || l.names.Has(naming.Name)) && l.isEdited(path))
			possible := naming.Dangles && l.mayMean(path, naming, former[path] != nil) || ledThere && l.missedRename(naming)
			if certain || possible {
				lost := l.lostName(naming.Name)
				places[lost] = append(places[lost], BrokenPlace{
					Path: path, Line: naming.Line, In: strings.Clone(user.nameOf(naming.Enclosing)), Possible: !certain,
					file: file, enclosing: naming.Enclosing, isImport: naming.Spec != "",
				})
			}
		}
	}
	return places
}

// missedRename reports whether a member was renamed, and its old name is left to a base class from a library.
// A member that was only removed may well have been an override.
func (l *loss) missedRename(naming resolve.Naming) bool {
	return naming.Inherited && l.newNames()[naming.Name] != ""
}

// namingKey identifies a naming across edits, which move its line.
type namingKey struct{ spec, name, in string }

func (l *loss) keyOf(user version, naming resolve.Naming) namingKey {
	key := namingKey{spec: naming.Spec, name: naming.Name}
	// A member's name may mean something else in each function.
	if naming.Spec == "" && l.isMember(naming.Name) {
		key.in = user.nameOf(naming.Enclosing)
	}
	return key
}

func (l *loss) isMember(name string) bool {
	s := l.symbols[name]
	return s != nil && s.Qualified != s.Name
}

func (l *loss) isEdited(path string) bool {
	_, found := slices.BinarySearch(l.paths, path)
	return found
}

// formerNamings gives, by path, what led to the file before the change, and how imports of it were written.
func (l *loss) formerNamings() (former map[string]map[namingKey]bool, specs map[string]bool) {
	former, specs = map[string]map[namingKey]bool{}, map[string]bool{}
	r := l.before.resolver()
	for _, link := range append(r.UsedBy(l.old.file), resolve.Link{File: l.old.file}) {
		path := l.before.files.Path(link.File)
		former[path] = map[namingKey]bool{}
		for _, naming := range r.Namings(link.File, &l.names) {
			wasPassedOn := naming.Spec == "" && l.symbols[naming.Name] == nil && link.File != l.old.file
			if naming.Dangles || !wasPassedOn && !slices.Contains(naming.Files, l.old.file) {
				continue
			}
			former[path][l.keyOf(l.before.version(path), naming)] = true
			if naming.Spec != "" {
				specs[naming.Spec] = true
			}
		}
	}
	return former, specs
}

// suspects gives the files that used the old one, and those that hold one of its lost names.
func (l *loss) suspects(former map[string]map[namingKey]bool) (files []int) {
	r := l.now.resolver()
	for path := range former {
		if file, ok := l.now.indexed(path); ok {
			files = append(files, file)
		}
	}
	holding := slices.Clone(r.WithKey(facts.KeyImports + facts.Stem(l.path)))
	for _, name := range l.names.List() {
		for _, key := range []string{facts.KeyImports, facts.KeyRefers, facts.KeyTyped, facts.KeyUntyped} {
			if l.isTelling(name) {
				files = append(files, r.WithKey(key+name)...)
			} else {
				holding = append(holding, r.WithKey(key+name)...)
			}
		}
	}
	files = append(files, slices.DeleteFunc(holding, func(file int) bool { return !l.isEdited(l.now.files.Path(file)) })...)
	slices.Sort(files)
	return slices.Compact(files)
}

// isTelling reports whether a lost symbol's name has several words, so that a library is unlikely to share it.
func (l *loss) isTelling(name string) bool {
	return l.symbols[name] != nil && len(terms.Words(nil, name)) > 1
}

// mayMean reports whether a dangling name that was never resolved is likely that of a lost symbol.
func (l *loss) mayMean(path string, naming resolve.Naming, usedTheFile bool) bool {
	s, language, own := l.symbols[naming.Name], lang.Named(l.now.version(path).Language), lang.Named(l.old.Language)
	if s == nil || naming.Spec != "" || language == nil || own == nil || language.FamilyName() != own.FamilyName() {
		return false
	}
	if s.Is(facts.Private) && path != l.path {
		return false
	}
	isNear := l.isEdited(path) && !l.isMember(s.Name) || usedTheFile && l.isMember(s.Name) && s.Is(facts.Callable)
	return (isNear || l.isTelling(s.Name) && l.isMember(s.Name)) && !l.hasNamesake(s.Name, path)
}

// hasNamesake reports whether a file may mean another declaration by a name. The product never means a test's.
func (l *loss) hasNamesake(name, path string) bool {
	user, _ := l.now.indexed(path)
	return slices.ContainsFunc(l.now.declared(name, declarations), func(other Subject) bool {
		return l.now.isTest(user) || !l.now.isTest(other.file)
	})
}

func (l *loss) lostName(name string) string {
	if !l.new.exists() {
		return ""
	}
	if s := l.symbols[name]; s != nil {
		return s.Qualified
	}
	return cmp.Or(name, facts.Default)
}
