package secrets

import (
	"strings"
	"testing"
)

// The made-up secrets are joined at run time, so that no scanner of this repository takes them for real ones.
const random = "q8Zr3LmX0vTb7KpW2nYd5HsG9cJf4AeU6iRo"

func TestSecretsAreFoundAndRedacted(t *testing.T) {
	for _, c := range []struct{ text, secret string }{
		{"CI uses %s.", "ghp_" + random},
		{"(%s)", "AKIA" + "Q7ZR3LMX4VTB7KPW"},
		{"cut short: %s", "sk-ant-" + "api03-" + random[:24]},
		{"%s, for now", "xoxb-" + "1234567890-1234567890123-" + random[:24]},
		{"Stripe: `%s`", "sk_live_" + random[:24]},
		{"api_key = %s", random},
		{"The deploy token is %s.", random},
		{"Authorization: Bearer %s", random},
		{"%s", "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxMjM0NTY3ODkwIn0." + random},
		{"-----BEGIN RSA PRIVATE" + " KEY-----\n%s\n", random},
		{"postgres://app:%s@db.internal/app", "swordfish"},
		{"The staging password is %s.", "hunter2"},
		{"The password for the admin account is %s", "Tr0ub4dor&3"},
		{"DB_PASSWORD=%s make run", "swordfish"},
		{`password: "%s"`, "swordfish"},
		{"**Password:** %s", "s3cr3t!pw"},
		{"log in with password %s", "Winter2024!"},
		{"Server=db;User Id=sa;Pwd=%s;", "swordfish"},
		{"run mysql -u root -p%s", "swordfish"},
		{"curl -u admin:%s host", "swordfish"},
		{"Ask %s.", "a.person@mailbox.org"},
		{"<%s>", "someone+ci@corp.co.uk"},
	} {
		text := strings.Replace(c.text, "%s", c.secret, 1)
		found := InText(text)
		if redacted := Redact(text, found); len(found) == 0 || strings.Contains(redacted, c.secret[len(c.secret)-5:]) {
			t.Errorf("%q became %q", text, redacted)
		}
	}
}

func TestTalkOfSecretsIsFine(t *testing.T) {
	for _, text := range []string{
		"Reads GITHUB_TOKEN and AWS_SECRET_ACCESS_KEY from the environment.",
		"GITHUB_TOKEN=$GH_TOKEN, or token: ${{ secrets.GITHUB_TOKEN }}",
		"The password is hashed with bcrypt; the password is sha256-hashed before that.",
		"password = os.Getenv(\"DB_PASSWORD\"), password=cfg.Password, password=<yours>, password: required",
		"The password is `DB_PASSWORD`. Password reset mails expire. login(password=password)",
		"postgres://user:password@localhost/db and redis://:${REDIS_PASSWORD}@cache",
		"Tokens start with ghp_ or sk-; task-scheduler-configuration-v2 is unrelated.",
		"The cache key is resources_transformer_v2_cache, and the key parseUTF8SequenceFromBytes.",
		"Clone git@github.com:a/b.git, pin actions/checkout@v4 and react@18.2.0, ship logo@2x.png.",
		"Mail comes from noreply@corp.com; tests use alice@example.com; see @cstart/coldstart.",
		"Fixed in 981c89e62bfa5ef05b6fb2833b18e5129f2c77d0.",
		"A PEM file starts with -----BEGIN RSA PRIVATE" + " KEY----- and is never logged.",
	} {
		if found := InText(text); len(found) > 0 {
			t.Errorf("%q: %s %q", text, found[0], found[0].Secret)
		}
	}
}

func TestRareTokensLeaveSource(t *testing.T) {
	if got := WithoutTokens(`+login("dapi` + strings.Repeat("7c1e94b0d35af862", 2) + `")`); got != `+login("[redacted]")` {
		t.Error(got)
	}
}

func TestKeysAndNestedValuesAreScanned(t *testing.T) {
	token := "ghp_" + random
	found := InValue(map[string]any{"password": "swordfish", token: []any{map[string]any{"detail": token}}, "hash": token}, "hash")
	var described []string
	for _, f := range found {
		described = append(described, f.String())
	}
	if got, want := strings.Join(described, "; "), "github-pat in a key; github-pat in detail; password in password"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryLibraryRuleCompiles(t *testing.T) {
	if len(libraryRules()) < 200 {
		t.Fatalf("only %d rules", len(libraryRules()))
	}
	for _, rule := range libraryRules() {
		if rule.pattern().NumSubexp() < rule.SecretGroup || len(rule.Keywords) == 0 {
			t.Errorf("%s cannot be applied", rule.ID)
		}
		for _, list := range rule.Allowlists {
			list.allows("", "")
		}
	}
}
