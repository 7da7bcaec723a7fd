package rank

import (
	"fmt"
	"slices"
	"testing"
)

func TestFramesComeInnermostFirst(t *testing.T) {
	for _, c := range []struct{ trace, extension string }{
		{"Traceback (most recent call last):\n  File \"outer.py\", line 3, in a\n  File \"inner.py\", line 9, in b", ".py"},
		{"outer.py:3: in a\n    b()\ninner.py:9: in b\nE   KeyError", ".py"},
		{"Error: no\n    at b (inner.js:9:1)\n    at a (outer.js:3:1)", ".js"},
		{"\tat shop.Inner.b(inner.java:9)\n\tat shop.Outer.a(outer.java:3)", ".java"},
	} {
		var got []string
		for _, frame := range Parse(c.trace).Frames {
			got = append(got, fmt.Sprint(frame.Path, ":", frame.Line))
		}
		if !slices.Equal(got, []string{"inner" + c.extension + ":9", "outer" + c.extension + ":3"}) {
			t.Errorf("%q has the frames %q", c.trace, got)
		}
	}
}
