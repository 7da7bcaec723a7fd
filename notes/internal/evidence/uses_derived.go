package evidence

import (
	"strings"

	"coldstart/notes/internal/fold"
)

// derivedUses stand in for those that a stamp lacks, as all of 3.0 and of format 2.3 do. They are resolved once in a clone,
// from the index, and compared with the commit that was checked out when the stamp was made.
type derivedUses struct {
	Uses []derivedUse
	// Incomplete says that the commit does not have all of them.
	Incomplete bool
}

type derivedUse struct {
	Place
	Hash, Blob string
}

// usesOf gives what a claim uses, and reports whether that is all. The verdict says where its symbols are.
func (j *Judge) usesOf(c fold.Claim, v Verdict) (uses []fold.Use, complete bool) {
	if uses, resolved := c.Stamp.Uses[c.Key]; resolved || len(c.Symbols) == 0 && c.Text == "" {
		return uses, true
	}
	name, key := j.cacheName("uses", c.Stamp.Path, c.Stamp.Hash, c.Stamp.Head), c.Key
	if len(c.Symbols) == 0 {
		key += " " + hashOf([]byte(c.Text))
	}
	known := j.usage.derived[name]
	if known == nil {
		if !j.cache().LoadJSON(name, &known) || known == nil {
			known = map[string]derivedUses{}
		}
		j.usage.derived[name] = known
	}
	derived, ok := known[key]
	if !ok {
		var lasting bool
		derived, lasting = j.deriveUses(c, v)
		known[key] = derived
		if lasting {
			j.remember(name, known)
		} else {
			delete(known, key)
		}
	}
	for _, use := range derived.Uses {
		file := &fold.Stamp{Path: use.Path, Hash: use.Hash, Blob: use.Blob, Head: c.Stamp.Head}
		uses = append(uses, fold.Use{File: file, Symbol: use.Symbol})
	}
	return uses, !derived.Incomplete
}

// deriveUses also reports whether the answer is worth keeping: the index may be ready, or the commit fetched, next time.
func (j *Judge) deriveUses(c fold.Claim, v Verdict) (derived derivedUses, lasting bool) {
	now := j.locate(c)
	if len(v.Now) > 0 || now == nil || j.compare(c, now).Stale() {
		return derivedUses{Incomplete: true}, false
	}
	places, err := j.resolveUses(c, now)
	if err != nil || len(places) == 0 {
		return derivedUses{Incomplete: err != nil}, err == nil
	}
	tree := j.treeAt(c.Stamp.Head)
	for _, place := range places {
		if hash := j.hashOfBlob(place, tree[place.Path]); hash != "" {
			derived.Uses = append(derived.Uses, derivedUse{place, hash, tree[place.Path]})
		} else {
			derived.Incomplete = true
		}
	}
	return derived, tree != nil
}

// hashOfBlob is the hash of an earlier version of a used file, or "" if that cannot be had or lacks the symbol.
func (j *Judge) hashOfBlob(used Place, blob string) string {
	if blob == "" {
		return ""
	}
	if now := j.read(used.Path); now != nil && now.raw != nil && j.repo.BlobID(now.raw) == blob {
		return now.hash
	}
	raw, err := j.repo.ReadBlob(blob)
	if then := newFile(used.Path, raw); err == nil && j.outlineOf(then).own(used.Symbol) != "" {
		return then.hash
	}
	return ""
}

// treeAt gives the blobs of a commit that a record names, or nil if this clone lacks it.
func (j *Judge) treeAt(commit string) map[string]string {
	tree, known := j.usage.trees[commit]
	if !known && isCommitID(commit) && j.repo.IsGit() {
		if blobs, err := j.repo.BlobsAt(commit); err == nil {
			tree = blobs
		}
		if len(j.usage.trees) >= maxTrees {
			clear(j.usage.trees)
		}
		j.usage.trees[commit] = tree
	}
	return tree
}

func isCommitID(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdef") == "" }
