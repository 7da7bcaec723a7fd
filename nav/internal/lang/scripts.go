package lang

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/nav/internal/lang/spec"
)

// interpreters gives the language that each program runs, by its name without a version.
var interpreters = [...]struct {
	language string
	programs spec.Words
}{
	{"groovy", "groovy"},
	{"javascript", "node nodejs zx"},
	{"kotlin", "kotlin"},
	{"php", "php"},
	{"python", "python pypy uv"},
	{"ruby", "ruby jruby"},
	{"scala", "scala scala-cli"},
	{"shell", "sh bash dash ash ksh zsh bats"},
	{"swift", "swift"},
	{"typescript", "deno bun tsx ts-node"},
}

// MayBeScript reports whether the language of a file depends on its first line.
func MayBeScript(file string) bool { return path.Ext(file) == "" && Of(file) == nil }

// OfText gives the language of a file by its path or else by its shebang, or nil for plain text.
func OfText(file string, text []byte) *spec.Language {
	command, ok := bytes.CutPrefix(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("#!"))
	if !ok || !MayBeScript(file) {
		return Of(file)
	}
	command, _, _ = bytes.Cut(command, []byte("\n"))
	for word := range strings.FieldsSeq(string(command)) {
		program := strings.TrimRight(path.Base(word), "0123456789.")
		if launchers.Has(program) || word[0] == '-' || strings.Contains(word, "=") {
			continue
		}
		for _, known := range interpreters {
			if known.programs.Has(program) {
				return Named(known.language)
			}
		}
		break
	}
	return nil
}

// launchers run the program that is named after them.
const launchers spec.Words = "env npx busybox"

// NameOfText gives the name of the language that OfText finds, or "".
func NameOfText(file string, text []byte) string {
	if language := OfText(file, text); language != nil {
		return language.Name
	}
	return ""
}

// FingerprintVersionOf says which fingerprints of a file may be compared, without reading it.
// So the version of what may be a script follows every language that a script can have.
func FingerprintVersionOf(file string) string {
	if !MayBeScript(file) {
		return FingerprintVersion(NameOf(file))
	}
	versions := xxhash.New()
	for _, known := range interpreters {
		_, _ = versions.WriteString(FingerprintVersion(known.language))
	}
	return fmt.Sprintf("script-%08x", uint32(versions.Sum64()))
}
