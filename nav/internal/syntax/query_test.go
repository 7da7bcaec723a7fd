package syntax

import (
	"strings"
	"testing"
)

func TestMatches(t *testing.T) {
	grammar := Python()
	tree, err := grammar.Parse("f(  # first\n a, 1, b)\ng()\ndef h() -> int: pass\ndef i(): pass\n")
	if err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]string{
		`(argument_list (identifier) @x)`:                              "a|b",
		`(argument_list (identifier)+ @x)`:                             "a b",
		`(call function: (_) @x (argument_list (identifier)* @x))`:     "f a b|g",
		`(argument_list . (_) @x)`:                                     "a",
		`(argument_list (_) @x .)`:                                     "b",
		`(argument_list (identifier) @x . (identifier) @x)`:            "",
		`(argument_list (integer) @x (identifier) @x)`:                 "1 b",
		`(function_definition name: (_) @x return_type: (_)? @x)`:      "h int|i",
		`(function_definition name: (_) @x !return_type)`:              "i",
		`(function_definition name: (_) @x "->")`:                      "h",
		`[(integer) (type)] @x`:                                        "1|int",
		`((identifier) @x (#any-of? @x "a" "g"))`:                      "a|g",
		`((identifier) @x (#not-match? @x "^[a-h]$"))`:                 "int|i",
		`((identifier) @x (#field? @x function) (#not-eq? @x "f"))`:    "g",
		`((identifier) @x (#parent? @x type))`:                         "int",
		`(argument_list (_) @x (#not-kind? @x identifier)) ; a remark`: "1",
	} {
		query, err := NewQuery(grammar, pattern)
		if err != nil {
			t.Fatalf("%s: %v", pattern, err)
		}
		var got []string
		query.Run(tree, func(_ int, _ ID, captures []Capture) {
			var texts []string
			for _, c := range captures {
				texts = append(texts, tree.Text(c.Node))
			}
			got = append(got, strings.Join(texts, " "))
		})
		if strings.Join(got, "|") != want {
			t.Errorf("%s matches %q, want %q", pattern, got, want)
		}
	}
}

func TestBadQueriesNameTheirFault(t *testing.T) {
	grammar := Python()
	for pattern, want := range map[string]string{
		"\n(nothing)":               "line 2: the grammar has no visible node nothing",
		"(call nowhere: (_))":       "no field nowhere",
		"(call":                     "missing )",
		"(_) @x":                    "must name the kind",
		"((call) (call))":           "a group holds one pattern",
		`((call) @x (#odd? @x ""))`: "unknown predicate",
	} {
		if _, err := NewQuery(grammar, pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", pattern, err, want)
		}
	}
}
