package evidence

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/notes/internal/fold"
)

const (
	// maxHops bounds the renames followed for one file.
	maxHops = 16
	// minLikeness is git's own threshold for a rename.
	minLikeness = 0.5
	// maxCandidates bounds the files read in search of one that is gone.
	maxCandidates = 2000
)

// A trail is what the commits say about a path that is not in the work tree.
type trail struct {
	// At is the file's path in HEAD, or "" if it has none.
	At string
	// Deleted is the commit that ended the trail, or "" if this clone's history never had the path.
	Deleted string
}

// trails are cached, since a note on a deleted file would otherwise cost every call a walk through history.
type trails struct {
	Head  string
	Paths map[string]trail
}

// Follow finds where the files of those claims went that are no longer at their paths. Judge does so too, but one at a time.
func (j *Judge) Follow(claims []fold.Claim) {
	lost := j.lost(claims)
	if len(lost) == 0 {
		return
	}
	found := j.trails(slices.Collect(maps.Keys(lost)), func(path string) []fold.Claim { return lost[path] })
	var fresh []string
	for path, claims := range lost {
		if at := found[path].At; at != "" && j.Exists(at) {
			j.moves[path] = at
			continue
		}
		if fresh == nil {
			fresh = j.newFiles()
		}
		j.moves[path] = j.likeliest(claims, j.lastSeen(claims, found[path]), fresh)
	}
}

// Origins picks those of the absent paths that may have moved to one of the targets. It spares the work of Follow,
// and of loading their claims, for the many that are known to be gone for good.
func (j *Judge) Origins(absent, targets []string, claimsAt func(path string) []fold.Claim) []string {
	absent = slices.DeleteFunc(slices.Clone(absent), func(path string) bool { return !isPlainPath(path) })
	if len(absent) == 0 || !j.repo.IsGit() {
		return nil
	}
	found := j.trails(absent, claimsAt)
	var committed map[string]string
	return slices.DeleteFunc(absent, func(path string) bool {
		at := found[path].At
		if at != "" && j.Exists(at) {
			return !slices.Contains(targets, at)
		}
		if committed == nil && j.head() != "" {
			committed = j.blobsAtHead(targets...)
		}
		return !slices.ContainsFunc(targets, func(target string) bool { return committed[target] == "" })
	})
}

// isPlainPath tells the paths that git can be asked about from what a foreign log may hold.
func isPlainPath(p string) bool {
	leadsOut := p == ".." || strings.HasPrefix(p, "/") || strings.HasPrefix(p, "../")
	return p == path.Clean(p) && p != "." && !leadsOut && !strings.Contains(p, "\x00")
}

func (j *Judge) lost(claims []fold.Claim) map[string][]fold.Claim {
	lost := map[string][]fold.Claim{}
	for _, c := range claims {
		if _, followed := j.moves[c.Path]; followed || !j.repo.IsGit() || !isPlainPath(c.Path) {
			continue
		}
		if info, err := os.Lstat(j.repo.Abs(c.Path)); err != nil || info.IsDir() {
			lost[c.Path] = append(lost[c.Path], c)
		}
	}
	return lost
}

func (j *Judge) trails(paths []string, claimsAt func(path string) []fold.Claim) map[string]trail {
	if j.head() == "" {
		return nil
	}
	name := fmt.Sprintf("notes-trails-%016x", xxhash.Sum64String(j.repo.Root))
	var cached trails
	if !j.loadJSON(name, &cached) || cached.Paths == nil {
		cached = trails{Head: j.head(), Paths: map[string]trail{}}
	}
	known := func(path string) bool { _, ok := cached.Paths[path]; return ok }
	if cached.Head == j.head() && !slices.ContainsFunc(paths, func(path string) bool { return !known(path) }) {
		return cached.Paths
	}
	tree := j.blobsAtHead()
	if cached.Head != j.head() {
		j.advance(&cached, tree)
	}
	unknown := slices.DeleteFunc(slices.Clone(paths), known)
	walked, err := j.walk(unknown, tree)
	if err != nil {
		j.warn(err)
		return cached.Paths
	}
	for _, path := range unknown {
		t := walked[path]
		if t.At == "" {
			t.At = j.searchTree(claimsAt(path), t, tree)
		}
		cached.Paths[path] = t
	}
	j.saveJSON(name, cached)
	return cached.Paths
}

