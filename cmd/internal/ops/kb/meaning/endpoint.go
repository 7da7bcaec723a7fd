package meaning

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint"
	"coldstart/gitint/masking"
)

const (
	section = "coldstart.embeddings"
	keyEnv  = "COLDSTART_EMBEDDINGS_KEY"

	// longestText is in bytes. It fits the 512 tokens of small models, whose servers may refuse more.
	longestText  = 1200
	largestReply = 32 << 20
)

// An endpoint is a server with OpenAI's interface for embeddings.
type endpoint struct {
	url   *url.URL
	model string
}

// configured gives the endpoint that the user's own git configuration names, or nil.
func configured(repo *gitint.Repo) (*endpoint, error) {
	settings, err := repo.OwnSettings(section)
	if err != nil || settings["url"] == "" {
		return nil, err
	}
	address, err := url.Parse(settings["url"])
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%s.url is no http or https URL; Ollama's is http://localhost:11434/v1", section)
	}
	if settings["model"] == "" {
		return nil, fmt.Errorf("%s.model is not set", section)
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/embeddings") + "/embeddings"
	return &endpoint{address, settings["model"]}, nil
}

// String leaves out the password and the query, either of which may be a key.
func (e *endpoint) String() string { return e.url.Scheme + "://" + e.url.Host + e.url.Path }

func (e *endpoint) isLoopback() bool {
	address, err := netip.ParseAddr(e.url.Hostname())
	return e.url.Hostname() == "localhost" || err == nil && address.IsLoopback()
}

// embed gives each text's vector, of length 1.
func (e *endpoint) embed(ctx context.Context, texts ...string) ([][]float32, error) {
	input := make([]string, len(texts))
	for i, one := range texts {
		one = masking.Prose(one)
		input[i] = strings.ToValidUTF8(one[:min(len(one), longestText)], "")
	}
	reply, err := e.post(ctx, map[string]any{"model": e.model, "input": input})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%s did not answer in time: %w", e, context.DeadlineExceeded)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e, err)
	}
	vectors, ok := vectorsIn(reply, len(texts))
	if !ok {
		return nil, fmt.Errorf("%s did not answer with one vector for each text", e)
	}
	return vectors, nil
}

func (e *endpoint) post(ctx context.Context, body any) ([]byte, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url.String(), bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	key := strings.TrimSpace(os.Getenv(keyEnv))
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	// A redirect would take the notes to a server that the user has not named.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // The wrapper spells the whole URL.
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, largestReply))
	if response.StatusCode == http.StatusOK {
		return reply, err
	}
	complaint := string(reply)
	if key != "" {
		complaint = strings.ReplaceAll(complaint, key, "$"+keyEnv)
	}
	return nil, errors.New(text.Words(response.Status, text.Gist(complaint, text.GistLength)))
}

// vectorsIn reads a reply, whose items may come in any order.
func vectorsIn(reply []byte, count int) (vectors [][]float32, ok bool) {
	var parsed struct {
		Data []struct {
			Index     *int
			Embedding []float32
		}
	}
	if json.Unmarshal(reply, &parsed) != nil || len(parsed.Data) != count {
		return nil, false
	}
	vectors = make([][]float32, count)
	for at, item := range parsed.Data {
		if item.Index != nil {
			at = *item.Index
		}
		isVacant := at >= 0 && at < count && vectors[at] == nil
		length := math.Sqrt(dot(item.Embedding, item.Embedding))
		if !isVacant || length == 0 || len(item.Embedding) != len(parsed.Data[0].Embedding) {
			return nil, false
		}
		for i := range item.Embedding {
			item.Embedding[i] /= float32(length)
		}
		vectors[at] = item.Embedding
	}
	return vectors, true
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}
