package gitint

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"

	"coldstart/gitint/internal/git"
)

// ObjectsAt gives the id at each path of a commit: a file's blob, or a submodule's commit.
func (r *Repo) ObjectsAt(commit string) (map[string]string, error) {
	out, err := r.git("ls-tree", "-r", "-z", commit, "--")
	objects := map[string]string{}
	for _, entry := range git.SplitNUL(out) {
		about, path, _ := strings.Cut(entry, "\t")
		objects[path] = about[strings.LastIndexByte(about, ' ')+1:]
	}
	return objects, err
}

// ObjectsOnCommit gives the id that each of the paths would get if it were committed, or "" if it is gone.
// A submodule with uncommitted edits gets a text that is no id, and that changes with them.
func (r *Repo) ObjectsOnCommit(paths []string) (map[string]string, error) {
	objects := map[string]string{}
	var files []string
	for _, path := range paths {
		objects[path] = ""
		if target, err := os.Readlink(r.Abs(path)); err == nil {
			objects[path] = r.BlobID([]byte(target))
		} else if inner, _ := openAt(r.Abs(path)); inner != nil {
			objects[path] = inner.stateAsSubmodule()
		} else if info, err := os.Stat(r.Abs(path)); err == nil && info.Mode().IsRegular() {
			files = append(files, path)
		}
	}
	for some := range slices.Chunk(files, pathsPerCommand) {
		out, err := r.git(append([]string{"hash-object", "--"}, some...)...)
		if err != nil {
			return nil, err
		}
		for i, id := range strings.Fields(string(out)) {
			objects[some[i]] = id
		}
	}
	return objects, nil
}

// ReadBlobs gives the content of those of the blobs that the clone has, in one run of git.
func (r *Repo) ReadBlobs(ids []string) map[string][]byte {
	blobs := map[string][]byte{}
	ids = slices.DeleteFunc(sortedSet(slices.Clone(ids)), func(id string) bool { return !isObjectID(id) })
	if len(ids) == 0 {
		return blobs
	}
	out, _ := r.runner().RunWithInput([]byte(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch") // What it printed is good.
	for len(out) > 0 {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		out = rest
		fields := strings.Fields(string(header))
		if len(fields) != 3 {
			continue // missing
		}
		size, err := strconv.Atoi(fields[2])
		if err != nil || size >= len(rest) {
			break
		}
		blobs[fields[0]], out = rest[:size:size], rest[size+1:]
	}
	return blobs
}
