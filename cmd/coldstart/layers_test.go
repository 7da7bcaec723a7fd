package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport gives, for each top-level folder, the others that its code may import.
var mayImport = map[string][]string{
	"gitint":      {},
	"cochange":    {"gitint"},
	"nav":         {"gitint", "cochange"},
	"notes":       {"gitint"},
	"mergedriver": {"gitint", "notes"},
	"cmd":         {"gitint", "cochange", "nav", "notes", "mergedriver"},
	"fixtures":    {"gitint", "cochange", "nav", "notes", "mergedriver", "cmd"},
}

func TestImportRules(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "coldstart/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		packages := strings.Fields(line)
		from := strings.Split(packages[0], "/")[1]
		allowed, known := mayImport[from]
		if seen[from] = true; !known {
			t.Errorf("%s is in no known top-level folder", packages[0])
		}
		for _, imported := range packages[1:] {
			if parts := strings.Split(imported, "/"); parts[0] == "coldstart" && parts[1] != from && !slices.Contains(allowed, parts[1]) {
				t.Errorf("%s may not import %s", packages[0], imported)
			}
		}
	}
	if len(seen) != len(mayImport) {
		t.Errorf("go list showed only %v", seen)
	}
}
