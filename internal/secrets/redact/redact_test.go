package redact

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// Tokens are put together here so that no secret scanner takes them for real.
const (
	random = "a1B2c3D4e5F6" + "g7H8i9J0k1L2" + "m3N4o5P6q7R8"
	pemTop = "-----BEGIN " + "RSA PRIVATE KEY-----"
	pemEnd = "-----END " + "RSA PRIVATE KEY-----"
)

// In each example, ⟦ and ⟧ enclose what must go.
var secrets = []string{
	"echo ⟦gh" + "p_" + random + "⟧ | gh auth login --with-token",
	"⟦github" + "_pat_11" + random + "_" + random + "⟧",
	"use ⟦sk-" + "ant-api03-" + random + "⟧.",
	"⟦sk" + "-" + random + "⟧",
	"⟦sk" + "_live_" + random + "⟧, ⟦xox" + "b-1234-5678-" + random + "⟧",
	"id ⟦AK" + "IAIOSFODNN7EXAMPLE⟧",
	"⟦AI" + "za" + random + "⟧ ⟦np" + "m_" + random + "⟧ ⟦gl" + "pat-" + random + "⟧",
	`printf 'a\n⟦gh` + "s_" + random + `⟧\n'`,
	"密钥是⟦gh" + "p_" + random + "⟧。",
	"see ⟦ey" + "JhbGciOiJIUzI1NiJ9.ey" + "JzdWIiOiIxIn0." + random + "⟧.",
	"https://api.telegram.org/⟦bot123456789" + ":AA" + random + "⟧/getMe",

	"cat > k <<EOF\n⟦" + pemTop + "\n" + random + "\nAB==\n" + pemEnd + "⟧\nEOF",
	`{"k": "⟦` + pemTop + `\n` + random + `\n` + pemEnd + `⟧\n"}`,
	"⟦" + pemTop + "\r\n" + random + "\r\nAbc⟧\r\n\r\nand then deploy",

	"psql postgres://app:⟦hunter2⟧@db.example.com/app",
	"redis://:⟦p@ss⟧@example.com:6379",
	"amqp://app:⟦ab/cd+ef⟧@example.com",
	"git clone https://⟦" + random + "⟧@example.com/r.git",
	"curl 'https://example.com/?a=1&access_token=⟦abc⟧&b=2'",
	"https://example.com/b?sv=2&sig=⟦" + random + "%3D⟧",
	"https://hooks.slack" + ".com/services/⟦T000/B000/" + random + "⟧ ok",
	"https://discord" + ".com/api/webhooks/⟦123/" + random + "⟧",

	`curl -H "Authorization: Bearer ⟦abc.def⟧" example.com`,
	`curl -H 'authorization: Basic ⟦dXNlcjpwYXNz⟧'`,
	`{"Authorization": "token ⟦abc123⟧"}`,
	"Authorization: ⟦" + random + "⟧",
	"send Bearer ⟦" + random + "⟧ along",
	`curl -H 'Cookie: sid=⟦abc⟧; theme=⟦dark⟧' example.com`,
	"Set-Cookie: sid=⟦abc⟧; Path=/",
	`curl -H "X-Api-Key: ⟦abc123def⟧" -H 'PRIVATE-TOKEN: ⟦abcdefgh⟧'`,
	`curl -b 'sid=⟦abc⟧' --cookie "a=⟦b⟧"`,

	"PGPASSWORD=⟦postgres⟧ psql; DB_PASS=⟦x1⟧&& ls",
	`export API_KEY="⟦two words⟧" SECRET_KEY_BASE='⟦abc⟧'`,
	"AWS_SECRET_ACCESS_KEY=⟦/JalrXUtnFEMI/K7MDENG+bPxRfiCY⟧ aws s3 ls",
	"STRIPE_KEY=⟦" + random + "⟧",
	"PASSWORD='⟦$2b$12$abc⟧' TOKEN=⟦my.dotted.value⟧",
	"aws_secret_access_key = ⟦" + random + "⟧",
	"aws configure set aws_secret_access_key ⟦" + random + "⟧",
	"//registry.example.com/:_authToken=⟦abc-def⟧",
	`$env:API_TOKEN = "⟦abc⟧"; $password = '⟦abc⟧'`,
	"Server=db;Uid=sa;Pwd=⟦abc⟧;",
	"${API_TOKEN:-⟦" + random + "⟧}",
	`{"user":"a","password":"⟦a\"b⟧","clientSecret": "⟦c⟧"}`,
	`curl -d "{\"password\":\"⟦abc⟧\"}"`,
	`{"name": "DB_PASSWORD", "value": "⟦abc⟧"}`,
	"db:\r\n  password: ⟦swordfish⟧\r\n  port: 5432",
	"password: |\n  ⟦one\n  two⟧\nport: 1",
	"<password>⟦abc⟧</password>",
	`connect(password="⟦abc⟧"); os.environ["API_KEY"] = "⟦abc⟧"`,
	"deploy --token ⟦abcdef⟧ --password=⟦a⟧ --api-key '⟦b c⟧' -Ddb.password=⟦d⟧",
	"kubectl create secret generic db --from-literal=password=⟦abc⟧",

	"curl -s -H 'a; b' -u admin:⟦abc⟧ example.com",
	`curl -su "admin:⟦a b⟧" --user=a:⟦b⟧`,
	"curl example.com \\\n  -u ⟦" + random + "⟧:",
	"mysql -uroot -p⟦abc⟧ app",
	`ssh db "/usr/bin/mysqldump -p'⟦a b⟧' app"`,
	"don't run mysql -p⟦abc⟧ if it's slow",
	"sshpass -p ⟦abc⟧ ssh -p 22 example.com",
	"redis-cli -h db -a ⟦abc⟧ ping",
	"docker login -u me -p ⟦abc⟧ example.com && docker run -p 80 web",
	"openssl rsa -passin pass:⟦abc⟧ -passout env:P",
	"gh secret set NAME --body '⟦abc⟧'",
	`psql -c "ALTER USER a WITH PASSWORD '⟦abc⟧'"`,
	`mysql -e "CREATE USER a IDENTIFIED BY '⟦abc⟧'"`,

	"echo -n '⟦abc⟧' | docker login -u me --password-stdin; echo ⟦def⟧|sudo -S ls",
	`ConvertTo-SecureString "⟦abc⟧" -AsPlainText`,
	"https://example.com/?key=⟦abcdef123456⟧&q=1 MY_KEY=⟦abcdef1234567890⟧",

	"htpasswd -b f u ⟦abc1⟧; htpasswd -nbB admin '⟦a b⟧' > f",
	`docker run -e "TOKEN=⟦a b⟧" -e 'DB_PASSWORD=⟦a&b;c⟧' --env="API_KEY=⟦a b⟧" img`,
	`sh -c "TOKEN=⟦abc⟧ make deploy"; ssh host 'TOKEN=⟦abc⟧ make'`,
	`DB_PASSWORD=$'⟦abc⟧' TOKEN=⟦a'b⟧' PASSWORD=⟦/abc1⟧ make`,
	"OPENAI_KEY=⟦abc123de⟧ MY_PASS=⟦abc123de⟧ make",
	"aws configure set aws_secret_access_key ⟦abc⟧; git config --global github.token ⟦abc⟧; setx API_KEY ⟦abc⟧",
	"npm config set //registry.example.com/:_authToken ⟦abc⟧",
	"gh auth login --with-token <<< ⟦abc⟧; sudo -S ls <<<'⟦abc⟧'; echo -n '⟦me:abc⟧' | base64",
	"kubectl create secret generic db --from-literal=a=⟦abc⟧ --from-literal 'b=⟦c d⟧'",
	"fly secrets set A=⟦abc⟧ B='⟦d e⟧'; vault kv put app/db value=⟦abc⟧; cargo login ⟦abc1⟧",
	"net user bob ⟦abc1⟧ /add; sqlplus scott/⟦tiger⟧@db; lftp -u bob,⟦abc⟧ example.com",

	"deploy --key ⟦abc123de⟧ --key=⟦abc123de⟧ --key '⟦abc123de⟧'",
	"wget --password ⟦supersecure⟧ x; gpg --passphrase ⟦testing⟧ f; setx API_KEY ⟦canary⟧",
	`curl -H "apikey: ⟦testing⟧" -H "Authorization: Bearer ⟦testing⟧"`,
	`mysql -e "SET PASSWORD FOR 'a'@'localhost' = '⟦abc⟧'; set password for b = password('⟦d e⟧')"`,
	`psql -c "alter user a with password '⟦abc⟧'; create role b login password '⟦testing⟧'"`,
	`db.createUser({user: "a", pwd: "⟦abc⟧"})`,
	"mysqladmin -u root password ⟦abc⟧; security unlock-keychain -p ⟦abc⟧; DBPASS=⟦abc⟧ make",
	"mc alias set a http://localhost:9000 admin ⟦abc⟧",
	"- **Password:** ⟦hunter2⟧\n- **API token**: `⟦abc⟧`",
	"Set `DB_PASSWORD` to `⟦hunter2⟧`. The **token** is ⟦abc123def⟧",
	"Your password:\n\n  ⟦hunter2⟧\nand the API key:\n```text\n⟦abc123def⟧\n```",
	"API key: ⟦abc123def⟧ Credentials: ⟦admin:hunter2⟧ and --key ⟦swordfish⟧",
	"sed -i 's/password: ⟦.*/password:⟧ ⟦hunter2/⟧' app.yml",
	"| User | admin |\n| **Password** | `⟦hunter2⟧` |",

	"my api key is ⟦abcdefghijklmnop⟧",
	"my password is ⟦swordfish⟧.",
	"The password for the staging database is ⟦Tr0ub4dor&3⟧ if you need it",
	`the passphrase is "⟦correct horse⟧"`,
	"the API key is ⟦abc123def⟧, use it",
	"log in with password ⟦hunter2⟧ please",
	"set the password to ⟦s3cret!⟧",
	"use the token ⟦" + random + "⟧ for now",
}

