// Package extract turns a source into facts and fingerprints, as the query of its language directs.
package extract

import (
	"crypto/sha256"
	"fmt"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Outline is the fingerprints of a file.
type Outline struct {
	Whole   string
	Symbols []Print
}

// Print is the fingerprint of a symbol.
type Print struct {
	Name, Kind, Fingerprint string
	Lines                   [2]int
	RestsOn                 [][2]int
}

// Facts extracts the facts of a source.
func Facts(*spec.Language, []byte) *facts.File { return &facts.File{} }

// OutlineOf fingerprints a source.
func OutlineOf(_ *spec.Language, source []byte) Outline {
	return Outline{Whole: fmt.Sprintf("%x", sha256.Sum256(source))}
}

// FingerprintVersion changes whenever the fingerprints of a language may.
func FingerprintVersion(*spec.Language) string { return "0" }
