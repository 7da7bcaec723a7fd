package lang

import "strings"

// fingerprintVersions holds NAME-VERSION for each language. Notes commit these with their stamps, and a clone without
// the history can compare only stamps of today's version. So a version changes when fingerprints do, and only then:
// TestFingerprintsKeepTheirVersion tells. The next version of "go-2" is "go-3".
var fingerprintVersions = [...]string{
	"astro-3",
	"blade-2",
	"c-2",
	"c-header-2",
	"cpp-2",
	"csharp-3",
	"dart-2",
	"env-2",
	"erb-2",
	"go-2",
	"gradle-2",
	"graphql-2",
	"groovy-2",
	"haml-2",
	"hcl-2",
	"java-2",
	"javascript-3",
	"jupyter-2",
	"kotlin-3",
	"markdown-2",
	"php-2",
	"protobuf-2",
	"python-2",
	"ruby-2",
	"rust-3",
	"scala-2",
	"shell-2",
	"slim-2",
	"sql-2",
	"svelte-3",
	"swift-3",
	"template-2",
	"toml-2",
	"tsx-3",
	"typescript-3",
	"vue-3",
	"xml-2",
	"yaml-2",
}

// FingerprintVersion says which fingerprints of the named language may be compared. Plain text has the name "".
func FingerprintVersion(name string) string {
	for _, version := range fingerprintVersions {
		if version[:strings.LastIndex(version, "-")] == name {
			return version
		}
	}
	return "text"
}
