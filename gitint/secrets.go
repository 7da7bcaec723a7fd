package gitint

import (
	"path"
	"slices"
	"strings"

	"coldstart/gitint/masking"
)

// IsSecret reports whether a file's name says that it holds secrets. Nothing of such a file but what Redact
// leaves may be stored or shown.
func IsSecret(file string) bool {
	name := strings.ToLower(path.Base(file))
	for _, copied := range []string{"~", ".bak", ".backup", ".old", ".orig"} {
		name = strings.TrimSuffix(name, copied)
	}
	switch path.Base(path.Dir(file)) + "/" + name {
	case ".kube/config", ".docker/config.json":
		return true
	}
	switch name {
	case ".npmrc", ".yarnrc", ".pypirc", ".netrc", "_netrc", ".pgpass", ".htpasswd", ".git-credentials", ".dockercfg",
		".s3cfg", ".boto", ".my.cnf", ".vault-token", ".secrets", "credentials", "credentials.json", "kubeconfig",
		"secrets.json", "secrets.yml", "secrets.yaml", "secrets.toml", "secrets.properties", "service-account.json":
		return true
	}
	switch path.Ext(name) {
	case ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".tfvars", ".tfstate":
		return true
	case "":
		kind, ok := strings.CutPrefix(name, "id_")
		kind, _, _ = strings.Cut(kind, "_")
		if ok && slices.Contains([]string{"rsa", "dsa", "ecdsa", "ed25519"}, kind) {
			return true
		}
	}
	return isEnvFile(name) || strings.HasSuffix(name, ".tfvars.json")
}

func isEnvFile(name string) bool {
	return strings.HasPrefix(name, ".env") || strings.HasSuffix(name, ".env") || name == ".dev.vars" || name == ".flaskenv"
}

// Redact gives what may be stored or shown of a file: an ordinary one with its secrets masked, nothing of a secrets
// file, and of an .env file each "KEY=" on its own line.
func Redact(file string, content []byte) []byte {
	if !IsSecret(file) {
		return masking.Apply(file, content)
	}
	if !isEnvFile(strings.ToLower(path.Base(file))) {
		return nil
	}
	var keys []byte
	closing := "" // what ends the value that is being passed over
	for line := range strings.Lines(string(Text(content))) {
		line = strings.TrimSpace(line)
		key, value, assigns := strings.Cut(strings.TrimPrefix(line, "export "), "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case closing != "":
			if holdsUnescaped(line, closing) {
				closing = ""
			}
		case assigns && isEnvKey(key, value):
			keys = append(append(keys, key...), '=')
			closing = unclosed(value)
		default:
			closing = unclosed(line)
		}
		keys = append(keys, '\n')
	}
	return keys
}

// unclosed gives the end of a value that goes on past its first line.
func unclosed(value string) string {
	for _, quote := range []string{`"`, `'`, "`"} {
		if rest, ok := strings.CutPrefix(value, quote); ok && !holdsUnescaped(rest, quote) {
			return quote
		}
	}
	if strings.HasPrefix(value, "-----BEGIN") && !strings.Contains(value, "-----END") {
		return "-----END"
	}
	return ""
}

func holdsUnescaped(text, end string) bool {
	return strings.Contains(strings.NewReplacer(`\\`, "", `\`+end, "").Replace(text), end)
}

// isEnvKey tells a key from the last line of a wrapped Base64 value, which ends in "=" too.
func isEnvKey(key, value string) bool {
	const upper, lower = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"
	if key == "" || strings.Trim(key, upper+lower+"0123456789_.") != "" {
		return false
	}
	return strings.Trim(value, "=") != "" || !strings.ContainsAny(key, upper) || !strings.ContainsAny(key, lower)
}
