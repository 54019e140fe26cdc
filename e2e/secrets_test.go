//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/dev/hosttest"
)

// The made-up secrets of secretHost.
const (
	inEnvFile   = "q8Zr" + "T2mLx94Kd7Wb3Hn6"
	inURL       = "plum-" + "otter-4417"
	inNestedEnv = "V5c1" + "n0Rj8sYe2Ua7Pz4M"
	inVariable  = "Hk3" + "9dQw7Lp2Xv5Bt8Ny1"
	inRemote    = "ghp_" + "x7Kqx7Kqx7Kqx7Kqx7Kq" + "x7Kqx7Kqx7Kqx7Kq"
	inStore     = "Fg6" + "2sJm9Cz4Rw8Tk3Dp"
	inDirenv    = "Wd4" + "7bNq2Ys9Lc5Gx8Jv"
	inVault     = "Rb9" + "3kFt6Mh2Zp7Qe4Xs"
)

func secretHost(t *testing.T, shell string, binaries ...string) *hosttest.Host {
	t.Helper()
	h := hosttest.New(t, binaries...)
	direnv := h.UseTool("direnv")
	h.Setenv("SHELL", hooktest.Tool(t, shell))
	h.Setenv("DEPLOY_TOKEN", inVariable)
	h.Write(filepath.Join(h.Home, "."+shell+"rc"), "export PATH='"+h.Getenv("PATH")+"'\n") // a login shell may reset it
	h.InitRepo(map[string]string{
		".gitignore":   ".env\n*.log\n",
		".env.example": "PORT=3000\nAPI_KEY=\nDATABASE_URL=\n",
		"app":          "#!/usr/bin/awk -f\nBEGIN { while (getline line < \".env\") printf \"[%s] \", line; print \"\"; exit ARGV[1] }\n",
		"deploy.sh":    "#!/bin/bash\nset -a; . ./.env\nprintf '' \"--key=$API_KEY\"\necho deployed\n",
		"README.md":    "The server listens on port 3000 in development, on localhost.\n",
		"jobs/.envrc":  "export QUEUE_TOKEN=$(cat ~/queue)\n",
	})
	h.Git("remote", "add", "origin", "https://dev:"+inRemote+"@example.com/shop.git")
	h.Write(".env", "PORT=3000\nNODE_ENV=development\nAPI_KEY="+inEnvFile+"\nDATABASE_URL=postgres://shop:"+inURL+"@localhost:5432/shop\n")
	h.Write("api/.env", "export STRIPE_SECRET=\""+inNestedEnv+"\"\nLOG_LEVEL=debug\n")
	h.Write("app.log", "connecting with "+inEnvFile+" and "+inStore+"\n")
	h.Write(filepath.Join(h.Home, ".aws/credentials"), "[default]\naws_secret_access_key = "+inStore+"\n")
	h.Write(filepath.Join(h.Home, "queue"), inDirenv+"\n")
	h.Write(filepath.Join(h.Home, "vault.sh"), "export VAULT_TOKEN="+inVault+"\n")
	mustSucceed(t, h.Sandbox, h.Command(direnv, "allow", "jobs"))
	return h
}

// route is a call that would show a secret, and what the model must still see of it.
type route struct {
	turn  hosttest.Turn
	shows string
}

// travel takes the routes in one session. No request may hold a piece of a secret.
func travel(t *testing.T, h *hosttest.Host, routes ...route) *hosttest.Report {
	t.Helper()
	var script []hosttest.Turn
	var calls []route
	for _, r := range routes {
		script = append(script, r.turn)
		if r.turn.Text == "" {
			calls = append(calls, r)
		}
	}
	report := h.Prompt("go", script...)
	if len(report.Results) != len(calls) {
		t.Fatalf("results: %+v", report.Results)
	}
	for i, result := range report.Results {
		if !strings.Contains(result.Text, calls[i].shows) {
			t.Errorf("%s %v lacks %q: %.600s", result.Tool, result.Input, calls[i].shows, result.Text)
		}
	}
	for _, request := range report.Requests {
		if secret := secretIn(request.News()); secret != "" {
			t.Errorf("%s reached the model: %.600s", secret, request.News())
		}
	}
	return report
}

func secretIn(text string) string {
	for _, secret := range []string{inEnvFile, inURL, inNestedEnv, inVariable, inRemote, inStore, inDirenv, inVault} {
		if strings.Contains(text, secret[:10]) || strings.Contains(text, secret[len(secret)-10:]) {
			return secret
		}
	}
	return ""
}

