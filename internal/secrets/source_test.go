package secrets_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/direnv/loaded"
	"hookbelt/internal/secrets"
)

func (p place) knows(value string) bool {
	_, found := p.learn().Mask("it is " + value + " here")
	return found > 0
}

func TestFilesAreLearnt(t *testing.T) {
	login := base64.StdEncoding.EncodeToString([]byte("dev:" + key))
	for name, text := range map[string]string{
		".env.production.local":          "A=" + key,
		"services/a/b/.ENV":              "A=" + key,
		"build/.env":                     "A=" + key,
		".claude/worktrees/fix/api/.env": "A=" + key,
		"deploy/prod.env":                "A=" + key,
		".dev.vars":                      "A = " + key,
		".envrc":                         "use flake\nexport API_TOKEN=" + key,
		".npmrc":                         "//registry.example.com/:_authToken=" + key,
		"config/master.key":              key,
		"config/secrets.yml":             "production:\n  secret_key_base: " + key,
		"private/notes.txt":              "the router takes " + key,
		".git/config":                    "[remote \"origin\"]\n\turl = https://dev:" + key + "@example.com/shop.git",
		"vendor/lib/.git/config":         "[http]\n\textraheader = Authorization: Bearer " + key,
		"../vault/one":                   key,
		"../.aws/credentials":            "[default]\naws_secret_access_key = " + key,
		"../.netrc":                      "machine example.com\n  login dev\n  password " + key,
		"../.pgpass":                     "localhost:5432:*:dev:" + key,
		"../.git-credentials":            "https://dev:" + key + "@example.com",
		"../.gitconfig":                  "[url \"https://" + key + "@example.com/\"]\n\tinsteadOf = https://example.com/",
		"../.vault-token":                key + "\n",
		"../.my.cnf":                     "[client]\nuser=dev\npassword=" + key,
		"../.pypirc":                     "[pypi]\npassword = " + key,
		"../.config/gh/hosts.yml":        "example.com:\n    oauth_token: " + key,
		"../.docker/config.json":         `{"auths": {"example.com": {"auth": "` + login + `"}}}`,
		"../.kube/config":                "users:\n- name: dev\n  user:\n    token: " + key,
		"../.cargo/credentials.toml":     "[registry]\ntoken = \"" + key + "\"",
		"../.gem/credentials":            "---\n:rubygems_api_key: " + key,
		"../.claude/.credentials.json":   `{"oauth":{"refreshToken":"` + key + `"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			p.write("../.claude/hookbelt.toml", "[guard]\nsecrets = ['private/', '~/vault/*']")
			p.write(name, text)
			if !p.knows(key) {
				t.Errorf("nothing was learnt from %q", text)
			}
			p.keeps("dev at example.com, localhost:5432, production")
		})
	}
}

func TestFilesAreNotLearnt(t *testing.T) {
	p := newPlace(t)
	p.write("../.claude/hookbelt.toml", "[guard]\nunprotect = ['demo/.env']")
	for _, name := range []string{".env.example", "node_modules/a/.env", "demo/.env", "src/env.js", "../other/.env"} {
		p.write(name, "API_KEY="+key)
	}
	p.keeps(key)
	if _, found := p.learn("src/env.js", "../other/.env").Mask(key); found != 1 {
		t.Error("a file that the call names is not learnt")
	}
}

func TestTrackedFileGivesOnlyRealSecrets(t *testing.T) {
	p := newPlace(t)
	p.box.InitRepo(map[string]string{".env.test": "BUILD=" + other + "\nDB_PASSWORD=postgres\nAPI_TOKEN=token-for-unit-tests\nAPI_KEY=" + key})
	p.keeps(other + " DB_PASSWORD=postgres token-for-unit-tests")
	p.masks(key, "[redacted:API_KEY]")
}

func TestNewFilesAreLearnt(t *testing.T) {
	p := newPlace(t)
	p.write("api/package.json", "{}")
	p.write("deep/er/code.go", "")
	p.keeps(key)
	for i, name := range []string{".env", ".env.local", "api/.env"} {
		value := fmt.Sprint(key, i)
		p.write(name, "A="+value)
		p.masks(value, "[redacted:A]")
	}
	p.write("deep/er/.env", "B="+other)
	p.masks("./deep/er/.env:1:B="+other, "./deep/er/.env:1:B=[redacted:B]")
	p.masks(other, "[redacted:B]")

	hooktest.Must(t, filepath.WalkDir(p.box.ConfigDir, func(path string, _ fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); strings.Contains(string(text), key) || strings.Contains(string(text), other) {
			t.Errorf("%s holds a value", path)
		}
		return err
	}))
}

func TestEarlierText(t *testing.T) {
	p := newPlace(t)
	known := p.learn()
	known.Earlier(p.box.Path(".env"), func() string { return "GONE=" + key })
	known.Earlier(p.box.Path("main.go"), func() string { panic("source is asked for") })
	if got, _ := known.Mask(key); got != "[redacted:GONE]" {
		t.Errorf("got %q", got)
	}
}

func TestEnvironment(t *testing.T) {
	p := newPlace(t)
	for name, value := range map[string]string{
		"DEPLOY_TOKEN": key, "HTTPS_PROXY": "http://dev:" + phrase + "@proxy:3128",
		"COMMIT": other, "TOKEN_FILE": "/run/secrets/token", "SSH_AUTH_SOCK": "/tmp/ssh-Xk29Ls0qPw/agent.1", "MAX_THINKING_TOKENS": "32000000",
		"OLDPWD": "/tmp/tmp.Xk29Ls0qPw", "PWD": "/tmp/tmp.Xk29Ls0qPw", "USE_AUTH": "true", "GPG_KEY_ID": other,
	} {
		t.Setenv(name, value)
	}
	p.masks(key+" "+phrase, "[redacted:DEPLOY_TOKEN] [redacted:HTTPS_PROXY]")
	p.keeps(other + " /run/secrets/token /tmp/ssh-Xk29Ls0qPw/agent.1 MAX_THINKING_TOKENS=32000000 /tmp/tmp.Xk29Ls0qPw USE_AUTH=true")
}

func TestDirenv(t *testing.T) {
	p := newPlace(t)
	p.write("api/.envrc", "export VAULT_TOKEN=$(vault print token)")
	result, _ := json.Marshal(loaded.Result{Changes: loaded.Changes{
		"VAULT_TOKEN": new(key), "DIRENV_DIFF": new("eJx" + other), "DIRENV_DIR": new("-" + p.box.Path("api")), "GONE": nil,
	}})
	p.write(filepath.Join(loaded.Dir("s"), "result"), string(result))
	p.masks(key+" eJx"+other, "[redacted:VAULT_TOKEN] [redacted:DIRENV_DIFF]")
}

func TestKeys(t *testing.T) {
	p := newPlace(t)
	var lines []string
	for i := range 3 {
		lines = append(lines, base64.StdEncoding.EncodeToString([]byte(fmt.Sprint(key, i, other, "1234567"))))
	}
	const header, footer = "-----BEGIN " + "PRIVATE KEY-----", "-----END " + "PRIVATE KEY-----"
	block := func(newline string, lines ...string) string {
		return strings.Join(slices.Concat([]string{header}, lines, []string{footer, ""}), newline)
	}
	const mask = "[redacted:private key]"
	p.masks(block("\n", lines...), block("\n", mask, mask, mask))
	p.masks(`"private_key": "`+block(`\n`, lines...), `"private_key": "`+block(`\n`, mask))
	p.keeps("var fixture = `" + block("\n", lines...) + "`")
	p.keeps(block("\n", "..."))
	p.keeps(lines[1])

	p.write("../.ssh/work", block("\n", lines...))
	p.masks("3\t"+lines[1], "3\t[redacted:work]")
	p.keeps(header + "\n" + footer)
}

func TestCovers(t *testing.T) {
	p := newPlace(t)
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeffWIDE=" + other + "\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{".env", "PORT=1\nA=" + key, true},
		{"../other/.env", "B=" + phrase, true},
		{".env.stray", "A=1\n" + key + "\n# a remark", true},
		{".env.prose", "A=1\nthe admin's password is 'correct horse", false},
		{".env.word", "sunshine\n", false},
		{".env.wide", string(wide), false},
		{".env.big", strings.Repeat("A=1\n", 300_000), false},
		{"../.aws/credentials", "aws_secret_access_key = " + awsValue, false},
		{"notes.txt", "A=" + key, false},
	} {
		if got := p.learn().Covers(p.write(c.name, c.text)); got != c.want {
			t.Errorf("Covers(%s) = %v", c.name, got)
		}
	}
	if p.learn().Covers(p.box.Path(".env.missing")) {
		t.Error("a missing file is covered")
	}
	// The process after the call knows what was covered, and reads UTF-16 as loaders do.
	p.masks(phrase+" "+other, "[redacted:B] [redacted:WIDE]")
}

func TestWhichValuesAreSecret(t *testing.T) {
	const harmless = `PORT=3000
DEBUG=True
REQUIRE_PASSWORD=false
TIMEOUT=30s
APP_NAME="My Little Shop"
GREETING='Hello, world!'
AWS_REGION=eu-central-1
MODEL=claude-sonnet-4-5-20250929
S3_BUCKET=shop-uploads-prod-2024
API_URL=https://api.example.com/v1/orders?limit=10
REDIS=redis://localhost:6379/0
ORIGINS=http://localhost:3000,http://127.0.0.1:5173
MAIL_FROM=no-reply@example.com
HOST=0.0.0.0
DATA=./var/data/app.sqlite3
TZ=Europe/Berlin
LANG=en_US.UTF-8
CHARSET=utf8mb4
NEXT_PUBLIC_ANALYTICS_ID=G-7XK2QM9ZB4
COLOR=#ff8800
CRON=*/5 * * * *
TOKEN_FILE=/run/secrets/token
ACCESS_TOKEN_EXPIRE_MINUTES=30
JWT_ALGORITHM=HS256
DJANGO_SETTINGS_MODULE=shop.settings.development
NODE_OPTIONS=--max-old-space-size=4096
API_KEY=
VAULT_TOKEN=$(vault print token)
SHOP=私の小さなお店です
API_SECRET=<your secret>
OTHER_SECRET=[redacted:OTHER_SECRET]`
	const secret = `A=` + key + `
B=` + phrase + `
C=9f8e7d6c5b4a` + `39281706f5e4d3c2b1a0
D=3f2504e0-4f89-` + `41d3-9a0c-0305e82c3301
E=Tr0ub4dor&3
F=correct horse battery staple
G=AB1C-2DE3-` + `F4GH-5JK6
H=` + awsValue + `
I=app:hunter2@tcp(localhost:3306)/db
J=Server=db;User Id=app;Password=hunter2
K=https://` + key + `@errors.example.com/1
L=xkqjzvbnwptrmcld
NEXT_PUBLIC_OPENAI_KEY=` + key + `
DB_PASSWORD=secret
SMTP_PASS=123456
SALT=pepper-mill`
	for text, want := range map[string]bool{harmless: false, secret: true} {
		variables := secrets.EnvFile("", text)
		if len(variables) != strings.Count(text, "\n")+1 {
			t.Errorf("%d variables were read", len(variables))
		}
		for _, v := range variables {
			if v.Secret != want {
				t.Errorf("%s=%s: secret is %v", v.Name, v.Value, v.Secret)
			}
		}
	}
}

func TestWeakValuesGoBesideTheirNamesOnly(t *testing.T) {
	for value, weak := range map[string]bool{
		"postgres": true, "hunter2": true, "password123": true, "test-secret": true, "change-me-in-production": true,
		"00000000000000000000": true, "0123456789abcdef": true, "super-secret-value": false, "hunter2024": false,
	} {
		p := newPlace(t)
		p.write(".env", "DB_PASSWORD="+value)
		p.masks("db_password='"+value+"'", "db_password='[redacted:DB_PASSWORD]'")
		if p.knows(value) == weak {
			t.Errorf("%s alone is masked: %v", value, weak)
		}
	}
}

func TestEnvFileAgreesWithBash(t *testing.T) {
	p := newPlace(t)
	const text = `# a comment
A=plain
  export B="two words" # after
C='single $A \n "x"'
D="say \"hi\" \\ \$A ${A}-$B"
E="one
two"
F=${MISSING:-fallback}
G='it'\''s'
H=a#b
I=
J="é😀";
K="C:\dir"
`
	p.write(".env", text)
	variables := secrets.EnvFile("", text)
	if len(variables) != 11 {
		t.Fatalf("got %v", variables)
	}
	for _, v := range variables {
		if want := p.run("bash", "-c", `. ./.env; printf %s "$`+v.Name+`"`); v.Value != want {
			t.Errorf("%s is %q, and in bash %q", v.Name, v.Value, want)
		}
	}
}

func TestIssuedCredentials(t *testing.T) {
	p := newPlace(t)
	for text, name := range map[string]string{
		`{"Version": 1, "SecretAccessKey": "%s", "Expiration": "2030"}`:  "SecretAccessKey",
		"export AWS_SESSION_TOKEN=%s\n":                                  "AWS_SESSION_TOKEN",
		`{"accessToken": "%s"}`:                                          "accessToken",
		`{"kind":"ExecCredential","status":{"token":"%s"}}`:              "token",
		"protocol=https\nhost=example.com\nusername=dev\npassword=%s\n":  "password",
		`{"ServerURL":"example.com","Username":"dev","Secret":"%s"}`:     "Secret",
		`{"Name": "db", "VersionId": "1", "SecretString": "%s"}`:         "SecretString",
		"AccountName=shop;AccountKey=%s;EndpointSuffix=core.windows.net": "AccountKey",
	} {
		p.masks(fmt.Sprintf(text, awsValue), fmt.Sprintf(text, "[redacted:"+name+"]"))
	}
	p.masks("token "+ghToken+".", "token [redacted:GitHub token].")
	for _, source := range []string{
		"AKIA" + "IOSFODNN7EXAMPLE", "aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/" + "bPxRfiCYEXAMPLEKEY", "ghp_" + strings.Repeat("x", 36),
		"sk-ant-api03-your-key-goes-here", `password = request.form["password"]`, `{"password": "hunter2", "token": getToken()}`,
		"SecretAccessKey: credentials.secretAccessKey,", "hidesSessionToken" + key + other,
		"connect(\nhost=host,\npassword=settings.password,\n)", "commit 9f8e7d6c5b4a39281706f5e4d3c2b1a09f8e7d6c",
	} {
		p.keeps(source)
	}
}
