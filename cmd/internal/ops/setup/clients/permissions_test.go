package clients_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/cmd/internal/cli"
	"coldstart/cmd/internal/mcpserver"
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/setup/clients"
)

func TestEveryCommandIsInOneList(t *testing.T) {
	entries, _, err := cli.Reference()
	if err != nil {
		t.Fatal(err)
	}
	commands := []string{"--help", "--version"}
	for _, entry := range entries {
		commands = append(commands, entry.Name)
	}
	listed := slices.Concat(clients.AllowedCommands(), clients.ReservedCommands(), clients.UnruledCommands())
	for _, command := range commands {
		if !slices.Contains(listed, command) {
			t.Errorf("%s is in no list of permissions.go", command)
		}
	}
	for i, command := range listed {
		if slices.Index(listed, command) != i {
			t.Errorf("%s is listed twice", command)
		}
		if !slices.Contains(commands, command) {
			t.Errorf("%s is no command", command)
		}
	}
}

func TestAnAllowedCommandLetsNothingElseThrough(t *testing.T) {
	entries, common, err := cli.Reference()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !slices.Contains(clients.AllowedCommands(), entry.Name) {
			isMatch := func(allowed string) bool { return strings.HasPrefix(entry.Name, allowed+" ") }
			if slices.ContainsFunc(clients.AllowedCommands(), isMatch) {
				t.Errorf("the rule for a shorter command allows %s", entry.Name)
			}
			continue
		}
		for _, flag := range slices.Concat(entry.Flags, common) {
			namesAPlace := flag.Name == "out" || flag.PlaceHolder == "DIR"
			if namesAPlace && !slices.Contains(clients.ReservedFlags(), "--"+flag.Name) {
				t.Errorf("%s is allowed, yet --%s says where to write", entry.Name, flag.Name)
			}
		}
	}
}

func TestTheAllowedToolsAreTheServers(t *testing.T) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	root, ended := t.TempDir(), make(chan error, 1)
	go func() { ended <- mcpserver.Serve(serverIn, serverOut, root, ops.Options{}) }()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	list, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	session.Close()
	<-ended

	var served []string
	for _, tool := range list.Tools {
		served = append(served, tool.Name)
	}
	slices.Sort(served)
	// Codex and Copilot allow the server as a whole, so it can have no other kind of tool.
	if allowed := slices.Sorted(slices.Values(clients.AllowedTools())); !slices.Equal(served, allowed) {
		t.Errorf("the server has %v, and init allows %v", served, allowed)
	}
}