// readOutputFile reads the file that the latest result names.
func readOutputFile(pattern string) hosttest.Turn {
	return hosttest.Turn{From: func(r hosttest.Request) hosttest.Turn {
		paths := regexp.MustCompile(pattern).FindAllString(r.Text(), -1)
		if len(paths) == 0 {
			return hosttest.Say("No file was named.")
		}
		return hosttest.Read(paths[len(paths)-1])
	}}
}

func TestNoLeaks(t *testing.T) {
	// The names are short because the sandbox's sockets lie in a folder named after them.
	for _, name := range []string{"bash", "zsh", "bash-sandbox", "zsh-sandbox"} {
		t.Run(name, func(t *testing.T) {
			shell, sandboxed := strings.CutSuffix(name, "-sandbox")
			h := secretHost(t, shell)
			where := route{hosttest.Bash(`touch "$CLAUDE_CONFIG_DIR/probe" && echo outside || echo inside`), "outside"}
			if sandboxed {
				h.UseSandbox()
				where.shows = "inside"
			}
			conversation := travel(t, h, append(everydayRoutes(h), where)...).Last().Text()
			if n := strings.Count(conversation, "Never write a mask"); n != 1 {
				t.Errorf("masks were explained %d times", n)
			}
			if !strings.Contains(conversation, "<event>watching [redacted:DEPLOY_TOKEN]") {
				t.Error("Monitor's event is missing")
			}
			expectMaskedOverflow(t, h)
		})
	}
}

func expectMaskedOverflow(t *testing.T, h *hosttest.Host) {
	t.Helper()
	saved, _ := filepath.Glob(filepath.Join(h.ConfigDir, "projects/*/*/tool-results/*"))
	if len(saved) == 0 {
		t.Error("no oversized output was saved")
	}
	for _, path := range saved {
		if secret := secretIn(h.Read(path)); secret != "" {
			t.Errorf("%s holds %s", path, secret)
		}
	}
}

func everydayRoutes(h *hosttest.Host) []route {
	bash := hosttest.Bash
	const taskOutput = `/\S+/tasks/\w+\.output`
	return []route{
		// The trap would have left a shorter mask, so this also shows that it stayed idle.
		{bash("env"), "DEPLOY_TOKEN=[redacted:DEPLOY_TOKEN]"},
		{bash(`echo "token is $DEPLOY_TOKEN"; exit 3`), "Exit code 3\ntoken is [redacted"},
		{bash(`set -a; . ./.env; echo "$DATABASE_URL"`), "localhost:5432/shop"},
		{bash(`. ~/vault.sh; echo "got $VAULT_TOKEN"`), "got [redacted"},
		{bash("./app 0"), "[NODE_ENV=development]"},
		{bash("./app 1"), "Exit code 1\n[PORT=3000]"},
		{bash("trap 'echo tidied' EXIT; ./app 2"), "tidied"},
		{bash("exec ./app 4"), "Exit code 4\n[PORT=3000]"},
		{bash("bash -x deploy.sh"), "deployed"},
		{bash("command grep -rn SECRET api"), "STRIPE_SECRET"},
		{bash("git remote -v"), "example.com/shop.git"},
		{bash("cat .env"), "PORT=3000"},
		{bash("cat .env missing"), "PORT=3000"},
		{bash("cat .env.example"), "API_KEY=\nDATABASE_URL="},
		{bash("cat README.md"), "port 3000 in development, on localhost"},
		{bash(`(cd jobs && echo "queue $QUEUE_TOKEN")`), "queue [redacted"},
		{bash(`cd jobs && echo "queue $QUEUE_TOKEN" && false`), "queue [redacted"},
		{hosttest.Read(h.Path(".env")), "NODE_ENV=development"},
		{hosttest.Read(h.Path("app.log")), "connecting with [redacted:API_KEY] and [redacted"},
		{bash("./app 0; seq 20000; ./app 0"), "Full output saved to"},
		{bash("./app 0; seq 20000; ./app 1"), "[PORT=3000]"},

		{hosttest.Use("Monitor", hosttest.Input{"description": "watch", "timeout_ms": 60_000, "command": `echo "watching $DEPLOY_TOKEN"`}), "Monitor started"},
		{hosttest.Use("Bash", hosttest.Input{"command": "./app 0; touch ran", "run_in_background": true}), "running in background"},
		{bash("until [ -e ran ]; do sleep 0.05; done; echo waited"), "waited"},
		{hosttest.Use("Bash", hosttest.Input{"command": "./app 0; until [ -e go ]; do sleep 0.05; done", "timeout": 1000}), "moved to the background"},
		{readOutputFile(taskOutput), "[PORT=3000]"},
		{bash("touch go"), ""},
	}
}

