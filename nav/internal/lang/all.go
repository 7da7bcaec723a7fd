package lang

import (
	"coldstart/nav/internal/lang/c"
	"coldstart/nav/internal/lang/csharp"
	"coldstart/nav/internal/lang/dart"
	"coldstart/nav/internal/lang/definitions"
	"coldstart/nav/internal/lang/golang"
	"coldstart/nav/internal/lang/groovy"
	"coldstart/nav/internal/lang/java"
	"coldstart/nav/internal/lang/javascript"
	"coldstart/nav/internal/lang/jupyter"
	"coldstart/nav/internal/lang/keys"
	"coldstart/nav/internal/lang/kotlin"
	"coldstart/nav/internal/lang/markdown"
	"coldstart/nav/internal/lang/php"
	"coldstart/nav/internal/lang/python"
	"coldstart/nav/internal/lang/ruby"
	"coldstart/nav/internal/lang/rust"
	"coldstart/nav/internal/lang/scala"
	"coldstart/nav/internal/lang/shell"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/lang/swift"
)

// all is in alphabetical order, one language to a line.
var all = [...]*spec.Language{
	&c.C,
	&c.CPP,
	&c.Header,
	&csharp.Language,
	&dart.Language,
	&definitions.GraphQL,
	&definitions.HCL,
	&definitions.Protobuf,
	&definitions.SQL,
	&golang.Language,
	&groovy.Gradle,
	&groovy.Language,
	&java.Language,
	&javascript.Astro,
	&javascript.JavaScript,
	&javascript.Svelte,
	&javascript.TSX,
	&javascript.TypeScript,
	&javascript.Vue,
	&jupyter.Language,
	&keys.Env,
	&keys.TOML,
	&keys.XML,
	&keys.YAML,
	&kotlin.Language,
	&markdown.Language,
	&php.Blade,
	&php.Language,
	&python.Language,
	&python.Template,
	&ruby.ERB,
	&ruby.Haml,
	&ruby.Language,
	&ruby.Slim,
	&rust.Language,
	&scala.Language,
	&shell.Language,
	&swift.Language,
}