// advance keeps the trails that the commits since the cached HEAD cannot have altered.
func (j *Judge) advance(cached *trails, tree map[string]string) {
	added, err := j.repo.AddedBetween(cached.Head, j.head())
	maps.DeleteFunc(cached.Paths, func(lost string, t trail) bool {
		switch {
		case err != nil || tree[lost] != "":
			return true
		case t.At != "":
			return tree[t.At] == ""
		}
		// A file that was gone can come back only as an added one, and does so under its name or kind.
		return slices.ContainsFunc(added, func(file string) bool {
			return path.Base(file) == path.Base(lost) || t.Deleted == "" && path.Ext(file) == path.Ext(lost)
		})
	})
	cached.Head = j.head()
}

// walk follows each path through the renames of HEAD's history.
func (j *Judge) walk(paths []string, tree map[string]string) (map[string]trail, error) {
	walked, moving := map[string]trail{}, map[string]string{}
	for _, path := range paths {
		moving[path] = path
	}
	renames := map[string]map[string]string{}
	for range maxHops {
		for path, at := range moving {
			if tree[at] != "" {
				walked[path] = trail{At: at}
				delete(moving, path)
			}
		}
		deleted, err := j.repo.Deletions(j.head(), slices.Sorted(maps.Values(moving)))
		if err != nil {
			return nil, err
		}
		for path, at := range moving {
			commit := deleted[at]
			if commit != "" && renames[commit] == nil {
				if renames[commit], err = j.repo.RenamesIn(commit); err != nil {
					return nil, err
				}
			}
			moving[path] = renames[commit][at]
			if moving[path] == "" {
				walked[path] = trail{Deleted: commit}
				delete(moving, path)
			}
		}
	}
	return walked, nil
}

// searchTree looks in HEAD for a file whose rename history does not show: the clone is shallow, the old path was never
// committed, or the edit was too large for git to see a rename. Files that stood beside the lost one are not it.
func (j *Judge) searchTree(claims []fold.Claim, t trail, tree map[string]string) string {
	i := slices.IndexFunc(claims, func(c fold.Claim) bool { return c.Stamp != nil })
	if i < 0 {
		return ""
	}
	lost, stamp := claims[i].Path, claims[i].Stamp
	var beside map[string]string
	if t.Deleted != "" {
		beside, _ = j.repo.BlobsAt(t.Deleted + "^") // with no parent to be had, nothing is ruled out
	} else if stamp.Head != "" && strings.Trim(stamp.Head, "0123456789abcdef") == "" {
		beside, _ = j.repo.BlobsAt(stamp.Head)
	}
	var alike, others []string
	for file, blob := range tree {
		switch {
		case beside[file] != "" || strings.HasPrefix(file, ".coldstart/") || path.Ext(file) != path.Ext(lost):
		case blob == stamp.Blob || path.Base(file) == path.Base(lost):
			alike = append(alike, file)
		default:
			others = append(others, file)
		}
	}
	before := j.lastSeen(claims, t)
	if found := j.likeliest(claims, before, alike); found != "" {
		return found
	}
	return j.likeliest(claims, before, others)
}

// lastSeen gives the versions of a lost file that can still be had.
func (j *Judge) lastSeen(claims []fold.Claim, t trail) []*file {
	var versions []*file
	if t.At != "" {
		if text, err := j.repo.ReadBlob(j.headBlob(t.At)); err == nil {
			versions = append(versions, newFile(t.At, text))
		}
	}
	for _, c := range claims {
		if c.Stamp != nil {
			if f := j.stamped(c.Stamp); f != nil && !slices.Contains(versions, f) {
				versions = append(versions, f)
			}
		}
	}
	return versions
}

func (j *Judge) newFiles() []string {
	files, err := j.repo.NewFiles()
	if err != nil {
		j.warn(err)
	}
	return slices.DeleteFunc(append([]string{}, files...), func(file string) bool { return strings.HasPrefix(file, ".coldstart/") })
}

// likeliest picks the one candidate that is most like the lost file, and like enough. A tie is no answer.
func (j *Judge) likeliest(claims []fold.Claim, before []*file, candidates []string) string {
	lost := claims[0].Path
	if len(candidates) > maxCandidates {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(file string) bool { return path.Base(file) != path.Base(lost) })
	}
	best, bestScore := "", 0.0
	for _, candidate := range candidates {
		f := j.read(candidate)
		if f == nil || f.raw != nil && len(bytes.TrimSpace(f.text)) == 0 {
			continue
		}
		score := j.likeness(claims, before, f)
		if score < minLikeness {
			continue
		}
		if path.Base(candidate) == path.Base(lost) {
			score += 0.01
		}
		if score > bestScore {
			best, bestScore = candidate, score
		} else if score == bestScore {
			best = ""
		}
	}
	return best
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
