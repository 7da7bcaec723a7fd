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
	case hasAnySuffix(joined, "password", "passwd", "passphrase", "secret", "secretkey"),
		hasAnySuffix(joined, "storepass", "keypass", "requirepass", "dbpass"), hasAnySuffix("_"+bare, "_pass", "_pwd"):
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
	endsArmour := strings.HasPrefix(name, "KEY-----") || name == "KEY" && strings.HasPrefix(rest, " BLOCK")
	switch {
	case endsArmour && s.isAt(start-8, "private "):
		if before := s.before(start); strings.LastIndex(before, "BEGIN") > strings.LastIndex(before, "-END") {
			s.privateKeyAt(start + span(s.text[start:], func(c byte) bool { return isUpper(c) || c == ' ' }))
		}
	case name == "Secret" && s.before(start) == "kind: ":
		s.manifestAt(start)
	case hasAnySuffix(name, "auth", "Auth", "Credential", "Credentials") && hasAnyPrefix(rest, "(", "=("):
		s.pairAt(end + strings.IndexByte(rest, '(') + 1)
	case rest[0] == ' ' && (s.isAt(start, "bearer ") || s.isAt(start, "basic ") || name == "token" || name == "Token"):
		s.headerAt(end+1, s.isAt(start, "basic "))
		fallthrough
	default:
		j, valueAt := s.jointAt(start, end)
		if j == noJoint {
			break
		}
		if g, ok := s.givenAt(name, start, j, valueAt); ok {
			s.judgeNamed(g)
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

// A given is a value, and how it stands beside its name.
type given struct {
	name, value string
	start       int
	joint       joint
	// literal says that the value can be no expression, parameter that it is part of a connection string or an address,
	// and flag that the name is an option of a command.
	literal, parameter, flag bool
}

// givenAt reads the value after a name and its joint, unless that is plainly code or a sentence.
func (s *scanner) givenAt(name string, nameAt int, j joint, at int) (g given, ok bool) {
	start, value, quoted := s.valueAt(at)
	g = given{name: name, value: value, start: start, joint: j, literal: quoted || j == element}
	tight := s.text[at-1] == '='
	if quoted && tight && start == at+1 && strings.Count(s.before(at), s.text[at:start])%2 == 1 {
		return g, false // The quote ends a string: "password=" + given + "&".
	}
	if g.literal || value == "" {
		return g, g.literal
	}
	if !s.settings && !tight && !has(value, isDigit) {
		return g, false // This spares most code the rest.
	}
	before := s.before(nameAt)
	g.parameter, g.flag = tight && s.isParameter(before), name[0] == '-' && (tight || j == adjacent)
	isSetting := s.settings && (j == assigned || strings.TrimSpace(before) == "")
	switch {
	case g.parameter && hasAnySuffix(before, "?", "&"):
		g.value, _, _ = strings.Cut(value, "&")
	case g.parameter:
	case isSetting && s.text[at-2] == ':' && !containsAny(before, "{", `"`) && !s.goesOn(start+len(value), before):
		g.value = s.text[start : start+span(s.text[start:], func(c byte) bool { return c > ' ' })]
	case strings.ContainsAny(value, "([{") && !isSetting, isSetting && s.goesOn(start+len(value), before):
		return g, false
	}
	g.literal = g.parameter || isSetting
	return g, g.literal || g.flag || isStrong(g.value)
}

func (s *scanner) judgeNamed(g given) {
	if isPlaceholder(g.value) || isSigned(g.value) {
		return
	}
	if decoded := decodedText(g.value); s.samples && decoded != "" && !isStrong(decoded) {
		return
	}
	kind, isSecret := token, false
	isSet := g.joint == assigned && !s.samples
	switch needOf(strings.ToLower(g.name)) {
	case anything:
		kind, isSecret = password, s.isPassword(g)
	case generated:
		const minChosen = 12
		isChosen := len(g.value) >= minChosen && has(g.value, isDigit) && isMixed(g.value) && !strings.Contains(g.value, " ")
		isSecret = looksRandom(g.value, 16) || isSet && g.literal && isChosen
	case random:
		isSecret = isSet && looksRandom(g.value, minToken) && s.isQualified(g)
	}
	if isSecret {
		s.report(g.start, g.start+len(g.value), kind)
	}
}

func (s *scanner) isPassword(g given) bool {
	switch {
	case strings.Contains(g.value, " "):
		return !s.samples && g.joint == assigned && hasAnySuffix(g.name, "phrase", "PHRASE")
	case g.parameter && s.prose && isMixed(g.value):
		return true
	case s.samples || !g.literal && !g.flag:
		return isStrong(g.value)
	}
	return isMixed(g.value) || g.joint != adjacent && !isLabel(g.name, g.value) && (g.literal || s.settings)
}

// isQualified reports whether more than its randomness speaks for a value: the key of a map or a cache is random too.
func (s *scanner) isQualified(g given) bool {
	name, value := g.name, g.value
	isOneWord := span(value, func(c byte) bool { return isBase64(c) || isWord(c) }) == len(value)
	isHash := !has(value, isUpper) || !has(value, isLower)
	if strings.EqualFold(name, "key") {
		return isOneWord && g.parameter
	}
	return isOneWord && (!isHash || !has(name, isLower) || s.settings)
}

// isLabel reports whether a plain word is a name in its own right: a translation, or the key under which a secret is kept.
func isLabel(name, value string) bool {
	isASCII := !has(value, func(c byte) bool { return c > '~' })
	mayBeARound := name == "pass" || strings.HasSuffix(name, "_pass") && !strings.Contains(name, "db")
	repeatsName := strings.EqualFold(strings.ReplaceAll(name, "_", ""), value)
	return !isASCII || repeatsName || mayBeARound || hasAnySuffix(name, "ecretKey") || strings.Contains(value, "_")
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
	if before != "" && isQuote(before[len(before)-1]) {
		return true
	}
	isArgument := hasAnySuffix(trimmed, ",", "(")
	return containsAny(before, "host=", "dbname=", "user=") && !isArgument || strings.HasSuffix(before, "export ")
}
