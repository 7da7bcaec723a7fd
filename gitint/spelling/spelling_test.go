package spelling

import (
	"path"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	names := strings.Fields("subtotals find Cart.total totals gs impact find")
	for typed, want := range map[string]string{
		"fnid":       "find",
		"FIND":       "find",
		"totl":       "Cart.total",
		"cart.totl":  "Cart.total",
		"total":      "Cart.total totals", // subtotals is third
		"get_impact": "impact",
		"sg":         "gs",
		"xy":         "",
		"":           "",
	} {
		if got := strings.Join(Nearest(typed, names, 2), " "); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestNearestByLooksAtTheKeyAlone(t *testing.T) {
	paths := []string{"cart.py/other.go", "b/cart.py", "a/cart.py"}
	for typed, want := range map[string]string{"crat.py": "b/cart.py a/cart.py", "py": ""} {
		if got := strings.Join(NearestBy(typed, paths, 5, path.Base), " "); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
