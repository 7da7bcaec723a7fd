package hooks_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// A model knows one thing: that a feline is a cat.
type model struct {
	*httptest.Server
	mutex sync.Mutex
	sent  []string
	keys  []string
	// fault answers in the model's place, and padding adds dimensions.
	fault   http.HandlerFunc
	padding int
}

func newModel(t *testing.T) *model {
	m := new(model)
	m.Server = httptest.NewServer(m)
	t.Cleanup(m.Close)
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var request struct{ Input []string }
	_ = json.Unmarshal(body, &request)
	m.mutex.Lock()
	m.sent, m.keys = append(m.sent, request.Input...), append(m.keys, r.Header.Get("Authorization"))
	fault, padding := m.fault, m.padding
	m.mutex.Unlock()
	if fault != nil {
		fault(w, r)
		return
	}
	var data []object
	for i, text := range slices.Backward(request.Input) {
		vector := []float32{0, 3}
		if strings.Contains(text, "feline") || strings.Contains(text, "cats") {
			vector = []float32{2, 0}
		}
		data = append(data, object{"index": i, "embedding": append(vector, make([]float32, padding)...)})
	}
	_ = json.NewEncoder(w).Encode(object{"data": data})
}

func (m *model) change(change func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	change()
}

// taken gives the texts that were sent since the last call.
func (m *model) taken() (texts string) {
	m.change(func() { texts, m.sent = strings.Join(m.sent, "\n"), nil })
	return texts
}

const felinePrompt = "every feline boarder goes hungry overnight although the kennel staff topped up"

func withCats(t *testing.T) (*talk, *model) {
	k := newTalk(t)
	k.writeNotes(append(widgets(20), fileNote("pets/feed.go", "Feeds the cats."))...)
	return k, newModel(t)
}

func (k *talk) useEndpoint(url string) {
	k.Git("config", "coldstart.embeddings.url", url)
	k.Git("config", "coldstart.embeddings.model", "small")
}

// outcome gives all that a command prints, whether or not it fails.
func (k *talk) outcome(args ...string) string {
	cmd := exec.Command("coldstart", args...)
	cmd.Dir, cmd.Env = k.Dir, k.env
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func TestMeaningFindsANoteWithNoSharedWord(t *testing.T) {
	k, m := withCats(t)
	k.silent(k.prompt(felinePrompt))
	k.says(k.outcome("doctor"), "!embeddings")
	k.useEndpoint(m.URL + "/v1/")
	k.env = append(k.env, "COLDSTART_EMBEDDINGS_KEY=sesame")

	k.says(k.outcome("kb", "search", "feline"), "pets/feed.go", "!widgets/", "!warning")
	k.says(k.outcome("context", "--task", "feline"), "Feeds the cats")
	k.says(k.prompt(felinePrompt), "- pets/feed.go: Feeds the cats.", "!widgets/")
	k.says(k.outcome("doctor"), "ok    embeddings: small at "+m.URL+"/v1/embeddings, 21 vectors")
	if sent := m.taken(); strings.Count(sent, "Feeds the cats") != 1 || m.keys[0] != "Bearer sesame" {
		t.Errorf("sent with %q:\n%s", m.keys[0], sent)
	}
	k.outcome("kb", "search", "feline at postgres://keeper:Zq81xWv4Lp@db/pets")
	k.says(m.taken(), "feline", "!Zq81xWv4Lp")
	k.silent(k.prompt("ok thanks, commit that and push"), m.taken())

	k.coldstart("", "kb", "add", "pets/feed.go", "-m", "Brushes the cats.")
	k.says(k.outcome("kb", "embed"), "21 vectors from small, 1 new")
	m.change(func() { m.padding = 3 })
	k.says(k.outcome("kb", "search", "feline"), "Brushes the cats", "!warning")
}

func TestAPromptLeavesTheNotesToAnotherProcess(t *testing.T) {
	k, m := withCats(t)
	k.useEndpoint(m.URL)
	asked, release := make(chan bool, 1), make(chan bool)
	m.change(func() { m.fault = func(http.ResponseWriter, *http.Request) { asked <- true; <-release } })
	k.silent(k.prompt(felinePrompt), k.failures())
	select {
	case <-asked:
	case <-time.After(time.Minute):
		t.Error("no process asked for vectors")
	}
	m.change(func() { m.fault = nil })
	close(release)
	k.coldstart("", "kb", "embed") // It waits for the other one.
	k.says(k.prompt(felinePrompt), "pets/feed.go")
}

func TestWordsServeWhenTheEndpointDoesNot(t *testing.T) {
	for complaint, fault := range map[string]http.HandlerFunc{
		"401 Unauthorized bad key $COLDSTART_EMBEDDINGS_KEY": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "bad key sesame", http.StatusUnauthorized)
		},
		"one vector for each text": func(w http.ResponseWriter, _ *http.Request) {
			io.WriteString(w, `{"data":[{"embedding":[]}]}`)
		},
		"307 Temporary Redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		},
	} {
		t.Run(complaint[:3], func(t *testing.T) {
			k, m := withCats(t)
			k.useEndpoint(m.URL)
			k.env = append(k.env, "COLDSTART_EMBEDDINGS_KEY=sesame")
			m.change(func() { m.fault = fault })
			k.says(k.outcome("kb", "search", "cats"), "pets/feed.go", complaint, "words alone", "!sesame")
			k.says(k.outcome("doctor"), "embeddings: ", complaint, "words alone")
		})
	}
}

func TestAPromptDoesNotWaitForASlowEndpointTwice(t *testing.T) {
	k, m := withCats(t)
	k.useEndpoint(m.URL)
	k.coldstart("", "kb", "embed")
	m.change(func() { m.fault = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() } })
	k.says(k.prompt("explain what pets/feed.go does with its leftovers"), "Feeds the cats")
	m.change(func() { m.fault = nil })
	m.CloseClientConnections()
	k.silent(k.inConversation("next").prompt(felinePrompt), k.failures())
	k.says(m.taken(), "leftovers", "!feline")
	k.coldstart("", "kb", "embed")
	k.says(k.outcome("doctor"), "failed or was slow")
}

func TestACommittedFileNamesNoEndpoint(t *testing.T) {
	k, m := withCats(t)
	k.Write("team-embeddings.gitconfig", "[coldstart \"embeddings\"]\nurl = "+m.URL+"\nmodel = small\n")
	k.Commit("Share settings")
	k.Git("config", "include.path", "../team-embeddings.gitconfig")
	k.says(k.outcome("kb", "search", "feline"), "No note matches")
	k.says(k.outcome("doctor"), "included file")
	k.silent(k.prompt(felinePrompt), m.taken())
}

func TestHeldWritesAreNeverSent(t *testing.T) {
	k, m := withCats(t)
	lesson := func(title, field string, value any) object {
		return object{"type": "lesson", "kind": "trap", "title": title, "body": "So it is.", field: value,
			"anchors": []object{{"path": "a.go"}}}
	}
	held, _ := json.Marshal(lesson("Doubtful rumour", "confidence", "low"))
	if err := os.WriteFile(filepath.Join(k.Dir, "held.json"), held, 0o666); err != nil {
		t.Fatal(err)
	}
	k.says(k.outcome("kb", "write", "held.json"), "review")
	k.writeNotes(lesson("Personal remark", "private", true))

	k.useEndpoint(m.URL)
	k.says(k.outcome("kb", "embed"), "22 vectors")
	k.says(m.taken(), "Personal", "!Doubtful")
}
