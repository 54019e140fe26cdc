package pssyntax_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/sys/termtext"
)

// reading is how a parser splits a script, in the form of testdata/tokens.ps1.
type reading struct {
	Valid    bool
	Commands []string
}

func samples(t testing.TB) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/scripts.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(data), "\n----\n")
}

func TestTokensAgreeWithPwsh(t *testing.T) {
	pwsh := hooktest.Tool(t, "pwsh")
	scripts := samples(t)
	for _, script := range samples(t) {
		scripts = append(scripts, strings.ReplaceAll(script, "\n", "\r\n"))
	}
	scripts = append(scripts, shippedModules(t, pwsh)...)

	compared := 0
	for i, want := range realReadings(t, pwsh, scripts) {
		tree, err := pssyntax.Parse(scripts[i])
		name := termtext.Cut(scripts[i], 80)
		if (err == nil) != want.Valid {
			t.Errorf("%q: error %v, but pwsh says valid = %v", name, err, want.Valid)
		}
		if err != nil || !want.Valid {
			continue
		}
		got := commandsIn(reflect.ValueOf(tree))
		slices.Sort(got)
		slices.Sort(want.Commands)
		if compared += len(got); !slices.Equal(got, want.Commands) {
			t.Errorf("%q:\nonly ours   %q\nonly pwsh's %q", name, without(got, want.Commands), without(want.Commands, got))
		}
	}
	t.Logf("compared %d commands in %d scripts", compared, len(scripts))
}

func without(list, sorted []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool {
		_, found := slices.BinarySearch(sorted, s)
		return found
	})
}

func runPwsh(t *testing.T, pwsh string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), pwsh, append([]string{"-NoProfile", "-NonInteractive"}, args...)...)
	cmd.Env = append(os.Environ(), "HOME="+t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("pwsh: %v", err)
	}
	return out
}

// shippedModules returns the scripts that come with pwsh: real code, by others.
func shippedModules(t *testing.T, pwsh string) []string {
	t.Helper()
	const list = `Get-ChildItem $PSHOME/Modules -Recurse -Include *.ps1, *.psm1 | ForEach-Object { [IO.File]::ReadAllText($_) } |
		ConvertTo-Json -AsArray -EscapeHandling EscapeNonAscii`
	var scripts []string
	hooktest.Must(t, json.Unmarshal(runPwsh(t, pwsh, "-Command", list), &scripts))
	return scripts
}

func realReadings(t *testing.T, pwsh string, scripts []string) []reading {
	t.Helper()
	input := filepath.Join(t.TempDir(), "scripts.json")
	data, err := json.Marshal(scripts)
	if err == nil {
		err = os.WriteFile(input, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	var readings []reading
	if err := json.Unmarshal(runPwsh(t, pwsh, "-File", "testdata/tokens.ps1", input), &readings); err != nil {
		t.Fatal(err)
	}
	if len(readings) != len(scripts) {
		t.Fatalf("pwsh read %d of %d scripts", len(readings), len(scripts))
	}
	return readings
}

func commandsIn(v reflect.Value) []string {
	var found []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return commandsIn(v.Elem())
	case reflect.Slice:
		for _, item := range v.Seq2() {
			found = append(found, commandsIn(item)...)
		}
	case reflect.Struct:
		if stage, ok := reflect.TypeAssert[pssyntax.Stage](v); ok && stage.Expr == nil {
			found = append(found, formatCommand(stage))
		}
		for field, value := range v.Fields() {
			if field.IsExported() {
				found = append(found, commandsIn(value)...)
			}
		}
	default:
	}
	return found
}

func formatCommand(s pssyntax.Stage) string {
	words := append([]string{fmt.Sprint("line ", s.Line)}, formatWords(s.Words)...)
	for _, r := range s.Redirects {
		if r.To != nil {
			words = append(words, "redirect "+map[bool]string{true: "True ", false: "False "}[r.Append]+formatWord(r.To))
		}
	}
	return strings.Join(words, " | ")
}

func formatWords(nodes []pssyntax.Node) []string {
	var words []string
	for _, n := range nodes {
		words = append(words, formatWord(n))
	}
	return words
}

func formatWord(n pssyntax.Node) string {
	switch n := n.(type) {
	case *pssyntax.Literal:
		if n.Form == pssyntax.Verbatim {
			return "text --% | text " + n.Text
		}
		return "text " + n.Text
	case *pssyntax.Variable:
		return "variable " + n.Name
	case *pssyntax.Block:
		return "block"
	case *pssyntax.Table:
		return "table"
	case *pssyntax.Access:
		return "access " + n.Text
	case *pssyntax.Array:
		return "array " + strings.Join(formatWords(n.Items), ", ")
	case *pssyntax.Template:
		expansions := slices.DeleteFunc(slices.Clone(n.Parts), func(part pssyntax.Node) bool {
			_, isText := part.(*pssyntax.Literal)
			return isText
		})
		return fmt.Sprintf("template %d %s", len(expansions), n.Text)
	case *pssyntax.Parameter:
		if n.Value != nil {
			return "parameter " + n.Name + ": " + formatWord(n.Value)
		}
		return "parameter " + n.Name
	}
	return "group"
}
