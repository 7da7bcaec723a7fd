// Package definitions describes the languages that declare data and infrastructure: GraphQL, Protobuf, SQL and HCL.
// They are scanned, since their grammars are missing or refuse common dialects.
package definitions

import (
	"iter"

	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// The languages.
var (
	GraphQL = spec.Language{
		Name: "graphql", Files: ".graphql .graphqls .gql",
		Extraction:   spec.Extraction{Finish: scanGraphQL, MaxSymbols: outline.MaxDeclarations},
		Fingerprints: spec.Fingerprints{Tokens: graphqlByLine, RestsOn: outline.Named},
	}
	Protobuf = spec.Language{
		Name: "protobuf", Files: ".proto",
		Extraction:   spec.Extraction{Finish: scanProtobuf, MaxSymbols: outline.MaxDeclarations},
		Fingerprints: spec.Fingerprints{Tokens: protobufByLine, RestsOn: protobufRestsOn},
		Resolution:   spec.Resolution{Import: protobufImport},
	}
	SQL = spec.Language{
		Name: "sql", Files: ".sql .ddl .psql",
		Extraction:   spec.Extraction{Finish: scanSQL, MaxSymbols: outline.MaxDeclarations},
		Fingerprints: spec.Fingerprints{Tokens: sqlByLine, RestsOn: sqlRestsOn},
	}
	HCL = spec.Language{
		Name: "hcl", Files: ".hcl .tf .tofu .nomad",
		Extraction:   spec.Extraction{Finish: scanHCL, MaxSymbols: outline.MaxDeclarations},
		Fingerprints: spec.Fingerprints{Tokens: hclByLine, RestsOn: outline.Named},
	}
)

func graphqlByLine(source string) iter.Seq2[int, string]  { return cutGraphQL(source).ByLine }
func protobufByLine(source string) iter.Seq2[int, string] { return protobufTokens(source).ByLine }
func sqlByLine(source string) iter.Seq2[int, string]      { return sqlRules(source).Cut(source).ByLine }
func hclByLine(source string) iter.Seq2[int, string]      { return cutHCL(source).ByLine }
