package evidence

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"coldstart/gitint"
	"coldstart/notes/internal/fold"
)

const (
	// A body of fewer tokens than this, such as `return nil`, says little about which symbol it is.
	distinctTokens = 30
	// An edited symbol must be this like the lost one if it has its name, and much more like it otherwise.
	namesakeLikeness, strangerLikeness = 0.4, 0.7
	// lead is how far the best match must be ahead of the next.
	lead = 0.05
	// maxProbes is how many lines of a lost symbol are looked for to pick the files worth parsing.
	maxProbes = 8
	// maxBlind is how many files are all parsed when the lost symbol's text cannot be had.
	maxBlind = 64
)

// whereabouts is what a judge remembers of its searches for symbols.
type whereabouts struct {
	found       map[string]map[string]finding // by the name in the cache, and the symbol
	changed     map[string][]*file            // since each commit
	uncommitted []string
	work        string // a digest of HEAD and the uncommitted files
	departed    map[string][]Move
	edits       []gitint.Edit
}

// A finding is where a symbol went. One place holds for as long as it has the symbol; any other answer while Work is the same.
type finding struct {
	Places []Place
	Work   string
}

// findSymbol gives the place of a symbol that a stamped file has lost, several if they tie, or none.
// home is that file as it is now, or nil. No index is asked: a symbol can only have gone to a file that has changed.
func (j *Judge) findSymbol(stamp *fold.Stamp, name string, home *file) []Place {
	key := j.cacheName("found", j.repo.Root, stamp.Path, stamp.Hash, stamp.Head)
	known := j.search.found[key]
	if known == nil {
		if !j.cache().LoadJSON(key, &known) || known == nil {
			known = map[string]finding{}
		}
		j.search.found[key] = known
	}
	last, asked := known[name]
	if len(last.Places) == 1 && len(j.outlineOf(j.read(last.Places[0].Path)).declared(last.Places[0].Symbol)) > 0 {
		return last.Places
	}
	if asked && j.repo.IsGit() && last.Work == j.work() {
		return last.Places
	}
	var places []Place
	if lost := j.describeLost(stamp, name, home); lost != nil {
		places = j.withoutBoilerplate(lost.bestOf(j.newcomers(stamp, lost, home)), stamp, lost, home)
	}
	known[name] = finding{places, j.work()}
	j.remember(key, known)
	return places
}

func (j *Judge) work() string {
	if s := &j.search; s.work == "" && j.repo.IsGit() {
		paths, err := j.repo.Uncommitted()
		if err != nil {
			j.warn(err)
		}
		state := []byte(j.head())
		for _, path := range paths {
			state = append(state, " "+path+" "+j.hashAt(path)...)
		}
		s.uncommitted, s.work = paths, hashOf(state)
	}
	return j.search.work
}

// A likeness is what a symbol is recognised by. Without its text only the body is known.
type likeness struct {
	Place
	last, kind, body string
	text             []byte
	pairs            map[[2]string]int // of neighbouring tokens
	size             int
}

// A lostSymbol is searched for. Its rivals left the same file, and may be what a newcomer was before.
type lostSymbol struct {
	likeness
	home      string
	ownerLeft bool
	rivals    []likeness
	// proven says that the newcomers are known not to have been there before.
	proven bool
}

func (j *Judge) likenessOf(f *file, outline *Outline, name string) likeness {
	symbols, segments := outline.declared(name), j.parser.SymbolSegments(name)
	l := likeness{Place: Place{f.path, name}, last: segments[len(segments)-1], body: bodyOf(symbols), pairs: map[[2]string]int{}}
	l.kind = strings.NewReplacer("method", "function", "constructor", "function", "constant", "variable").Replace(symbols[0].Kind)
	for _, s := range symbols {
		l.text = append(l.text, linesAt(f, s.Lines)...)
	}
	previous := ""
	for _, token := range tokensOf(string(l.text)) {
		if slices.Contains(segments, token) {
			token = ""
		}
		l.pairs[[2]string{previous, token}]++
		previous, l.size = token, l.size+1
	}
	return l
}

