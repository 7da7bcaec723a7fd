package commits

import "testing"

func TestLinesAreTakenBackThroughAPatch(t *testing.T) {
	now := Lines{10, 14}
	for _, c := range []struct {
		header  string
		before  Lines
		touched bool
	}{
		{"@@ -2,0 +3,4 @@", Lines{6, 10}, false},
		{"@@ -10,3 +9,0 @@", Lines{13, 17}, false},
		{"@@ -15,3 +14,0 @@", Lines{10, 14}, false},
		{"@@ -12,2 +11,0 @@", Lines{10, 16}, true},
		{"@@ -12 +12 @@", Lines{10, 14}, true},
		{"@@ -8,1 +8,4 @@", Lines{8, 11}, true},
		{"@@ -12,0 +13,5 @@", Lines{10, 12}, true},
		{"@@ -8,0 +9,7 @@", Lines{9, 8}, true},
	} {
		h, _ := hunkOf(c.header)
		if before, touched := linesBefore([]hunk{h}, now); before != c.before || touched != c.touched {
			t.Errorf("%s gives %v, %v; want %v, %v", c.header, before, touched, c.before, c.touched)
		}
	}
}
