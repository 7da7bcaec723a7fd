// Package secrets finds tokens, keys, passwords and personal e-mail addresses in the text of notes.
package secrets

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/gitint/masking"
)

const (
	redacted = masking.Mark
	// minTelling is the length from which a part of a secret is hidden too.
	minTelling = 4
)

// A Finding is one secret.
type Finding struct {
	// Rule says what was found, such as github-pat, and Field where.
	Rule, Field string
	Secret      string
}

// String describes the finding without the secret.
func (f Finding) String() string {
	return strings.TrimSuffix(f.Rule+" in "+f.Field, " in ")
}

// Digest stands for the secret where it must be recognised again.
func (f Finding) Digest() string {
	sum := sha256.Sum256([]byte(f.Secret))
	return hex.EncodeToString(sum[:16])
}

// pattern compiles on first use, so that only a write pays.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// closingMarks end a word in prose. The library's rules were made for source, where a secret ends at a space or a quote.
var closingMarks = pattern(`([^\s.,!?)\]}>*])([.,!?)\]}>*]+(?:\s|$))`)

// InText gives the secrets of a text, each once.
func InText(text string) (found []Finding) {
	report := func(rule, secret string) {
		known := func(f Finding) bool { return strings.Contains(f.Secret, secret) }
		if secret != "" && !slices.ContainsFunc(found, known) {
			found = append(found, Finding{Rule: rule, Secret: secret})
		}
	}
	lower := strings.ToLower(text)
	spaced := sync.OnceValue(func() string { return closingMarks().ReplaceAllString(text, "$1 $2") })
	for _, rule := range libraryRules() {
		if rule.applies(lower) {
			rule.find(spaced(), report)
		}
	}
	for _, rule := range proseRules {
		if !containsAny(lower, rule.keywords) {
			continue
		}
		for _, match := range rule.pattern().FindAllStringSubmatch(text, -1) {
			report(rule.name, rule.secretOf(match))
		}
	}
	for _, secret := range masking.Find("", text) {
		report(secret.Kind, text[secret.Start:secret.End])
	}
	return found
}

// WithoutTokens takes from source, which masking has seen, the rarer tokens that only the library knows.
func WithoutTokens(text string) string {
	if text == "" {
		return text
	}
	var found []Finding
	lower := strings.ToLower(text)
	for _, rule := range libraryRules() {
		// These take much that is no secret, or whole lines, and masking has its own rules for them.
		isBroad := slices.Contains([]string{"generic-api-key", "jwt", "private-key", "curl-auth-header", "curl-auth-user"}, rule.ID)
		if !isBroad && rule.applies(lower) {
			rule.find(text, func(rule, secret string) { found = append(found, Finding{Rule: rule, Secret: secret}) })
		}
	}
	return Redact(text, found)
}

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

var secretKey = pattern(`(?i)passw|secret|token|credential|api.?key`)

// InValue gives the secrets in the keys and texts of decoded JSON. It does not look below the keys to skip.
func InValue(value any, skip ...string) []Finding { return inValue("", value, skip) }

func inValue(field string, value any, skip []string) (found []Finding) {
	switch v := value.(type) {
	case string:
		found = InText(v)
		if len(found) == 0 && secretKey().MatchString(field) {
			found = InText(field + `="` + v + `"`)
		}
		for i := range found {
			found[i].Field = field
		}
	case []any:
		for _, item := range v {
			found = append(found, inValue(field, item, skip)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if slices.Contains(skip, key) {
				continue
			}
			inKey := inValue("a key", key, nil)
			found = slices.Concat(found, inKey, inValue(Redact(key, inKey), v[key], skip))
		}
	}
	return found
}

// Redact takes the secrets out of a text.
func Redact(text string, found []Finding) string {
	longestFirst := slices.SortedFunc(slices.Values(found), func(a, b Finding) int { return len(b.Secret) - len(a.Secret) })
	for _, f := range longestFirst {
		for line := range strings.Lines(f.Secret) { // A key's lines may have been indented or escaped.
			line = strings.TrimSpace(line)
			if line != "" {
				text = strings.ReplaceAll(text, line, redacted)
			}
		}
		// A title is often the start of a text, cut within the secret.
		whole, cut := strings.CutSuffix(text, "…")
		for n := len(f.Secret) - 1; cut && n >= minTelling; n-- {
			if start, found := strings.CutSuffix(whole, f.Secret[:n]); found {
				text, cut = start+redacted, false
			}
		}
	}
	return text
}

// RedactValue gives decoded JSON without the secrets.
func RedactValue(value any, found []Finding) any {
	switch v := value.(type) {
	case string:
		return Redact(v, found)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = RedactValue(item, found)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, item := range v {
			object[Redact(key, found)] = RedactValue(item, found)
		}
		return object
	}
	return value
}
