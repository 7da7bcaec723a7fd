package evidence

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// A file often leaves a stub at its old path, which re-exports it. A claim goes on to the file when what is at its path
// is no longer like the stamped text, and either history has the rename, or the stub names a new file that is like it.
// A backup beside a file that was rewritten is neither.

const (
	maxStubBytes = 8 << 10
	// maxUnsaved is how many answers that took no run of git are not worth a write to the cache.
	maxUnsaved = 32
)

// A stub is what became of one stamped version of a file whose path is still there.
type stub struct {
	rewritten bool
	to        string
}

func stubKeyOf(c fold.Claim) string {
	if c.Stamp == nil {
		return ""
	}
	return c.Path + "\x00" + c.Stamp.Hash
}

func mayBeStub(info os.FileInfo) bool { return info.Mode().IsRegular() && info.Size() <= maxStubBytes }

// behindStub gives the path to which the claim's file has moved if a stub has taken its own, and otherwise "".
func (j *Judge) behindStub(c fold.Claim) string {
	j.followStubs([]fold.Claim{c})
	to := j.tracker.stubs[stubKeyOf(c)].to
	if to == "" || len(c.Symbols) == 0 {
		return to
	}
	// A symbol that stayed, or has a wrapper there, is judged where callers still find it.
	outlineOf := func(path string) *Outline {
		f := j.read(path)
		if f == nil {
			return nil
		}
		return j.outline(f.path, f.hash, func() *file { return f })
	}
	here, there := outlineOf(c.Path), outlineOf(to)
	stayed := func(name string) bool { return len(j.named(here, name)) > 0 }
	if here == nil || there == nil || slices.ContainsFunc(c.Symbols, stayed) {
		return ""
	}
	return to
}

// followStubs settles for many claims at once whether a stub has taken their paths.
func (j *Judge) followStubs(claims []fold.Claim) {
	t := &j.tracker
	if t.stubs == nil {
		t.stubs = map[string]stub{"": {}}
	}
	var open []fold.Claim
	versions := map[string]string{}
	for _, c := range claims {
		if _, settled := t.stubs[stubKeyOf(c)]; settled || !j.repo.IsGit() || !isPlainPath(c.Path) {
			continue
		}
		t.stubs[stubKeyOf(c)] = stub{}
		if info, err := os.Lstat(j.repo.Abs(c.Path)); err == nil && mayBeStub(info) {
			open, versions[c.Path] = append(open, c), versionFrom(info)
		}
	}
	if len(open) <= maxUnsaved { // Reading a few files that are about to be judged costs less than the cache.
		open = slices.DeleteFunc(open, j.isAsStamped)
	}
	if len(open) == 0 {
		return
	}
	known := j.openTable("stubs")
	defer known.close()
	defer known.save()
	const alike, unlike = " alike", " unlike"
	var unknown []fold.Claim
	for _, c := range open {
		if strings.HasPrefix(known.get(stubKeyOf(c)), versions[c.Path]+" ") {
			continue
		}
		known.set(stubKeyOf(c), versions[c.Path]+alike)
		if !j.isAsStamped(c) {
			unknown = append(unknown, c)
		}
	}
	j.prefetch(stampedBlobs(unknown))
	for _, c := range unknown {
		then, now := j.stamped(c.Stamp), j.read(c.Path)
		if then != nil && then.plain() && now.plain() && sharedLines(then.text, now.text) < minLikeness {
			known.set(stubKeyOf(c), versions[c.Path]+unlike)
		}
	}
	for _, c := range open {
		if strings.HasSuffix(known.get(stubKeyOf(c)), unlike) {
			t.stubs[stubKeyOf(c)] = stub{rewritten: true, to: j.successor(c, known, versions[c.Path])}
		}
	}
}

func (j *Judge) isAsStamped(c fold.Claim) bool {
	f := j.read(c.Path)
	return f == nil || j.matches(c.Stamp, f)
}

// successor finds the file that a rewritten one has become. What the commits say is remembered for this HEAD.
func (j *Judge) successor(c fold.Claim, known *table, version string) string {
	key, basis := "\x00"+stubKeyOf(c), j.head()+" "+version+" "
	to, remembered := strings.CutPrefix(known.get(key), basis)
	if !remembered {
		to = j.committedSuccessor(c)
		known.set(key, basis+to)
	}
	if j.present(to) {
		return to
	}
	return j.namedByStub(c, slices.Collect(maps.Keys(j.newFiles())))
}

func (j *Judge) committedSuccessor(c fold.Claim) string {
	if j.head() == "" {
		return ""
	}
	tree, beside := j.treeOf(j.head()), j.treeOf(c.Stamp.Head)
	if len(beside) > 0 {
		deleted, _ := j.repo.Deletions(c.Stamp.Head+".."+j.head(), []string{c.Path}) // without it, likeness still serves
		if renamed := j.renamesIn(deleted[c.Path])[c.Path]; renamed != "" {
			walked, _ := j.walk([]string{renamed}, tree)
			if at := walked[renamed].At; at != "" && at != c.Path {
				return at
			}
		}
	}
	return j.namedByStub(c, slices.DeleteFunc(slices.Collect(maps.Keys(tree)), func(file string) bool { return beside[file] != "" }))
}

// namedByStub picks the file that is like the stamped one, among those whose name or folder the stub mentions.
func (j *Judge) namedByStub(c fold.Claim, candidates []string) string {
	now := j.read(c.Path)
	if now == nil {
		return ""
	}
	words := " " + strings.Join(strings.FieldsFunc(string(now.text), endsWord), " ") + " "
	mentioned := func(name string) bool {
		parts := strings.FieldsFunc(name, endsWord)
		return len(parts) > 0 && strings.Contains(words, " "+strings.Join(parts, " ")+" ")
	}
	candidates = slices.DeleteFunc(candidates, func(file string) bool {
		if file == c.Path || path.Ext(file) != path.Ext(c.Path) {
			return true
		}
		stem, _, _ := strings.Cut(path.Base(file), ".")
		if path.Dir(file) == path.Dir(c.Path) {
			return !mentioned(stem) || strings.HasPrefix(path.Base(c.Path), stem+".")
		}
		return !mentioned(path.Base(path.Dir(file))) && (!mentioned(stem) || path.Base(file) == path.Base(c.Path))
	})
	if len(candidates) == 0 || len(candidates) > maxCandidates {
		return ""
	}
	c.Symbols = nil // The answer serves every claim with this stamp.
	return only(j.seek([]lostFile{{path: c.Path, claims: []fold.Claim{c}}}, j.newPool(candidates))[c.Path])
}
