package secrets_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/secrets"
)

// sourceText is a few megabytes of this project's own code.
func sourceText(b *testing.B) string {
	paths, _ := filepath.Glob(filepath.Join(hooktest.Source(b).Root, "internal", "*", "*", "*.go"))
	var text strings.Builder
	for _, path := range paths {
		data, err := os.ReadFile(path)
		hooktest.Must(b, err)
		text.Write(data)
	}
	return text.String()
}

func BenchmarkThroughput(b *testing.B) {
	code := sourceText(b)
	p := newPlace(b)
	env := realisticEnv
	for i := range 100 {
		sum := sha256.Sum256([]byte{byte(i)})
		env += fmt.Sprintf("KEY_%d=%s\n", i, base64.StdEncoding.EncodeToString(sum[:12+i%20]))
	}
	p.write(".env", env)
	known := p.learn()
	const logLine = `{"time":"2030-01-02T03:04:05.678Z","id":"3f2504e0-4f89-41d3-9a0c-0305e82c3301","msg":"GET /api/orders?q=a%20b \"ok\""}` + "\n"
	for _, c := range [][2]string{{"code", code}, {"log", strings.Repeat(logLine, 20_000)}} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			for b.Loop() {
				known.Mask(c[1])
			}
		})
	}
}

// The variable that makes this test binary a fresh process for BenchmarkOrdinaryCall.
const childVariable = "HOOKBELT_MASK_IN"

func TestMain(m *testing.M) {
	project := os.Getenv(childVariable)
	if project == "" {
		os.Exit(m.Run())
	}
	output := strings.Repeat("ok  \texample.com/shop/internal/orders\t0.123s\tcoverage: 81.5% of statements\n", 30)
	// By then a hook has read its settings, and so has paid for its first open file.
	_, _ = os.ReadFile(filepath.Join(project, ".env.example"))
	settings := config.Load(project)
	start := time.Now()
	secrets.Learn(secrets.Scope{Project: project, Session: "s", Settings: settings}).Mask(output)
	fmt.Print(time.Since(start).Microseconds())
}

// BenchmarkOrdinaryCall reports the median time of Learn and Mask in a fresh process, page faults and all.
func BenchmarkOrdinaryCall(b *testing.B) {
	p := newPlace(b)
	p.box.InitRepo(map[string]string{".env.example": "PORT=3000\nAPI_KEY=\n", "api/package.json": "{}"})
	p.write(".env", realisticEnv)
	p.write("../.aws/credentials", "[default]\naws_secret_access_key = "+awsValue)
	p.write("../.config/gh/hosts.yml", "example.com:\n    oauth_token: "+ghToken)
	p.write("../.gitconfig", "[user]\n\tname = Dev\n")
	b.Setenv(childVariable, p.project)
	self, err := os.Executable()
	hooktest.Must(b, err)
	var times []int
	for b.Loop() {
		out, err := exec.CommandContext(b.Context(), self).Output()
		hooktest.Must(b, err)
		took, err := strconv.Atoi(string(out))
		hooktest.Must(b, err)
		times = append(times, took)
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2]), "µs/call")
	b.ReportMetric(0, "ns/op")
}
