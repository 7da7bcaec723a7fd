package masking

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The made-up secrets are joined at run time, so that no scanner of this repository takes them for real ones.
const (
	noise  = "q8Zr3LmX0vTb" + "7KpW2nYd5HsG" + "9cJf4AeU6iRo"
	digits = "7c1e94b0" + "d35af862" + "0be7419c" + "d2a8f653"
	strong = "Vq7t" + "Rw2x" + "Zp"
	weak   = "sword" + "fish"
	header = "-----BEGIN RSA PRIVATE" + " KEY-----"
	footer = "-----END RSA PRIVATE" + " KEY-----"
	signed = "eyJhbGciOiJIUzI1NiJ9" + ".eyJtIjoiaGVsbG8ifQ."
)

// Each text has § where its secret goes.
var hidden = []struct{ file, text, secret string }{
	{"a.go", `client.Use("§")`, "ghp_" + noise},
	{"a_test.go", `"a\n§"`, "glpat-" + noise[:20]},
	{"a.md", "(§)", "AKIA" + "Q7ZR3LMX4VTB7KPW"},
	{"a.sh", "t=${T:-§}", "xoxb-" + "1234567890-1234567890123-" + noise[:24]},
	{"a.py", `send("SG.§")`, noise[:22] + "." + noise},
	{"a.py", `post("https://hooks.slack.com/services/T01/B02/§")`, noise[:24]},
	{"a.js", `f("` + signed + `§")`, noise},
	{"a.txt", header + "\n§\n§\n" + footer, noise},
	{"a_test.go", `"` + header + `\n" +` + "\n" + `"§\n§\n` + footer + `"`, noise},
	{"a.py", `SECRET_KEY = '§'`, "(8f#k2%s+{}" + noise},
	{"a.py", `run(["mysql", "-p§"], auth=("me", "§"))`, strong},
	{"a.py", `PASSWORD = """§"""`, "super" + "secret"},
	{"a.py", `system("PGPASSWORD=§ psql")`, weak},
	{"a.go", `secret := []byte("§")`, noise},
	{"a.c", `char password[] = "§";`, weak},
	{"a.yml", "password: §\n", "a1,b(2;c"},
	{"a.md", "redis://:§@cache", weak + "24"},
	{"a.py", `API_KEY = "§"`, digits},
	{"a.py", "api_token = §", noise},
	{"a.py", `password: str = '§'`, weak},
	{"a.py", `os.getenv("DB_PASSWORD", "§")`, strong},
	{"a.py", `conf["aws_secret_access_key"] = "§"`, noise + "/+ab"},
	{"a.py", `STRIPE_KEY = "§"`, digits},
	{"a.ts", "const clientSecret =\n  '§'", noise},
	{"a.ts", "headers: { Authorization: `Bearer §` }", noise},
	{"a.java", `source.setPassword("§");`, strong},
	{"a_test.py", `login(password="§")`, strong},
	{"a.json", `{"auths":{"h":{"auth":"§"}}}`, noise},
	{"a.xml", "<password>§</password>", weak},
	{"a.xml", `<add key="SmtpPassword" value="§"/>`, weak},
	{"a.yml", "  POSTGRES_PASSWORD: § # local\n", weak},
	{"a.yml", "- name: DB_PASSWORD\n  value: §\n", weak},
	{"a.yml", "apiVersion: v1\ndata:\n  login: §\nkind: Secret\nmetadata:\n  name: db\n", weak},
	{"a.properties", "spring.datasource.password=§", weak},
	{"Dockerfile", "ENV DB_PASS=§ A=b", weak},
	{"a.rb", `"postgres://app:§@db.internal/app"`, weak},
	{"a.go", `open("app:§@tcp(db)/app")`, weak},
	{"a.cs", `"Server=db;User Id=sa;Pwd=§;Pooling=true"`, weak},
	{"a.java", `"jdbc:mysql://db/app?user=a&password=§&ssl=1"`, weak},
	{"a.py", `connect("host=db password=§ dbname=app")`, weak},
	{"a.sql", "CREATE USER a IDENTIFIED BY '§';", weak},
	{"a.sql", "ALTER ROLE a PASSWORD '§';", strong},
	{"a.sh", "mysql -u root \\\n -p§ app", weak},
	{"a.sh", "sshpass -p '§' ssh -p 2222 h", weak},
	{"a.sh", "curl -u me:§ h", weak},
	{"a.sh", "redis-cli -a § ping", weak},
	{"README.md", "tool --password § run", strong},
	{"", "Server=db;Pwd=§;", weak},
	{"", "PGPASSWORD=§ psql", strong},
	{"config/secrets.prod.yaml", "db:\n  login: §\n", weak},
	{"secrets/db.txt", "§\n", weak},
	{"client_secret_1.json", "{\n  \"code\": \"§\",\n}", weak},
}

