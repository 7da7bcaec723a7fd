package evidence

import (
	"bytes"

	"coldstart/notes/internal/fold"
)

const (
	headDigits = 12
	// Listing the whole tree once is cheaper than asking about more paths than this one by one.
	maxSingleLookups = 8
)

// headTree is what has been asked about HEAD so far.
type headTree struct {
	read    bool
	id      string
	blobs   map[string]string
	lookups int
}

func (j *Judge) head() string {
	if t := &j.committed; !t.read {
		id, err := j.repo.Head()
		if err != nil {
			j.warn(err)
		}
		*t = headTree{read: true, id: id, blobs: map[string]string{}}
	}
	return j.committed.id
}

// Head is the commit that is checked out, as records give it.
func (j *Judge) Head() string { return j.head()[:min(len(j.head()), headDigits)] }

// headBlob is the blob that HEAD has at a path, or "".
func (j *Judge) headBlob(path string) string {
	t := &j.committed
	if _, asked := t.blobs[path]; asked || j.head() == "" || t.lookups > maxSingleLookups {
		return t.blobs[path]
	}
	t.lookups++
	if t.lookups > maxSingleLookups {
		t.blobs = j.blobsAtHead()
	} else {
		t.blobs[path] = j.blobsAtHead(path)[path]
	}
	return t.blobs[path]
}

func (j *Judge) blobsAtHead(paths ...string) map[string]string {
	blobs, err := j.repo.BlobsAt(j.head(), paths...)
	if err != nil {
		j.warn(err)
	}
	return blobs
}

// withheld reports whether nothing of the file's text may be stored or shown.
func (j *Judge) withheld(f *file) bool {
	return f.secret() || j.Ignored(f.path)
}

// Stamp describes the file at a path as it is now, with a fingerprint for each of the symbols.
// An ignored file, or one that holds secrets, gets its hash and no more.
func (j *Judge) Stamp(path string, symbols []string) *fold.Stamp {
	stamp := &fold.Stamp{Path: path, Hash: missingHash, Head: j.Head()}
	f := j.read(path)
	if f == nil {
		return stamp
	}
	stamp.Hash = f.hash
	if !f.plain() || j.withheld(f) {
		return stamp
	}
	stamp.Blob = j.blobOf(f)
	if outline := j.parse(f); outline != nil {
		return j.withFingerprints(*stamp, outline, symbols)
	}
	return stamp
}

// blobOf is the id that git has, or will give, for the file: that of its text with LF if git converts line endings.
func (j *Judge) blobOf(f *file) string {
	raw := j.repo.BlobID(f.raw)
	if !j.repo.IsGit() || !bytes.Contains(f.raw, []byte("\r\n")) || raw == j.headBlob(f.target) {
		return raw
	}
	converted := j.repo.BlobID(withLF(f.raw))
	if converted == j.headBlob(f.target) {
		return converted
	}
	if id, _ := j.repo.BlobIDOnCommit(f.target); id == converted {
		return converted
	}
	return raw
}

// Keep stores the stamped texts unless they are committed, so that they can be diffed whatever becomes of the files.
func (j *Judge) Keep(stamp *fold.Stamp) {
	for _, used := range stamp.UsedFiles() {
		if !j.usage.kept[used] {
			j.usage.kept[used] = true
			j.Keep(used)
		}
	}
	f := j.read(stamp.Path)
	if stamp.Blob == "" || f == nil || f.hash != stamp.Hash || j.headBlob(f.target) == stamp.Blob {
		return
	}
	if err := j.keepText(stamp.Blob, f); err != nil {
		j.warn(err)
	}
}

// Ignored reports whether a path leads to a file that git ignores.
func (j *Judge) Ignored(path string) bool {
	f := j.read(path)
	return f != nil && j.headBlob(f.target) == "" && j.ignores(f.target)
}

// ignores asks git once about a path, and after a few of them about all that it does not ignore.
func (j *Judge) ignores(path string) bool {
	if ignored, known := j.ignored[path]; known || !j.repo.IsGit() {
		return ignored
	}
	j.ignored[path] = j.repo.Ignores(path)
	if len(j.ignored) == maxSingleLookups {
		listed, _ := j.repo.UnignoredFiles() // Without the list each path is asked about.
		for _, file := range listed {
			j.ignored[file] = false
		}
	}
	return j.ignored[path]
}
