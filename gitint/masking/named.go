package masking

import (
	"strings"
)

// A need is how much a value must look like a secret, given the name that it stands beside.
type need int

const (
	never need = iota
	// random is for a name such as key, or tokenUrl, that most often holds something else.
	random
	// generated is for a token or an API key.
	generated
	// anything is for a password.
	anything
)

// needOf judges a name in lower case. What it ends in counts most: passwordField holds no password.
func needOf(name string) need {
	name = strings.Map(func(r rune) rune {
		if r == '.' || r == '-' {
			return '_'
		}
		return r
	}, name)
	bare := strings.TrimRight(name, "0123456789_")
	for _, suffix := range [...]string{"value", "data", "base", "b", "prod", "production", "staging", "dev", "live", "hex"} {
		bare = strings.TrimSuffix(bare, "_"+suffix)
	}
	joined := strings.ReplaceAll(bare, "_", "")
	switch {
	case containsAny(joined, "public", "pubkey", "publishable", "sitekey", "cachekey", "checksum", "fingerprint", "pagetoken"):
		return never
	case hasAnySuffix(joined, "password", "passwd", "passphrase", "secret", "secretkey", "storepass", "keypass", "requirepass", "dbpass"),
		hasAnySuffix("_"+bare, "_pass", "_pwd"):
		return anything
	case hasAnySuffix(joined, "token", "credential", "credentials", "apikey", "accesskey", "privatekey", "accountkey", "authkey",
		"encryptionkey", "signingkey", "masterkey", "licensekey", "appkey", "clientkey", "subscriptionkey"):
		return generated
	case hasAnySuffix(joined, "key", "auth", "authorization", "pwd"):
		return random
	case containsAny(joined, "password", "secret", "apikey", "token") && !containsAny(joined, "hash", "sha", "digest", "tokeniz"):
		if !hasAnySuffix(joined, "id", "address", "url", "uri", "name", "path", "arn") {
			return random
		}
	}
	return never
}

func isNamePart(c byte) bool { return isWord(c) || c == '.' }

// nameAt looks at what is given to the name around an offset, and gives the name's end.
func (s *scanner) nameAt(at int) (end int) {
	start, end := at, at+span(s.text[at:], isNamePart)
	rest := s.text[end:]
	if rest == "" || rest[0] == ';' || rest[0] == ')' || rest[0] == ',' {
		return end
	}
	for start > 0 && isNamePart(s.text[start-1]) {
		start--
	}
	name := s.text[start:end]
	switch {
	case (strings.HasPrefix(name, "KEY-----") || name == "KEY" && strings.HasPrefix(rest, " BLOCK")) && s.isAt(start-8, "private "):
		if before := s.before(start); strings.LastIndex(before, "BEGIN") > strings.LastIndex(before, "-END") {
			s.privateKeyAt(start + span(s.text[start:], func(c byte) bool { return isUpper(c) || c == ' ' }))
		}
	case name == "Secret" && s.before(start) == "kind: ":
		s.manifestAt(start)
	case rest[0] == ' ' && (s.isAt(start, "bearer ") || s.isAt(start, "basic ") || name == "token" || name == "Token"):
		s.headerAt(end+1, s.isAt(start, "basic "))
		fallthrough
	default:
		if j, valueAt := s.jointAt(start, end); j != noJoint {
			s.judgeNamed(name, start, j, valueAt)
		}
	}
	return end
}

// headerAt reads the credentials of an Authorization header.
func (s *scanner) headerAt(at int, basic bool) {
	value := s.text[at : at+span(s.text[at:], func(c byte) bool { return isBase64(c) || isNamePart(c) })]
	if basic {
		_, secret, hasPassword := strings.Cut(decodedText(value), ":")
		if hasPassword && !isPlaceholder(secret) && (!s.samples || isStrong(secret)) {
			s.report(at, at+len(value), password)
		}
		return
	}
	value = strings.TrimRight(value, ".")
	if looksRandom(value, minToken) && !isMadeUp(value) && !isSigned(value) {
		s.report(at, at+len(value), token)
	}
}

