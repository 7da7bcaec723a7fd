package masking

import "strings"

// This file finds the passwords that have no name beside them: those in addresses and command lines.

// judgeLogin takes a password whose place leaves no doubt that it is one.
func (s *scanner) judgeLogin(start int, value string) {
	if !isPlaceholder(value) && (!s.samples || isStrong(value) || s.prose && isMixed(value)) {
		s.report(start, start+len(value), password)
	}
}

// addressAt reads user:password@host.
func (s *scanner) addressAt(at int) {
	text := s.text[at:min(len(s.text), at+lineLimit)]
	text = text[:span(text, func(c byte) bool { return c > ' ' && !isQuote(c) && c != '/' && c != '<' && c != ',' })]
	user, rest, hasPassword := strings.Cut(text, ":")
	if end := strings.LastIndexByte(rest, '@'); hasPassword && end >= 0 {
		s.judgeLogin(at+len(user)+1, rest[:end])
	} else if user, _, hasUser := strings.Cut(user, "@"); hasUser && looksRandom(user, 32) {
		s.report(at, at+len(user), token)
	}
}

// dataSourceAt reads user:password@tcp(host).
func (s *scanner) dataSourceAt(at int) {
	if !strings.HasPrefix(s.text[at:], "@tcp(") {
		return
	}
	before := s.before(at)
	login := before[strings.LastIndexAny(before, " \t\"'`/")+1:]
	if _, value, hasPassword := strings.Cut(login, ":"); hasPassword {
		s.judgeLogin(at-len(value), value)
	}
}

// command gives the command that goes on at an offset, with the lines that it continues.
func (s *scanner) command(at int) string {
	text := strings.ReplaceAll(s.text[max(0, at-lineLimit):at], "\\\n", " ")
	return strings.ToLower(text[strings.LastIndexAny(text, "\n|;&")+1:]) + " "
}

// shortFlagAt reads a flag such as -p, which means a password only to some programs.
func (s *scanner) shortFlagAt(at int) {
	flag, rest := s.text[at:at+2], s.after(at+2)
	apart := rest != "" && isBlank(rest[0])
	command := s.command(at)
	if isQuote(s.text[at-1]) && (rest == "" || isQuote(rest[0])) {
		return // It is an item of a list by itself.
	}
	var isPassword bool
	switch flag {
	case "-u", "-U":
		if apart {
			s.loginAt(at + 3)
		}
	case "-p":
		if apart {
			// To docker run, and to the ssh that sshpass starts, it is a port.
			isPassword = hasAnySuffix(command, "sshpass  ") ||
				containsAny(command, " login ", "mongo ", "mongosh ", "mongodump ", "mongorestore ")
		} else {
			isPassword = containsAny(command, "mysql", "mariadb", "sshpass ", "7z ") &&
				!containsAny(command, "find ", "docker run ")
		}
	case "-P":
		isPassword = containsAny(command, "sqlcmd ", "bcp ", "mosquitto_", "ipmitool ", "zip ")
	case "-a":
		isPassword = apart && containsAny(command, "redis-cli ", "valkey-cli ")
	}
	if isPassword {
		start, value, _ := s.valueAt(at + 2 + span(rest, isBlank))
		s.judgeLogin(start, value)
	}
}

// pairAt reads ("user", "password").
func (s *scanner) pairAt(at int) {
	start, user, quoted := s.valueAt(at)
	next := start + len(user) + 1
	if !quoted || !strings.HasPrefix(s.text[next:], ", ") {
		return
	}
	if start, value, quoted := s.valueAt(next + 2); quoted && isMixed(value) && !strings.Contains(value, " ") {
		s.judgeLogin(start, value)
	}
}

// loginAt reads the user:password that curl is given.
func (s *scanner) loginAt(at int) {
	start, login, _ := s.valueAt(at)
	if user, value, hasPassword := strings.Cut(login, ":"); hasPassword && strings.Contains(s.command(at), "curl ") {
		s.judgeLogin(start+len(user)+1, value)
	}
}

// quotedPasswordAt reads what follows SQL's IDENTIFIED BY, which in lower case is more often a sentence.
func (s *scanner) quotedPasswordAt(at int) {
	start, value, quoted := s.valueAt(at)
	if quoted && (s.text[at-2] == 'Y' || isStrong(value)) {
		s.judgeLogin(start, value)
	}
}
