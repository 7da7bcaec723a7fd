package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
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

// goList gives the words of each line that go list prints.
func goList(t *testing.T, format string, args ...string) (lines [][]string) {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list", "-f", format}, args...)...).Output()
	if err != nil || len(out) == 0 {
		t.Fatal("go list: ", err)
	}
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

// importsByPackage gives what each of our packages imports. Ours are named from the module's top.
func importsByPackage(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	for _, line := range goList(t, `{{.ImportPath}} {{join .Imports " "}}`, "coldstart/...") {
		for i := range line {
			line[i] = strings.TrimPrefix(line[i], "coldstart/")
		}
		imports[line[0]] = line[1:]
	}
	return imports
}

func isBelow(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
}

func TestTopLevelFoldersImportOnlyWhatLiesBelowThem(t *testing.T) {
	for from, imports := range importsByPackage(t) {
		top, _, _ := strings.Cut(from, "/")
		allowed, known := mayImport[top]
		if !known {
			t.Errorf("%s is in no known top-level folder", from)
		}
		for _, imported := range imports {
			other, _, _ := strings.Cut(imported, "/")
			if _, ours := mayImport[other]; ours && other != top && !slices.Contains(allowed, other) {
				t.Errorf("%s may not import %s", from, imported)
			}
		}
	}
}

func TestOperationsKnowNoDoorAndDoorsShareOnlyOperations(t *testing.T) {
	doors := []string{"cmd/internal/cli", "cmd/internal/mcpserver", "cmd/internal/hooks", "cmd/sdk"}
	doorLibraries := []string{"flag", "github.com/alecthomas/kong", "github.com/modelcontextprotocol"}
	forbidden := map[string][]string{
		"cmd/internal/ops":       slices.Concat(doors, doorLibraries),
		"cmd/internal/cli":       {"cmd/sdk"}, // It starts the other two.
		"cmd/internal/mcpserver": {"cmd/sdk", "cmd/internal/cli", "cmd/internal/hooks"},
		"cmd/internal/hooks":     {"cmd/sdk", "cmd/internal/cli", "cmd/internal/mcpserver"},
	}
	imports := importsByPackage(t)
	for from := range imports {
		for _, imported := range imports[from] {
			for folder, others := range forbidden {
				if isBelow(from, folder) && isBelow(imported, others...) {
					t.Errorf("%s may not import %s", from, imported)
				}
			}
		}
	}
	for _, imported := range imports["cmd/sdk"] {
		if !isBelow(imported, "cmd/internal/ops") {
			t.Errorf("cmd/sdk only names operations, and may not import %s", imported)
		}
	}
}

func TestOnlyGitintRunsGit(t *testing.T) {
	runners := 0
	for _, line := range goList(t, `{{.ImportPath}} {{.Dir}} {{join .GoFiles " "}}`, "-deps", "coldstart/cmd/coldstart") {
		if strings.Contains(line[0], "/go-git/") {
			t.Errorf("%s is linked into the program", line[0])
		}
		if !isBelow(line[0], "coldstart") {
			continue
		}
		for _, name := range line[2:] {
			switch {
			case !startsGit(t, filepath.Join(line[1], name)):
			case isBelow(line[0], "coldstart/gitint"):
				runners++
			default:
				t.Errorf("%s/%s runs git; give gitint a named operation", line[0], name)
			}
		}
	}
	if runners != 1 {
		t.Errorf("%d files of gitint start git, not one", runners)
	}
}

// startsGit finds a call such as exec.Command("git", …).
func startsGit(t *testing.T, path string) (found bool) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	isGit := func(argument ast.Expr) bool {
		literal, ok := argument.(*ast.BasicLit)
		return ok && literal.Value == `"git"`
	}
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok && slices.ContainsFunc(call.Args, isGit) {
			function, ok := call.Fun.(*ast.SelectorExpr)
			found = found || ok && strings.HasPrefix(function.Sel.Name, "Command")
		}
	}
	return found
}
