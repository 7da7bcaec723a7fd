package secrets

import (
	"regexp"
	"slices"
	"strings"
)

// A proseRule finds what the library's rules, which were made for source, let pass in a sentence.
type proseRule struct {
	name     string
	keywords []string
	pattern  func() *regexp.Regexp
	// secretOf gives the secret in a match, or nothing if the match is harmless.
	secretOf func(match []string) string
}

var proseRules = []proseRule{
	{"private-key", []string{"private key"}, pattern(`-----BEGIN[ A-Z0-9]*PRIVATE KEY[ A-Z]*-----\s*((?:[A-Za-z0-9+/=]{16,}\s*)+)`),
		func(match []string) string { return match[1] }},
	// A token that was cut short or mistyped fails the library's exact lengths, and still gives most of itself away.
	{"token", []string{"sk-", "k_live_", "k_test_", "ghp_", "gho_",
		"ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "xox", "npm_", "aiza", "akia"},
		pattern(`\b(?:sk-|[sr]k_(?:live|test)_|gh[posur]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza|AKIA)([\w-]{16,})`), prefixedToken},
	{"token", []string{"bearer", "basic", "token", "key", "secret"},
		pattern(`(?i)(?:bearer|basic|token|key|secret)(?: is| was|:|=)?[ "'` + "`" + `]+([\w+/=.-]{19,}[\w=])`), namedToken},
	{"password", []string{"://"}, pattern(`://[^\s/:@]*:([^\s/@]+)@`), urlPassword},
	{"password", []string{"pass", "pwd", "secret"},
		pattern(`(?i)(?:pass(?:word|wd|phrase)|_pass|_pwd|_secret)["'` + "`" + `*]*((?: (?:for|of|to|on) (?:\S+ ){0,3}?\S+)?(?: is| was| is set to)[: ] ?|\s*(?::=|=>|[=:])[*\s]*| )("[^"\n]+"|'[^'\n]+'|\S+)`), statedPassword},
	{"e-mail address", []string{"@"}, pattern(`(://\S*?)?([\pL\d][\pL\d._%+'-]*)@((?:[\pL\d-]+\.)+\pL{2,})\b(:[\w~/])?`), personalAddress},
}

var (
	digit  = pattern(`\d`)
	letter = pattern(`\pL`)
	// readable matches names made of words, each of which may end in a few digits: parse_utf8, sha256Sum, v2.go.
	readable = pattern(`^(?:(?:[A-Z]?[a-z]{2,}|[A-Z]{2,}|[vV])\d{0,3}[_./-]*|\d{1,4}[_./-]+)+\d{0,4}$`)
	// placeholder matches what stands for a password: a variable, a reference, a template or a mask.
	placeholder = pattern(`^(?:[$%<{\[(/~]|--|\.\.?/)|^[A-Z]+(?:_[A-Z0-9]+)+$|^[\w$]+(?:\.[A-Za-z_]\w*)+$|^[\w.:]+[(\[]|^[*xX.…•]+$|` +
		`(?i)^(?:(?:my|your|the|new|old|db|user)?[_-]?(?:pass(?:word|wd)?|pwd?|secret)|changeme|redacted|example|` +
		`true|false|null|none|nil|undefined|empty|string|required|optional)$`)
	// technical matches the words with digits that sentences about passwords have.
	technical = pattern(`(?i)^(?:sha-?\d|md5|argon2|pbkdf2|base\d\d|utf-?\d|aes-?\d|oauth\d|rfc-?\d|v\d|\d+-?(?:bit|byte|char|digit))`)
)

// looksRandom tells a generated string from a name.
func looksRandom(text string) bool {
	const minEntropy, maxPieces = 3.0, 8
	if !digit().MatchString(text) || entropy(text) < minEntropy {
		return false
	}
	return !readable().MatchString(text) || len(digit().FindAllString(text, maxPieces)) == maxPieces
}

func prefixedToken(match []string) string {
	if strings.Contains(match[1], "EXAMPLE") || !looksRandom(match[1]) {
		return ""
	}
	return match[0]
}

func namedToken(match []string) string {
	isExample := strings.Contains(match[1], "EXAMPLE") || placeholder().MatchString(match[1])
	if isExample || !letter().MatchString(match[1]) || !looksRandom(match[1]) {
		return ""
	}
	return match[1]
}

func urlPassword(match []string) string {
	if placeholder().MatchString(match[1]) {
		return ""
	}
	return match[1]
}

// statedPassword takes any literal that is assigned or quoted, and after other words only one with a digit or a symbol.
func statedPassword(match []string) string {
	const minLength = 4
	joint, given := match[1], strings.TrimRight(match[2], ".,;:)")
	value := strings.Trim(given, "\"'`*")
	quoted := strings.ContainsAny(given[:min(1, len(given))], `"'`) && joint != " " && !strings.Contains(value, " ")
	mixed := letter().MatchString(value) && strings.ContainsAny(strings.TrimRight(value, "!"), "0123456789!@#$%^&")
	numeric := joint != " " && len(value) >= 6 && strings.Trim(value, "0123456789") == ""
	plainWord := joint != "=" && !quoted && !mixed && !numeric
	if len(value) < minLength || placeholder().MatchString(value) || technical().MatchString(value) || plainWord {
		return ""
	}
	return value
}

var (
	// roles are mailboxes that belong to no one person.
	roles = strings.Fields("abuse admin alerts billing bot bugs ci contact dev email git hello " +
		"help info legal mail name no-reply noreply " +
		"notifications oncall ops postmaster privacy root sales security support team test user username webmaster you")
	// notDomains are the reserved endings, and those of files such as logo@2x.png.
	notDomains = strings.Fields("example invalid local localhost test css gif go " +
		"html java jpeg jpg js json jsx mjs png py rb rs service svg ts tsx webp yaml yml")
)

func personalAddress(match []string) string {
	mailbox, labels := strings.ToLower(match[2]), strings.Split(strings.ToLower(match[3]), ".")
	isURLUser := match[1] != "" && !strings.ContainsAny(match[1], "?=")
	isRemote := match[4] != ""
	isNoDomain := slices.Contains(notDomains, labels[len(labels)-1]) || labels[len(labels)-2] == "example"
	isNobody := slices.Contains(roles, mailbox) || slices.Contains(labels, "noreply")
	if isURLUser || isRemote || isNoDomain || isNobody {
		return ""
	}
	return match[2] + "@" + match[3]
}