func TestMaskingAloneCoversSubagentsAndOtherTools(t *testing.T) {
	h := secretHost(t, "bash", "formatter")
	for _, option := range config.Options() {
		if option.Default == "true" && option != config.MaskSecrets {
			h.SetOption(option, "false")
		}
	}
	// The server answers each request with the result that its method or tool calls for.
	server := h.Write(filepath.Join(h.Temp, "server"), `#!/bin/bash
while read -r request; do
	[[ $request =~ \"id\":([0-9]+) ]] || continue
	case $request in
	*'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"logs","version":"1"}}' ;;
	*'"tools/list"'*) result='{"tools":[{"name":"tail","inputSchema":{"type":"object"}}]}' ;;
	*'"long"'*) result='{"content":[{"type":"text","text":"'$(cat app.log)$(printf '\\nx y%.0s' {1..60000})'"}]}' ;;
	*) result='{"content":[{"type":"text","text":"'$(cat app.log)'"}]}' ;;
	esac
	printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "${BASH_REMATCH[1]}" "$result"
done
`)
	servers, _ := json.Marshal(hosttest.Input{"mcpServers": hosttest.Input{"logs": hosttest.Input{"command": server}}})
	h.Flags = []string{"--mcp-config", string(servers), "--tools", "Agent,Bash,Read,Edit,Grep"}

	// The model follows the advice to read a file that it has edited, and then the user changes it.
	advised := hosttest.Turn{From: func(r hosttest.Request) hosttest.Turn {
		if !strings.Contains(r.News(), "Read it (one line is enough)") {
			return hosttest.Bash("echo no advice")
		}
		return hosttest.Use("Read", hosttest.Input{"file_path": h.Path(".env"), "limit": 1})
	}}
	changed := hosttest.Bash("true")
	changed.Before = func() {
		later := time.Now().Add(time.Minute)
		_ = os.WriteFile(h.Path(".env"), []byte(h.Read(".env")+"VAULT_TOKEN="+inVault+"\n"), 0o600)
		_ = os.Chtimes(h.Path(".env"), later, later)
	}

	report := travel(t, h,
		route{hosttest.Agent("look"), "All is well."},
		route{hosttest.Bash("./app 0"), "[PORT=3000]"},
		route{hosttest.Bash("./app 1"), "[PORT=3000]"},
		route{hosttest.Say("All is well."), ""},
		route{hosttest.Use("Grep", hosttest.Input{"pattern": "connecting", "path": "app.log", "output_mode": "content"}), "with [redacted:API_KEY]"},
		route{hosttest.Use("mcp__logs__tail", nil), "with [redacted:API_KEY]"},
		route{hosttest.Use("mcp__logs__tail", hosttest.Input{"long": true}), "Output has been saved"},
		route{hosttest.Read(h.Path(".env")), "PORT=3000"},
		route{hosttest.Edit(h.Path(".env"), "PORT=3000", "PORT=4000"), "updated"},
		route{advised, "PORT=4000"},
		route{changed, ""},
	)
	if !strings.HasPrefix(h.Read(".env"), "PORT=4000\nNODE_ENV=development\nAPI_KEY="+inEnvFile) {
		t.Errorf("the edit left %q", h.Read(".env"))
	}
	if !strings.Contains(report.Last().Text(), "Never write a mask") {
		t.Error("masks were explained to the subagent alone")
	}
	expectMaskedOverflow(t, h)

	h.SetOption(config.MaskSecrets, "false")
	for _, result := range h.Resume("again", hosttest.Bash("./app 0"), hosttest.Bash("./app 1")).Results {
		if !strings.Contains(result.Text, inEnvFile) {
			t.Errorf("with the option off: %s", result.Text)
		}
	}
}

func TestAnOutputThatCannotBeMaskedIsWithheld(t *testing.T) {
	h := secretHost(t, "bash", "formatter")
	// Reading this fails with an I/O error, as on a bad disk.
	if _, err := os.Stat("/proc/self/mem"); err != nil {
		t.Skip("this needs Linux")
	}
	hooktest.Must(t, os.Symlink("/proc/self/mem", h.Path(".env.local")))
	h.Flags = []string{"--tools", "Agent,Bash,Read,Edit,Grep"}
	report := travel(t, h,
		route{hosttest.Bash("./app 0"), "withheld"},
		route{hosttest.Bash("./app 1"), "Exit code 1\nhookbelt withheld the output"},
		route{hosttest.Bash("./app 0; grep nothing README.md"), "withheld"},
		route{hosttest.Read(h.Path("app.log")), "withheld"},
		route{hosttest.Use("Grep", hosttest.Input{"pattern": "connecting", "path": "app.log", "output_mode": "content"}), "withheld"},
	)
	if !strings.Contains(report.Last().News(), ".env.local") {
		t.Errorf("the cause is not named: %s", report.Last().News())
	}
}
