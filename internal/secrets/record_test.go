package secrets_test

import (
	"strings"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/secrets"
)

func TestRedactCommand(t *testing.T) {
	p := newPlace(t)
	p.write(".env", "RESEND="+other)
	const password = "Tr0ub4" + "dor9xK"
	for _, line := range []string{
		"DATABASE_DSN='app:%s@tcp(localhost:3306)/db' go run .",
		"lftp-like dev:%s@files.example.com",
		"ansible-playbook p.yml -e ansible_become_pass=%s",
		"pulumi config set dbPassword %s",
		"pulumi config set stripe %s --secret",
		`T=%s; curl -H "Authorization: Bearer $T" localhost`,
		`export P='%s' && mysql -p"${P}" shop`,
	} {
		got := p.learn().RedactCommand(strings.Replace(line, "%s", password, 1), false).Text
		if want := strings.Replace(line, "%s", "[redacted]", 1); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for line, want := range map[string]string{
		"./send " + other: "./send [redacted]",
		"cat > .env.local <<EOF\nNEW=" + key + "\nEOF\nnpm test": "cat > .env.local <<EOF\n[25 characters omitted]\nEOF\nnpm test",
		"docker pull redis:7.2-Alpine3@sha256:9f8e7d6c":          "",
		"npm i a@npm:Left-Pad2@latest; scp dev@host:a1.txt .":    "",
		`T=$(cat f); D=/tmp/x; curl -u "a:$T" -o $D localhost`:   "",
		"./opt first_pass=2 second_pass=true":                    "",
	} {
		if got := p.learn().RedactCommand(line, false).Text; got != want && (want != "" || got != line) {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestRedactWithoutValues(t *testing.T) {
	p := newPlace(t)
	p.write(".env", "RESEND="+other)
	t.Setenv(config.MaskSecrets.Variable(), "false")
	for _, known := range []*secrets.Known{nil, p.learn()} {
		if got := known.Redact(other + " --password " + key); got != other+" --password [redacted]" {
			t.Errorf("got %q", got)
		}
	}
}
