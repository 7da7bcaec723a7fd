package swift

import "coldstart/nav/internal/lang/respell"

var rules = [...]respell.Rule{
	// A macro is read as a function, and what is newer than the grammar is left out.
	{Hint: "#", Pattern: `(#)(?:expect|require|[A-Z]\w*)\b`, With: "_"},
	{Hint: "(unsafe)", Pattern: `\bnonisolated(\(unsafe\))`},
	{Hint: "(nonsending)", Pattern: `\b(nonisolated\(nonsending\))`},
	{Hint: "throws(", Pattern: `\bthrows(\([\w. ]+\))`},
	{Hint: "ing ", Pattern: `(?::|->|\(|,) (sending|consuming|borrowing) +[\w@(\[]`},
	{Hint: "consume ", Pattern: `= (consume) \w`},
	{Hint: "ing func", Pattern: `\b(consuming|borrowing) func\b`},
	{Hint: "isolated ", Pattern: `: (isolated) +[\w(]`},
	{Hint: "package ", Pattern: `^\s*(?:@\w+ )*(package) +(?:[a-z]+ )*(?:func|var|let|class|struct|enum|actor|` +
		`protocol|extension|typealias|init|subscript|import)\b`, With: "public"},
	{Hint: " import ", Pattern: `^\s*(?:@\w+ )*(public|internal|private|fileprivate) import `},
	{Hint: "@retroactive", Pattern: `(@retroactive) `},
	{Hint: "~", Pattern: `(~)(?:Copyable|Escapable)\b`},
}

func prepare(source string) string { return respell.New(source).Apply(rules[:]) }