var ordinary = []string{
	"",
	"git show 3f786850e387550fdab836ed7e6dc881de23001b 123e4567-e89b-12d3-a456-426614174000",
	"docker pull app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
	"cat /etc/passwd src/auth/token.ts docs/password-reset.md",
	"pip install sk-learn-extra-utilities-v2; echo $npm_config_registry_url_for_the_private_scope",
	"task-" + random,
	"grep -r '" + pemTop + "' .",
	"-----BEGIN CERTIFICATE-----\n" + random + "\n-----END CERTIFICATE-----",
	"ssh://git@example.com:22/r.git http://localhost:3000/@scope/a https://example.com?to=a:b@example.com",
	"https://user:${TOKEN}@example.com https://user:$PASS@example.com/?token=$T&page_token=abc",
	`curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS" -H "Authorization: token $(gh auth token)"`,
	`TOKEN=$(cat f) PASSWORD="${P}" API_KEY=<your-key> SECRET=%SECRET% TOKEN= make`,
	"token: ${{ secrets.GITHUB_TOKEN }}\nid-token: write",
	`echo "${API_KEY:+set} ${TOKEN:-unset} $TOKEN: done"`,
	"TOKEN_FILE=/run/t max_tokens=4096 PASSWORD_MIN_LENGTH=8 PWD=/home/a key=value cache_key=" + random,
	`grep "API_KEY=" .env | grep -c "x"; input("Password: ") + "a"`,
	"docker login --password-stdin -u me; psql --no-password app; mysql -p app; mkdir -p a",
	"docker run --name mysql -p3306:3306 -u 1000:1000 mysql",
	"token = lexer.next()\npassword: string;\nconnect(password=cfg.password, api_key=os.environ['K'])",
	"if token == other { secret := load() }; user.password = newPassword",
	"--- PASS: TestToken (0.01s)\nPASS=0",
	"The password is wrong. The password is required, and the password is stored in the vault.",
	"Fix the password reset flow: the token is base64-encoded and the secret is rotated daily",
	"password: must have 8 characters",
	"Add the Authorization: Bearer header and a --token flag",
	"grep -rn password src/v2/auth.go # since password v2.0.1",
	`echo "$P" | docker login --password-stdin; echo a | sort -S 1G; echo a; sudo -S ls`,
	"Unexpected token: identifier",
	"curl --key client.key x; aws s3api get-object --key logs/2024/a out; sort --key 2,2n; sort --key=name",
	"secret:\n  tls1v3:\n    a: b\ntoken:\n  sha256sum is used; the `password` field",
	"| Password | required |\n| Token | Description |\ngrep password | sha256sum",
	`{"pwd": "/home/a"} and the --password option, with password reset`,
	"htpasswd -c f bob; run cargo login before you publish; vault login -method=oidc",
	"set API_KEY in the shell; git config user.name Ann; echo abc | base64; jq . <<< abc",
	`docker run -e "TOKEN=$T" -e "SORT_KEY=created at" img`,
}

