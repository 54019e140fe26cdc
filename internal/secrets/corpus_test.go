package secrets_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

var corpus = flag.String("corpus", "", "a further folder of source code, which masking should leave alone")

const realisticEnv = `NODE_ENV=development
APP_NAME="Little Shop"
PORT=3000
HOST=localhost
LOG_LEVEL=debug
BASE_URL=http://localhost:3000
AWS_REGION=us-east-1
S3_BUCKET=shop-uploads
MAIL_FROM=hello@example.com
DB_USER=postgres
DB_PASSWORD=postgres
REDIS_PASSWORD=password
ADMIN_PASSWORD=changeme
SESSION_SECRET=super-secret-key
DATABASE_URL=postgres://shop:` + phrase + `@localhost:5432/shop
API_KEY=` + key + `
# RESEND=` + other + `
GITHUB_TOKEN=` + ghToken + `
AWS_SECRET_ACCESS_KEY=` + awsValue + `
SMTP_PASS='p@ss/w0rd&more'
`

func TestSourceCodeIsLeftAlone(t *testing.T) {
	roots := []string{filepath.Join(hooktest.Source(t).Root, "internal", "guard"), filepath.Join(hooktest.Source(t).Root, "docs")}
	if *corpus != "" {
		roots = []string{*corpus}
	}
	p := newPlace(t)
	p.write(".env", realisticEnv)
	known := p.learn()
	var count, size int
	for _, root := range roots {
		hooktest.Must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || *corpus == "" && strings.Contains(path, "test") {
				return err
			}
			data, err := os.ReadFile(path)
			count++
			size += len(data)
			if matches := known.Find(string(data)); len(matches) > 0 {
				m := matches[0]
				t.Errorf("%s would get %d masks, the first for %s: %q", path, len(matches), m.Name, data[max(0, m.From-30):min(m.To, m.From+70)])
			}
			return err
		}))
	}
	t.Logf("read %d files, of %d MB", count, size>>20)
}
