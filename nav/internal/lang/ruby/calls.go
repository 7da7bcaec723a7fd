package ruby

import (
	"iter"
	"slices"
	"strings"

	"coldstart/nav/internal/syntax"
)

// call is the node of a method call, whose literal arguments configure Rails.
type call struct {
	*syntax.Tree
	node syntax.ID
}

func (c call) name() string { return c.Text(c.Child(c.node, "method")) }

// arguments gives the positional arguments, and then the pairs, with or without braces.
func (c call) arguments() (positional, pairs []syntax.ID) {
	list := c.Child(c.node, "arguments")
	if list == syntax.None {
		return nil, nil
	}
	for argument := range c.Children(list) {
		switch c.Kind(argument) {
		case "pair":
			pairs = append(pairs, argument)
		case "hash":
			pairs = slices.AppendSeq(pairs, c.Children(argument))
		default:
			positional = append(positional, argument)
		}
	}
	return positional, pairs
}

// first is the text of the first argument, if that is a literal.
func (c call) first() string {
	if positional, _ := c.arguments(); len(positional) > 0 {
		return c.literal(positional[0])
	}
	return ""
}

// pair is the value of a keyword argument, or None.
func (c call) pair(key string) syntax.ID {
	_, pairs := c.arguments()
	for _, pair := range pairs {
		if c.literal(c.Child(pair, "key")) == key {
			return c.Child(pair, "value")
		}
	}
	return syntax.None
}

func (c call) has(key string) bool { return c.pair(key) != syntax.None }

func (c call) option(key string) string { return c.literal(c.pair(key)) }

// options gives the value of a keyword argument that is a literal or a list of them.
func (c call) options(key string) (values []string) {
	n := c.pair(key)
	if n == syntax.None || !strings.HasSuffix(c.Kind(n), "array") {
		return strings.Fields(c.literal(n))
	}
	for item := range c.Children(n) {
		values = append(values, c.literal(item))
	}
	return values
}

// literal is the text of a symbol or a string without interpolation, and otherwise "".
func (c call) literal(n syntax.ID) string {
	if n == syntax.None {
		return ""
	}
	switch c.Kind(n) {
	case "simple_symbol", "hash_key_symbol":
		return strings.TrimPrefix(c.Text(n), ":")
	case "string", "delimited_symbol", "bare_symbol", "bare_string":
		if parts := slices.Collect(c.Children(n)); len(parts) == 1 && c.Kind(parts[0]) == "string_content" {
			return c.Text(parts[0])
		}
	}
	return ""
}

// around yields the nodes around the call, from the innermost.
func (c call) around() iter.Seq[syntax.ID] {
	return func(yield func(syntax.ID) bool) {
		for n := c.Nodes[c.node].Parent; n != syntax.None && yield(n); {
			n = c.Nodes[n].Parent
		}
	}
}

// owner is the last name of the class or module around the call, or "".
func (c call) owner() string {
	for n := range c.around() {
		if c.Kind(n) == "class" || c.Kind(n) == "module" {
			return lastName(c.Text(c.Child(n, "name")))
		}
	}
	return ""
}

func lastName(constant string) string { return constant[strings.LastIndexByte(constant, ':')+1:] }
