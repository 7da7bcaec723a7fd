package evidence

import (
	"errors"
	"os"
)

// Sparse gives the blob of each file that a sparse checkout leaves out of the work tree.
func (j *Judge) Sparse() map[string]string {
	t := &j.tracker
	if t.sparse == nil {
		var err error
		if t.sparse, err = j.repo.OutsideSparseCheckout(); err != nil {
			j.warn(err)
		}
	}
	return t.sparse
}

func (j *Judge) isSparse(path string) bool { return j.Sparse()[path] != "" }

// present reports whether a path has a file, on the disk or outside a sparse checkout. It reads none.
func (j *Judge) present(path string) bool {
	if path == "" {
		return false
	}
	info, err := os.Lstat(j.repo.Abs(path))
	return err == nil && !info.IsDir() || j.isSparse(path)
}

// readSparse gives a file that only git has. Of one that a partial clone has not fetched, only the blob's id is known.
func (j *Judge) readSparse(path string) *file {
	blob := j.Sparse()[path]
	if blob == "" {
		return nil
	}
	raw, err := j.readBlob(blob, path)
	if err != nil {
		return &file{path: path, target: path, hash: "blob:" + blob, blob: blob}
	}
	f := newFile(path, raw)
	if len(raw) > maxText {
		f.raw, f.text = nil, nil
	}
	return f
}

// prefetch reads in one run of git the blobs that are about to be asked for.
func (j *Judge) prefetch(blobs []string) {
	if len(blobs) > 1 && j.repo.IsGit() {
		j.tracker.blobs = j.repo.ReadBlobs(blobs)
	}
}

// readBlob gives a version of the file at a path, which may lie in a submodule.
func (j *Judge) readBlob(id, path string) ([]byte, error) {
	if content, fetched := j.tracker.blobs[id]; fetched {
		return content, nil
	}
	if id == "" {
		return nil, errors.New("no blob")
	}
	holder, _ := j.repo.HolderOf(path)
	return holder.ReadBlob(id)
}
