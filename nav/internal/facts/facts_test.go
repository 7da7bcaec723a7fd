package facts_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
)

func sample() []byte {
	return extract.Facts(lang.Named("typescript"), []byte(`
import { Base as B, open } from './base'
export class Store<T> extends B { save(item: T) { open().first.save(this) } }
type Either = Store<string> | B
export default Store`)).Encode()
}

func TestEncodingRoundTrips(t *testing.T) {
	encoded := sample()
	f, err := facts.Decode(encoded)
	if err != nil || !bytes.Equal(f.Encode(), encoded) {
		t.Fatalf("the facts changed on the way: %v", err)
	}
	for _, key := range []string{"dStore", "bBase", "ibase", "ropen", "rsave"} {
		if !slices.Contains(f.Keys(), key) {
			t.Errorf("no key %s in %q", key, f.Keys())
		}
	}
}

func TestDamagedFactsNeverPanic(t *testing.T) {
	encoded, random := sample(), rand.New(rand.NewPCG(1, 2))
	for end := range encoded {
		if _, err := facts.Decode(encoded[:end]); err == nil {
			t.Errorf("accepted the first %d of %d bytes", end, len(encoded))
		}
	}
	for range 20000 {
		damaged := slices.Clone(encoded)
		for range 1 + random.IntN(3) {
			damaged[random.IntN(len(damaged))] = byte(random.IntN(256) >> random.IntN(8))
		}
		if f, err := facts.Decode(damaged); err == nil {
			f.Keys()
			for ref := range f.Refs(nil) {
				_ = slices.Collect(f.Sites(ref))
			}
		}
	}
}
