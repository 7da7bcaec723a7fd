package evidence

import (
	"cmp"
	"crypto/sha256"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// maxTrees bounds the listings of past commits that are held in memory.
const maxTrees = 32

// usage is what a judge remembers of the code that claims use.
type usage struct {
	hashes   map[string]string // by path
	folders  map[string]bool   // whether each is reached without a link
	outcomes map[usedSymbol]useOutcome
	stamps   map[string]*fold.Stamp // of files as they are now, by path
	kept     map[*fold.Stamp]bool
	trees    map[string]map[string]string // by commit
	derived  map[string]map[string]derivedUses
	buffer   []byte
}

func newUsage() usage {
	return usage{
		kept:   map[*fold.Stamp]bool{},
		hashes: map[string]string{}, folders: map[string]bool{}, outcomes: map[usedSymbol]useOutcome{},
		stamps: map[string]*fold.Stamp{}, trees: map[string]map[string]string{}, derived: map[string]map[string]derivedUses{},
	}
}

type usedSymbol struct{ path, hash, symbol string }

// A useOutcome says where a used symbol is now, or was last, and whether it is as it was.
type useOutcome struct {
	Place
	changed bool
}

// StampClaims is Stamp for some claims on the file at a path, with what each of them uses.
func (j *Judge) StampClaims(path string, claims []fold.Claim) *fold.Stamp {
	var symbols []string
	for _, c := range claims {
		symbols = append(symbols, c.Symbols...)
	}
	stamp := j.Stamp(path, symbols)
	uses := map[string][]fold.Use{}
	for _, c := range claims {
		places, err := j.resolveUses(c, j.read(path))
		if err != nil {
			return stamp // They are resolved when the claim is judged, or its label says that they were not.
		}
		uses[c.Key] = nil
		for _, place := range places {
			if file := j.stampUsed(place); file != nil {
				uses[c.Key] = append(uses[c.Key], fold.Use{File: file, Symbol: place.Symbol})
			}
		}
	}
	stamp.Uses = uses
	return stamp
}

// resolveUses asks the index what a claim uses, and leaves out what its fingerprints cover.
func (j *Judge) resolveUses(c fold.Claim, f *file) ([]Place, error) {
	if f == nil || !f.plain() || len(c.Symbols) == 0 && c.Text == "" {
		return nil, nil
	}
	places, err := j.parser.Uses(f.target, c.Symbols, c.Text)
	if !slices.ContainsFunc(places, func(p Place) bool { return p.Path == f.target }) {
		return places, err
	}
	outline := j.parse(f)
	if outline == nil {
		return places, err
	}
	covered, _ := j.spansOf(outline, c.Symbols)
	return slices.DeleteFunc(places, func(p Place) bool {
		uncovered := func(s Symbol) bool { return !holds(covered, s.Lines[0]) || !holds(covered, s.Lines[1]) }
		return p.Path == f.target && (len(c.Symbols) == 0 || !slices.ContainsFunc(outline.declared(p.Symbol), uncovered))
	}), err
}

// stampUsed gives the stamp of a used symbol's file, with that symbol's fingerprint in it.
func (j *Judge) stampUsed(used Place) *fold.Stamp {
	stamp := j.usage.stamps[used.Path]
	if stamp != nil && stamp.Symbols[used.Symbol] != "" {
		return stamp
	}
	f := j.read(used.Path)
	outline := j.outlineOf(f)
	if outline == nil {
		return nil
	}
	if stamp == nil {
		stamp = &fold.Stamp{Path: used.Path, Hash: f.hash, Blob: j.blobOf(f), Version: outline.Version, Symbols: map[string]string{}}
		j.usage.stamps[used.Path] = stamp
	}
	stamp.Symbols[used.Symbol] = cmp.Or(outline.own(used.Symbol), outline.Whole)
	return stamp
}

// judgeUses adds to a verdict what has become of the code that the claim uses. The claim's file is now at where.
func (j *Judge) judgeUses(c fold.Claim, where string, v *Verdict) {
	if _, resolved := c.Stamp.Uses[c.Key]; !resolved && v.State == Changed {
		return // What it uses now says nothing of what it used then.
	}
	uses, complete := j.usesOf(c, *v)
	changedHere := v.State == Changed
	for _, use := range uses {
		switch outcome := j.outcomeOf(use); {
		case !outcome.changed:
		case outcome.Path == where:
			changedHere = true
		case !slices.Contains(v.Uses, outcome.Place):
			v.Uses = append(v.Uses, outcome.Place)
		}
	}
	if changedHere || len(v.Uses) > 0 {
		v.State, v.OnlyUses = Changed, !changedHere
	} else {
		v.OneFile = !complete
	}
}

func (j *Judge) outcomeOf(use fold.Use) useOutcome {
	outcome := useOutcome{Place: Place{use.File.Path, use.Symbol}}
	if hash := j.hashAt(use.File.Path); hash != "" && hash == use.File.Hash {
		return outcome
	}
	key := usedSymbol{use.File.Path, use.File.Hash, use.Symbol}
	if known, ok := j.usage.outcomes[key]; ok {
		return known
	}
	now := j.read(use.File.Path)
	if now == nil {
		now = j.locate(fold.Claim{Path: use.File.Path, Stamp: use.File})
	}
	if now != nil {
		outcome.Path = now.path
	}
	if now == nil || !j.matches(use.File, now) {
		outcome = j.compareUse(use, now, outcome.Place)
	}
	j.usage.outcomes[key] = outcome
	return outcome
}

func (j *Judge) compareUse(use fold.Use, now *file, place Place) useOutcome {
	was := use.File.Symbols[use.Symbol]
	if was == "" || use.File.Version != j.parser.OutlineVersion(place.Path) {
		was = j.stampedOutline(use.File).own(use.Symbol)
	}
	outline := j.outlineOf(now)
	if is := outline.own(use.Symbol); is != "" || was == "" || outline != nil && outline.Whole == was {
		return useOutcome{place, was == "" || is != was && outline.Whole != was}
	}
	// Its users need not change when it moves within a package, or behind a module that passes it on.
	if found := j.findSymbol(use.File, use.Symbol, now); len(found) == 1 && found[0].Symbol == use.Symbol {
		return useOutcome{found[0], j.outlineOf(j.read(found[0].Path)).own(use.Symbol) != was}
	}
	return useOutcome{place, true}
}

// hashAt is the hash of the plain file at a path, or "" if it takes more to tell. Most used files are as they were,
// and this spares them the decoding, and a look for links in each of their folders.
func (j *Judge) hashAt(file string) string {
	hash, known := j.usage.hashes[file]
	if known {
		return hash
	}
	if f := j.files[file]; f != nil && f.raw != nil && f.target == file {
		hash = f.hash
	} else if isPlainPath(file) && j.isDirect(path.Dir(file)) {
		if info, err := os.Lstat(j.repo.Abs(file)); err == nil && info.Mode().IsRegular() && info.Size() <= maxText {
			hash = j.hashOfFile(j.repo.Abs(file))
		}
	}
	j.usage.hashes[file] = hash
	return hash
}

// hashOfFile reads through one small buffer, since a short call pays more for new memory than for hashing.
func (j *Judge) hashOfFile(abs string) string {
	f, err := os.Open(abs)
	if err != nil {
		return ""
	}
	defer f.Close()
	if j.usage.buffer == nil {
		j.usage.buffer = make([]byte, 16<<10)
	}
	digest := sha256.New()
	if _, err := io.CopyBuffer(digest, struct{ io.Reader }{f}, j.usage.buffer); err != nil { // A file would bring its own buffer.
		return ""
	}
	return formatHash(digest.Sum(nil))
}

func (j *Judge) isDirect(folder string) bool {
	direct, known := j.usage.folders[folder]
	if !known {
		direct = folder == "."
		if !direct && !strings.EqualFold(path.Base(folder), ".git") && j.isDirect(path.Dir(folder)) {
			info, err := os.Lstat(j.repo.Abs(folder))
			direct = err == nil && info.Mode().Type() == os.ModeDir
		}
		j.usage.folders[folder] = direct
	}
	return direct
}

// Reaches reports whether a claim rests on a file beside its own that passes a test, or may do so.
func (j *Judge) Reaches(c fold.Claim, test func(path string) bool) bool {
	if c.Stamp == nil {
		return false
	}
	uses, _ := j.usesOf(c, Verdict{})
	return j.Strayed(c) || slices.ContainsFunc(uses, func(use fold.Use) bool {
		return test(use.File.Path) || test(j.outcomeOf(use).Path)
	})
}

// UseDiffersFrom reports whether a used symbol is now other than in a commit.
func (j *Judge) UseDiffersFrom(commit string, used Place) bool {
	then, now := j.fileAt(commit, used.Path), j.read(used.Path)
	if then == nil || now == nil {
		return then != now
	}
	return then.hash != now.hash && j.outlineOf(then).own(used.Symbol) != j.outlineOf(now).own(used.Symbol)
}

// fileAt is the file that a commit has at a path, or nil.
func (j *Judge) fileAt(commit, path string) *file {
	key := commit + ":" + path
	f, known := j.past[key]
	if !known {
		if raw, err := j.repo.ReadFileAt(commit, path); err == nil {
			f = newFile(path, raw)
		}
		if len(j.past) >= maxRemembered {
			clear(j.past)
		}
		j.past[key] = f
	}
	return f
}
