// Package schema describes the languages that declare data and infrastructure: GraphQL, Protobuf, SQL and HCL.
// They are scanned, since their grammars are missing or refuse common dialects.
package schema

import (
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// The languages.
var (
	GraphQL = spec.Language{
		Name: "graphql", Files: ".graphql .graphqls .gql",
		Finish: scanGraphQL, RestsOn: outline.Named, MaxSymbols: outline.MaxDeclarations,
	}
	Protobuf = spec.Language{
		Name: "protobuf", Files: ".proto", Import: protobufImport,
		Finish: scanProtobuf, RestsOn: protobufRestsOn, MaxSymbols: outline.MaxDeclarations,
	}
	SQL = spec.Language{
		Name: "sql", Files: ".sql .ddl .psql",
		Finish: scanSQL, RestsOn: sqlRestsOn, MaxSymbols: outline.MaxDeclarations,
	}
	HCL = spec.Language{
		Name: "hcl", Files: ".hcl .tf .tofu .nomad",
		Finish: scanHCL, RestsOn: outline.Named, MaxSymbols: outline.MaxDeclarations,
	}
)
