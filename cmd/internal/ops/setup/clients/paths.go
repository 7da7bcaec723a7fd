package clients

import (
	"strings"
	"unicode"
)

// PathOfURI gives the path that the host and path of a file URI stand for on a system, named as by runtime.GOOS.
// On Windows /C:/x is C:\x, and a host is a share's server.
func PathOfURI(system, host, path string) string {
	if system != "windows" {
		return path
	}
	hasDrive := func(s string) bool { return len(s) >= 2 && s[1] == ':' && unicode.IsLetter(rune(s[0])) }
	switch {
	case hasDrive(host): // file://C:/x is wrong, and common
		path = host + path
	case host != "" && host != "localhost":
		path = "//" + host + path
	case hasDrive(strings.TrimPrefix(path, "/")):
		path = strings.TrimPrefix(path, "/")
	}
	return strings.ReplaceAll(path, "/", `\`)
}
