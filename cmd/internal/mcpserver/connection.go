package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"coldstart/gitint"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// connection carries one message a line. It differs from the SDK's stdio transport in two ways: a line that is no
// message gets an error and does not end the server, and what was asked before the input ended is still answered.
type connection struct {
	lines *bufio.Scanner
	ended chan struct{}
	// queue holds the messages that were read and not yet handed on.
	queue []jsonrpc.Message

	mu       sync.Mutex
	out      io.Writer
	open     map[jsonrpc.ID]bool
	batches  map[jsonrpc.ID]*batch
	answered *sync.Cond
}

func newConnection(in io.Reader, out io.Writer) *connection {
	c := &connection{lines: bufio.NewScanner(in), ended: make(chan struct{}), out: out, open: map[jsonrpc.ID]bool{}}
	c.batches = map[jsonrpc.ID]*batch{}
	c.lines.Buffer(nil, mcp.DefaultMaxLineLength)
	c.answered = sync.NewCond(&c.mu)
	return c
}

func (c *connection) Connect(context.Context) (mcp.Connection, error) { return c, nil }
func (c *connection) SessionID() string                               { return "" }

func (c *connection) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.open)
	c.answered.Broadcast()
	return nil
}

func (c *connection) Read(context.Context) (jsonrpc.Message, error) {
	for len(c.queue) == 0 && c.lines.Scan() {
		c.readLine(bytes.TrimSpace(gitint.Text(c.lines.Bytes())))
	}
	if len(c.queue) > 0 {
		message := c.queue[0]
		c.queue = c.queue[1:]
		if id, awaited := awaitedID(message); awaited {
			c.mu.Lock()
			c.open[id] = true
			c.mu.Unlock()
		}
		return message, nil
	}
	close(c.ended)
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.open) > 0 {
		c.answered.Wait()
	}
	if err := c.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("a message is longer than %d MB", mcp.DefaultMaxLineLength>>20)
	} else if err != nil {
		return nil, err
	}
	return nil, io.EOF
}

func (c *connection) readLine(line []byte) {
	if len(line) == 0 || c.readBatch(line) {
		return
	}
	if message, err := jsonrpc.DecodeMessage(bytes.Clone(line)); err == nil {
		c.queue = append(c.queue, message)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintf(c.out, "%s\n", refusal(line))
}

// awaitedID gives the id of a call. A subscription is a call that is meant to stay unanswered.
func awaitedID(message jsonrpc.Message) (id jsonrpc.ID, awaited bool) {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		return request.ID, true
	}
	return id, false
}

func refusal(line []byte) []byte {
	failure := jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not JSON"}
	if json.Valid(line) {
		failure = jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "the line is not one JSON-RPC 2.0 message"}
	}
	return []byte(jsonText(map[string]any{"jsonrpc": "2.0", "id": nil, "error": failure}))
}

func (c *connection) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	c.mu.Lock()
	defer c.mu.Unlock()
	var answered *batch
	if response, ok := message.(*jsonrpc.Response); ok {
		answered = c.batches[response.ID]
		delete(c.open, response.ID)
		delete(c.batches, response.ID)
		c.answered.Broadcast()
	}
	switch {
	case err != nil:
	case answered != nil:
		answered.answers = append(answered.answers, line)
		answered.unanswered--
		err = c.sendIfComplete(answered)
	default:
		_, err = c.out.Write(append(line, '\n'))
	}
	return err
}
