package subcommand

import (
	"strings"
	"testing"

	"hookbelt/internal/guard/command"
)

func TestMatch(t *testing.T) {
	const none = "no match"
	for _, c := range []struct{ pattern, line, rest string }{
		{"", "-f a", "-f a"},
		{"volume rm|remove", "volume remove -f a", "-f a"},
		{"volume rm", "--context prod --debug volume rm a", "a"},
		{"volume rm", "--context=prod run volume rm", none},
		{"volume rm", "volume", none},
		{"* delete-*", "--region eu ec2 delete-volume", ""},
		{"* delete-*", "--region eu --debug ec2 delete-volume", ""},
		{"*-delete-*", "batch-delete-image a", "a"},
		{"a*a", "a", none},
		{"... delete", "beta compute disks delete a", "a"},
		{"... delete", "compute disks describe delete", none},
		{"... secrets ... destroy", "beta secrets versions destroy 1", "1"},
	} {
		got := none
		if rest, ok := Match(c.pattern, command.Lits(strings.Fields(c.line)...)); ok {
			got = command.Join(rest)
		}
		if got != c.rest {
			t.Errorf("Match(%q, %q) = %q, want %q", c.pattern, c.line, got, c.rest)
		}
	}
}
