package conversation

import (
	"os"
	"path/filepath"
)

// A client has one MCP server for all its agents, and does not tell it in which work tree the caller is. The hook before
// the call knows, and leaves that here under the call's id.
const callSuffix = ".call"

func (s Store) callPath(id string) string { return filepath.Join(s.dir, SafeID(id)+callSuffix) }

// AnnounceCall says that the tool call with this id is made from the work tree at root.
func (s Store) AnnounceCall(id, root string) error {
	if id == "" || s.dir == "" {
		return nil
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(s.callPath(id), []byte(root), 0o666)
}

// TakeCall gives the root that was announced for a call in any work tree of the clone, or "", and forgets it.
func (s Store) TakeCall(id string) (root string) {
	if id == "" || s.dir == "" {
		return ""
	}
	announced, err := os.ReadFile(s.callPath(id))
	if err == nil {
		_ = os.Remove(s.callPath(id)) // Prune takes what stays
	}
	return string(announced)
}
