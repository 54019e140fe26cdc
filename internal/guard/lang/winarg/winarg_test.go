package winarg_test

import (
	"slices"
	"testing"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/winarg"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`"a b c" d e`:       {"a b c", "d", "e"},
		`"ab\"c" "\\" d`:    {`ab"c`, `\`, "d"},
		`a\\\b d"e f"g h`:   {`a\\\b`, "de fg", "h"},
		`a\\\"b c d`:        {`a\"b`, "c", "d"},
		`a\\\\"b c" d e`:    {`a\\b c`, "d", "e"},
		`a"b"" c d`:         {`ab" c d`},
		`"C:\My Dir\" /MIR`: {`C:\My Dir" /MIR`},
		` "" x`:             {"", "x"},
	} {
		if got := winarg.Split(line); !slices.Equal(got, want) {
			t.Errorf("Split(%s) = %q, want %q", line, got, want)
		}
	}
}

func FuzzSplitUndoesQuote(f *testing.F) {
	f.Add(`rd /s /q "C:\My Dir\"`, `a\\`)
	f.Add("", `""\" `)
	f.Fuzz(func(t *testing.T, a, b string) {
		line := winarg.Quote([]string{a, b})
		if got := winarg.Split(line); !slices.Equal(got, []string{a, b}) {
			t.Errorf("%q became %s and then %q", []string{a, b}, line, got)
		}
	})
}

func TestQuoteLegacy(t *testing.T) {
	for arg, want := range map[string]string{
		`plain`:      `plain`,
		`a b`:        `"a b"`,
		`"a b"`:      `"a b"`,
		`rd "a b"`:   `"rd "a b""`,
		`rd /s /q \`: `"rd /s /q \"`,
	} {
		if got := winarg.QuoteLegacy(arg); got != want {
			t.Errorf("QuoteLegacy(%s) = %s, want %s", arg, got, want)
		}
	}
}

func TestPattern(t *testing.T) {
	const unix, windows = "/work/app", "D:/work/app"
	for _, c := range []struct {
		dir, written, want string
		glob               bool
	}{
		{unix, `.\src\a.txt`, "/work/app/src/a.txt", false},
		{unix, `\`, "/", false},
		{unix, `c:\Users\`, "C:/Users", false},
		{unix, `\\server\share\x`, "//server/share/x", false},
		{unix, `\\?\C:\a\b`, "C:/a/b", false},
		{unix, `\\?\UNC\server\share`, "//server/share", false},
		{windows, `\`, "D:/", false},
		{windows, `/other`, "D:/other", false},
		{windows, `\c\x`, "D:/c/x", false},
		{windows, `/c/x`, "C:/x", false},
		{windows, `D:src`, "D:/work/app/src", false},
		{windows, `E:src`, "E:/src", false},
		{windows, `..\..`, "D:/", false},
		{windows, `.env. `, "D:/work/app/.env", false},
		{windows, `.env::$DATA`, "D:/work/app/.env", false},
		{windows, "a`[1`].txt", "D:/work/app/a[1].txt", false},
		{windows, `src\**.ts`, "D:/work/app/src/*.ts", true},
		{windows, `{a}\[xy]?`, `D:/work/app/\{a\}/[xy]?`, true},
		{windows, `\\server\share\*`, "//server/share/*", true},
	} {
		call := &command.Call{Dir: c.dir}
		w := winarg.Pattern(call, command.Lit(c.written), true)
		if got := call.Path(w); got != c.want || w.Glob != c.glob {
			t.Errorf("%s in %s = %s (glob %v), want %s", c.written, c.dir, got, w.Glob, c.want)
		}
	}
}
