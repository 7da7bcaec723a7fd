package groovy

import (
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

const (
	punctuation spec.Words = ", ; ) ] } { * ..."
	modifiers   spec.Words = "def var public protected private static final abstract synchronized transient " +
		"volatile native default sealed"
	primitives spec.Words = "void int long short byte char float double boolean"
)

func parse(source string) *syntax.Branch {
	p := newParser(source, 0, 0)
	return &syntax.Branch{Kind: "source_file", End: len(source), Children: p.all(p.statement)}
}

func (p *parser) block() node { return p.bracketed("block", p.statement) }

func (p *parser) statement() node {
	switch next := p.text(p.at + 1); {
	case p.is("package"):
		return branch("package", p.token(), p.dottedName())
	case p.is("import"):
		parts := []node{p.token(), p.accept("static"), p.dottedName(), p.accept("."), p.accept("*")}
		if p.is("as") {
			parts = append(parts, p.token(), as("name", p.take("identifier")))
		}
		return branch("import", parts...)
	case p.is("{"):
		return p.block()
	case p.is("for") && next == "(":
		return branch("control", p.token(), p.loopHead(), p.deeper(p.statement))
	case p.is("catch") && next == "(":
		return branch("control", p.token(), p.bracketed("head", p.parameter), p.deeper(p.statement))
	case p.is("if while switch synchronized try") && next == "(":
		return branch("control", p.token(), p.bracketed("head", p.statement), p.deeper(p.statement))
	case p.is("else try finally do break continue throw assert case"):
		return p.token()
	case p.is("return"):
		keyword := p.token()
		if !p.continues(p.at) {
			return keyword
		}
		return branch("return", keyword, as("value", p.expression()))
	case isName(p.text(p.at)) && next == ":":
		return branch("label", p.token(), p.token())
	}
	return p.member("")
}

func (p *parser) dottedName() node {
	parts := []node{p.token()}
	for p.is(".") && isName(p.text(p.at+1)) {
		parts = append(parts, p.token(), p.token())
	}
	return branch("dotted_name", parts...)
}

// loopHead reads `(T x in xs)` and `(T x : xs)` apart from the three statements of a counting loop.
func (p *parser) loopHead() node {
	for i := p.at + 1; i < p.tokens[p.at].Partner && !spec.Words("; =").Has(p.text(i)); i = p.tokens.After(i) {
		if spec.Words("in :").Has(p.text(i)) {
			return p.bracketed("head", func() node {
				return branch("each", p.parameter(), p.accept("in :"), as("value", p.expression()))
			})
		}
	}
	return p.bracketed("head", p.statement)
}

func (p *parser) modifiers() (parts []node) {
	for {
		switch {
		case p.is("@") && p.text(p.at+1) != "interface":
			annotation := []node{p.token(), p.typeName()}
			if p.is("(") && p.continues(p.at) {
				annotation = append(annotation, p.bracketed("arguments", p.argument))
			}
			parts = append(parts, branch("annotation", annotation...))
		case p.is(modifiers):
			parts = append(parts, p.take("modifier"))
		default:
			return parts
		}
	}
}

// member reads a declaration, or else an expression. owner is the name of the type whose body this is, if any.
func (p *parser) member(owner string) node {
	parts := p.modifiers()
	declares := len(parts) > 0
	if p.is("@") || p.is("class interface enum trait record") && (isCapitalized(p.text(p.at+1)) || p.is("class")) {
		return p.class(parts)
	}
	if p.is("package import") {
		return branch("annotated", append(parts, p.deeper(p.statement))...)
	}
	if declares && p.is("<") {
		parts = append(parts, p.typeParameters())
	}
	switch end := p.typeEnd(p.at); {
	case owner != "" && p.text(p.at) == owner && p.text(p.at+1) == "(":
		return p.function("constructor", parts)
	case end > p.at && p.namesAt(end) && (declares || p.looksLikeType(p.at, end)):
		parts = append(parts, as("type", p.typeName()))
	case declares && p.is("("):
		parts = append(parts, as("name", p.bracketed("names", p.parameter)), p.accept("="), as("value", p.expression()))
		return branch("variables", parts...)
	case declares && p.is("{"):
		return branch("annotated", append(parts, p.block())...)
	case !declares:
		return p.command()
	}
	if p.text(p.at+1) == "(" {
		return p.function("function", parts)
	}
	for more := true; more && isName(p.text(p.at)); {
		declarator := []node{as("name", p.take("identifier"))}
		if p.is("=") {
			declarator = append(declarator, p.token(), as("value", p.command()))
		}
		more = p.is(",")
		parts = append(parts, branch("declarator", declarator...), p.accept(","))
	}
	return branch("variables", parts...)
}

func (p *parser) function(kind string, parts []node) node {
	parts = append(parts, as("name", p.take("identifier")), p.bracketed("parameters", p.parameter))
	for p.is("throws ,") {
		parts = append(parts, p.token(), p.typeName())
	}
	if p.is("{") {
		parts = append(parts, as("body", p.block()))
	}
	return branch(kind, parts...)
}

func (p *parser) parameter() node {
	parts := p.modifiers()
	end := p.typeEnd(p.at)
	if end > p.at && (isName(p.text(end)) && p.text(end) != "in" || spec.Words("... |").Has(p.text(end))) {
		parts = append(parts, as("type", p.typeName()), p.accept("..."))
		for p.is("|") {
			parts = append(parts, p.token(), p.typeName())
		}
	}
	if isName(p.text(p.at)) {
		parts = append(parts, as("name", p.take("identifier")))
	}
	if p.is("=") {
		parts = append(parts, p.token(), as("value", p.expression()))
	}
	return branch("parameter", parts...)
}

func (p *parser) class(parts []node) node {
	kind := p.text(p.at)
	if p.is("@") {
		kind, parts = "annotation_type", append(parts, p.token())
	}
	name := p.text(p.at + 1)
	parts = append(parts, p.token(), as("name", p.take("identifier")))
	if p.is("<") {
		parts = append(parts, p.typeParameters())
	}
	if p.is("(") {
		parts = append(parts, p.bracketed("parameters", p.parameter))
	}
	for field := "base"; p.is("extends implements permits ,"); {
		if p.is("permits") {
			field = ""
		}
		parts = append(parts, p.token(), as(field, p.typeName()))
	}
	if p.is("{") {
		parts = append(parts, as("body", p.body(name, kind == "enum")))
	}
	return branch(kind, parts...)
}

func (p *parser) body(owner string, constants bool) node {
	return p.bracketed("body", func() node {
		next := p.text(p.at + 1)
		alone := !p.continues(p.at+1) || spec.Words(", ; ( {").Has(next)
		atConstant := isCapitalized(p.text(p.at)) && p.text(p.at) != owner && alone
		constants = constants && (p.is("@") || atConstant)
		if !constants || p.is("@") {
			return p.member(owner)
		}
		parts := []node{as("name", p.take("identifier"))}
		if p.is("(") {
			parts = append(parts, p.bracketed("arguments", p.argument))
		}
		if p.is("{") {
			parts = append(parts, as("body", p.body("", false)))
		}
		return branch("enum_constant", parts...)
	})
}

// namesAt reports whether a token can name what the type before it declares. A method's name may be a string.
func (p *parser) namesAt(i int) bool {
	plain := isName(p.text(i)) && !spec.Words("in as instanceof").Has(p.text(i))
	quoted := isString(p.text(i)) && p.text(i+1) == "("
	return p.continues(i) && (plain || quoted)
}
