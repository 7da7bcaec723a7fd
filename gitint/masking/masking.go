// Package masking hides what looks like a secret in source text.
//
// It runs over every file that is indexed or shown, so it is two plain passes and no regular expression: one looks at long
// words for the shapes of tokens, and one at what follows words such as "password". A reader edits from what is shown,
// so only a literal value is hidden, and never an expression, a name or a line break.
package masking

import (
	"path"
	"slices"
	"strings"
	"unsafe"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// A Secret is a run of bytes within one line.
type Secret struct {
	Start, End int
	// Kind is "password", "token" or "private-key".
	Kind string
}

const password, token, privateKey = "password", "token", "private-key"

// Apply gives a file's text without its secrets, and the text itself if it has none. With no path, the text is prose.
func Apply(file string, text []byte) []byte {
	found := Find(file, unsafe.String(unsafe.SliceData(text), len(text))) // Find keeps no part of it.
	if len(found) == 0 {
		return text
	}
	masked, done := make([]byte, 0, len(text)), 0
	for _, secret := range found {
		masked = append(append(masked, text[done:secret.Start]...), Mark...)
		done = secret.End
	}
	return append(masked, text[done:]...)
}

// Prose gives a message without its secrets.
func Prose(text string) string { return string(Apply("", []byte(text))) }

// Find gives the secrets of a file's text, in order and apart from each other.
func Find(file, text string) []Secret {
	s := scanner{text: text, form: formOf(file)}
	s.findTokens()
	s.findByCue()
	if s.allValues && !strings.Contains(text, "apiVersion:") { // A manifest says itself which of its values are secret.
		s.findValues(0, len(text))
	}
	slices.SortStableFunc(s.found, func(a, b Secret) int { return a.Start - b.Start })
	var apart []Secret
	for _, secret := range s.found {
		if last := len(apart) - 1; last >= 0 && secret.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, secret.End)
		} else {
			apart = append(apart, secret)
		}
	}
	return apart
}

type scanner struct {
	text string
	form
	found []Secret
}

func (s *scanner) report(start, end int, kind string) {
	if start < end && !strings.Contains(s.text[start:end], Mark) {
		s.found = append(s.found, Secret{start, end, kind})
	}
}

// lineLimit bounds each look along a line, so that a minified file costs no more than another.
const lineLimit = 400

// before gives the line up to an offset.
func (s *scanner) before(at int) string {
	text := s.text[max(0, at-lineLimit):at]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// after gives the line from an offset on.
func (s *scanner) after(at int) string {
	line, _, _ := strings.Cut(s.text[at:min(len(s.text), at+10*lineLimit)], "\n")
	return line
}

// A form is what a file's path says of how to read it.
type form struct {
	// settings says that a value needs no quotes to be a literal.
	settings bool
	// samples says that the file is a test, a manual or a translation, where only a strong password is likely to be real.
	samples bool
	// prose says that the text is no code.
	prose bool
	// allValues says that the file is there to hold secrets.
	allValues bool
}

func formOf(file string) (f form) {
	file = strings.ToLower(file)
	name, ending := path.Base(file), path.Ext(file)
	switch ending {
	case ".yaml", ".yml", ".properties", ".ini", ".conf", ".cfg", ".cnf", ".config", ".service", ".sh", ".bash", ".zsh", ".bat":
		f.settings = true
	case ".md", ".mdx", ".rst", ".adoc", ".po":
		f.samples, f.prose = true, true
	case ".txt", "":
		f.prose = true
	}
	f.settings = f.settings || strings.HasPrefix(name, "dockerfile") || name == "makefile"
	inSecretsFolder, namedForSecrets := false, false
	for word := range strings.FieldsFuncSeq(file, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		switch word {
		case "test", "tests", "spec", "specs", "testdata", "fixtures", "example", "examples", "sample", "samples", "docs",
			"locale", "locales", "i18n", "lang", "translations", "messages", "schema", "template", "templates", "workflows":
			f.samples = true
		case "secret", "secrets", "credential", "credentials", "passwords", "serviceaccountkey":
			namedForSecrets = namedForSecrets || strings.Contains(name, word)
			inSecretsFolder = inSecretsFolder || strings.HasSuffix(path.Dir(file), "secrets")
		}
	}
	switch ending {
	case ".yaml", ".yml", ".json", ".toml", ".properties", ".ini", ".conf", ".cfg", ".txt", "":
		f.allValues = (namedForSecrets || inSecretsFolder) && !f.samples && !isAboutTheFolder(name)
	}
	return f
}

func isAboutTheFolder(name string) bool {
	switch strings.TrimSuffix(name, path.Ext(name)) {
	case "readme", "makefile", "dockerfile", "build", "owners", "license", "package", "tsconfig", "cargo", "cmakelists",
		"kustomization", "requirements":
		return true
	}
	return false
}
