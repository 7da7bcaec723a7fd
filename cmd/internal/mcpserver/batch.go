package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// batch is an array of messages, which the protocol of 2025-03-26 allows. Its calls are answered together, in one array.
type batch struct {
	unanswered int
	answers    [][]byte
}

// readBatch queues the messages of a line, and reports whether it is a batch.
func (c *connection) readBatch(line []byte) bool {
	var items []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &items) != nil || len(items) == 0 {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	b := new(batch)
	for _, item := range items {
		message, err := jsonrpc.DecodeMessage(item)
		id, awaited := awaitedID(message)
		if err != nil || awaited && c.batches[id] != nil {
			b.answers = append(b.answers, refusal(item))
			continue
		}
		if awaited {
			c.batches[id] = b
			b.unanswered++
		}
		c.queue = append(c.queue, message)
	}
	_ = c.sendIfComplete(b) // a closed output fails the next answer too
	return true
}

// sendIfComplete is called with the lock held. A batch of notifications has no answer.
func (c *connection) sendIfComplete(b *batch) error {
	if b.unanswered > 0 || len(b.answers) == 0 {
		return nil
	}
	_, err := fmt.Fprintf(c.out, "[%s]\n", bytes.Join(b.answers, []byte(",")))
	return err
}
