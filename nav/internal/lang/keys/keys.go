// Package keys describes the files of settings: YAML, TOML, XML and .env. They are scanned, since grammars would be slower
// and would refuse the templates that many of them are.
package keys

import (
	"path"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// The languages.
var (
	YAML = spec.Language{Name: "yaml", Files: ".yaml .yml", Finish: scanYAML, RestsOn: yamlRestsOn, MaxSymbols: outline.MaxKeys}
	TOML = spec.Language{Name: "toml", Files: ".toml Pipfile", Finish: scanTOML, RestsOn: tomlRestsOn, MaxSymbols: outline.MaxKeys}
	XML  = spec.Language{
		Name: "xml", Files: ".xml .xsd .xsl .xslt .wsdl .xaml .csproj .fsproj .vbproj .props .targets .resx",
		Finish: scanXML, RestsOn: xmlRestsOn, MaxSymbols: outline.MaxKeys,
	}
	Env = spec.Language{Name: "env", Files: ".env .dev.vars .flaskenv", Claims: isEnv, Finish: scanEnv, MaxSymbols: outline.MaxDeclarations}
)

func isEnv(file string) bool { return strings.HasPrefix(path.Base(file), ".env") }

// scanEnv is given the text that gitint.Redact leaves, and would keep no value of any other.
func scanEnv(source string, f *facts.File, _ *facts.Builder) {
	number := 0
	for line := range strings.Lines(source) {
		number++
		if key, _, ok := strings.Cut(line, "="); ok && !strings.ContainsAny(key, "# ") {
			outline.Add(f, facts.Symbol{Kind: "key", Name: key, Signature: key, Parent: -1, StartLine: number})
		}
	}
}