func TestSecretsAreHiddenAndNothingElse(t *testing.T) {
	for _, c := range hidden {
		got := string(Apply(c.file, []byte(strings.ReplaceAll(c.text, "§", c.secret))))
		if want := strings.ReplaceAll(c.text, "§", Mark); got != want {
			t.Errorf("%s: got %q, want %q", c.file, got, want)
		}
	}
}

func TestOrdinaryCodeStaysReadable(t *testing.T) {
	for file, texts := range map[string][]string{
		"a.py": {
			`password = request.form["password"]`, `login(user=u, password=pw1234)`,
			`password = "${DB_LOGIN}"`, `token = next_token2(a)`,
			`fields = ["password", "email"]`, `PASSWORD_FIELD = "field1234"`, `password = "Enter it here"`, `if password == "":`,
			`sha256 = "` + digits + digits + `"`, `cache_key = "` + noise + `"`,
			`public_key = "` + noise + `"`, `{"key": "` + digits + `"}`,
			`SECRET_KEY = "APP_SIGNING"`, `npm_config_registry_mirror_v2 = 1`,
			`token = "IDENTIFIER_LITERAL"`, `secret = config.db2.login`,
			`url = f"postgres://{user}:{word}@db"`, `"http://host:8080/a@b"`,
			`text.startswith("` + header + `")`, `bypass = "always1"`,
			`url = "/in?password="+given2+"&a=b"`, `first_pass = "layout"`, `password = "newPassword"`,
		},
		"a.ts":      {`type: shown ? "password" : "plain"`, "password: string;", `const key = "ArrowUp"`, "secret: Uint8Array"},
		"a_test.ts": {`password: "hunter2"`, `verify("` + signed + noise + `")`, `"https://me:open@h"`},
		"a.sh": {
			"mkdir -p build/out", "mysql -u root -p app", `mysql -p"$WORD"`, "docker run -p3306:3306 mysql",
			"echo $PWD", "sort -u a:b1234",
		},
		"a.yml": {"token: ${{ secrets.TOKEN }}", "secrets: inherit", "# password: what the user types", "id-token: write"},
		"a.lock": {`"integrity": "sha512-` + noise + noise + `=="`,
			`"@a/password": "^5.1.1"`, "js-tokens v1.0.0 h1:" + noise + "="},

		".github/workflows/secrets.yml": {"name: Scan\n"},
	} {
		for _, text := range texts {
			if got := string(Apply(file, []byte(text))); got != text {
				t.Errorf("%s: %q became %q", file, text, got)
			}
		}
	}
}

func TestLinesNeverMove(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		text := ""
		for range 1 + random.IntN(4) {
			c := hidden[random.IntN(len(hidden))]
			whole := strings.ReplaceAll(c.text, "§", c.secret) + "\n"
			from := random.IntN(len(whole)) * random.IntN(2)
			text += whole[from : from+1+random.IntN(len(whole)-from)]
		}
		file := hidden[random.IntN(len(hidden))].file
		if got := string(Apply(file, []byte(text))); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%s: %q became %q", file, text, got)
		}
	}
}

func TestNoCueTakesTheSlotOfAnother(t *testing.T) {
	for _, text := range cueTexts {
		if nextCue(text, 0) != 0 {
			t.Errorf("%q is lost; change cueHash", text)
		}
	}
}
