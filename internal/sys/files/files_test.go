package files

import (
	"os"
	"path/filepath"
	"testing"
)

func TestText(t *testing.T) {
	for data, want := range map[string]string{
		"":                      "",
		"café":                  "café",
		"\ufeffcafé":            "café",
		"caf\xe9!":              "caf\ufffd!",
		"\ufeffcaf\xe9!":        "caf\ufffd!",
		"\xff\xfea\x00\xe9\x00": "aé",
		"\xfe\xff\x00a\x00\xe9": "aé",
	} {
		if got := Text([]byte(data)); got != want {
			t.Errorf("Text(%q) = %q, want %q", data, got, want)
		}
	}
}

func TestRealPathResolvesWhatExists(t *testing.T) {
	dir := RealPath(t.TempDir())
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	if got, want := RealPath(filepath.Join(link, "new", "file")), filepath.Join(dir, "new", "file"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := RealPath(""); got != "" {
		t.Errorf("no path became %q", got)
	}
}
