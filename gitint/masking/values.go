package masking

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isWord(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' }
func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }

// span counts the bytes of a class that a text begins with.
func span(text string, class func(byte) bool) (n int) {
	for n < len(text) && class(text[n]) {
		n++
	}
	return n
}

func has(text string, class func(byte) bool) bool {
	return span(text, func(c byte) bool { return !class(c) }) < len(text)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// looksRandom tells a generated string from a name by the length of its pieces: parse, Utf, 8 against q, 8, Zr, 3.
func looksRandom(text string, minLength int) bool {
	var pieces, size int
	for i := 0; i < len(text); {
		n := span(text[i:], isDigit)
		if n == 0 {
			n = span(text[i:], isUpper)
			if n <= 1 {
				n += span(text[i+n:], isLower)
			}
		}
		if n > 0 {
			pieces, size = pieces+1, size+n
		}
		i += max(n, 1)
	}
	if size < minLength || !has(text, isLetter) || strings.Contains(text, " ") {
		return false
	}
	const long = 20
	isHex := span(text, func(c byte) bool { return isDigit(c) || c|0x20-'a' < 6 || c == '-' }) == len(text)
	if !has(text, isDigit) {
		return size >= long && 10*size < 27*pieces
	}
	return size < 3*pieces || size >= long && isHex || size >= long && size == len(text) && size < 4*pieces
}

// isMixed reports whether a value has letters, and a digit or a symbol that no word has.
func isMixed(value string) bool {
	return has(value, isLetter) && strings.ContainsAny(strings.TrimRight(value, "!"), "0123456789!@#$%^&")
}

// isStrong reports whether a password is one that nobody would make up for an example.
func isStrong(value string) bool {
	const minLength = 8
	if unescaped, err := url.PathUnescape(value); err == nil {
		value = unescaped
	}
	hasEveryClass := has(value, isUpper) && has(value, isLower) && has(value, isDigit) && strings.ContainsAny(value, "!@#$%^&*")
	return looksRandom(value, minLength) || len(value) >= minLength && hasEveryClass
}

// decodedText gives the plain ASCII that a value encodes in Base64, if it does.
func decodedText(value string) string {
	decoded, err := base64.StdEncoding.DecodeString(value)
	if err != nil || has(string(decoded), func(c byte) bool { return c < ' ' || c > '~' }) {
		return ""
	}
	return string(decoded)
}

// isMadeUp reports whether a token says of itself that it is none.
func isMadeUp(value string) bool {
	return containsAny(strings.ToLower(value), "example", "xxxxx", "00000000", "your", "placeholder", "redacted")
}

const minPassword = 4

// isPlaceholder reports whether a value stands for a secret: a variable, a template, a path, a name or a mask.
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	isVersion := strings.Contains(value, ".") && strings.Trim(value, "^~<>=v.0123456789") == ""
	switch {
	case len(value) < minPassword || !has(value, isAlnum) || isVersion || strings.Trim(lower, lower[:1]) == "" || isMadeUp(value):
		return true
	case containsAny(value, "${", "{{", "://"):
		return true
	case looksRandom(value, 24) && has(value, isDigit):
		return false
	case containsAny(value, "$(", "#{", "%s", "%(", "%v", "{}", "...", "…", "***", `\n`, "ENC[", "ENC("):
		return true
	case strings.Contains("$%<{[(/~@:.-*&!\\|", value[:1]):
		return !isStrong(value) || strings.Contains("<{[(/", value[:1]) || isReference(value[1:])
	}
	switch strings.Trim(lower, "_-") {
	case "true", "false", "null", "none", "undefined", "empty", "string", "required", "optional", "changeme", "changeit",
		"hidden", "test", "dummy", "fake", "text", "value", "default", "inherit", "write", "read", "unset", "error", "bytes",
		"invalid", "missing", "hashed", "opaque", "nullable", "incorrect":
		return true
	}
	isRuleList := strings.Contains(value, "|") && strings.Contains(value, ":") && !has(value, isUpper) // min:8|max:64
	return describesItself(lower) || isRuleList || isReference(value) && strings.ContainsAny(value, "_./")
}

// describingWords make up values such as "newPassword" and "my-api-key". A word comes before its own beginnings.
var describingWords = [...]string{
	"-", "_", "password", "passwd", "passphrase", "pass", "pwd", "secret", "token", "key", "credentials", "my", "the", "new", "old",
	"db", "user", "current", "confirm", "api", "client", "app", "access", "auth", "reset", "set", "change", "forgot", "show", "here",
}

func describesItself(lower string) bool {
	for lower != "" {
		i := slices.IndexFunc(describingWords[:], func(word string) bool { return strings.HasPrefix(lower, word) })
		if i < 0 {
			return false
		}
		lower = lower[len(describingWords[i]):]
	}
	return true
}

// isReference reports whether a value is a name such as DB_LOGIN, config.db.login or certs/login.
func isReference(value string) bool {
	isName := span(value, func(c byte) bool { return isWord(c) || c == '.' || c == '/' }) == len(value)
	if !isName || looksRandom(value, 12) {
		return false
	}
	isConstant := !has(value, isLower)
	_, last, dotted := strings.Cut(value, ".")
	return isConstant || dotted && last != "" && isLetter(last[0]) && !isUpper(value[0]) || !has(value, isDigit)
}
