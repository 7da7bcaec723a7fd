package lang

import (
	"coldstart/nav/internal/lang/golang"
	"coldstart/nav/internal/lang/java"
	"coldstart/nav/internal/lang/javascript"
	"coldstart/nav/internal/lang/kotlin"
	"coldstart/nav/internal/lang/python"
	"coldstart/nav/internal/lang/ruby"
	"coldstart/nav/internal/lang/rust"
	"coldstart/nav/internal/lang/spec"
)

// all is in alphabetical order, one language to a line.
var all = [...]*spec.Language{
	&golang.Language,
	&java.Language,
	&javascript.JavaScript,
	&javascript.TSX,
	&javascript.TypeScript,
	&kotlin.Language,
	&python.Language,
	&ruby.ERB,
	&ruby.Haml,
	&ruby.Language,
	&ruby.Slim,
	&rust.Language,
}
