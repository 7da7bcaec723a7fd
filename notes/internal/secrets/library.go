package secrets

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
)

// A libraryRule is one of the default rules of Gitleaks. Its own scanner compiles all of them before it starts;
// here a rule is compiled only when a text has one of its keywords.
type libraryRule struct {
	ID, Regex, Path string
	SecretGroup     int
	Entropy         float64
	Keywords        []string
	Allowlists      []*allowlist

	pattern func() *regexp.Regexp
}

// An allowlist names the matches that are not secrets.
type allowlist struct {
	RegexTarget, Condition string
	Regexes, Stopwords     []string

	patterns []func() *regexp.Regexp
}

var libraryRules = sync.OnceValue(func() []*libraryRule {
	var file struct {
		Allowlist *allowlist
		Rules     []*libraryRule
	}
	if err := toml.Unmarshal([]byte(config.DefaultConfig), &file); err != nil {
		panic(err) // The text is compiled in, and a test reads it.
	}
	// A note has no file name, so what depends on one does not apply.
	rules := slices.DeleteFunc(file.Rules, func(r *libraryRule) bool { return r.Path != "" })
	for _, rule := range rules {
		rule.pattern = pattern(rule.Regex)
		rule.Allowlists = slices.DeleteFunc(append(rule.Allowlists, file.Allowlist), func(a *allowlist) bool {
			return a == nil || a.Condition == "AND" || a.RegexTarget == "line"
		})
		for _, list := range rule.Allowlists {
			for _, expression := range list.Regexes[len(list.patterns):] {
				list.patterns = append(list.patterns, pattern(expression))
			}
		}
	}
	return rules
})

func (r *libraryRule) applies(lowerText string) bool { return containsAny(lowerText, r.Keywords) }

func (r *libraryRule) find(text string, report func(rule, secret string)) {
	for _, match := range r.pattern().FindAllStringSubmatch(text, -1) {
		secret := cmp.Or(cmp.Or(match[1:]...), match[0])
		if r.SecretGroup > 0 {
			secret = match[r.SecretGroup]
		}
		allowed := func(a *allowlist) bool { return a.allows(match[0], secret) }
		if entropy(secret) > r.Entropy && !slices.ContainsFunc(r.Allowlists, allowed) {
			report(r.ID, secret)
		}
	}
}

func (a *allowlist) allows(match, secret string) bool {
	target := secret
	if a.RegexTarget == "match" {
		target = match
	}
	return containsAny(strings.ToLower(secret), a.Stopwords) ||
		slices.ContainsFunc(a.patterns, func(p func() *regexp.Regexp) bool { return p().MatchString(target) })
}

// entropy is in bits per byte.
func entropy(text string) (bits float64) {
	var counts [256]int
	for _, b := range []byte(text) {
		counts[b]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
