package evidence

import (
	"bytes"
	"cmp"
	"slices"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/notes/internal/fold"
)

// Texts keeps the stamped text of files that git does not hold.
type Texts interface {
	KeepText(blob string, text []byte) error
	Texts(blob string) [][]byte
}

// maxRemembered bounds the files held in memory while a whole notebook is judged.
const maxRemembered = 256

// A Judge looks at the work tree at one moment. Whatever it cannot find out makes a claim look stale, never sound.
type Judge struct {
	repo    *gitint.Repo
	parser  Parser
	texts   Texts
	cache   func() *cache.Folder
	warn    func(error)
	speller *gitint.Speller

	files      map[string]*file
	past       map[string]*file
	outlines   map[string]*Outline
	held       int
	moves      map[string]string
	ignored    map[string]bool
	committed  headTree
	pruned     bool
	extraction string
	usage      usage
	search     whereabouts
	tracker    tracker
}

// New makes a judge. It tells warn of the failures that it works around.
func New(repo *gitint.Repo, parser Parser, texts Texts, cache func() *cache.Folder, warn func(error)) *Judge {
	return &Judge{repo: repo, parser: parser, texts: texts, cache: cache, warn: warn, speller: repo.Speller(),
		files: map[string]*file{}, past: map[string]*file{}, outlines: map[string]*Outline{}, moves: map[string]string{},
		ignored: map[string]bool{}, usage: newUsage(), search: whereabouts{
			found: map[string]map[string]finding{}, changed: map[string][]*file{}, departed: map[string][]Move{},
		}}
}

// Judge gives the state of a claim.
func (j *Judge) Judge(c fold.Claim) Verdict {
	verdict := j.inOwnFile(c)
	if verdict.State != Missing && verdict.State != Unverified {
		j.judgeUses(c, cmp.Or(verdict.MovedTo, c.Path), &verdict)
	}
	return verdict
}

// inOwnFile judges a claim without what it uses.
func (j *Judge) inOwnFile(c fold.Claim) Verdict {
	verdict, now := Verdict{State: Missing, FileGone: true}, j.locate(c)
	if now != nil {
		verdict = Verdict{State: j.compare(c, now)}
		if now.path != c.Path {
			verdict.MovedTo = now.path
		}
	}
	switch verdict.State {
	case Missing:
		if c.Stamp != nil && len(c.Symbols) > 0 {
			j.followSymbols(c, now, &verdict)
		}
	case Fresh, Intact:
		verdict.NoSymbol = j.undeclared(c, now)
		if verdict.NoSymbol != "" {
			verdict.State = Unverified
		} else if verdict.MovedTo != "" {
			verdict.State = Moved
		}
	}
	return verdict
}

// undeclared gives a name of the claim that its file does not declare. In a file without symbols a name need only occur.
func (j *Judge) undeclared(c fold.Claim, f *file) string {
	for _, name := range c.Symbols {
		if c.Stamp != nil && c.Stamp.Symbols[name] != "" || !f.plain() {
			continue
		}
		outline := j.outlineOf(f)
		if len(j.named(outline, name)) == 0 && (len(outline.symbols()) > 0 || !j.mentions(f, name)) {
			return name
		}
	}
	return ""
}

// Undeclared gives a name of the claim that its file does not declare now, or "".
func (j *Judge) Undeclared(c fold.Claim) string {
	now := j.locate(c)
	if now == nil {
		return ""
	}
	c.Stamp = nil
	return j.undeclared(c, now)
}

// Where is the path that the claim's file has now, or had last.
func (j *Judge) Where(c fold.Claim) string {
	j.Follow([]fold.Claim{c})
	return cmp.Or(j.moves[c.Path], j.behindStub(c), c.Path)
}