// tokensOf cuts text into words and signs, leaving out the lines that are only a comment.
func tokensOf(text string) (tokens []string) {
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if slices.ContainsFunc([]string{"//", "# ", "/*", "* "}, func(mark string) bool { return strings.HasPrefix(line, mark) }) {
			continue
		}
		for line != "" {
			length := max(len(line)-len(strings.TrimLeftFunc(line, inWord)), 1)
			tokens, line = append(tokens, line[:length]), strings.TrimSpace(line[length:])
		}
	}
	return tokens
}

func (j *Judge) describeLost(stamp *fold.Stamp, name string, home *file) *lostSymbol {
	lost, now := &lostSymbol{}, j.outlineOf(home)
	if home != nil {
		lost.home = home.path
	}
	then, old := j.stamped(stamp), j.stampedOutline(stamp)
	if then == nil || old == nil {
		segments := j.parser.SymbolSegments(name)
		lost.likeness = likeness{Place: Place{stamp.Path, name}, last: segments[len(segments)-1], body: stamp.Bodies[name]}
		if lost.body == "" {
			return nil
		}
		return lost
	}
	symbols := j.named(old, name)
	// A key means something else under another name, and a bare name that covered several symbols has no one place.
	if len(symbols) == 0 || symbols[0].Kind == "key" || len(symbols) != len(old.declared(symbols[0].Name)) {
		return nil
	}
	lost.likeness = j.likenessOf(then, old, symbols[0].Name)
	owner := lost.owner()
	lost.ownerLeft = owner != "" && !slices.ContainsFunc(now.symbols(), func(s Symbol) bool {
		return s.Name == owner || strings.HasPrefix(s.Name, owner+".")
	})
	for _, other := range old.names() {
		if other != lost.Symbol && len(now.declared(other)) == 0 {
			lost.rivals = append(lost.rivals, j.likenessOf(then, old, other))
		}
	}
	return lost
}

// newcomers gives the symbols that may be the lost one, of those that their files did not have when it was stamped.
func (j *Judge) newcomers(stamp *fold.Stamp, lost *lostSymbol, home *file) (found []likeness) {
	files, proven := j.changedSince(stamp.Head)
	lost.proven = proven
	if !proven && j.repo.IsGit() {
		files = append(slices.Clone(files), j.plainFiles(j.repo.FilesWithWord(lost.last))...)
	}
	probes, seen := lost.probes(), map[string]bool{}
	for _, f := range append([]*file{home}, files...) {
		if f == nil || seen[f.path] || !j.sameLanguage(stamp.Path, f.path) {
			continue
		}
		seen[f.path] = true
		worthParsing := f == home || lost.text == nil && len(files) <= maxBlind ||
			slices.ContainsFunc(probes, func(probe []byte) bool { return bytes.Contains(f.text, probe) })
		if !worthParsing {
			continue
		}
		outline := j.outlineOf(f)
		var before *Outline
		if f == home {
			before = j.stampedOutline(stamp)
		}
		if before == nil && proven && isCommitID(stamp.Head) {
			before = j.outlineOf(j.fileAt(stamp.Head, f.path))
		}
		for _, name := range outline.names() {
			if len(before.declared(name)) == 0 {
				found = append(found, j.likenessOf(f, outline, name))
			}
		}
	}
	return found
}

// sameLanguage allows for languages that come in dialects, as JavaScript and C do.
func (j *Judge) sameLanguage(a, b string) bool {
	family := func(path string) string {
		version := j.parser.OutlineVersion(path)
		name, _, _ := strings.Cut(version, "-")
		switch name {
		case "typescript", "tsx", "vue", "svelte", "astro":
			return "javascript"
		case "cpp":
			return "c"
		}
		return name
	}
	return family(a) == family(b)
}

