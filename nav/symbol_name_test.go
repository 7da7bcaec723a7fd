package nav

import (
	"slices"
	"testing"
)

func TestSymbolSegments(t *testing.T) {
	for typed, want := range map[string][]string{
		"total":              {"total"},
		"total()":            {"total"},
		"Cart.total":         {"Cart", "total"},
		"Cart#total":         {"Cart", "total"},
		"Shop::Cart#total()": {"Shop", "Cart", "total"},
		"(*Cart).Total":      {"Cart", "Total"},
		"(Cart).Total":       {"Cart", "Total"},
		"shop.(*Cart).Total": {"shop", "Cart", "Total"},
		"#total":             {"#total"},
		"Cart.#total()":      {"Cart", "#total"},
	} {
		if got := SymbolSegments(typed); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestSymbolMeans(t *testing.T) {
	for _, c := range []struct {
		declared string
		yes, no  []string
	}{
		{
			"Shop.Cart.total",
			[]string{
				"total", "total()", "Cart.total", "Shop.Cart.total", "Cart::total", "Cart#total", "Shop::Cart#total",
				"(*Cart).total", "(Cart).total", "(*Cart).total()", "Cart().total",
			},
			[]string{"", "()", "otal", "Total", "Cart", "art.total", "Shop.total", "Bag#total", "My.Shop.Cart.total", "#total"},
		},
		{"Cart.#total", []string{"#total", "#total()", "Cart.#total"}, []string{"total", "Cart.total"}},
		{"Cart.operator()", []string{"operator()", "Cart.operator()"}, []string{"operator"}},
		{"Guide.Using C# (and F#)", []string{"Using C# (and F#)"}, []string{"Using C"}},
	} {
		for _, typed := range slices.Concat(c.yes, c.no) {
			if got := SymbolMeans(typed, c.declared); got != slices.Contains(c.yes, typed) {
				t.Errorf("SymbolMeans(%q, %q) is %v", typed, c.declared, got)
			}
		}
	}
}
