package groovy

import (
	"strings"

	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

const (
	operators spec.Words = "= + - * / % < > & | ^ ~ .. ? ?: == =~ != <= << && || in"
	keywords  spec.Words = "in as instanceof else case catch finally"
)

// command reads an expression, and the calls without parentheses that it may begin: `id 'x' version '1'`.
func (p *parser) command() node {
	e := p.expression()
	for e != nil && (e.Kind == "identifier" || e.Kind == "member") && p.startsOperand() {
		var arguments []node
		for more := true; more; {
			argument := p.argument()
			more = p.is(",")
			arguments = append(arguments, argument, p.accept(","))
		}
		list := branch("arguments", arguments...)
		e = branch("call", as("callee", e), list)
		if list != nil && p.startsOperand() && isName(p.text(p.at)) {
			e = branch("member", as("object", e), as("name", p.take("identifier")))
		}
	}
	return e
}

func (p *parser) startsOperand() bool {
	text := p.text(p.at)
	opens := lex.WordLength(text) > 0 || isString(text) || text == "!"
	return opens && p.continues(p.at) && !p.is(keywords)
}

func (p *parser) argument() node {
	if p.text(p.at+1) != ":" || p.is("( [ {") {
		return p.expression()
	}
	return branch("pair", as("name", p.take("key")), p.token(), as("value", p.expression()))
}

// expression gives operators no precedence: what is called, and on what, does not depend on it.
func (p *parser) expression() node {
	left := p.operand()
	if left != nil && p.is("=") {
		return branch("assignment", as("name", left), p.token(), as("value", p.deeper(p.command)))
	}
	parts, questions := []node{left}, 0
	atOperator := func() bool {
		return p.is(operators) && p.continues(p.at) || p.is("? ?: && ||")
	}
	for left != nil && (atOperator() || p.is(":") && questions > 0) {
		if p.is("?") {
			questions++
		} else if p.is(":") {
			questions--
		}
		for parts = append(parts, p.token()); p.is("= < > ~ *"); {
			parts = append(parts, p.token())
		}
		parts = append(parts, p.operand())
	}
	if len(parts) == 1 {
		return left
	}
	return branch("operation", parts...)
}

func (p *parser) operand() node {
	if p.is("! - + ~ ++ -- *") {
		return branch("operation", p.token(), p.deeper(p.operand))
	}
	for e := p.deeper(p.primary); e != nil; {
		switch next := p.text(p.at + 1); {
		case p.is(". ?. *. .@") && (lex.WordLength(next) > 0 || isString(next)):
			kind := "member"
			if p.is("*.") {
				kind = "spread"
			}
			e = branch(kind, as("object", e), p.token(), as("name", p.take("identifier")))
		case p.is(".& ::") && isName(next):
			e = branch("reference", as("object", e), p.token(), as("name", p.take("identifier")))
		case !p.continues(p.at):
			return e
		case p.is("("), p.is("{") && spec.Words("identifier member spread").Has(e.Kind):
			parts := []node{as("callee", e)}
			if p.is("(") {
				parts = append(parts, p.bracketed("arguments", p.argument))
			}
			for p.is("{") && p.continues(p.at) {
				parts = append(parts, p.closure())
			}
			e = branch("call", parts...)
		case p.is("["):
			e = branch("index", e, p.bracketed("arguments", p.expression))
		case p.is("as"):
			e = branch("cast", e, p.token(), as("type", p.typeName()))
		case p.is("instanceof"):
			e = branch("operation", e, p.token(), p.typeName())
		case p.is("++ --"):
			e = branch("operation", e, p.token())
		default:
			return e
		}
	}
	return nil
}

func (p *parser) primary() node {
	switch text := p.text(p.at); {
	case text == "(" && p.text(p.tokens.After(p.at)) == "->":
		return branch("closure", p.bracketed("parameters", p.parameter), p.token(), p.statement())
	case isName(text) && p.text(p.at+1) == "->" && p.tokens.At(p.at-1).Text != "case":
		return branch("closure", branch("parameters", p.parameter()), p.token(), p.statement())
	case text == "(":
		if p.atCast() {
			return branch("cast", p.token(), as("type", p.typeName()), p.token(), p.operand())
		}
		return p.bracketed("parenthesized", p.expression)
	case text == "[":
		return p.bracketed("list", p.argument)
	case text == "{":
		return p.closure()
	case text == "new":
		parts := []node{p.token(), as("type", p.typeName())}
		if p.is("(") {
			parts = append(parts, p.bracketed("arguments", p.argument))
		}
		if p.is("{") && p.continues(p.at) {
			parts = append(parts, as("body", p.body("", false)))
		}
		return branch("new", parts...)
	case isString(text):
		return p.string()
	case isName(text):
		return p.take("identifier")
	case lex.WordLength(text) > 0:
		return p.take("number")
	}
	return nil
}

func (p *parser) closure() node {
	first, arrow := p.at+1, p.at+1
	for isName(p.text(arrow)) && p.text(arrow) != "case" || spec.Words(", . < > [ ] ? ...").Has(p.text(arrow)) {
		arrow++
	}
	return p.bracketed("closure", func() node {
		if p.at != first || p.text(arrow) != "->" {
			return p.statement()
		}
		outer := p.end
		p.end = arrow
		parameters := p.all(p.parameter)
		p.end = outer
		return branch("parameters", append(parameters, p.token())...)
	})
}

// string reads the $name and ${…} in double quotes as code.
func (p *parser) string() node {
	text := p.text(p.at)
	s := p.take("string")
	for i := 0; text[0] == '"' && i < len(text)-1; i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == '$' {
			code := text[i+1 : i+1+lex.WordLength(text[i+1:])]
			if text[i+1] == '{' {
				code = text[i+1 : i+1+bracesLength(text[i+1:])]
			}
			inner := newParser(code, s.Start+i+1, p.depth+1)
			s.Children, i = append(s.Children, inner.all(inner.statement)...), i+len(code)
		}
	}
	return s
}

func bracesLength(text string) int {
	depth := 0
	return 1 + strings.IndexFunc(text, func(c rune) bool {
		if c == '{' {
			depth++
		} else if c == '}' {
			depth--
		}
		return depth == 0
	})
}

// atCast reports whether the parenthesis ahead holds a type, with a name after it.
func (p *parser) atCast() bool {
	end := p.typeEnd(p.at + 1)
	if p.text(end) != ")" || !p.looksLikeType(p.at+1, end) {
		return false
	}
	return p.continues(end+1) && isName(p.text(end+1)) && !keywords.Has(p.text(end+1))
}
