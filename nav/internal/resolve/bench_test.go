package resolve_test

import (
	"flag"
	"testing"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/lang/langtest"
	"coldstart/nav/internal/resolve"
)

var (
	repo = flag.String("repo", "", "a checkout to run the benchmarks on")
	file = flag.String("file", "", "the path in it whose importers and callers are asked for")
)

func checkout(b *testing.B) ([]string, func(string) []byte) {
	if *repo == "" {
		b.Skip("needs -repo")
	}
	paths, read, err := langtest.Checkout(*repo)
	if err != nil {
		b.Fatal(err)
	}
	return paths, read
}

func BenchmarkExtract(b *testing.B) {
	paths, read := checkout(b)
	for b.Loop() {
		source, encoded := 0, 0
		for _, path := range paths {
			if language := lang.Of(path); language != nil {
				text := read(path)
				source, encoded = source+len(text), encoded+len(extract.Facts(language, text).Encode())
			}
		}
		b.SetBytes(int64(source))
		b.ReportMetric(float64(encoded)/float64(source), "facts/source")
	}
}

func BenchmarkImportersAndCallers(b *testing.B) {
	corpus := langtest.NewCorpus(checkout(b))
	i, ok := corpus.Lookup(*file)
	if !ok {
		b.Skip("needs -file")
	}
	b.ReportAllocs()
	for b.Loop() {
		r := resolve.New(corpus)
		r.Importers(i)
		r.Callers(i)
	}
}
