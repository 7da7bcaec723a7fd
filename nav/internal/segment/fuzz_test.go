package segment

import (
	"bytes"
	"slices"
	"testing"

	"coldstart/gitint/cache"
	"coldstart/nav/internal/facts"
)

// FuzzSegment holds that merging gives what building in one go does, for any text and any facts that decode.
func FuzzSegment(f *testing.F) {
	declared := &facts.File{Language: "go", Symbols: []facts.Symbol{{Name: "Get", Qualified: "Cache.Get", Parent: -1}}}
	f.Add([]byte("func (c Cache) Get()"), []byte("cache_key getHTTP2 café \xff"), declared.Encode())
	f.Add([]byte{}, []byte("a a a"), []byte{})
	f.Add([]byte("x"), []byte("x"), []byte{0xff})
	f.Fuzz(func(t *testing.T, first, second, encoded []byte) {
		if _, err := facts.Decode(encoded); err != nil {
			encoded = nil
		}
		build := func(texts map[string][]byte, languages ...string) Content {
			builder := NewBuilder()
			for _, language := range languages {
				builder.AddText(KeyOf(language, texts[language]), texts[language])
				if err := builder.AddFacts(encoded); err != nil {
					t.Fatal(err)
				}
			}
			return builder.Finish()
		}
		texts := map[string][]byte{"a": first, "b": second}
		open := func(c Content) *Segment { return From(cache.InMemory(c.Name, c.Sections...)) }
		merged := Merge([]*Segment{open(build(texts, "a")), open(build(texts, "b", "a"))}, func(Key) bool { return true })
		if !slices.EqualFunc(merged.Sections, build(texts, "a", "b").Sections, bytes.Equal) {
			t.Error("the merged segment differs from one that is built at once")
		}
		if doc, found := open(merged).Find(KeyOf("b", second)); !found || !bytes.Equal(open(merged).Facts(doc), encoded) {
			t.Error("the second document or its facts are lost")
		}
	})
}
