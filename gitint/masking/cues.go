package masking

import "strings"

// A cue is three bytes, in either case, near which a secret may stand.
type cue uint32

const (
	foldCase = 0x202020
	cueHash  = 0x9e3979b3
)

func cueOf(text string) cue { return cue(text[0])<<16 | cue(text[1])<<8 | cue(text[2]) | foldCase }

func (c cue) slot() uint8 { return uint8(c * cueHash >> 24) }

// cues has each cue in a slot of its own, so that a byte costs one look and no branch that is hard to foresee.
var cues = func() (table [256]cue) {
	for _, text := range cueTexts {
		table[cueOf(text).slot()] = cueOf(text)
	}
	return table
}()

var cueTexts = [...]string{
	"pas", "pwd", "ecr", "oke", "key", "ede", "uth", "rer", "sic", "://", "@tc", " -p", `"-p`, "'-p", " -u", " -a", "-us", "d b",
}

// nextCue gives the offset of the next cue, or -1.
func nextCue(text string, from int) int {
	var window cue
	for i := from; i < len(text); i++ {
		window = (window<<8 | cue(text[i]) | 0x20) & 0xffffff
		if cues[window.slot()] == window {
			return i - 2
		}
	}
	return -1
}

func (s *scanner) findByCue() {
	named := 0 // where the last name ended, which may hold several cues
	for at := nextCue(s.text, 0); at >= 0; at = nextCue(s.text, at+1) {
		switch {
		case s.text[at] == ':':
			s.addressAt(at + len("://"))
		case s.text[at] == '@':
			s.dataSourceAt(at)
		case s.text[at] == ' ' || isQuote(s.text[at]):
			s.shortFlagAt(at + 1)
		case s.text[at] == '-':
			if strings.HasPrefix(s.text[at:], "-user ") || strings.HasPrefix(s.text[at:], "-user=") {
				s.loginAt(at + len("-user "))
			}
		case s.text[at+1] == ' ':
			if s.isAt(at-len("identifie"), "identified by ") {
				s.quotedPasswordAt(at + len("d by "))
			}
		case at >= named && s.isSecretWord(at):
			named = s.nameAt(at)
		}
	}
}

func (s *scanner) isAt(at int, lowerWord string) bool {
	return at >= 0 && at+len(lowerWord) <= len(s.text) && strings.EqualFold(s.text[at:at+len(lowerWord)], lowerWord)
}

func (s *scanner) isSecretWord(at int) bool {
	switch s.text[at] | 0x20 {
	case 'p':
		return s.isAt(at, "pass") || s.isAt(at, "pwd")
	case 'e':
		return s.isAt(at-1, "secret") || s.isAt(at-2, "credential")
	case 'o':
		return s.isAt(at-1, "token")
	case 'u':
		return s.isAt(at-1, "auth")
	case 'r':
		return s.isAt(at-3, "bearer ")
	case 's':
		return s.isAt(at-2, "basic ")
	}
	return true
}