// isSigned reports whether a value is a JSON web token, of which only the signature is hidden.
func isSigned(value string) bool { return strings.Contains(value, ".eyJ") }

// A joint is what stands between a name and its value.
type joint int

const (
	noJoint joint = iota
	// assigned is name = value, in any syntax.
	assigned
	// adjacent is a value that may as well be the next item of a list, another argument, or a word of a sentence.
	adjacent
	// element is <name>value</name>.
	element
)

// jointAt gives the joint after a name, and the offset after it.
func (s *scanner) jointAt(start, end int) (j joint, valueAt int) {
	text := s.text
	at := end + span(text[end:min(len(text), end+3)], func(c byte) bool { return isQuote(c) || c == ']' || c == '\\' })
	closed := at > end
	blanks := span(text[at:], isBlank)
	at += blanks
	rest := text[at:]
	skip := func(n int) int { return at + n + span(rest[n:], isBlank) }
	switch {
	case rest == "":
	case rest[0] == '\n':
		if next := strings.TrimLeft(rest, "\n "); strings.HasPrefix(next, "value: ") && s.settings {
			return assigned, skip(len(rest) - len(next) + len("value:"))
		}
	case closed && hasAnyPrefix(rest, "value=", "Value="):
		return assigned, skip(len("value="))
	case hasAnyPrefix(rest, "==", "!="):
		return adjacent, skip(2 + span(rest[2:], func(c byte) bool { return c == '=' }))
	case hasAnyPrefix(rest, ":=", "=>", "?=", ":-", "||", "??"):
		return assigned, skip(2)
	case rest[0] == '=':
		return assigned, s.pastLineBreak(skip(1))
	case rest[0] == ':' && !strings.HasPrefix(rest, "::"):
		if closed && strings.HasSuffix(strings.TrimRight(s.before(start), `"'`), "? ") {
			return noJoint, 0 // shown ? "password" : "text"
		}
		return assigned, s.pastType(skip(1))
	case rest[0] == ',' && closed, rest[0] == '(' && !closed:
		return adjacent, skip(1)
	case rest[0] == '>' && start > 0 && text[start-1] == '<':
		return element, at + 1
	case blanks > 0 && !closed:
		if past := s.pastType(at); past > at {
			return assigned, past
		}
		return adjacent, at
	}
	return noJoint, 0
}

// pastType passes over the type in password: str = "…".
func (s *scanner) pastType(at int) int {
	for _, name := range [...]string{"str =", "string =", "String =", "&str =", "&'static str =", "Optional[str] =", "str | None ="} {
		if strings.HasPrefix(s.text[at:], name) {
			return at + len(name) + span(s.text[at+len(name):], isBlank)
		}
	}
	return s.pastLineBreak(at)
}

// pastLineBreak follows a formatter that has put a quoted value on the next line.
func (s *scanner) pastLineBreak(at int) int {
	next := at + 1 + span(s.text[min(at+1, len(s.text)):], isBlank)
	if next < len(s.text) && s.text[at] == '\n' && (s.text[next] == '"' || s.text[next] == '\'') && !s.settings {
		return next
	}
	return at
}

