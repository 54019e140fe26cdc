package unix

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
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

// quietly follows "diskutil quiet VERB" as "diskutil VERB".
func quietly(c *command.Call) (command.Stream, bool) {
	if !strings.EqualFold(command.At(c.Args, 1).Text, "quiet") {
		return command.Stream{}, false
	}
	return c.Run(slices.Concat(c.Args[:1], c.Args[2:])), true
}

// defaults asks before the settings that all applications share are deleted as a whole.
func defaults(c *command.Call) (command.Stream, bool) {
	args := command.Texts(c.Args)
	at := slices.Index(args, "delete")
	if at > 0 && at == len(args)-2 && wordlist.Has("-g -globalDomain NSGlobalDomain .GlobalPreferences", args[at+1]) {
		c.Hazard(&command.SystemChange, "delete the settings that all applications share")
	}
	return command.Opaque(), true
}
