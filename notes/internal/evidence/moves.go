package evidence

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/notes/internal/fold"
)

const (
	// maxHops bounds the renames followed for one file.
	maxHops = 16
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

// tracker is what a judge has found out about files that are not where their claims say. Each part is filled when first needed.
type tracker struct {
	trails         *trails
	trees, renames map[string]map[string]string
	blobs          map[string][]byte
	sparse         map[string]string

	uncommitted *uncommittedMoves
	newFiles    map[string]string
	newPool     *pool
	origins     *origins

	stubs    map[string]stub
	surveyed bool
}

// Follow finds where the files of those claims went that are no longer at their paths. Judge does so too, but one at a time.
func (j *Judge) Follow(claims []fold.Claim) {
	j.followStubs(claims)
	lost, sparse := j.lost(claims)
	j.quickFollow(lost)
	claimsAt := func(path string) []fold.Claim { return lost[path] }
	found := j.trails(slices.Collect(maps.Keys(lost)), claimsAt)
	var pending []string
	for path := range lost {
		if at := found[path].At; j.present(at) {
			j.moves[path] = at
		} else {
			pending = append(pending, path)
		}
	}
	if len(pending) > 0 {
		j.placeAmongNew(pending, claimsAt, false)
	}
	for _, path := range pending {
		j.moves[path] = only(j.rememberedMoves().Places[path])
	}
	j.prefetch(sparse)
}

// isPlainPath tells the paths that git can be asked about from what a foreign log may hold.
func isPlainPath(p string) bool {
	leadsOut := p == ".." || strings.HasPrefix(p, "/") || strings.HasPrefix(p, "../")
	return p == path.Clean(p) && p != "." && !leadsOut && !strings.Contains(p, "\x00")
}

// lost gives the claims whose files have yet to be followed, and the blobs of those that a sparse checkout leaves out.
func (j *Judge) lost(claims []fold.Claim) (lost map[string][]fold.Claim, sparse []string) {
	lost = map[string][]fold.Claim{}
	for _, c := range claims {
		if _, followed := j.moves[c.Path]; followed || !j.repo.IsGit() || !isPlainPath(c.Path) {
			continue
		}
		info, err := os.Lstat(j.repo.Abs(c.Path))
		if err != nil && j.isSparse(c.Path) {
			sparse = append(sparse, j.Sparse()[c.Path])
		} else if err != nil || info.IsDir() || j.speller.IsLoose(c.Path) {
			lost[c.Path] = append(lost[c.Path], c)
		}
	}
	return lost, sparse
}

// trails gives the trail of each of the paths, and of others.
func (j *Judge) trails(paths []string, claimsAt func(path string) []fold.Claim) map[string]trail {
	if len(paths) == 0 || j.head() == "" {
		return nil
	}
	cached := j.tracker.trails
	if cached == nil {
		cached = new(trails)
		if !j.cache().LoadJSON(j.packName("trails"), cached) || cached.Paths == nil {
			cached = &trails{Head: j.head(), Paths: map[string]trail{}}
		}
		j.tracker.trails = cached
	}
	known := func(path string) bool { _, ok := cached.Paths[path]; return ok }
	if cached.Head == j.head() && !slices.ContainsFunc(paths, func(path string) bool { return !known(path) }) {
		return cached.Paths
	}
	tree := j.treeOf(j.head())
	if cached.Head != j.head() {
		j.advance(cached, tree)
	}
	unknown := slices.DeleteFunc(slices.Clone(paths), known)
	walked, err := j.walk(unknown, tree)
	if err != nil {
		j.warn(err)
		return cached.Paths
	}
	j.searchTree(unknown, claimsAt, walked)
	for _, path := range unknown {
		cached.Paths[path] = walked[path]
	}
	j.cache().SaveJSON(j.packName("trails"), cached)
	return cached.Paths
}

// advance keeps the trails that the commits since the cached HEAD cannot have altered.
func (j *Judge) advance(cached *trails, tree map[string]string) {
	added, err := j.repo.AddedBetween(cached.Head, j.head())
	names, kinds := map[string]bool{}, map[string]bool{}
	for _, file := range added {
		names[path.Base(file)], kinds[path.Ext(file)] = true, true
	}
	maps.DeleteFunc(cached.Paths, func(lost string, t trail) bool {
		switch {
		case err != nil || tree[lost] != "":
			return true
		case t.At != "":
			return tree[t.At] == ""
		}
		// A file that was gone can come back only as an added one, and does so under its name or kind.
		return names[path.Base(lost)] || t.Deleted == "" && kinds[path.Ext(lost)]
	})
	cached.Head = j.head()
}

// walk follows each path through the renames of HEAD's history.
func (j *Judge) walk(paths []string, tree map[string]string) (map[string]trail, error) {
	walked, moving := map[string]trail{}, map[string]string{}
	for _, path := range paths {
		moving[path] = path
	}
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
			moving[path] = j.renamesIn(commit)[at]
			if moving[path] == "" {
				walked[path] = trail{Deleted: commit}
				delete(moving, path)
			}
		}
	}
	respell(walked, tree)
	return walked, nil
}

