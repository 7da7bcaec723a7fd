package gitint

import "testing"

func TestRedactLeavesOnlyKeys(t *testing.T) {
	for _, c := range []struct{ name, path, content, want string }{
		{"ordinary file", "env.go", "A=b\n", "A=b\n"},
		{"key file", "deploy/id_ed25519", "A=b\n", ""},
		{"npmrc", ".npmrc", "_authToken=abc\n", ""},
		{"keys keep their lines", ".env", "# hunter2\nexport A=b\n\nB = 'c'", "\nA=\n\nB=\n"},
		{"BOM and CRLF", "app/.env.local", "\ufeffA=b\r\nB=c\r\n", "A=\nB=\n"},
		{"quoted lines", ".env", "A=\"one \\\"\nTWO=x\nend\"\nB=c\n", "A=\n\n\nB=\n"},
		{"bare PEM", "prod.env", "K=-----BEGIN KEY-----\nABCD=\n-----END KEY-----\nB=c\n", "K=\n\n\nB=\n"},
		{"wrapped Base64", ".env", "K=abcd\nQmFzZTY0==\n", "K=\n\n"},
	} {
		if got := string(Redact(c.path, []byte(c.content))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
