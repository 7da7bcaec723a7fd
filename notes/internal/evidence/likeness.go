package evidence

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"coldstart/notes/internal/fold"
)

const (
	// minLikeness is git's own threshold for a rename.
	minLikeness = 0.5
	// maxCompared bounds the files that are compared with one that is gone. A line in more files than that tells none apart.
	maxCompared = 16
)

// A pool holds the files among which lost ones are sought. Each is read once and listed under what it contains,
// so the search for many files takes linear time.
type pool struct {
	paths []string
	// same lists the files under each hash and blob id of theirs, and under "", each joined with every ending of the path.
	same map[[2]string][]string
	// lines and words are made when an edited file, or one whose old text is lost, first needs them.
	lines, words map[uint64][]string
}

// endings lists the endings of a path, from the whole of it to none.
func endings(file string) []string {
	found := []string{file}
	for file != "" {
		_, file, _ = strings.Cut(file, "/")
		found = append(found, file)
	}
	return found
}

func (j *Judge) newPool(paths []string) *pool {
	p := &pool{same: map[[2]string][]string{}}
	for _, candidate := range slices.Sorted(slices.Values(paths)) {
		f := j.read(candidate)
		if f == nil || f.raw != nil && len(bytes.TrimSpace(f.text)) == 0 {
			continue
		}
		p.paths = append(p.paths, candidate)
		contents := []string{"", f.hash}
		if f.raw != nil {
			lf := withLF(f.raw)
			contents = append(contents, hashOf(lf), j.repo.BlobID(lf))
		}
		for _, content := range slices.Compact(contents) {
			for _, ending := range endings(candidate) {
				p.same[[2]string{content, ending}] = append(p.same[[2]string{content, ending}], candidate)
			}
		}
	}
	return p
}

// nearest gives those of the files with a content whose paths end most like the lost one's.
func (p *pool) nearest(content, lost string) []string {
	for _, ending := range endings(lost) {
		if found := p.same[[2]string{content, ending}]; len(found) > 0 {
			return found[:min(len(found), maxCompared)]
		}
	}
	return nil
}

// A lostFile is what is known of a file that is sought.
type lostFile struct {
	path   string
	claims []fold.Claim
	// blob is that of its last commit, if it has one.
	blob string
}

// copies gives the files of the pool that are the lost one unedited.
func (p *pool) copies(lost lostFile) []string {
	contents := []string{lost.blob}
	for _, c := range lost.claims {
		if c.Stamp != nil {
			contents = append(contents, c.Stamp.Hash, c.Stamp.Blob)
		}
	}
	for _, content := range contents {
		if found := p.nearest(content, lost.path); content != "" && len(found) > 0 {
			return found
		}
	}
	return nil
}

// seek gives, for each lost file, the files of the pool that are most like it, and like enough. Several are a tie.
func (j *Judge) seek(lost []lostFile, p *pool) map[string][]string {
	found := map[string][]string{}
	var edited []lostFile
	var blobs []string
	for _, l := range lost {
		found[l.path] = p.copies(l)
		if len(found[l.path]) == 0 && len(p.paths) > 0 {
			edited = append(edited, l)
			blobs = append(append(blobs, l.blob), stampedBlobs(l.claims)...)
		}
	}
	j.prefetch(blobs)
	for _, l := range edited {
		before := j.lastSeen(l)
		found[l.path] = j.likeliest(l, before, j.shortlist(l, before, p))
	}
	return found
}

func stampedBlobs(claims []fold.Claim) (blobs []string) {
	for _, c := range claims {
		if c.Stamp != nil {
			blobs = append(blobs, c.Stamp.Blob)
		}
	}
	return blobs
}

// lastSeen gives the versions of a lost file that can still be had.
func (j *Judge) lastSeen(lost lostFile) (versions []*file) {
	if text, err := j.readBlob(lost.blob, lost.path); err == nil {
		versions = append(versions, newFile(lost.path, text))
	}
	for _, c := range lost.claims {
		if c.Stamp != nil {
			if f := j.stamped(c.Stamp); f != nil && !slices.Contains(versions, f) {
				versions = append(versions, f)
			}
		}
	}
	return versions
}