// changedSince gives the files that differ from a commit, and reports whether those are all: the clone may lack it.
func (j *Judge) changedSince(commit string) (files []*file, all bool) {
	if !j.repo.IsGit() {
		return nil, false
	}
	j.work()
	paths, all := j.search.uncommitted, j.head() == "" || commit == j.Head()
	if !all && isCommitID(commit) {
		if files, known := j.search.changed[commit]; known {
			return files, true
		}
		committed, err := j.repo.ChangedBetween(commit, j.head())
		paths, all = append(committed, paths...), err == nil
	}
	if !all {
		commit = ""
	}
	files, known := j.search.changed[commit]
	if !known {
		clear(j.search.changed) // They hold texts.
		files = j.plainFiles(paths)
		j.search.changed[commit] = files
	}
	return files, all
}

func (j *Judge) plainFiles(paths []string) (files []*file) {
	for _, path := range paths {
		if strings.HasPrefix(path, ".coldstart/") || j.parser.OutlineVersion(path) == "text" {
			continue
		}
		if f := j.read(path); f != nil && f.plain() {
			files = append(files, f)
		}
	}
	return files
}

// probes are the lost symbol's name and its longest lines, cut where the name stands.
func (l *lostSymbol) probes() [][]byte {
	var lines [][]byte
	for line := range bytes.Lines(bytes.ReplaceAll(l.text, []byte(l.last), []byte("\n"))) {
		if line = bytes.TrimSpace(line); len(line) > len("return nil, err") {
			lines = append(lines, line)
		}
	}
	slices.SortStableFunc(lines, func(a, b []byte) int { return len(b) - len(a) })
	return append(lines[:min(len(lines), maxProbes)], []byte(l.last))
}

// bestOf picks the newcomer that the lost symbol has become, or those that tie.
func (l *lostSymbol) bestOf(newcomers []likeness) (places []Place) {
	best, scores := 0.0, make([]float64, len(newcomers))
	for i, other := range newcomers {
		score := l.score(other)
		// Where another lost symbol fits as well, it cannot be told whose successor this is.
		fitsAsWell := func(rival likeness) bool { return rival.score(other) > score-lead }
		if l.mayBe(other) && !slices.ContainsFunc(l.rivals, fitsAsWell) {
			scores[i], best = score, max(best, score)
		}
	}
	for i, score := range scores {
		if score > 0 && score > best-lead {
			places = append(places, newcomers[i].Place)
		}
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Compare(a.String(), b.String()) })
	return places
}

func (l *lostSymbol) mayBe(other likeness) bool {
	sameBody, sameName, sameLast := l.body == other.body, l.Symbol == other.Symbol, l.last == other.last
	// Any file may have one of these, so the name says nothing of where one went.
	if other.Path != l.home && slices.Contains([]string{"init", "main"}, l.Symbol) {
		sameName, sameLast = false, false
	}
	isOrWasFree := l.Symbol == l.last || other.Symbol == other.last
	sameOwner := l.owner() == other.owner()
	atHome, distinct := other.Path == l.home, min(cmp.Or(l.size, other.size), other.size) >= distinctTokens
	switch {
	case l.kind != "" && l.kind != other.kind:
		return false
	case !l.proven && !atHome:
		return sameBody && sameLast && (sameName || distinct)
	case sameBody:
		return distinct || sameName || atHome && (sameOwner || sameLast && l.ownerLeft)
	case sameName:
		return l.resemblance(other) >= namesakeLikeness
	case sameLast && atHome && (l.ownerLeft || isOrWasFree):
		return l.resemblance(other) >= strangerLikeness
	}
	return distinct && l.resemblance(other) >= strangerLikeness
}

func (l likeness) score(other likeness) float64 {
	score := 1.0
	if l.body != other.body {
		score = 0.9 * l.resemblance(other)
	}
	if l.last == other.last {
		score += 0.15
	}
	if l.Symbol == other.Symbol {
		score += 0.15
	}
	return score
}

// resemblance is the share of the pairs of neighbouring tokens that two symbols have in common.
func (l likeness) resemblance(other likeness) float64 {
	shared := 0
	for pair, count := range l.pairs {
		shared += min(count, other.pairs[pair])
	}
	return 2 * float64(shared) / float64(max(l.size+other.size, 1))
}
