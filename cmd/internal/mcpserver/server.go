// Package mcpserver is the MCP door to the operations.
package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/gitint"
)

// Serve answers requests until the input ends. Without a root it works in the client's first one, or else in the
// current folder. Every call opens the workspace anew, so no answer can be out of date.
func Serve(in io.Reader, out io.Writer, root string, options ops.Options) error {
	lines := newConnection(in, out)
	place := &place{fixed: root, inputEnded: lines.ended}
	server := mcp.NewServer(&mcp.Implementation{Name: "coldstart", Version: ops.Version}, place.serverOptions())
	for _, t := range tools() {
		server.AddTool(t.declaration(), func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			dir, question := place.find(ctx, request)
			if question != nil {
				return question, nil
			}
			text, err := t.answer(dir, options, request.Params)
			if err != nil {
				text = jsonText(map[string]string{"error": err.Error()})
			}
			return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
		})
	}
	server.AddReceivingMiddleware(countToolList(cmp.Or(root, ".")))
	return server.Run(context.Background(), lines)
}

// countToolList adds the size of the tool list, which a client puts into its conversation, to the savings log.
func countToolList(dir string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
				if repo, err := gitint.Open(dir); err == nil {
					savings.Record(repo, savings.ToolList, len(jsonText(list.Tools)))
				}
			}
			return result, err
		}
	}
}

// answer runs one call. A panic costs that call, and not the server.
func (t tool) answer(dir string, options ops.Options, call *mcp.CallToolParamsRaw) (text string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	var values map[string]json.RawMessage
	if len(call.Arguments) > 0 && json.Unmarshal(call.Arguments, &values) != nil {
		return "", fmt.Errorf("the arguments of %s must be a JSON object", t.name)
	}
	dir, err = treeOfCall(dir, call.Meta, values)
	if err != nil {
		return "", err
	}
	workspace, err := ops.Open(dir, options)
	if err != nil {
		return "", err
	}
	return t.call(workspace, values)
}
