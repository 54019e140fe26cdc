//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/hosttest"
	"hookbelt/internal/dev/release"
)

const (
	projectFiles = 1000
	// sessionRounds bounds a conversation, since every call gets slower as it grows.
	sessionRounds = 25
	// settleTime lets one contender finish what it does after a call, before the
	// next is timed.
	settleTime = 20 * time.Millisecond
)

// timedCalls make up one round. Each round has a file of its own, because Claude
// Code does not read an unchanged file twice.
var timedCalls = []struct {
	name string
	turn func(file string) hosttest.Turn
}{
	{"bash-reads", func(file string) hosttest.Turn { return hosttest.Bash("cat " + file) }},
	{"bash-unknown", func(file string) hosttest.Turn { return hosttest.Bash("unknown-tool " + file) }},
	{"read", hosttest.Read},
	{"edit", func(file string) hosttest.Turn { return hosttest.Edit(file, "old", "new") }},
}

// contender is Claude Code with one set of hooks, in a project of its own.
type contender struct {
	*hosttest.Host
	name  string
	times map[string][]time.Duration // by the call's name

	// The scripted model holds each reply back until it is the contender's turn.
	requests chan time.Time // when each request arrived; closed at the session's end
	replies  chan struct{}
	report   *hosttest.Report
}

// BenchmarkCall measures the time that hooks add to a tool call in the real Claude
// Code, as the model sees it: from its reply to the next request. The contenders'
// sessions run side by side and take turns call by call, so that the machine's load
// and the conversation's length are the same for all. Choose the rounds with
// -benchtime=100x.
func BenchmarkCall(b *testing.B) {
	empty := emptyProgram(b)
	none := newContender(b, "none", hosttest.Bare(b, hooktest.New(b)), empty)
	floor := newContender(b, "empty-hooks", hosttest.Bare(b, hooktest.New(b)), empty)
	floor.addHook("PreToolUse", empty)
	floor.addHook("PostToolUse", empty)
	ours := newContender(b, "hookbelt", hosttest.New(b), empty)
	// Its help gives this command, and its README has it see shell and file tools alike.
	peer := newContender(b, "cc-safety-net", hosttest.Bare(b, hooktest.New(b)), empty)
	peer.addHook("PreToolUse", hooktest.Tool(b, "node"), hooktest.Tool(b, "cc-safety-net"), "hook", "--coding-cli")

	all := []*contender{none, floor, ours, peer}
	for left := b.N; left > 0; left -= sessionRounds {
		takeTurns(b, all, min(left, sessionRounds))
		for _, c := range all {
			c.check(b, c != none)
			c.Git("checkout", "--quiet", ".")
		}
	}

	b.ReportMetric(0, "ns/op")
	for _, call := range timedCalls {
		base := none.medianMS(call.name)
		b.ReportMetric(base, call.name+"/none-ms")
		for _, c := range all[1:] {
			b.ReportMetric(c.medianMS(call.name)-base, call.name+"/"+c.name+"-added-ms")
		}
		b.ReportMetric((peer.medianMS(call.name)-base)/(ours.medianMS(call.name)-base), call.name+"/times-less")
	}
}

// emptyProgram is a Go program that does nothing, under a name that no guard knows.
// It is a copy, as an installed binary is: the linker's own output starts slower.
func emptyProgram(b *testing.B) string {
	b.Helper()
	built, err := hooktest.Source(b).Build(release.Native(), "./internal/dev/hooktest/testdata/empty")
	hooktest.Must(b, err)
	program, err := os.ReadFile(filepath.Join(built, "empty"))
	hooktest.Must(b, err)
	path := filepath.Join(b.TempDir(), "unknown-tool")
	hooktest.Must(b, os.WriteFile(path, program, 0o755))
	return path
}

func sourceFile(i int) string { return fmt.Sprintf("src/part%d/file%d.ts", i%50, i) }

