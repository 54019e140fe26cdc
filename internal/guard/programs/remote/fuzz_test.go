package remote

import (
	"strings"
	"testing"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// arrivals keeps the commands and scripts that a route hands on.
type arrivals struct {
	command.World
	calls []*command.Call
}

func (a *arrivals) Exec(c *command.Call) command.Stream {
	a.calls = append(a.calls, c)
	return command.Stream{}
}

func (a *arrivals) Interpret(c *command.Call, _ command.Dialect, _ string) command.Stream {
	return a.Exec(c)
}
func (*arrivals) Emit(effect.Effect)           {}
func (*arrivals) Getenv(string) (string, bool) { return "", false }
func (*arrivals) Spend(int) bool               { return true }
func (*arrivals) GiveUp(string)                {}

// Whatever its arguments, no route may leave a command to be judged by this
// machine's facts.
func FuzzRun(f *testing.F) {
	for _, r := range Tables[0] {
		for program := range strings.FieldsSeq(r.Names) {
			f.Add(program + " " + r.As.(*route).words + " -v C:/a:/b:ro --mount src=a,dst=/b --cd ~ web -- ls")
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		world := &arrivals{}
		c := &command.Call{World: world, Args: command.Lits(strings.Fields(line)...), Dir: "C:/shop"}
		for _, r := range Tables[0] {
			if r.Named(c.Program()) {
				r.Follow(c)
			}
		}
		for _, there := range world.calls {
			if there.Machine == nil {
				t.Errorf("%q runs %v here", line, there.Args)
			}
		}
	})
}
