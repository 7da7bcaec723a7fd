// Package shell describes sh and Bash.
package shell

import (
	_ "embed"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is shell.
var Language = spec.Language{
	Name: "shell", Files: ".sh .bash .bats .ksh .zsh .bashrc .bash_profile .zshrc",
	Extraction: spec.Extraction{
		Grammar: syntax.Bash, Queries: []*string{&query}, Imported: imported,
		Declaration: `function (?P<function>[\w:.-]+)|(?P<function>[\w:.-]+) ?\(\)`,
	},
	Fingerprints: spec.Fingerprints{Layout: ";"},
	Rules:        spec.Rules{MethodsApart: true},
	Resolution: spec.Resolution{
		Import: resolveImport, Conventions: []spec.Convention{{Mark: "runs", Targets: runs, Reaches: isScript}},
	},
}

func imported(m *facts.Import) { m.Key = facts.Stem(literalEnd(m.Spec)) }

// literalEnd is the part of a path after its last expansion: lib.sh of "$(dirname "$0")"/lib.sh. It is "" if that is
// no whole name.
func literalEnd(written string) string {
	written = strings.NewReplacer(`"`, "", "'", "").Replace(written)
	last := strings.LastIndexAny(written, "$)}`")
	if last < 0 {
		return written
	}
	rest := written[last+1:]
	if written[last] == '$' {
		rest = rest[lex.WordLength(rest):]
	}
	if name, ok := strings.CutPrefix(rest, "/"); ok {
		return name
	}
	return ""
}

// find takes an expansion, or the working directory, for the script's folder or one above it, and else for any folder.
func find(r spec.Repo, file int, written string) spec.Target {
	name := literalEnd(written)
	inHome := strings.Contains(written, "HOME") && !strings.Contains(written, "_HOME")
	if name == "" || name[0] == '/' || name[0] == '~' || inHome {
		return spec.Target{}
	}
	if found, ok := spec.Nearest(r, spec.Dir(r.Path(file)), name); ok {
		return spec.File(found)
	}
	if found := spec.Ending(r, spec.Join(name)); len(found) == 1 {
		return spec.File(found[0])
	}
	return spec.Target{Missing: strings.Contains(written, "dirname") || strings.Contains(written, "BASH_SOURCE")}
}

func resolveImport(r spec.Repo, file int, m *facts.Import) spec.Target { return find(r, file, m.Spec) }

func runs(r spec.Repo, file int, m *facts.Mark) []int { return find(r, file, m.Value).Files }

func isScript(path string) bool { return strings.HasSuffix(path, ".sh") }
