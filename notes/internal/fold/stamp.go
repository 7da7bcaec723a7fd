package fold

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"coldstart/notes/internal/record"
)

// digestMark begins each stored fingerprint. Scanners take a name such as AuthClient followed by bare hex digits for a secret.
const digestMark = "#"

// A Stamp describes a file as it was when a claim was verified. One written by format 2.3 has no blob and no fingerprints.
type Stamp struct {
	Hash, Head, Time, Path, Blob string
	// Version is that of the fingerprints: Whole for the file, and one in Symbols for each name, empty if the file had no such
	// symbol. Bodies has those by which the symbols are known under another name or in another file.
	Version, Whole  string
	Symbols, Bodies map[string]string
	// Uses has, by the key of each claim for which that was resolved, what it rests on beyond its fingerprint.
	Uses map[string][]Use
}

// A Use is a symbol that a claim rests on. Its fingerprint is among the Symbols of its file's stamp.
type Use struct {
	File   *Stamp
	Symbol string
}

// SameFile reports whether both stamps describe the same content, or both are absent.
func (s *Stamp) SameFile(other *Stamp) bool {
	if s == nil || other == nil {
		return s == other
	}
	return s.Hash == other.Hash || s.Blob != "" && s.Blob == other.Blob
}

// sameEvidence reports whether two claims were verified against the same code, in every file.
func sameEvidence(a, b Claim) bool {
	if a.Stamp == nil || b.Stamp == nil {
		return a.Stamp == b.Stamp
	}
	was, resolved := a.Stamp.Uses[a.Key]
	is, resolvedNow := b.Stamp.Uses[b.Key]
	sameUse := func(x, y Use) bool {
		return x.File.Path == y.File.Path && x.Symbol == y.Symbol && x.File.Symbols[x.Symbol] == y.File.Symbols[y.Symbol]
	}
	// A write that could not resolve the uses adds nothing to one that could.
	unchangedUses := slices.EqualFunc(was, is, sameUse) || resolved && !resolvedNow
	return a.Stamp.SameFile(b.Stamp) && unchangedUses
}

// UsedFiles gives the stamps of the files that the claims use, each once.
func (s *Stamp) UsedFiles() (files []*Stamp) {
	seen := map[*Stamp]bool{}
	for _, uses := range s.Uses {
		for _, use := range uses {
			if !seen[use.File] {
				seen[use.File], files = true, append(files, use.File)
			}
		}
	}
	return files
}

// Stored gives what a record holds under StampKey for the claims with these keys. docs/notebook-format.md describes it.
func (s *Stamp) Stored(keys []string) map[string]any {
	stored := present(map[string]any{"blob": s.Blob, "version": s.Version, "whole": s.Whole, "claims": keys})
	if len(s.Symbols) > 0 {
		symbols := map[string]string{}
		for name, fingerprint := range s.Symbols {
			symbols[name] = ""
			if fingerprint != "" {
				symbols[name] = digestMark + fingerprint + " " + s.Bodies[name]
			}
		}
		stored["symbols"] = symbols
	}
	if s.Uses == nil {
		return stored
	}
	files := map[string]map[string]any{}
	for i, key := range keys {
		for _, use := range s.Uses[key] {
			f := use.File
			if files[f.Path] == nil {
				files[f.Path] = map[string]any{"hash": f.Hash, "blob": f.Blob, "version": f.Version, "symbols": map[string]string{}}
			}
			symbols := files[f.Path]["symbols"].(map[string]string)
			symbols[use.Symbol] = cmp.Or(symbols[use.Symbol], digestMark+f.Symbols[use.Symbol]) + " " + strconv.Itoa(i)
		}
	}
	stored["uses"] = files
	return stored
}

func present(fields map[string]any) map[string]any {
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == "" })
	return fields
}

// readEvidence fills in what Stored wrote.
func (s *Stamp) readEvidence(evidence record.Object) {
	s.Blob, s.Version, s.Whole = evidence.String("blob"), evidence.String("version"), evidence.String("whole")
	s.Symbols, s.Bodies = map[string]string{}, map[string]string{}
	for name, value := range evidence.Object("symbols") {
		if text, ok := value.(string); ok {
			s.Symbols[name], s.Bodies[name], _ = strings.Cut(strings.TrimPrefix(text, digestMark), " ")
		}
	}
	files, keys := evidence.Object("uses"), evidence.Strings("claims")
	if files == nil {
		return
	}
	s.Uses = make(map[string][]Use, len(keys))
	for _, key := range keys {
		s.Uses[key] = nil
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		stored := files.Object(path)
		file := &Stamp{
			Path: path, Head: s.Head, Hash: stored.String("hash"), Blob: stored.String("blob"),
			Version: stored.String("version"), Symbols: map[string]string{},
		}
		symbols := stored.Object("symbols")
		for _, name := range slices.Sorted(maps.Keys(symbols)) {
			fingerprint, users, _ := strings.Cut(strings.TrimPrefix(symbols.String(name), digestMark), " ")
			file.Symbols[name] = fingerprint
			for user := range strings.FieldsSeq(users) {
				if i, err := strconv.Atoi(user); err == nil && i >= 0 && i < len(keys) {
					s.Uses[keys[i]] = append(s.Uses[keys[i]], Use{file, name})
				}
			}
		}
	}
}

// BlobsOf lists the blobs that an anchor's stamp names.
func BlobsOf(anchor record.Object) []string {
	evidence := anchor.Object(StampKey)
	blobs, files := []string{evidence.String("blob")}, evidence.Object("uses")
	for path := range files {
		blobs = append(blobs, files.Object(path).String("blob"))
	}
	return blobs
}
