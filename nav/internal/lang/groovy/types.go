package groovy

import "coldstart/nav/internal/lang/spec"

// typeEnd is the token after the type that could start at one, or that token itself if none could.
func (p *parser) typeEnd(start int) int {
	if !isName(p.text(start)) {
		return start
	}
	i := start + 1
	for p.text(i) == "." && isName(p.text(i+1)) {
		i += 2
	}
	i = p.anglesEnd(i)
	for p.text(i) == "[" && p.text(i+1) == "]" {
		i += 2
	}
	return i
}

// anglesEnd is the token after the type arguments that start at one, or that token itself if it is a comparison.
func (p *parser) anglesEnd(start int) int {
	for i, depth := start, 0; p.text(start) == "<" && i < start+maxDepth; i++ {
		switch text := p.text(i); {
		case text == "<":
			depth++
		case text == ">":
			depth--
			if depth == 0 {
				return i + 1
			}
		case !isName(text) && !spec.Words(". , ? [ ] &").Has(text):
			return start
		}
	}
	return start
}

// looksLikeType tells `Item item` from `println item` as Groovy does, by the capital.
func (p *parser) looksLikeType(start, end int) bool {
	last := p.text(end - 1)
	return isCapitalized(last) || last == ">" || last == "]" || primitives.Has(p.text(start))
}

func (p *parser) typeName() node {
	if !isName(p.text(p.at)) {
		return nil
	}
	name := p.take("type_identifier")
	for p.is(".") && isName(p.text(p.at+1)) {
		name = branch("scoped_type", as("object", name), p.token(), as("name", p.take("type_identifier")))
	}
	if p.anglesEnd(p.at) > p.at {
		name = branch("generic_type", name, p.angles("type_arguments", p.typeArgument))
	}
	for p.is("[") && p.text(p.at+1) == "]" {
		name = branch("array_type", name, p.token(), p.token())
	}
	return name
}

func (p *parser) typeArgument() node {
	if p.is("?") {
		return branch("wildcard", p.token(), p.accept("extends super"), p.typeName())
	}
	return p.typeName()
}

func (p *parser) typeParameters() node {
	return p.angles("type_parameters", func() node {
		parts := []node{as("name", p.typeName())}
		for p.is("extends &") {
			parts = append(parts, p.token(), p.typeName())
		}
		return branch("type_parameter", parts...)
	})
}

func (p *parser) angles(kind string, item func() node) node {
	outer, end := p.end, p.anglesEnd(p.at)
	if end == p.at {
		return nil
	}
	parts := []node{p.token()}
	p.end = end - 1
	parts = append(parts, p.all(item)...)
	p.end = outer
	return branch(kind, append(parts, p.token())...)
}
