package programs

import (
	"slices"
	"strings"
	"testing"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// emptyWorld has no files and no variables, and follows nothing further.
type emptyWorld struct{ command.World }

func (emptyWorld) Emit(effect.Effect)             {}
func (emptyWorld) Type(string) effect.FileType    { return effect.Missing }
func (emptyWorld) ReadFile(string) (string, bool) { return "", false }
func (emptyWorld) Getenv(string) (string, bool)   { return "", false }
func (emptyWorld) Spend(int) bool                 { return false }

func rowsNamed(name string) (rows []*command.Program) {
	for row := range lookup(name) {
		if row.Names != "" { // a pattern is meant to catch what the names before it leave
			rows = append(rows, row)
		}
	}
	return rows
}

// A row that takes every call hides each later row with the same name.
func TestNoNameIsClaimedTwice(t *testing.T) {
	for _, family := range families {
		for _, row := range slices.Concat(family.tables...) {
			for name := range strings.FieldsSeq(row.Names) {
				rows := rowsNamed(name)
				if len(rows) == 0 || name != strings.ToLower(name) {
					t.Errorf("%s: no command has this name", name)
					continue
				}
				for _, earlier := range rows[:len(rows)-1] {
					c := &command.Call{World: emptyWorld{}, Args: command.Lits(name, "--no-such-option"), Dir: "/shop"}
					if name == "hub" { // is git, but for this one subcommand
						c.Args[1].Text = "delete"
					}
					if _, taken := earlier.Follow(c); taken {
						t.Errorf("%s: the row %q takes every call, and a later row has the name too", name, earlier.Names)
					}
				}
			}
		}
	}
}

func TestDestructive(t *testing.T) {
	for name, want := range map[string]bool{
		"terraform": true, "dropdb": true, "rm": true, "grm": true, "rmdir": true, "mkfs.ext4": true, "newfs_hfs": true,
		"robocopy": true, "remove-item": true, "remove-azvm": true, "kubectl": true,
		"k": false, "pass": false, "npm": false, "ls": false, "git": false, "python3": false, "": false,
	} {
		if Destructive(name) != want {
			t.Errorf("Destructive(%q) is not %v", name, want)
		}
	}
}

// BenchmarkUnknownProgram is what the tables cost a program that is in none.
func BenchmarkUnknownProgram(b *testing.B) {
	c := &command.Call{World: emptyWorld{}, Args: command.Lits("storybook", "build"), Dir: "/shop"}
	for b.Loop() {
		Follow(c)
	}
}