// shortlist picks the files that are worth comparing: those of a like path, and those with most of its rare lines or names.
func (j *Judge) shortlist(lost lostFile, before []*file, p *pool) []string {
	if len(p.paths) <= maxCompared {
		return p.paths
	}
	shared := map[string]int{}
	count := func(holders []string) {
		if len(holders) > maxCompared {
			return
		}
		for _, holder := range holders {
			shared[holder]++
		}
	}
	for _, old := range before {
		if p.lines == nil {
			p.lines = j.holders(p, func(r rune) bool { return r == '\n' })
		}
		for line := range bytes.Lines(old.text) {
			count(p.lines[xxhash.Sum64(bytes.TrimSpace(line))])
		}
	}
	for _, c := range lost.claims {
		for _, name := range c.Symbols {
			if len(before) == 0 && p.words == nil {
				p.words = j.holders(p, endsWord)
			}
			for _, segment := range j.parser.SymbolSegments(name) {
				count(p.words[xxhash.Sum64String(segment)])
			}
		}
	}
	best := slices.SortedFunc(maps.Keys(shared), func(a, b string) int { return cmp.Or(shared[b]-shared[a], strings.Compare(a, b)) })
	best = append(best[:min(len(best), maxCompared)], p.nearest("", lost.path)...)
	slices.Sort(best)
	return slices.Compact(best)
}

func endsWord(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// holders splits the files of a pool into pieces, and lists under each piece's hash the files that have it.
func (j *Judge) holders(p *pool, isBreak func(rune) bool) map[uint64][]string {
	holders := map[uint64][]string{}
	for _, candidate := range p.paths {
		f := j.read(candidate)
		if f == nil || !f.plain() {
			continue
		}
		for piece := range bytes.FieldsFuncSeq(f.text, isBreak) {
			key := xxhash.Sum64(bytes.TrimSpace(piece))
			if known := holders[key]; len(known) <= maxCompared && !slices.Contains(known, candidate) {
				holders[key] = append(known, candidate)
			}
		}
	}
	return holders
}

func (j *Judge) likeliest(lost lostFile, before []*file, candidates []string) (best []string) {
	bestScore := minLikeness
	for _, candidate := range candidates {
		f := j.read(candidate)
		if f == nil {
			continue
		}
		score := j.likeness(lost.claims, before, f)
		if score >= minLikeness && path.Base(candidate) == path.Base(lost.path) {
			score += 0.01
		}
		if score > bestScore {
			best, bestScore = []string{candidate}, score
		} else if score == bestScore {
			best = append(best, candidate)
		}
	}
	return best
}

// only is the one place that was found. A tie is no answer.
func only(places []string) string {
	if len(places) != 1 {
		return ""
	}
	return places[0]
}

// likeness is 1 for the same file. With edits it is the share of lines in common or, where the old text is lost,
// goes by the claimed symbols that the candidate declares unchanged.
func (j *Judge) likeness(claims []fold.Claim, before []*file, f *file) float64 {
	score, named, unchanged := 0.0, 0, 0
	for _, old := range before {
		if old.plain() && f.plain() {
			score = max(score, sharedLines(old.text, f.text))
		}
	}
	for _, c := range claims {
		if c.Stamp == nil {
			continue
		}
		if j.matches(c.Stamp, f) {
			return 1
		}
		for _, name := range c.Symbols {
			named++
			if score < minLikeness && c.Stamp.Symbols[name] != "" && j.mentions(f, name) {
				if outline := j.parse(f); outline != nil && j.fingerprint(outline, name) == c.Stamp.Symbols[name] {
					unchanged++
				}
			}
		}
	}
	if unchanged > 0 && 2*unchanged >= named {
		return minLikeness + 0.1*float64(unchanged)/float64(named)
	}
	return score
}

func sharedLines(a, b []byte) float64 {
	if 2*min(len(a), len(b)) < max(len(a), len(b))/2 {
		return 0
	}
	count, sizeA, sizeB, shared := map[string]int{}, 0, 0, 0
	for line := range bytes.Lines(a) {
		line = bytes.TrimSpace(line)
		count[string(line)]++
		sizeA += len(line)
	}
	for line := range bytes.Lines(b) {
		line = bytes.TrimSpace(line)
		sizeB += len(line)
		if count[string(line)] > 0 {
			count[string(line)]--
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(sizeA, sizeB, 1))
}
