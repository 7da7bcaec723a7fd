package meaning

import (
	"net/url"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
)

// TextsFor gives what a host would be sent. It opens no connection.
func TextsFor(nb *ops.Notebook, host string) ([]string, error) {
	s := &source{endpoint: &endpoint{url: &url.URL{Host: host}}, nb: nb}
	sendable, _, err := s.sendable()
	return lists.Map(sendable, textOf), err
}
