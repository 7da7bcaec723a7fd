package swift

import (
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/respell"
)

var rules = [...]respell.Rule{
	// A macro is read as a function, and what is newer than the grammar is left out.
	{Hint: "#", Pattern: `(#)(?:expect|require|[A-Z]\w*)\b`, With: "_"},
	{Hint: "#", Pattern: `(#[a-z]\w*)\(`, Within: `(#)`, With: "_", Except: "#if #elseif #available #unavailable " +
		"#selector #keyPath #warning #error #sourceLocation #colorLiteral #fileLiteral #imageLiteral #externalMacro"},
	{Hint: "do throws", Pattern: `\bdo (throws)\b`},
	{Hint: "unsafe ", Pattern: `(?:^|[=(,:]|\b(?:return|try|await|for|in|if|guard)) *\b(unsafe) [\w(&]`},
	{Hint: "copy ", Pattern: `(?:=|\breturn) (copy) \w+ *$`},
	{Hint: "discard self", Pattern: `^\s*(discard) self`},
	{Hint: "isolated deinit", Pattern: `\b(isolated) deinit`},
	{Hint: " nonisolated ", Pattern: `[:,] (nonisolated) [A-Z]`},
	{Hint: " of ", Pattern: `\[(\w+ of) [\w\[(]`},
	{Hint: "<", Pattern: `\b[A-Z]\w*<(\d+)[,>]`, With: "_"},
	{Hint: "<let ", Pattern: `(<let [^>]*>)`, Within: `\b(let) `},
	{Hint: ",", Pattern: `(?:\bfunc \w+|\binit\??)(?:<[^(]*>)?\((?:[^()]|\([^()]*\))*(,)\s*\)`, Multiline: true},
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

// rawName is a name in backticks, which since Swift 6.2 may hold spaces and punctuation.
const rawName = "`[^`\\n]+`"

func prepare(source string) string {
	// A quote in a raw name would open a string, so those that are declared go first.
	for written, respelled := range rawNames(source) {
		source = strings.ReplaceAll(source, "`"+written+"`", "`"+respelled+"`")
	}
	return respell.New(source).Apply(rules[:])
}

// rawNames gives the raw names that a source declares, each with a spelling that the grammar reads.
func rawNames(source string) map[string]string {
	if !strings.Contains(source, " `") {
		return nil
	}
	names := map[string]string{}
	const declared = `\b(?:func|struct|class|enum|actor|case|let|var) (` + rawName + `)`
	for _, groups := range respell.Regexp(declared).FindAllStringSubmatch(source, -1) {
		written := strings.Trim(groups[1], "`")
		if !respell.Regexp(`^[\pL\d_]+$`).MatchString(written) {
			names[written] = respell.Regexp(`^\d|\W`).ReplaceAllStringFunc(written, func(other string) string {
				return strings.Repeat("_", len(other))
			})
		}
	}
	return names
}

// restoreRawNames gives people each raw name as written. References keep the spelling of prepare.
func restoreRawNames(source string, f *facts.File) {
	names := rawNames(source)
	if len(names) == 0 {
		return
	}
	lines := strings.Split(source, "\n")
	for i := range f.Symbols {
		s := &f.Symbols[i]
		s.Qualified = s.Name
		for written, respelled := range names {
			if respelled == s.Name && strings.Contains(lines[s.Line-1], "`"+written+"`") {
				s.Qualified = written
			}
		}
		if s.Parent >= 0 {
			s.Qualified = facts.Join(f.Symbols[s.Parent].Qualified, s.Qualified)
		}
	}
}
