package spec

import "slices"

// Collections describes those of the standard library, so that their elements keep their type.
type Collections struct {
	Lists            Words // generic types whose first argument is the element
	Maps             Words // generic types whose arguments are key and element
	Records          Words // those of the maps whose keys are members too, as they then are of a map without a name
	Wrappers         Words // generic types that behave as their first argument
	ElementMethods   Words // give an element
	KeyMethods       Words // give the key of a map's entry, which is then a map itself and no pair
	SameMethods      Words // give the same collection
	ValuesMethods    Words // give a list of a map's elements
	KeysMethods      Words // give a list of its keys
	EntriesMethods   Words // give a list of pairs of both
	EachMethods      Words // pass each element to a function
	MapLoop          MapLoop
	ElementBeforeKey bool // EachMethods of a map pass the element and then the key

	// Methods that a library gives to models, as ActiveRecord does. A list of models then answers their static methods too.

	FindMethods  Words // give one of the class on which they are called
	QueryMethods Words // give a list of them

}

// MapLoop says what a loop over a map yields.
type MapLoop uint8

const (
	LoopElements MapLoop = iota
	LoopKeys
	LoopPairs // or entries, in a language with KeyMethods
)

// KnowsMethod reports whether a table lists a method of collections.
func (c *Collections) KnowsMethod(name string) bool {
	tables := []Words{
		c.ElementMethods, c.KeyMethods, c.SameMethods, c.ValuesMethods, c.KeysMethods, c.EntriesMethods,
		c.EachMethods, c.FindMethods, c.QueryMethods,
	}
	return slices.ContainsFunc(tables, func(table Words) bool { return table.Has(name) })
}
