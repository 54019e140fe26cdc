package after

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/host/masking"
)

const key = "q8Zr" + "T2mLx94Kd7Wb3Hn6"

func step(handle hook.Handler) hook.Step { return hook.Step{Name: "step", On: true, Handle: handle} }

func TestNoStepKeepsTheOutputFromBeingMasked(t *testing.T) {
	s := hooktest.New(t)
	s.Enter()
	s.Write(".env", "API_KEY="+key+"\n")
	payload := s.Payload("PostToolUse-Bash").With("tool_response.stdout", "key "+key)
	quiet := step(func(*hook.Input) (hook.Output, error) { return hook.Output{}, nil })
	slow := step(func(*hook.Input) (hook.Output, error) { time.Sleep(time.Hour); return hook.Output{}, nil })
	faulty := step(func(*hook.Input) (hook.Output, error) { panic("broken") })
	telling := step(func(in *hook.Input) (hook.Output, error) { return hook.Context(in.Event, "line 3: "+key), nil })
	slowMask := func(*hook.Input, []masking.Change, hook.Output) hook.Output {
		time.Sleep(time.Hour)
		return hook.Output{}
	}
	const maskedOutput = `"stdout":"key [redacted:API_KEY]"`

	for name, c := range map[string]struct {
		steps masked
		want  []string
	}{
		"slow work":    {masked{work: []hook.Step{slow}, mask: masking.Apply, log: quiet}, []string{maskedOutput, "took too long"}},
		"faulty work":  {masked{work: []hook.Step{faulty}, mask: masking.Apply, log: quiet}, []string{maskedOutput, "broken"}},
		"a step tells": {masked{work: []hook.Step{telling}, mask: masking.Apply, log: quiet}, []string{maskedOutput, "line 3: [redacted:API_KEY]"}},
		"slow log":     {masked{mask: masking.Apply, log: slow}, []string{maskedOutput}},
		"slow mask":    {masked{work: []hook.Step{telling}, mask: slowMask, log: quiet}, []string{`"stdout":"[withheld`, "masking took too long"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // whose clock is not the machine's
				c.steps.changes = new(pipeline).changes
				start := time.Now()
				var answer []byte
				var took time.Duration
				c.steps.run(bytes.NewReader(payload), func(out hook.Output) {
					answer, _ = json.Marshal(out)
					took = time.Since(start)
				})
				if took >= time.Minute || bytes.Contains(answer, []byte(key)) {
					t.Errorf("after %v: %s", took, answer)
				}
				for _, want := range c.want {
					if !strings.Contains(string(answer), want) {
						t.Errorf("want %s in %s", want, answer)
					}
				}
			})
		})
	}
}

func TestAnOversizedInputIsWithheld(t *testing.T) {
	s := hooktest.New(t)
	payload := s.Payload("PostToolUse-Read").With("tool_response.file.content", "HUGE")
	payload = bytes.Replace(payload, []byte("HUGE"), bytes.Repeat([]byte("x"), hook.MaxInput), 1)
	out := s.Hook("formatter", payload)
	want := `{"file":{"content":"[withheld by hookbelt]","filePath":"a.txt","numLines":2,"startLine":1,"totalLines":2},"type":"text"}`
	if out.Specific == nil || string(*out.Specific.UpdatedOutput) != want || !strings.Contains(out.Specific.AdditionalContext, "over the limit of 64 MB") {
		t.Errorf("got %+v", out.Specific)
	}
}

func TestAValueThatTheCallRemovedIsStillMasked(t *testing.T) {
	s := hooktest.New(t)
	s.InitRepo(map[string]string{".gitignore": ".env\n"})
	s.Write("old/.env", "OLD_KEY="+key+"\n")
	s.Hook("bash-guard", s.Payload("PreToolUse-Bash").With("tool_use_id", "rotate").With("tool_input.command", "rotate-keys"))
	s.Write("old/.env", "OLD_KEY=\n")
	s.Write("new/deep/.env", "NEW_KEY=2"+strings.ToUpper(key)+"\n")
	out := s.Hook("formatter", s.Payload("PostToolUse-Bash").With("tool_use_id", "rotate").With("tool_response.stdout", key+" to 2"+strings.ToUpper(key)))
	if answer, _ := json.Marshal(out); !strings.Contains(string(answer), `"stdout":"[redacted:OLD_KEY] to [redacted:NEW_KEY]"`) {
		t.Errorf("got %s", answer)
	}
}

// BenchmarkMasking compares the process after an ordinary call with masking on and off.
func BenchmarkMasking(b *testing.B) {
	s := hooktest.New(b)
	s.InitRepo(map[string]string{".gitignore": ".env\n", ".env.example": "PORT=3000\nAPI_KEY=\n"})
	s.Write(".env", "PORT=3000\nAPI_KEY="+key+"\nDATABASE_URL=postgres://shop:plum-otter@localhost/shop\n")
	payload := s.Payload("PostToolUse-Bash").With("tool_response.stdout", strings.Repeat("ok  \tshop/internal/cart\t0.154s\n", 40))
	argv := []string{hooktest.Binary(b, "formatter")}
	f := s.Compare(b,
		hooktest.Contender{Name: "on", Argv: argv, Stdin: payload},
		hooktest.Contender{Name: "off", Argv: argv, Stdin: payload, Env: []string{config.MaskSecrets.Variable() + "=false"}},
	)
	b.ReportMetric((f["on"].Median-f["off"].Median).Seconds()*1000, "added-ms")
}
