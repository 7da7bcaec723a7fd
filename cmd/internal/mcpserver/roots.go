//lint:file-ignore SA1019 The protocol's latest version deprecates roots, and clients still rely on them.

package mcpserver

import (
	"cmp"
	"context"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/internal/ops/setup/clients"
)

const (
	// From this version on, a server asks its questions in a result, and the client repeats the call with the answers.
	statelessProtocol = "2026-07-28"
	rootsQuestion     = "roots"
	rootsPatience     = 3 * time.Second
)

// place knows the folder to work in.
type place struct {
	fixed      string
	inputEnded <-chan struct{}

	mu sync.Mutex
	// known is the answer of a client that tells when its roots change.
	known string
}

func (p *place) serverOptions() *mcp.ServerOptions {
	return &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		RootsListChangedHandler: func(context.Context, *mcp.RootsListChangedRequest) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.known = ""
		},
	}
}

// find gives the folder for a call, or else the question that the client must answer first.
func (p *place) find(ctx context.Context, request *mcp.CallToolRequest) (dir string, question *mcp.CallToolResult) {
	if can := request.ClientCapabilities(); p.fixed != "" || can == nil || can.RootsV2 == nil {
		return cmp.Or(p.fixed, "."), nil
	}
	if request.ProtocolVersion() >= statelessProtocol {
		if request.Params.RequestState != rootsQuestion {
			return "", &mcp.CallToolResult{RequestState: rootsQuestion, InputRequests: mcp.InputRequestMap{rootsQuestion: &mcp.ListRootsParams{}}}
		}
		roots, _ := request.Params.InputResponses[rootsQuestion].(*mcp.ListRootsResult)
		return firstFolder(runtime.GOOS, roots), nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.known == "" {
		p.known = firstFolder(runtime.GOOS, p.ask(ctx, request.Session))
	}
	return p.known, nil
}

// ask gives nil if the client has no answer, or is gone.
func (p *place) ask(ctx context.Context, session *mcp.ServerSession) *mcp.ListRootsResult {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsPatience)
	defer cancel()
	go func() {
		select {
		case <-p.inputEnded:
			cancel()
		case <-ctx.Done():
		}
	}()
	roots, _ := session.ListRoots(ctx, nil)
	return roots
}

func firstFolder(system string, roots *mcp.ListRootsResult) string {
	if roots == nil {
		return "."
	}
	for _, root := range roots.Roots {
		if root == nil {
			continue
		}
		if path, isFile := strings.CutPrefix(root.URI, "file://"); isFile && strings.Index(path, `:\`) == 1 {
			return path // a Windows path as it stands, which is no URI
		}
		if address, err := url.Parse(root.URI); err == nil && address.Scheme == "file" && address.Path != "" {
			return clients.PathOfURI(system, address.Host, address.Path)
		}
	}
	return "."
}
