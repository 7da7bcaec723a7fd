package wiring

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/notes"
)

// receipt remembers what unwire cannot read off the files: that a settings file
// held "{}" before init rather than not existing, or that a folder was already
// there. It is local, and most runs need none. Without it unwire still removes
// all that is ours.
type receipt struct {
	Files   map[string]original `json:"files,omitempty"` // by real path
	Folders []string            `json:"folders,omitempty"`
}

// original is the text to put back when removing our part leaves Remainder,
// which shows that nobody has changed the file in the meantime.
type original struct {
	Remainder string `json:"remainder"`
	Text      []byte `json:"text"`
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

const receiptName = "wiring.json"

func receiptFolder(repo *gitint.Repo) (top, dir string) {
	if !repo.IsGit() {
		return repo.Root, notes.Dir + "/.metrics"
	}
	return repo.GitDir, notes.LocalDir
}

func readReceipt(repo *gitint.Repo) *receipt {
	r := new(receipt)
	top, dir := receiptFolder(repo)
	data, _ := safefile.ReadBelow(top, dir+"/"+receiptName, largestFile)
	if json.Unmarshal(data, r) != nil || r.Files == nil {
		r.Files = map[string]original{}
	}
	return r
}

func (r *receipt) save(repo *gitint.Repo) error {
	top, dir := receiptFolder(repo)
	if len(r.Files) == 0 && len(r.Folders) == 0 {
		if folder, err := safefile.Folder(top, dir); err == nil {
			if errors.Join(folder.Remove(receiptName), folder.Close()) == nil {
				_ = os.Remove(filepath.Join(top, dir)) // fails, as it should, if it holds more
			}
		}
		return nil
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	folder, err := safefile.MakeFolder(top, dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return safefile.Replace(folder, receiptName, data, 0o600) // settings can hold tokens
}

// note compares each file as init found it with what unwire would make of the
// planned text. Lines about the notebook are the user's if there is none yet.
func (r *receipt) note(p *plan, hadNotebook bool) {
	found := newPlan(p.repo)
	found.unwire(hadNotebook)
	undone := p.clone()
	undone.unwire(true)
	for path, f := range p.files {
		if earlier := found.files[path]; earlier != nil && earlier.changed() {
			continue // wired before, so this is not its original text
		}
		remainder := undone.files[path].after
		if f.existed && (remainder != f.before || f.before == "" && f.changed()) {
			r.Files[path] = original{digest(remainder), []byte(f.before)}
		} else if f.changed() {
			delete(r.Files, path)
		}
		if !f.existed && f.changed() {
			r.noteFolder(filepath.Dir(path))
		}
	}
}

// noteFolder remembers the nearest existing folder if only its being empty
// would make unwire remove it.
func (r *receipt) noteFolder(dir string) {
	for !exists(dir) {
		dir = filepath.Dir(dir)
	}
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 && !slices.Contains(r.Folders, dir) {
		r.Folders = append(r.Folders, dir)
	}
}

// restore puts the originals into an unwiring plan, and forgets them.
func (r *receipt) restore(p *plan) {
	for path, f := range p.files {
		if o, ok := r.Files[path]; ok && f.existed && digest(f.after) == o.Remainder {
			f.after, f.keepEmpty = string(o.Text), true
		}
		delete(r.Files, path)
	}
}
