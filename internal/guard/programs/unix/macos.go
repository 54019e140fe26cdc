package unix

import (
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// osascript follows the commands that an AppleScript hands to a shell or to Terminal.
func osascript(c *command.Call, p command.Parsed) command.Stream {
	script := strings.Join(command.Texts(p.Values("-e")), "\n")
	if script == "" && (len(p.Operands) == 0 || p.Operand(0) == "-") {
		script = c.Input()
	}
	// With the escapes out of the way, every second part is a string.
	const quote, backslash = "\x00q", "\x00b"
	parts := strings.Split(strings.NewReplacer(`\\`, backslash, `\"`, quote).Replace(script), `"`)
	out := command.Opaque()
	for i := 1; i < len(parts); i += 2 {
		before := strings.ToLower(strings.TrimRight(parts[i-1], " \t("))
		if !strings.HasSuffix(before, "do shell script") && !strings.HasSuffix(before, "do script") {
			continue
		}
		line := strings.NewReplacer(backslash, `\`, quote, `"`).Replace(parts[i])
		if strings.HasPrefix(strings.TrimSpace(command.At(parts, i+1)), "&") { // more is joined to it
			line += effect.Hole
		}
		out = out.Then(c.WithStdin(command.Stream{}).Script(command.Bash, line))
	}
	return out
}
