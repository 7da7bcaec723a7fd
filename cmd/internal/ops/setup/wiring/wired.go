package wiring

import (
	"slices"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/gitint"
)

// Wired gives the clients that an earlier init wired, and their experience, which is "" unless they all have the same.
func Wired(repo *gitint.Repo) (wired []clients.Name, common Experience) {
	wired = wiredClients(repo)
	for _, client := range wired {
		own := newPlan(repo).experienceOf(client)
		if common != "" && own != common {
			return wired, ""
		}
		common = own
	}
	return wired, common
}

func wiredClients(repo *gitint.Repo) []clients.Name {
	return slices.DeleteFunc(clients.Names(), func(client clients.Name) bool { return !hasTraces(repo, client) })
}

// hasTraces reports whether init was run for a client, even if part of its work is gone.
func hasTraces(repo *gitint.Repo, client clients.Name) bool {
	if client == clients.Other {
		return false
	}
	p := newPlan(repo)
	return client.Wired(repo.Root) || slices.ContainsFunc(p.storedCommands(client), isNPMHook) ||
		slices.ContainsFunc(commands(), func(c command) bool { return isGenerated(p.text(c.file(client))) })
}

func (p *plan) experienceOf(client clients.Name) Experience {
	if stored, _ := storedServer(client, p.text(serverFile(client))); stored != nil || p.guidesToMCP(client) {
		return MCP
	}
	return CLI
}
