package evidence

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"coldstart/notes/internal/fold"
)

// A survey answers, without git and without a look at every anchored file, which files HEAD has and which stubs lead to
// a file. It is made again for each HEAD, and brought up to date when a file that HEAD lacks is asked about.
type survey struct {
	*table
	judge   *Judge
	anchors Anchors
}

// The keys of a survey. The last three are followed by a path.
const (
	headKey      = "head"
	sizeKey      = "anchored"
	committedKey = "committed "
	noticedKey   = "noticed "
	stubsKey     = "stubs "
)

// maxResurveyed is the number of anchored files up to which all are looked at on each question about a new file.
// With more, that is done when the new file has changed.
const maxResurveyed = 1000

func (j *Judge) openSurvey(anchors Anchors) survey {
	s := survey{j.openTable("survey"), j, anchors}
	if s.get(headKey) == "at "+j.head() {
		return s
	}
	s.close()
	s.set(headKey, "at "+j.head())
	for path := range j.treeOf(j.head()) {
		if !strings.HasPrefix(path, ".coldstart/") {
			s.set(committedKey+path, "yes")
		}
	}
	s.findStubs()
	s.save()
	return s
}

func (s survey) isCommitted(path string) bool { return s.get(committedKey+path) != "" }

// stubsFor gives the anchored paths whose claims may have gone on to a file.
func (s survey) stubsFor(path string) []string {
	return splitPaths(s.get(stubsKey + path))
}

// notice looks for stubs again if one of these new files may have come since the last time.
func (s survey) notice(fresh []string) {
	if s.judge.tracker.surveyed {
		return
	}
	size, _ := strconv.Atoi(s.get(sizeKey))
	due := false
	for _, path := range fresh {
		version := s.judge.versionOf(path)
		due = due || version != "" && (size <= maxResurveyed || s.get(noticedKey+path) != version)
		s.set(noticedKey+path, version)
	}
	if due {
		s.findStubs()
		s.save()
	}
}

func (s survey) findStubs() {
	j := s.judge
	j.tracker.surveyed = true
	anchored := slices.DeleteFunc(s.anchors.All(), func(path string) bool { return !isPlainPath(path) })
	s.set(sizeKey, strconv.Itoa(len(anchored)))

	// Only the notes of files that changed since they were last found to be no stubs are read.
	innocent := j.openTable("no-stubs")
	defer innocent.close()
	var gone []string
	var claims []fold.Claim
	versions := map[string]string{}
	for _, path := range anchored {
		info, err := os.Lstat(j.repo.Abs(path))
		if err != nil && !j.isSparse(path) {
			gone = append(gone, path)
		} else if err == nil && mayBeStub(info) && innocent.get(path) != versionFrom(info) {
			claims, versions[path] = append(claims, s.anchors.ClaimsAt(path)...), versionFrom(info)
		}
	}
	j.followStubs(claims)
	for _, c := range claims {
		if found := j.tracker.stubs[stubKeyOf(c)]; found.rewritten {
			versions[c.Path] = ""
			s.lead(c.Path, found.to)
		}
	}
	for path, version := range versions {
		innocent.set(path, version)
	}
	innocent.save()
	// A stub may take any of these paths before the next commit.
	trails := j.trails(gone, s.anchors.ClaimsAt)
	for _, path := range gone {
		s.lead(path, trails[path].At)
	}
}

func (s survey) lead(from, to string) {
	if known := s.stubsFor(to); to != "" && to != from && !slices.Contains(known, from) {
		s.set(stubsKey+to, strings.Join(append(known, from), "\x00"))
	}
}
