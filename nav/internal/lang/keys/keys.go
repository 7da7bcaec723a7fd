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
	YAML = spec.Language{
		Name: "yaml", Files: ".yaml .yml",
		Extraction:   spec.Extraction{Finish: scanYAML, MaxSymbols: outline.MaxKeys},
		Fingerprints: spec.Fingerprints{RestsOn: yamlRestsOn},
	}
	TOML = spec.Language{
		Name: "toml", Files: ".toml Pipfile",
		Extraction:   spec.Extraction{Finish: scanTOML, MaxSymbols: outline.MaxKeys},
		Fingerprints: spec.Fingerprints{RestsOn: tomlRestsOn},
	}
	XML = spec.Language{
		Name: "xml", Files: ".xml .xsd .xsl .xslt .wsdl .xaml .csproj .fsproj .vbproj .props .targets .resx",
		Extraction:   spec.Extraction{Finish: scanXML, MaxSymbols: outline.MaxKeys},
		Fingerprints: spec.Fingerprints{RestsOn: xmlRestsOn},
	}
	Env = spec.Language{
		Name: "env", Files: ".env .dev.vars .flaskenv", Claims: isEnv,
		Extraction: spec.Extraction{Finish: scanEnv, MaxSymbols: outline.MaxDeclarations},
	}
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
