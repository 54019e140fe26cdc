//go:build unix

package guard_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/guard"
	"hookbelt/internal/guard/effect"
)

var update = flag.Bool("update", false, "write docs/rules.md")

const referenceHead = `<!-- Made from the rule tables by: go test ./internal/guard -run Reference -update -->

# Rules

Every stop ends with a rule's name. To change a rule's verdict, put the name in your
[hookbelt.toml](configuration.md):

` + "```toml" + `
[guard.rules]
"git.force-push" = "deny"   # pass, ask or deny
` + "```" + `

Unless they are set themselves, ` + "`protect.env-edit` follows a setting of `protect.secret`, and `secret.stage` and\n`secret.push` follow one of `secret.send`" + `.

An example stops only where it would lose something: see [the guards](guards.md).
`

func reference() string {
	var b strings.Builder
	b.WriteString(referenceHead)
	rules := guard.Rules()
	slices.SortFunc(rules, func(a, b *effect.Rule) int { return strings.Compare(a.Name, b.Name) })
	for i, title := range []string{"Under the `bash_guard` option", "Under the `file_guard` option", "Under either, or `undo`"} {
		fmt.Fprintf(&b, "\n## %s\n\n| Rule | Verdict | The call would | Example |\n| --- | --- | --- | --- |\n", title)
		for _, r := range rules {
			if section(r) != i {
				continue
			}
			example := ""
			if r.Example != "" {
				example = "`" + strings.ReplaceAll(r.Example, "|", `\|`) + "`"
			}
			fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", r.Name, r.Verdict, r.Summary, example)
		}
	}
	return b.String()
}

func section(r *effect.Rule) int {
	switch {
	case slices.Contains([]string{"guard.limit", "guard.fault", "undo.no-copy"}, r.Name):
		return 2
	case r.Protects:
		return 1
	}
	return 0
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	if *update {
		hooktest.Must(t, os.WriteFile(path, []byte(reference()), 0o644))
	}
	if text, _ := os.ReadFile(path); string(text) != reference() {
		t.Error("docs/rules.md is out of date: run go test ./internal/guard -run Reference -update")
	}
}

func TestEachExampleBreaksItsRule(t *testing.T) {
	t.Parallel()
	w, seen := guardtest.Dirty(t), map[string]bool{}
	for _, r := range guard.Rules() {
		if seen[r.Name] {
			t.Errorf("two rules are named %s", r.Name)
		}
		if seen[r.Name] = true; r.Example != "" {
			w.Check([]guardtest.Case{{Command: r.Example, Want: r.Verdict.String() + " " + r.Name}})
		}
	}
}
