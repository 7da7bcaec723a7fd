package syntax

import (
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/bash"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/ruby"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/scala"
	"github.com/smacker/go-tree-sitter/swift"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
	kotlin "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"
	php "github.com/tree-sitter/tree-sitter-php/bindings/go"
)

// The grammars that are linked in. Each call reads the grammar's tables anew.

func Bash() *Grammar       { return newGrammar(pointerOf(bash.GetLanguage())) }
func PlainC() *Grammar     { return newGrammar(pointerOf(c.GetLanguage())) }
func CPP() *Grammar        { return newGrammar(pointerOf(cpp.GetLanguage())) }
func CSharp() *Grammar     { return newGrammar(pointerOf(csharp.GetLanguage())) }
func Go() *Grammar         { return newGrammar(pointerOf(golang.GetLanguage())) }
func Java() *Grammar       { return newGrammar(pointerOf(java.GetLanguage())) }
func JavaScript() *Grammar { return newGrammar(pointerOf(javascript.GetLanguage())) }
func Kotlin() *Grammar     { return newGrammar(kotlin.Language()) }
func PHP() *Grammar        { return newGrammar(php.LanguagePHP()) }
func Python() *Grammar     { return newGrammar(pointerOf(python.GetLanguage())) }
func Ruby() *Grammar       { return newGrammar(pointerOf(ruby.GetLanguage())) }
func Rust() *Grammar       { return newGrammar(pointerOf(rust.GetLanguage())) }
func Scala() *Grammar      { return newGrammar(pointerOf(scala.GetLanguage())) }
func Swift() *Grammar      { return newGrammar(pointerOf(swift.GetLanguage())) }
func TSX() *Grammar        { return newGrammar(pointerOf(tsx.GetLanguage())) }
func TypeScript() *Grammar { return newGrammar(pointerOf(typescript.GetLanguage())) }

// pointerOf opens the binding's Language, a struct of one pointer that it does not export.
func pointerOf(language *sitter.Language) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(language))
}
