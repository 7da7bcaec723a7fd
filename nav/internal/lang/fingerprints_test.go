package lang_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/langtest"
)

// goldenFile has a line for each sample: the version, a hash of the source, a hash of its fingerprints, and its name.
const goldenFile = "testdata/fingerprints.txt"

// Under one version a source has one set of fingerprints. -update records new samples and new versions,
// and refuses to change what a version gave before.
func TestFingerprintsKeepTheirVersion(t *testing.T) {
	updating := flag.Lookup("update").Value.String() == "true"
	recorded := readGolden(t)
	samples := append(langtest.Samples(t, "."),
		langtest.Sample{Name: "plain", Source: []byte("plain\n  text")},
		langtest.Sample{Name: "slim", Language: lang.Named("slim"), Source: []byte("h1 Orders\n== render 'row'\n")})
	var lines []string
	sampled := map[string]bool{}
	for _, sample := range samples {
		name := ""
		if sample.Language != nil {
			name = sample.Language.Name
		}
		sampled[name] = true
		version := lang.FingerprintVersion(name)
		key, got := version+" "+shortHash(sample.Source), hashFingerprints(sample)
		switch want, known := recorded[key]; {
		case known && got != want:
			t.Errorf("%s has other fingerprints: undo that, or replace %s in fingerprints.go", sample.Name, version)
		case !known && !updating:
			t.Errorf("%s is not recorded under %s: run this test with -update", sample.Name, version)
		}
		lines = append(lines, key+" "+got+" "+sample.Name+"\n")
	}
	for _, language := range lang.All() {
		if !sampled[language.Name] {
			t.Errorf("%s has no sample", language.Name)
		}
		if !strings.HasPrefix(lang.FingerprintVersion(language.Name), language.Name+"-") {
			t.Errorf("%s has no version in fingerprints.go", language.Name)
		}
	}
	if updating && !t.Failed() {
		slices.Sort(lines)
		if err := os.WriteFile(goldenFile, []byte(strings.Join(lines, "")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readGolden(t *testing.T) map[string]string {
	text, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded := map[string]string{}
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		recorded[fields[0]+" "+fields[1]] = fields[2]
	}
	return recorded
}

// hashFingerprints covers what a stamp can hold.
func hashFingerprints(sample langtest.Sample) string {
	outline := extract.OutlineOf(sample.Language, sample.Source)
	all := []byte(outline.Whole)
	for _, symbol := range outline.Symbols {
		all = fmt.Appendf(all, "\n%s %s %s %s", symbol.Name, symbol.Fingerprint, symbol.Own, symbol.Body)
	}
	return shortHash(all)
}

func shortHash(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }
