package extract

import (
	"fmt"
	"regexp"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// role is what a capture says about its node. The comment of package spec describes each.
type role uint8

const (
	noRole role = iota

	// Statements: every match counts, but a name is declared by the first pattern that captures it.
	roleDef
	roleBind
	roleParam
	roleSelf
	roleTypeParam
	roleImport
	roleAttach
	roleAssign
	roleAmend
	roleNarrow
	roleImports
	roleExport
	rolePackage
	roleMark
	roleReturn
	roleItem
	roleUse
	roleAttribute // a match without a role, which adds to the enclosing declaration

	// Tags on a node.
	roleScope
	roleWrap
	rolePrefix
	roleSuffix
	roleIgnore

	// Shapes of expressions and types: the first pattern counts.
	roleRef
	roleThis
	roleSuper
	roleMember
	roleCall
	roleNew
	roleSame
	roleList
	roleGeneric
	roleTuple
	roleUnion
	roleFunc
	roleElement
	roleRecord
	roleField
	roleLiteral
	roleOmit

	// The shape of a destructuring pattern.
	roleUnpack

	// Parts of a match.
	partName
	partType
	partValue
	partEach
	partKeys
	partOwner
	partBase
	partBody
	partLambda
	partContext
	partObject
	partCallee
	partArgs
	partArg
	partOf
	partKey
	partSpec
	partAlias
	partQualifier

	roleFlag
)

// roleNames spells the roles in their order. After a colon come the allowed suffixes; * is any.
const roleNames = "_ def:* bind param:optional,rest self typeparam:owner import attach:* assign amend narrow " +
	"imports export package mark:* return item use:key,label,injected _ " +
	"scope:this wrap prefix suffix ignore " +
	"ref:type,call,key,words,path,qualified this super member:type,expected call new:expected same list:pairs " +
	"generic tuple union func element record field literal:* omit " +
	"unpack:items,results,each,field,declarator " +
	"name type value each keys owner base body lambda context object callee args arg of key spec alias qualifier is:*"

// meaning is a capture name taken apart: @def.class is roleDef with the detail "class".
type meaning struct {
	role    role
	detail  string
	flags   facts.Flags
	imports facts.ImportFlags
}

// Flags that direct extraction, beside those that symbols keep.
const (
	hoisted    facts.Flags = 1 << 31 // the name is visible in all its scope
	enumerator facts.Flags = 1 << 30 // its type is the one that declares it
	memberOnly facts.Flags = 1 << 29 // it is a symbol only directly inside a type
)

func meaningOf(capture string) (meaning, error) {
	if strings.HasPrefix(capture, "_") {
		return meaning{}, nil
	}
	name, detail, _ := strings.Cut(capture, ".")
	for i, entry := range strings.Fields(roleNames) {
		known, details, _ := strings.Cut(entry, ":")
		if known != name {
			continue
		}
		m := meaning{role: role(i), detail: detail}
		valid := (detail == "") != (details == "*") || spec.Words(strings.ReplaceAll(details, ",", " ")).Has(detail)
		if m.role == roleFlag {
			m.flags, m.imports = flagNamed(detail)
			valid = m.flags != 0 || m.imports != 0
		}
		if valid {
			return m, nil
		}
	}
	return meaning{}, fmt.Errorf("unknown capture @%s", capture)
}

func flagNamed(name string) (facts.Flags, facts.ImportFlags) {
	symbols := map[string]facts.Flags{
		"callable": facts.Callable, "type": facts.IsType, "namespace": facts.Namespace, "extension": facts.Extension,
		"private": facts.Private, "static": facts.Static, "partial": facts.Partial, "prototype": facts.Prototype,
		"extends":   facts.Extends,
		"anonymous": facts.Anonymous, "hoisted": hoisted, "accessor": facts.Accessor, "enumerator": enumerator,
		"member": memberOnly, "property": facts.Property, "alternative": facts.Alternative,
	}
	imports := map[string]facts.ImportFlags{
		"wildcard": facts.Wildcard, "reexport": facts.Reexport, "global": facts.Global,
		"system": facts.System, "declares": facts.Declares,
	}
	return symbols[name], imports[name]
}

// flagsOfKind gives what a kind of symbol implies. Other kinds are variables unless the query flags them.
func flagsOfKind(kind string) facts.Flags {
	switch kind {
	case "function", "method", "constructor", "macro":
		return facts.Callable
	case "class", "interface", "struct", "enum", "trait", "type", "record", "object", "union", "annotation",
		"protocol", "module":
		return facts.IsType
	case "namespace":
		return facts.Namespace
	case "impl", "extension":
		return facts.Extension
	}
	return 0
}

// program is a language made ready to extract.
type program struct {
	*spec.Language
	grammar  *syntax.Grammar
	query    *syntax.Query
	meanings []meaning // by capture

	declaration, directive *regexp.Regexp // compiled when first needed
}

func compile(language *spec.Language) (*program, error) {
	p := &program{Language: language, grammar: language.Grammar()}
	var err error
	p.query, err = syntax.NewQuery(p.grammar, language.Query())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", language.Name, err)
	}
	for _, capture := range p.query.Captures {
		m, err := meaningOf(capture)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", language.Name, err)
		}
		p.meanings = append(p.meanings, m)
	}
	return p, nil
}
