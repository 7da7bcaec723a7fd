package masking

import (
	"encoding/base64"
	"strings"
)

// minToken is the length of the shortest word that can be a token.
const minToken = 20

// tokenPrefixes are what issuers put before their tokens, so that scanners know them.
var tokenPrefixes = [...]string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "gldt-", "glrt-", "glptt-", "glcbt-", "gloas-", "glagent-",
	"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-", "sk-", "sk_live_", "sk_test_", "sk_prod_",
	"rk_live_", "rk_test_", "whsec_", "npm_", "pypi-", "rubygems_", "CLOJARS_", "dckr_pat_", "AIza",
	"GOCSPX-", "hf_", "gsk_", "xai-", "pplx-", "r8_",
	"dop_v1_", "doo_v1_", "dor_v1_", "shpat_", "shpss_", "shpca_", "shppa_", "sq0atp-", "sq0csp-", "glsa_", "glc_", "lin_api_",
	"PMAK-", "pul-", "pscale_", "sntrys_", "sntryu_", "sgp_", "ntn_", "sbp_", "sb_secret_", "tskey-", "xkeysib-", "shippo_",
	"ATATT3", "NRAK-", "HRKU-", "AKCp", "fo1_", "ops_eyJ", "pnu_", "rdme_", "figd_", "AGE-SECRET-KEY-1",
}

// dottedPrefixes stand before a dot, which ends a word.
var dottedPrefixes = [...]string{"SG.", "hvs.", "hvb.", "ya29.", "dp.pt.", "dp.st.", ".atlasv1.",
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "/api/webhooks/"}

// findTokens looks at each long word. It steps by that length, and so passes over most bytes.
func (s *scanner) findTokens() {
	text := s.text
	for floor := 0; floor+minToken <= len(text); {
		start := floor + minToken
		for start > floor && isWord(text[start-1]) {
			start--
		}
		if start > floor {
			floor = start
			continue
		}
		end := start + minToken + span(text[start+minToken:], isWord)
		floor = s.judgeWord(start, end) + 1
	}
}

// judgeWord gives the end of what it looked at.
func (s *scanner) judgeWord(start, end int) int {
	if start > 0 && s.text[start-1] == '\\' {
		start++ // "\nghp_…"
	}
	start += span(s.text[start:end], func(c byte) bool { return c == '-' }) // ${TOKEN:-ghp_…}, and a diff's lines
	word := s.text[start:end]
	if word == "" {
		return end
	}
	for _, prefix := range tokenPrefixes {
		if prefix[0] == word[0] && strings.HasPrefix(word, prefix) && isTokenTail(word[len(prefix):]) && !s.isWithinData(start) {
			s.report(start, end, token)
			return end
		}
	}
	switch {
	case len(word) == minToken && hasAnyPrefix(word, "AKIA", "ASIA") && !has(word, isLower) && span(word, isAlnum) == len(word):
		if !isMadeUp(word) && !s.isWithinData(start) {
			s.report(start, end, token)
		}
	case strings.HasPrefix(word, "eyJ"):
		return s.judgeSigned(end)
	case strings.HasPrefix(word, "LS0tLS1CRUdJTi"): // "-----BEGIN", encoded
		head, _ := base64.StdEncoding.DecodeString(word[:min(len(word), 48)&^3])
		end = start + span(s.text[start:], isBase64)
		if strings.Contains(string(head), "PRIVATE") {
			s.report(start, end, privateKey)
		}
	case s.followsDottedPrefix(start) && isTokenTail(word):
		end = start + span(s.text[start:], func(c byte) bool { return isWord(c) || c == '.' })
		s.report(start, start+len(strings.TrimRight(s.text[start:end], ".")), token)
	}
	return end
}

// isWithinData reports whether a word is only a stretch of Base64, as in a picture or a lock file's hash.
func (s *scanner) isWithinData(start int) bool {
	const stretch = 24
	return start >= stretch && span(s.text[start-stretch:start], isBase64) == stretch &&
		s.text[start-1] != '=' && looksRandom(s.text[start-stretch:start], 16)
}

func (s *scanner) followsDottedPrefix(start int) bool {
	if start == 0 || s.text[start-1] != '.' && s.text[start-1] != '/' {
		return false
	}
	before := s.text[max(0, start-80):start]
	before = before[strings.LastIndexAny(before, " \n\"'`=(")+1:]
	for _, prefix := range dottedPrefixes {
		isAddress := prefix[len(prefix)-1] == '/'
		isInfix := prefix[0] == '.'
		if before == prefix || (isAddress || isInfix) && strings.Contains(before, prefix) {
			return true
		}
	}
	return false
}

// isTokenTail tells what follows a token's prefix from the rest of a name such as npm_config_registry.
func isTokenTail(tail string) bool {
	const minLength = 16
	for piece := range strings.FieldsFuncSeq(tail, func(r rune) bool { return r == '_' || r == '-' }) {
		if len(piece) >= 2*minLength || len(piece) >= minLength && has(piece, isDigit) {
			return !isMadeUp(tail)
		}
	}
	return looksRandom(tail, minLength) && !isMadeUp(tail)
}

// judgeSigned hides the signature of a JSON web token. Its header and claims open nothing, and tests are read by them.
func (s *scanner) judgeSigned(end int) int {
	if !strings.HasPrefix(s.text[end:], ".ey") {
		return end
	}
	encoded := s.text[end+1 : end+1+span(s.text[end+1:], isWord)]
	end += 1 + len(encoded)
	if !strings.HasPrefix(s.text[end:], ".") {
		return end
	}
	n := span(s.text[end+1:], isWord)
	if n >= minToken && (!s.samples || isIssued(encoded)) {
		s.report(end+1, end+1+n, token)
	}
	return end + 1 + n
}

// isIssued tells the claims that a service gives to somebody from those of a test vector.
func isIssued(encoded string) bool {
	claims, _ := base64.RawURLEncoding.DecodeString(encoded)
	namesSomebody := containsAny(string(claims), `"sub"`, `"email"`, `"role"`, `"scope"`, `"user`)
	return namesSomebody && containsAny(string(claims), `"exp"`, `"iss"`)
}

// privateKeyAt hides the lines of a key whose header ends at an offset, however a program quotes, escapes or joins them.
func (s *scanner) privateKeyAt(at int) {
	const shortestLine, longestGap = 16, 120
	within := false
	for last := at; at < len(s.text) && at-last < longestGap; {
		if s.text[at] == '\\' {
			at += 2
			continue
		}
		if strings.HasPrefix(s.text[at:], "-----END") {
			return
		}
		n := span(s.text[at:], isBase64)
		run := s.text[at : at+n]
		isLast := within && n > 1 && strings.HasPrefix(strings.TrimLeft(s.text[at+n:], " \t\n\\nr\"'`+,"), "-----END")
		if n >= 40 || looksRandom(run, shortestLine) || isLast {
			s.report(at, at+n, privateKey)
			last, within = at+n, true
		}
		at += max(n, 1)
	}
}