// valueAt reads a quoted or a bare value, within its line.
func (s *scanner) valueAt(at int) (start int, value string, quoted bool) {
	rest := s.after(at)
	if len(rest) > 1 && (rest[0] == '\\' || rest[0] == 'b' || rest[0] == 'r' || rest[0] == '@') && isQuote(rest[1]) {
		at, rest = at+1, rest[1:]
	}
	if rest != "" && isQuote(rest[0]) {
		value, _, closed := strings.Cut(rest[1:], rest[:1])
		if !closed {
			return at, "", false
		}
		return at + 1, strings.TrimSuffix(value, `\`), true
	}
	n := span(rest, func(c byte) bool { return c > ' ' && !isQuote(c) && c != ';' && c != ',' && c != '<' && c != '\\' })
	if strings.HasSuffix(rest[:n], Mark) {
		return at, rest[:n], false
	}
	return at, strings.TrimRight(rest[:n], ".:)}]"), false
}

func (s *scanner) judgeNamed(name string, nameAt int, j joint, at int) {
	if at == len(s.text) {
		return
	}
	start, value, quoted := s.valueAt(at)
	const shortest = 4
	if len(value) < shortest || !quoted && !s.settings && j != element && !has(value, isDigit) && s.text[at-1] != '=' {
		return // This spares most code the rest.
	}
	before := s.before(nameAt)
	isParameter := !quoted && s.text[at-1] == '=' && s.isParameter(before)
	if isParameter && hasAnySuffix(before, "?", "&") {
		value, _, _ = strings.Cut(value, "&")
	}
	isFlag := name[0] == '-' && (s.text[at-1] == '=' || j == adjacent)
	literal := quoted || isParameter || j == element || s.settings && j == assigned
	if !quoted && j != element && !isParameter && strings.ContainsAny(value, "([{") || isPlaceholder(value) || isSigned(value) {
		return
	}
	if !literal && !isFlag && !isStrong(value) || !quoted && s.settings && j == assigned && s.goesOn(start+len(value), before) {
		return
	}
	wanted := needOf(strings.ToLower(name))
	kind, isSecret := token, false
	switch {
	case wanted == anything && strings.Contains(value, " "):
		kind, isSecret = password, !s.samples && j == assigned && hasAnySuffix(name, "phrase", "PHRASE")
	case wanted == anything && (s.samples || !literal && !isFlag):
		kind, isSecret = password, isStrong(value)
	case wanted == anything:
		kind, isSecret = password, isMixed(value) || j != adjacent && literal && !isLabel(name, value)
	case wanted == generated:
		chosen := len(value) >= 12 && literal && j == assigned && !s.samples && has(value, isDigit) && isMixed(value)
		isSecret = looksRandom(value, 16) || chosen && !strings.Contains(value, " ")
	case wanted == random:
		isSecret = j == assigned && !s.samples && looksRandom(value, minToken) && s.isQualified(name, isParameter, value)
	}
	if decoded := decodedText(value); s.samples && decoded != "" {
		isSecret = isSecret && isStrong(decoded)
	}
	if isSecret {
		s.report(start, start+len(value), kind)
	}
}

// isQualified reports whether more than its randomness speaks for a value: the key of a map or a cache is random too.
func (s *scanner) isQualified(name string, isParameter bool, value string) bool {
	isOneWord := span(value, func(c byte) bool { return isBase64(c) || isWord(c) }) == len(value)
	isHash := !has(value, isUpper) || !has(value, isLower)
	if strings.EqualFold(name, "key") {
		return isOneWord && isParameter
	}
	return isOneWord && (!isHash || !has(name, isLower) || s.settings)
}

// isLabel reports whether a plain word is a name in its own right, as in Password = "Kennwort" or secretKey: userName.
func isLabel(name, value string) bool {
	isASCII := !has(value, func(c byte) bool { return c > '~' })
	return !isASCII || hasAnySuffix(name, "ecretKey") || strings.EqualFold(name, "pass") || strings.Contains(value, "_")
}

// goesOn reports whether a bare value is only the first word of a sentence.
func (s *scanner) goesOn(end int, before string) bool {
	rest := strings.TrimLeft(s.after(end), " \t")
	isSentence := rest != "" && isLetter(rest[0]) && s.text[end] == ' '
	return isSentence && (strings.Contains(before, "#") || !strings.Contains(s.before(end), "="))
}

// isParameter reports whether name=value, after some text, is part of a connection string, an address or a command line,
// and so no argument in a call.
func (s *scanner) isParameter(before string) bool {
	trimmed := strings.TrimRight(before, " ")
	if hasAnySuffix(before, "?", "&") || strings.HasSuffix(trimmed, ";") && strings.Contains(before, "=") {
		return strings.ContainsAny(before, "\"'`") || strings.Contains(before, "://") || s.prose || s.settings
	}
	return containsAny(before, "host=", "dbname=", "user=") && !hasAnySuffix(trimmed, ",", "(") || strings.HasSuffix(before, "export ")
}
