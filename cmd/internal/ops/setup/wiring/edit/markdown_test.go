package edit

import "testing"

func TestIndexInMarkdownPassesOverCode(t *testing.T) {
	for text, want := range map[string]int{
		"a\n@x\n":                      1,
		"```\n@x\n```\n@x":             3,
		"\ufeff~~~\r\n@x\r\n~~~\r\n@x": 3,
		"````\n```\n@x\n````\n":        -1,
		"```\n\n@x":                    -1,
		"    @x\n\t@x\n":               -1,
		"<details>\n```\n@x\n```\n":    -1,
		"- ```\n  @x\n  ```\n\n@x\n":   4,
		"```a``` is no fence\n@x\n":    1,
		"text\n\n    ```\n\n@x\n":      4,
	} {
		if got := Split(text).IndexInMarkdown("@x", 0); got != want {
			t.Errorf("%q: got line %d, want %d", text, got, want)
		}
	}
}
