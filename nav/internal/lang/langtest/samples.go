package langtest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/spec"
)

// Sample is a source file from the tests of a language.
type Sample struct {
	Name     string // FOLDER/ARCHIVE:PATH
	Language *spec.Language
	Source   []byte
}

// Samples gives the source files in the archives of every language. langDir is the path of the package lang.
func Samples(t *testing.T, langDir string) (samples []Sample) {
	archives, _ := filepath.Glob(filepath.Join(langDir, "*", "testdata", "*.txtar"))
	if len(archives) == 0 {
		t.Fatalf("no archives below %s", langDir)
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		folder := filepath.Base(filepath.Dir(filepath.Dir(name)))
		prefix := folder + "/" + strings.TrimSuffix(filepath.Base(name), ".txtar") + ":"
		for _, file := range archive.Files {
			language := lang.Of(strings.TrimSuffix(file.Name, "~"))
			if language != nil && !strings.HasPrefix(file.Name, "? ") {
				samples = append(samples, Sample{prefix + file.Name, language, file.Data})
			}
		}
	}
	return samples
}
