package resolve

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// How well an argument suits a parameter.
const exact, likely, doubtful, unlike = 8, 4, -2, -16

// The types of the standard libraries that take a string or a number, beside those of their own names.
const general spec.Words = "Object Any AnyRef AnyVal AnyHashable CharSequence Comparable Serializable Number " +
	"Sendable Encodable"

// fit scores an argument against a parameter: above zero when their types agree, and below when they cannot.
func (r *Resolver) fit(arg, param value) int {
	if param.kind == parameter {
		return 0
	}
	switch arg = r.typeOf(arg); {
	case arg.kind == unknown || param.kind == unknown || arg.kind == union:
		return 0
	case arg.kind == function:
		if param.kind == function || param.is(facts.IsType) && r.declared(param).kind == function {
			return exact
		} else if param.kind == list || isPrimitive(param) || param.kind == symbol && param.symbol().Kind == "protocol" {
			return unlike
		}
	case arg.is(facts.IsType) && param.is(facts.IsType):
		if arg.same(param) {
			return exact
		} else if slices.ContainsFunc(r.ancestors(arg), param.same) {
			return likely
		}
		return unlike
	case arg.kind == list && param.kind == list:
		if arg.n != param.n || (arg.name == "") != (param.name == "") {
			return unlike / 2
		}
		return likely + r.fit(arg.item(0), param.item(0))/2
	case !arg.found() && !param.found() && strings.EqualFold(spec.LastPart(arg.name), spec.LastPart(param.name)):
		return exact
	case isPrimitive(arg) && isPrimitive(param):
		if isNumber(arg) && isNumber(param) {
			return likely
		}
		return unlike
	case param.is(facts.IsType),
		isPrimitive(param) && (arg.found() || isCapitalized(arg.name)),
		isPrimitive(arg) && param.kind == list:
		return unlike / 2
	case isPrimitive(arg) && !param.found() && isCapitalized(spec.LastPart(param.name)) &&
		!general.Has(spec.LastPart(param.name)):
		return doubtful // a library's type may convert from it
	}
	return 0
}

func isCapitalized(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func isNumber(v value) bool {
	return spec.Words("int long short byte float double Int Integer Long Short Byte Float Double").Has(v.name)
}

func isPrimitive(v value) bool {
	return !v.found() && (isNumber(v) || spec.Words("String string boolean bool Boolean Bool char").Has(v.name))
}
