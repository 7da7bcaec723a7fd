package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This module holds copies of tree-sitter and of its grammars, without their licences.
const grammarModule = "github.com/smacker/go-tree-sitter"

var (
	//go:embed notices/tree-sitter.txt
	treeSitterNotice string
	//go:embed notices/glibc.txt
	glibcNotice string
	//go:embed notices/mingw-w64.txt
	mingwNotice string

	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)(\.(md|txt))?$`)
)

// licences gives the program's own licence, and then that of everything linked into it.
func licences(target platform) ([]byte, error) {
	components, err := linkedComponents(target)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	section := func(title, text string) { fmt.Fprintf(&page, "==== %s ====\n\n%s\n\n", title, strings.TrimSpace(text)) }
	for _, c := range components {
		text, err := licenceIn(c.dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.title, err)
		}
		section(c.title, text)
	}
	section("tree-sitter and its grammars", treeSitterNotice)
	switch target.OS {
	case "linux":
		section("The GNU C Library", glibcNotice)
	case "windows":
		section("The mingw-w64 runtime", mingwNotice)
	}
	return page.Bytes(), nil
}

type component struct{ title, dir string }

func linkedComponents(target platform) ([]component, error) {
	toolchain, err := goLines(target, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	packages, err := goLines(target, "list", "-deps", "-f",
		"{{if and .Module (not .Module.Main)}}{{.ImportPath}}\t{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}{{end}}", "./cmd/coldstart")
	if err != nil {
		return nil, err
	}
	var modules []component
	for _, line := range packages {
		fields := strings.Split(line, "\t")
		if grammar, ok := strings.CutPrefix(fields[0], grammarModule+"/"); ok && !strings.Contains(treeSitterNotice, "("+grammar+")") {
			return nil, fmt.Errorf("the grammar %s is linked in; add its licence to notices/tree-sitter.txt", grammar)
		}
		modules = append(modules, component{"Go module " + fields[1], fields[2]})
	}
	slices.SortFunc(modules, func(a, b component) int { return strings.Compare(a.title, b.title) })
	return append([]component{{"coldstart", "."}, {toolchain[0], goLicenceDir(toolchain[1])}}, slices.Compact(modules)...), nil
}

// goLicenceDir allows for the packagers of Go who move its licence out of GOROOT. Those of golang.org/x have the same text.
func goLicenceDir(goroot string) string {
	if _, err := os.Stat(filepath.Join(goroot, "LICENSE")); err == nil {
		return goroot
	}
	return filepath.Join(goroot, "src", "vendor", "golang.org", "x", "net")
}

func goLines(target platform, args ...string) ([]string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+target.OS, "GOARCH="+target.Arch, "CGO_ENABLED=1"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n"), nil
}

func licenceIn(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, entry := range entries {
		if licenceName.MatchString(entry.Name()) {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return "", err
			}
			texts = append(texts, string(text))
		}
	}
	if len(texts) == 0 {
		return "", fmt.Errorf("no licence in %s", dir)
	}
	return strings.Join(texts, "\n"), nil
}
