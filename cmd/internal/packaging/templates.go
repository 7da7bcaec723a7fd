package main

import (
	"bytes"
	"cmp"
	"embed"
	"slices"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"

	"coldstart/cmd/internal/cli"
	"coldstart/cmd/internal/ops"
)

//go:embed templates
var templateFiles embed.FS

// destinations names the files that each template becomes. Shells and man look a program up by the name that was typed.
var destinations = map[string][]string{
	"man.tmpl":            {"share/man/man1/coldstart.1", "share/man/man1/git-coldstart.1", "share/man/man1/coldstart-mcp.1"},
	"bash.tmpl":           {"share/bash-completion/completions/coldstart", "share/bash-completion/completions/git-coldstart"},
	"zsh.tmpl":            {"share/zsh/site-functions/_coldstart", "share/zsh/site-functions/_git-coldstart"},
	"fish.tmpl":           {"share/fish/vendor_completions.d/coldstart.fish", "share/fish/vendor_completions.d/git-coldstart.fish"},
	"debian-control.tmpl": {"manifests/control"},
	"npm-package.tmpl":    {"manifests/package.json"},
}

// release is what the templates are given.
type release struct {
	platform
	Version  string
	Commands []cli.Entry
	Common   []*kong.Flag
}

// menu is the words that may come after the program's name, or after that of a family such as kb.
type menu struct {
	Family  string
	Choices []choice
}

type choice struct{ Word, Summary string }

func (r release) Menus() []menu {
	menus := []menu{{}}
	for _, c := range r.Commands {
		family, verb, inFamily := strings.Cut(c.Name, " ")
		if !inFamily {
			menus[0].Choices = append(menus[0].Choices, choice{c.Name, c.Summary})
			continue
		}
		i := slices.IndexFunc(menus, func(m menu) bool { return m.Family == family })
		if i < 0 {
			i, menus = len(menus), append(menus, menu{Family: family})
			menus[0].Choices = append(menus[0].Choices, choice{family, c.Group})
		}
		menus[i].Choices = append(menus[i].Choices, choice{verb, c.Summary})
	}
	return menus
}

func (r release) FlagsOf(c cli.Entry) []*kong.Flag { return slices.Concat(c.Flags, r.Common) }

func (p platform) NodeArch() string {
	return cmp.Or(map[string]string{"amd64": "x64", "386": "ia32", "ppc64le": "ppc64"}[p.Arch], p.Arch)
}

func (p platform) DebianArch() string {
	return cmp.Or(map[string]string{"386": "i386", "arm": "armhf", "ppc64le": "ppc64el"}[p.Arch], p.Arch)
}

// The escapes among textFuncs make help text literal in a line of roff, and between single quotes in each shell.
var textFuncs = template.FuncMap{
	"upper": strings.ToUpper,
	"roff":  strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n", "\n\\&").Replace,
	"zsh":   strings.NewReplacer(`\`, `\\`, "'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`).Replace,
	"fish":  strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace,
}

// renderTemplates gives the text of each destination.
func renderTemplates(target platform) (map[string][]byte, error) {
	commands, common, err := cli.Reference()
	if err != nil {
		return nil, err
	}
	templates, err := template.New("").Funcs(textFuncs).ParseFS(templateFiles, "templates/*")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, paths := range destinations {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name, release{target, ops.Version, commands, common}); err != nil {
			return nil, err
		}
		for _, path := range paths {
			files[path] = text.Bytes()
		}
	}
	return files, nil
}