func unmarked(example string) string {
	return strings.NewReplacer("⟦", "", "⟧", "").Replace(example)
}

func TestSecretsGo(t *testing.T) {
	for _, example := range secrets {
		parts := strings.Split(example, "⟦")
		for i, part := range parts[1:] {
			_, after, _ := strings.Cut(part, "⟧")
			parts[i+1] = after
		}
		want := strings.Join(parts, Mask)
		if got := Text(unmarked(example)); got != want {
			t.Errorf("Text(%q)\n got %q\nwant %q", unmarked(example), got, want)
		}
		if again := Text(want); again != want {
			t.Errorf("a second pass changed %q to %q", want, again)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range ordinary {
		if got := Text(text); got != text {
			t.Errorf("Text(%q)\n got %q", text, got)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, example := range append(secrets, ordinary...) {
		f.Add(unmarked(example))
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := Text(text)
		if utf8.ValidString(text) && !utf8.ValidString(got) {
			t.Errorf("Text(%q) = %q, which splits a character", text, got)
		}
		if got != text && !strings.Contains(got, Mask) {
			t.Errorf("Text(%q) = %q, a change without a mask", text, got)
		}
		if got := Text(text + " gh" + "p_" + random + " " + text); strings.Count(got, random) > 2*strings.Count(text, random) {
			t.Errorf("a token survives beside %q", text)
		}
	})
}

func BenchmarkCommand(b *testing.B) {
	const command = `cd /home/dev/project && git log --oneline -n 20 -- src/auth/session.ts | grep -i "fix" && npm test`
	b.ReportAllocs()
	b.SetBytes(int64(len(command)))
	for b.Loop() {
		Text(command)
	}
}

// BenchmarkRepeats feeds each finder its own opening over and over. A rate
// that collapses for one of them shows a scan that is no longer linear.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{
		"a", "a-", "sk-", "eyJ-", "://a:b", pemTop, "key=", "key:", "token=$", "token=a(", `key="`, `key=\"`, "password is ",
		"key ", "<key>", "cookie:", "cookie:a=$b;", "curl -b a=$b;", "curl ", `"`, `\"`, `'"`, "key: |\n ", "Authorization:", `key"`, "key:\n", "|key|", "set password for ",
	} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}
