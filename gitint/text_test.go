package gitint

import "testing"

func TestText(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"empty", "", ""},
		{"only a mark", "\ufeff", ""},
		{"UTF-8 mark and CRLF", "\ufeffé\r\nb\r\n", "é\nb\n"},
		{"UTF-16LE", "\xff\xfe\xe9\x00\r\x00\n\x00", "é\n"},
		{"UTF-16BE", "\xfe\xff\x00\xe9\x00\r\x00\n", "é\n"},
		{"UTF-16 cut short", "\xff\xfea\x00b", "a\ufffd"},
		{"Latin-1 stays as it is", "\xfc\xe9\n", "\xfc\xe9\n"},
		{"a lone CR is no line end", "a\rb", "a\rb"},
	} {
		if got := string(Text([]byte(c.content))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
