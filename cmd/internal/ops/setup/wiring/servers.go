package wiring

import (
	"errors"
	"path"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring/edit"
)

const (
	serverName = "coldstart"
	serverRole = "MCP server"
	// Without the last line Codex refuses kb_write wherever it cannot ask.
	codexServer = `[mcp_servers.coldstart]
command = "coldstart"
args = []
default_tools_approval_mode = "approve"
`
)

func serverFile(client clients.Name) string {
	switch client {
	case clients.Codex:
		return ".codex/config.toml"
	case clients.Cursor:
		return ".cursor/mcp.json"
	case clients.Gemini:
		return client.HookFile()
	}
	return ".mcp.json" // Claude Code and Copilot read the same file
}

// server is an MCP entry.
type server struct {
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
}

// fromNPM recognises the entries that the npm package has written over time.
func (s server) fromNPM() bool {
	return slices.ContainsFunc(s.Args, func(arg string) bool {
		if s.Command == "npx" {
			return strings.HasPrefix(path.Base(arg), "coldstart")
		}
		return s.Command == "node" && strings.HasSuffix(strings.ReplaceAll(arg, `\`, "/"), "dist/index.js")
	})
}

// unwanted reports whether an existing entry has to go. One that starts coldstart
// in some other way is the user's, and is always kept.
func (s server) unwanted(wanted bool) bool { return s.fromNPM() || !wanted && s.Command == "coldstart" }

// storedServer reads the entry under our name, or gives nil.
func storedServer(client clients.Name, text string) (*server, error) {
	if client == clients.Codex {
		var config struct {
			Servers struct {
				Ours *server `toml:"coldstart"`
			} `toml:"mcp_servers"`
		}
		if err := edit.DecodeTOML(text, new(map[string]any)); err != nil {
			return nil, err
		}
		err := edit.DecodeTOML(text, &config)
		return config.Servers.Ours, err
	}
	doc, err := edit.ParseJSON(text)
	if err != nil {
		return nil, err
	}
	entry := doc.Root().Get("mcpServers").Get(serverName)
	if !entry.Exists() {
		return nil, nil
	}
	s := &server{Command: entry.Get("command").Text()}
	for _, arg := range entry.Get("args").Items() {
		s.Args = append(s.Args, arg.Text())
	}
	return s, nil
}

// setServer adds or removes the client's MCP entry.
func (p *plan) setServer(client clients.Name, wanted bool) {
	file := serverFile(client)
	if !wanted && !mentionsUs(p.text(file)) {
		return
	}
	stored, err := storedServer(client, p.text(file))
	if err != nil {
		p.skip(file, err.Error())
		return
	}
	remove := stored != nil && stored.unwanted(wanted)
	add := wanted && (stored == nil || remove)
	if client == clients.Codex {
		p.edit(file, serverRole, func(text string) (string, error) { return setCodexServer(text, remove, add) })
		return
	}
	p.editJSON(file, serverRole, func(root edit.Node) error {
		if remove {
			root.Get("mcpServers").Delete(serverName)
		}
		if add {
			servers, err := root.Object("mcpServers")
			if err != nil {
				return err
			}
			servers.Add(serverName, server{"coldstart", client.MCPArgs()})
		} else if remove {
			root.Prune("mcpServers")
		}
		return nil
	})
}

func setCodexServer(text string, remove, add bool) (string, error) {
	if remove {
		text = edit.DeleteTable(text, "mcp_servers", serverName)
		if left, err := storedServer(clients.Codex, text); left != nil || err != nil {
			return "", errors.New("mcp_servers.coldstart is not a table of its own; remove it by hand")
		}
	}
	if add {
		return edit.AppendTable(text, codexServer)
	}
	return text, nil
}

func mentionsUs(text string) bool { return strings.Contains(text, "coldstart") }
