package meaning_test

import (
	"strings"
	"testing"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/fixtures/testrepo"
	"coldstart/notes"
)

func TestPrivateNotesAreOnlyForLoopback(t *testing.T) {
	w, err := ops.Open(testrepo.New(t).Dir, ops.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, request := range []kb.KBAddRequest{
		{Message: "Shared remark", Kind: "trap"}, {Message: "Personal aside", Kind: "trap", Private: true},
	} {
		if _, err := (kb.Operations{Workspace: w}).KBAdd(request); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want string, hosts ...string) {
		t.Helper()
		for _, host := range hosts {
			texts, err := ops.WithNotebook(w, func(nb *ops.Notebook) ([]string, error) { return meaning.TextsFor(nb, host) })
			if got := strings.Join(texts, "; "); got != want || err != nil {
				t.Errorf("%s would get %q, and not %q (%v)", host, got, want, err)
			}
		}
	}
	expect("", "models.invalid")
	if _, err := notes.Publish(w.Repo); err != nil {
		t.Fatal(err)
	}
	expect("Shared remark", "models.invalid", "localhost.invalid", "127.0.0.1.invalid:80", "192.0.2.1")
	expect("Shared remark; Personal aside", "localhost:1", "127.0.0.1:1", "[::1]:1")
}