// locate gives the claim's file as it is now, wherever it has moved.
func (j *Judge) locate(c fold.Claim) *file {
	if f := j.read(cmp.Or(j.behindStub(c), c.Path)); f != nil {
		return f
	}
	j.Follow([]fold.Claim{c})
	if j.moves[c.Path] == "" {
		return nil
	}
	return j.read(j.moves[c.Path])
}

func (j *Judge) compare(c fold.Claim, now *file) State {
	switch {
	case c.Stamp == nil:
		return Unverified
	case j.matches(c.Stamp, now):
		return Fresh
	}
	before := j.fingerprints(c, j.parser.OutlineVersion(now.path))
	if before == nil {
		return Changed
	}
	after := j.outlineOf(now)
	switch {
	case after == nil:
		return Changed
	case after.Whole == before.Whole:
		return Intact
	case len(c.Symbols) == 0:
		return Changed
	}
	state := Intact
	for _, name := range c.Symbols {
		was, is := before.Symbols[name], j.fingerprint(after, name)
		// A file that gives no symbols at all but still has the word may only have failed to parse.
		unparsed := len(after.Symbols) == 0 && j.mentions(now, name)
		switch {
		case was != "" && is == "" && !unparsed:
			return Missing
		case was == "" || was != is:
			state = Changed
		}
	}
	return state
}

// fingerprints gives the claim's stamp with fingerprints of that version, from the stamped text if need be.
// It is nil if they cannot be had.
func (j *Judge) fingerprints(c fold.Claim, version string) *fold.Stamp {
	unrecorded := func(name string) bool { _, ok := c.Stamp.Symbols[name]; return !ok }
	comparable := c.Stamp.Whole != "" && c.Stamp.Version == version
	if comparable && !slices.ContainsFunc(c.Symbols, unrecorded) {
		return c.Stamp
	}
	outline := j.stampedOutline(c.Stamp)
	if outline != nil && outline.Version == version {
		return j.withFingerprints(*c.Stamp, outline, c.Symbols)
	}
	if comparable {
		return c.Stamp
	}
	return nil
}

func (j *Judge) withFingerprints(stamp fold.Stamp, outline *Outline, symbols []string) *fold.Stamp {
	stamp.Version, stamp.Whole, stamp.Symbols = outline.Version, outline.Whole, map[string]string{}
	stamp.Bodies = map[string]string{}
	for _, name := range symbols {
		stamp.Symbols[name], stamp.Bodies[name] = j.fingerprint(outline, name), bodyOf(j.named(outline, name))
	}
	return &stamp
}

// Line is where the claim's first symbol begins now, or 1.
func (j *Judge) Line(c fold.Claim) int {
	if now := j.locate(c); now != nil && len(c.Symbols) > 0 && !j.withheld(now) {
		if found := j.named(j.outlineOf(now), c.Symbols[0]); len(found) > 0 {
			return found[0].Lines[0]
		}
	}
	return 1
}

// DiffersFrom reports whether the claim's code is now other than in a commit.
func (j *Judge) DiffersFrom(commit string, c fold.Claim) bool {
	now, paths := j.locate(c), []string{c.Path}
	if now != nil {
		paths = []string{now.target, c.Path}
	}
	for _, path := range slices.Compact(paths) {
		raw, err := j.repo.ReadFileAt(commit, path)
		if err != nil {
			continue
		}
		if now == nil {
			return true
		}
		then := newFile(path, raw)
		if j.matches(&fold.Stamp{Hash: then.hash}, now) {
			return false
		}
		before, after := j.parse(then), j.parse(now)
		if before == nil || after == nil {
			return true
		}
		differs := len(c.Symbols) == 0
		for _, name := range c.Symbols {
			was, is := j.fingerprint(before, name), j.fingerprint(after, name)
			// A name that was never a symbol is judged by the whole file.
			differs = differs || was != is || was == "" && bytes.Contains(then.text, []byte(name))
		}
		return differs && before.Whole != after.Whole
	}
	return now != nil && !j.withheld(now)
}
