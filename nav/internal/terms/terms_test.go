package terms

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for text, want := range map[string]string{
		"getUserName":     "get user name getuser username getusername",
		"get_user_name":   "get user name getuser username getusername",
		"GET_USER_NAMES":  "get user name getuser username getusernames",
		"HTTPServer":      "http server httpserver",
		"parseURLs":       "pars url parsurl parseurls",
		"utf8 db x":       "utf utf8 db",
		"__init__":        "init",
		"a/b.py":          "py",
		"Größe—ändern":    "größe ändern",
		"id用户名":           "id 用 户 用户 名 户名",
		"bad\xffbyte":     "bad byte",
		"rendering pages": "render page",
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
