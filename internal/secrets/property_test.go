package secrets_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/secrets"
)

const alnum = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

func randomText(r *rand.Rand, chars string, length int) string {
	runes := []rune(chars)
	text := make([]rune, length)
	for i := range text {
		text[i] = runes[r.IntN(len(runes))]
	}
	return string(text)
}

// Any known value, in any surrounding text and across any boundary of a buffer, is
// gone, and all else is unchanged.
func TestValuesGoAndAllElseStays(t *testing.T) {
	box := hooktest.New(t)
	box.Enter()
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 14))
		values := make([]string, 1+r.IntN(6))
		var env strings.Builder
		for i := range values {
			chars := []string{alnum, alnum + `+/=!#$%&"\ é€`, "ab1"}[r.IntN(3)]
			values[i] = "Z7" + strconv.Itoa(i) + randomText(r, chars, 4+r.IntN(1<<r.IntN(9))) + "q"
			env.WriteString("V" + strconv.Itoa(i) + "_SECRET='" + values[i] + "'\n")
		}
		box.Write(".env", env.String())
		known := secrets.Learn(secrets.Scope{Project: box.Project})

		var text, want, wantPadded strings.Builder
		count := r.IntN(40)
		for range count {
			i := r.IntN(len(values))
			name := "V" + strconv.Itoa(i) + "_SECRET"
			around := randomText(r, alnum+" \n\r\t\x00\"'=:%\\é", r.IntN(1<<r.IntN(10))) + "\xff"[:r.IntN(2)]
			if r.IntN(4) == 0 {
				start, _, _ := strings.Cut(values[i], "#")           // where some loaders end it
				around += start[:min(9, r.IntN(len(start)-1))] + "~" // a near miss
			}
			text.WriteString(around + values[i])
			want.WriteString(around + "[redacted:" + name + "]")
			wantPadded.WriteString(around + secrets.PaddedMask(name, len(values[i])))
		}
		if got, found := known.Mask(text.String()); got != want.String() || found != count {
			t.Fatalf("seed %d: Mask found %d of %d\n got %q\nwant %q", seed, found, count, got, want.String())
		}

		path := filepath.Join(box.Temp, "output")
		hooktest.Must(t, os.WriteFile(path, []byte(text.String()), 0o600))
		f, err := os.OpenFile(path, os.O_RDWR, 0)
		hooktest.Must(t, err)
		found, err := secrets.MaskInSteps(known, f, 1+r.IntN(600), 0)
		hooktest.Must(t, err)
		hooktest.Must(t, f.Close())
		if got := box.Read(path); got != wantPadded.String() || found != count {
			t.Fatalf("seed %d: MaskFile found %d of %d\n got %q\nwant %q", seed, found, count, got, wantPadded.String())
		}
	}
}

func TestEveryMaskIsRecognised(t *testing.T) {
	for length := 3; length < 40; length++ {
		if mask := secrets.PaddedMask("API_KEY", length); len(mask) != length || !secrets.HoldsMask("A="+mask) {
			t.Errorf("the mask for %d bytes is %q", length, mask)
		}
	}
	if secrets.HoldsMask("A=******** [*] redacted") {
		t.Error("ordinary text is taken for a mask")
	}
}

// No text may make the masker fail, since its failure withholds a call's output.
func TestNoTextBreaksTheMasker(t *testing.T) {
	pieces := strings.Split(`A~PASSWORD~_KEY~password~auth~=~=~: ~:~ ~"~"~'~\~\u~d83d~\x~%~%4~$~${~}~#~@~/~?~&~://~a://~abc~é~1~.~/.env~"Secret"~"ServerURL"~`+
		"\n~\n~\r~\x00~\xff~`~username=~eyJ~ghp_~-----BEGIN PRIVATE KEY-----~-----END ~-----~"+key+"~"+strings.Repeat(other, 4), "~")
	p := newPlace(t)
	r := rand.New(rand.NewPCG(3, 4))
	draw := func() (text string) {
		for range r.IntN(30) {
			text += pieces[r.IntN(len(pieces))]
		}
		return text
	}
	for range 300 {
		known := p.learn()
		for range 10 {
			file := draw()
			known.Earlier(p.box.Path([]string{".env", ".env", ".netrc", ".pgpass"}[r.IntN(4)]), func() string { return file })
			text := draw() + file
			end := 0
			for _, m := range known.Find(text) {
				if m.From < end || m.To <= m.From || m.To > len(text) {
					t.Fatalf("in %q, %v follows %d", text, m, end)
				}
				end = m.To
			}
			known.Redact(text)
		}
	}
}

// A secret that was drawn at random may happen to look like words, or like an example.
func TestRandomSecretsAreRecognised(t *testing.T) {
	known := newPlace(t).learn()
	r := rand.New(rand.NewPCG(1, 2))
	const hex, draws = "0123456789abcdef", 5000
	missed := map[string]int{}
	for range draws {
		for kind, token := range map[string]string{
			"GitHub": "ghp_" + randomText(r, alnum, 36),
			"GitLab": "glpat-" + randomText(r, alnum+"-_", 20),
			"Stripe": "sk_live_" + randomText(r, alnum, 24),
			"Slack":  "xoxb-" + randomText(r, hex[:10], 12) + "-" + randomText(r, hex[:10], 13) + "-" + randomText(r, alnum, 24),
			"Google": "AIza" + randomText(r, alnum+"-_", 35),
			"AWS":    "AKIA" + randomText(r, alnum[26:52]+"234567", 16),
			"hex":    "shpat_" + randomText(r, hex, 32),
		} {
			if len(known.Find(token)) == 0 {
				missed[kind]++
			}
		}
		for kind, chars := range map[string]string{"letters and digits": alnum, "hex digits": hex, "base64": alnum + "+/"} {
			if !secrets.EnvFile("", "A="+randomText(r, chars, 24))[0].Secret {
				missed[kind]++
			}
		}
	}
	for kind, count := range missed {
		if count > draws/500 {
			t.Errorf("%s: %d of %d are missed", kind, count, draws)
		}
	}
}