// respell leads a path that history never had to the one file that differs from it only in case or Unicode form.
func respell(walked map[string]trail, tree map[string]string) {
	unknown := map[string][]string{}
	for path, t := range walked {
		if t == (trail{}) {
			unknown[gitint.FoldPath(path)] = append(unknown[gitint.FoldPath(path)], path)
		}
	}
	if len(unknown) == 0 {
		return
	}
	spellings := map[string][]string{}
	for file := range tree {
		for _, path := range unknown[gitint.FoldPath(file)] {
			spellings[path] = append(spellings[path], file)
		}
	}
	for path, files := range spellings {
		walked[path] = trail{At: only(files)}
	}
}

func (j *Judge) renamesIn(commit string) map[string]string {
	t := &j.tracker
	if t.renames == nil {
		t.renames = map[string]map[string]string{"": {}}
	}
	if t.renames[commit] == nil {
		var err error
		if t.renames[commit], err = j.repo.RenamesIn(commit); err != nil {
			j.warn(err)
		}
	}
	return t.renames[commit]
}

// treeOf gives the blobs of a commit, or of a commit's parent if it ends in ^. It is empty if the clone lacks that commit.
func (j *Judge) treeOf(commit string) map[string]string {
	const mostKept = 4
	t := &j.tracker
	if commit == "" || strings.Trim(strings.TrimSuffix(commit, "^"), "0123456789abcdef") != "" {
		return nil
	}
	if t.trees[commit] == nil {
		if t.trees == nil || len(t.trees) >= mostKept {
			t.trees = map[string]map[string]string{j.head(): t.trees[j.head()]}
		}
		t.trees[commit], _ = j.repo.BlobsAt(commit)
	}
	return t.trees[commit]
}

// searchTree looks in HEAD for files whose rename history does not show: the clone is shallow, the old path was never
// committed, or the edit was too large for git to see a rename. Files that stood beside a lost one are not it.
func (j *Judge) searchTree(paths []string, claimsAt func(path string) []fold.Claim, walked map[string]trail) {
	type company struct{ commit, ext string }
	groups := map[company][]lostFile{}
	for _, lost := range paths {
		if walked[lost].At != "" {
			continue
		}
		claims := claimsAt(lost)
		if i := slices.IndexFunc(claims, func(c fold.Claim) bool { return c.Stamp != nil }); i >= 0 {
			key := company{claims[i].Stamp.Head, path.Ext(lost)}
			if walked[lost].Deleted != "" {
				key.commit = walked[lost].Deleted + "^"
			}
			groups[key] = append(groups[key], lostFile{path: lost, claims: claims})
		}
	}
	// Those whose commits the clone lacks have the same candidates, and are sought together.
	for _, key := range slices.Collect(maps.Keys(groups)) {
		if alone := (company{ext: key.ext}); key != alone && len(j.treeOf(key.commit)) == 0 {
			groups[alone] = append(groups[alone], groups[key]...)
			delete(groups, key)
		}
	}
	for key, lost := range groups {
		for _, candidates := range j.candidatesInTree(lost, j.treeOf(key.commit)) {
			if len(lost) == 0 {
				break
			}
			for path, places := range j.seek(lost, j.newPool(candidates)) {
				walked[path] = trail{At: only(places), Deleted: walked[path].Deleted}
			}
			lost = slices.DeleteFunc(lost, func(l lostFile) bool { return walked[l.path].At != "" })
		}
	}
}

// candidatesInTree gives the files with the name or the blob of a lost one, and then, unless they are too many, all of its kind.
func (j *Judge) candidatesInTree(lost []lostFile, beside map[string]string) [][]string {
	telling := map[string]bool{}
	for _, l := range lost {
		telling[path.Base(l.path)] = true
		for _, blob := range stampedBlobs(l.claims) {
			telling[blob] = true
		}
	}
	var alike, all []string
	for file, blob := range j.treeOf(j.head()) {
		if beside[file] != "" || strings.HasPrefix(file, ".coldstart/") || path.Ext(file) != path.Ext(lost[0].path) {
			continue
		}
		all = append(all, file)
		if telling[blob] || telling[path.Base(file)] {
			alike = append(alike, file)
		}
	}
	if len(all) > len(alike)+maxCandidates {
		return [][]string{alike}
	}
	return [][]string{alike, all}
}
