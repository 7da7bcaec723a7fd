package lang

import "strings"

// fingerprintVersions holds NAME-VERSION for each language. Notes commit these with their stamps, and a clone without
// the history can compare only stamps of today's version. So a version changes when fingerprints do, and only then:
// TestFingerprintsKeepTheirVersion tells. The next version of "go-1a2b3c4d" is "go-2", and then "go-3".
var fingerprintVersions = [...]string{
	"astro-f7f1d0d7",
	"blade-5f50decf",
	"c-407c5785",
	"c-header-a97d36ae",
	"cpp-a97d36ae",
	"csharp-2",
	"dart-5f50decf",
	"env-5f50decf",
	"erb-c1baa132",
	"go-3808884b",
	"gradle-6cdd2676",
	"graphql-5f50decf",
	"groovy-7080486a",
	"haml-5f50decf",
	"hcl-5f50decf",
	"java-f7ca1140",
	"javascript-2dc9c8d2",
	"jupyter-1",
	"kotlin-2",
	"markdown-5f50decf",
	"php-64454d0e",
	"protobuf-5f50decf",
	"python-d2368ba5",
	"ruby-797f4bfd",
	"rust-d5042a8c",
	"scala-19136900",
	"shell-212b0af8",
	"slim-5f50decf",
	"sql-5f50decf",
	"svelte-f7f1d0d7",
	"swift-2",
	"template-5f50decf",
	"toml-5f50decf",
	"tsx-2ef73867",
	"typescript-63897e44",
	"vue-f7f1d0d7",
	"xml-5f50decf",
	"yaml-5f50decf",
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