func newContender(b *testing.B, name string, h *hosttest.Host, unknownTool string) *contender {
	b.Helper()
	h.UseTool("direnv")
	h.PrependPath(filepath.Dir(unknownTool))
	// A login shell may reset PATH.
	h.Write(filepath.Join(h.Home, ".bashrc"), "export PATH='"+h.Getenv("PATH")+"'\n")
	// In bypass mode Claude Code takes git snapshots of its own around a command.
	h.Mode = "default"
	h.SetSetting("permissions.allow", []string{"Bash", "Edit", "Read"})
	files := map[string]string{}
	for i := range projectFiles {
		files[sourceFile(i)] = fmt.Sprintf("export const old = %d;\n", i)
	}
	h.InitRepo(files)
	return &contender{Host: h, name: name, times: map[string][]time.Duration{}}
}

// addHook runs a program on an event for every tool, with no shell in between.
func (c *contender) addHook(event, program string, args ...string) {
	handler := map[string]any{"type": "command", "command": program, "args": append([]string{}, args...)}
	c.SetSetting("hooks."+event, []any{map[string]any{"matcher": "*", "hooks": []any{handler}}})
}

// takeTurns runs one session of each contender. Round 0 warms it up, untimed.
func takeTurns(b *testing.B, all []*contender, rounds int) {
	b.Helper()
	for _, c := range all {
		c.start(rounds)
		defer c.finish()
		c.awaitRequest(b)
	}
	order := rand.New(rand.NewPCG(1, 2)) // nobody always comes after the heaviest
	for round := 0; round <= rounds; round++ {
		for _, call := range timedCalls {
			for _, i := range order.Perm(len(all)) {
				c := all[i]
				time.Sleep(settleTime)
				replied := time.Now()
				c.replies <- struct{}{}
				took := c.awaitRequest(b).Sub(replied)
				if round > 0 {
					c.times[call.name] = append(c.times[call.name], took)
				}
			}
		}
	}
}

func (c *contender) start(rounds int) {
	var script []hosttest.Turn
	for round := 0; round <= rounds; round++ {
		for _, call := range timedCalls {
			script = append(script, call.turn(c.Path(sourceFile(round))))
		}
	}
	script = append(script, hosttest.Say("done"))
	c.requests = make(chan time.Time, len(script))
	c.replies = make(chan struct{})
	for i := range script {
		script[i].Before = func() {
			c.requests <- time.Now()
			<-c.replies
		}
	}
	go func() {
		defer close(c.requests)
		c.report = c.Prompt("work", script...)
	}()
}

func (c *contender) awaitRequest(b *testing.B) time.Time {
	b.Helper()
	arrived, ok := <-c.requests
	if !ok {
		b.Fatalf("%s: the session ended early", c.name)
	}
	return arrived
}

// finish lets the session run to its end.
func (c *contender) finish() {
	close(c.replies)
	for open := true; open; {
		_, open = <-c.requests
	}
}

// check makes sure that what was timed is calls that worked, behind hooks that did.
func (c *contender) check(b *testing.B, hasHooks bool) {
	b.Helper()
	if c.report == nil {
		b.FailNow() // Prompt has said why
	}
	for _, result := range c.report.Results {
		if result.IsError {
			b.Fatalf("%s: %s failed: %s", c.name, result.Tool, result.Text)
		}
	}
	guarded := 0
	for _, run := range c.report.Hooks {
		if run.Outcome != "success" {
			b.Fatalf("%s: %+v", c.name, run)
		}
		if strings.HasPrefix(run.Name, "PreToolUse") {
			guarded++
		}
	}
	if hasHooks && guarded < len(c.report.Results) {
		b.Fatalf("%s: %d hooks ran before %d calls", c.name, guarded, len(c.report.Results))
	}
}

func (c *contender) medianMS(call string) float64 {
	times := slices.Sorted(slices.Values(c.times[call]))
	return times[len(times)/2].Seconds() * 1000
}
