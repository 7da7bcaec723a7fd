package exact

import (
	"math/rand/v2"
	"strings"
	"testing"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"min:2.":                       "min:2.",
		"why is Cart.total() wrong?":   "why|is|Cart.total()|wrong",
		`it says "could not pay", too`: "it|says|could not pay|too",
		"the cart's total (in cents)":  "the|cart|total|in|cents",
		"it isn't “größer als” . 用户":   "it|isn't|größer als|用户",
	} {
		query := rank.Parse(text)
		var got []string
		for _, one := range tokensOf(&query) {
			got = append(got, one.text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCouldPrint(t *testing.T) {
	const message = "error: could not settle invoice 4711 within 30 days"
	for format, want := range map[string]bool{
		"could not settle invoice %s within %5.2f days":   true,
		"could not settle invoice %(id)s within {0} days": true,
		"could not settle invoice ${id} within #{n} days": true,
		`could not settle invoice \(id) within $n days\n`: true,
		"within %d days could not settle":                 false,
		"could not settle order %s":                       false,
		"%s: could %s %s %s %d":                           false,
	} {
		if got := couldPrint(format, message); got != want {
			t.Errorf("%q could print it: %v", format, got)
		}
	}
}

func TestLineOfFrame(t *testing.T) {
	known := &facts.File{Symbols: []facts.Symbol{
		{Name: "", Flags: facts.Callable, Line: 1, StartLine: 1, EndLine: 2},
		{Name: "pay", Flags: facts.Callable, Line: 11, StartLine: 10, EndLine: 20},
	}}
	for frame, want := range map[rank.Frame]int{
		{Line: 15, Around: "in pay"}:   15,
		{Line: 90, Around: "in pay"}:   11,
		{Line: 90, Around: "in repay"}: 90,
	} {
		if got, _ := lineOfFrame(known, frame); got != want {
			t.Errorf("%v is line %d, want %d", frame, got, want)
		}
	}
}

func TestIsOfLibrary(t *testing.T) {
	for written, want := range map[string]bool{
		"/usr/lib/site-packages/requests/models.py": true,
		"/Python/Lib/site-packages/orm/models.py":   true,
		"/usr/lib/site-packages/shop/models.py":     false,
		"/app/models.py":                            false,
		"models.py":                                 false,
	} {
		if got := isOfLibrary(written, "src/shop/models.py"); got != want {
			t.Errorf("%s is a library's: %v", written, got)
		}
	}
}

func TestOddTextIsTakenApartIntoItsOwnParts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Split("\"|'|`|“|”|(|)|{|}|%|$|#|\\|.| |\n|\u00a0|\xff|用|é|pay|cannot pay it", "|")
	for range 3000 {
		text := ""
		for range random.IntN(14) {
			text += parts[random.IntN(len(parts))]
		}
		query, s := rank.Parse(text), Search{messages: []string{text}}
		found := append(quotations(text), s.formatIn(text))
		for _, one := range tokensOf(&query) {
			if one.text == "" {
				t.Fatalf("%q has an empty token", text)
			}
			found = append(found, one.text)
		}
		for _, part := range found {
			if !strings.Contains(text, part) {
				t.Fatalf("%q gives %q", text, part)
			}
		}
	}
}
