package fspath

import "testing"

func TestJoin(t *testing.T) {
	for _, c := range []struct{ dir, path, want string }{
		{"/a/b", "../c/./d/", "/a/c/d"},
		{"/a", `odd\name.`, `/a/odd\name.`},
		{"/a", "/c/dir", "/c/dir"},
		{"/a", `c:\Users\..\x`, "C:/x"},
		{"C:/p", `src\a.go`, "C:/p/src/a.go"},
		{"C:/p", "/d/work", "D:/work"},
		{"C:/p", "/mnt/d", "D:/"},
		{"C:/p", "/tmp/x", "/tmp/x"},
		{"D:/p", `\`, "D:/"},
		{"C:/p", "../../..", "C:/"},
		{"C:/p", `\\?\C:\p\.env`, "C:/p/.env"},
		{"C:/p", `\\.\C:\p\.env`, "C:/p/.env"},
		{"C:/p", `\\?\UNC\server\share\x`, "//server/share/x"},
		{"C:/p", ".env. ", "C:/p/.env"},
		{"C:/p", ".env::$data", "C:/p/.env"},
		{"//server/share", "x", "//server/share/x"},
	} {
		if got := Join(c.dir, c.path); got != c.want {
			t.Errorf("Join(%q, %q) = %q, want %q", c.dir, c.path, got, c.want)
		}
	}
}

func TestRel(t *testing.T) {
	for _, c := range []struct {
		dir, path, want string
		ok              bool
	}{
		{"/a/b", "/A/B/c", "c", true},
		{"/a/b", "/a/b", "", true},
		{"/a/b", "/a/bc", "", false},
		{"/", "/a", "a", true},
		{"C:/", "C:/a", "a", true},
		{"", "/a", "", false},
	} {
		if got, ok := Rel(c.dir, c.path); got != c.want || ok != c.ok {
			t.Errorf("Rel(%q, %q) = %q, %v", c.dir, c.path, got, ok)
		}
	}
}

func TestSplitGlob(t *testing.T) {
	for pattern, want := range map[string][2]string{
		"/*":           {"/", "*"},
		"C:/*":         {"C:/", "*"},
		`/a\[1\]/b*/c`: {"/a[1]", "b*/c"},
		"/a/b":         {"/a/b", ""},
	} {
		if dir, rest := SplitGlob(pattern); [2]string{dir, rest} != want {
			t.Errorf("SplitGlob(%q) = %q, %q", pattern, dir, rest)
		}
	}
}
