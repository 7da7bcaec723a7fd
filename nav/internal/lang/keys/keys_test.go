package keys_test

import (
	"fmt"
	"strings"
	"testing"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang/keys"
	"coldstart/nav/internal/lang/langtest"
)

func TestRepositories(t *testing.T) { langtest.Run(t) }

func TestALargeFileKeepsItsOuterKeys(t *testing.T) {
	var source strings.Builder
	for i := range 150 {
		fmt.Fprintf(&source, "outer%d:\n  inner: 1\n", i)
	}
	kept := extract.Facts(&keys.YAML, []byte(source.String())).Symbols
	if len(kept) != 150 || kept[149].Qualified != "outer149" || kept[149].EndLine != 300 {
		t.Errorf("the index keeps %d keys, the last of them %+v", len(kept), kept[len(kept)-1])
	}
	if printed := extract.OutlineOf(&keys.YAML, []byte(source.String())).Symbols; len(printed) != 300 {
		t.Errorf("%d keys have fingerprints, want all 300", len(printed))
	}
}
