package git

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

func runAlias(c, inner *command.Call, global command.Parsed) command.Stream {
	text, ok := alias(inner, global)
	args := global.Operands[1:]
	if script, isShell := strings.CutPrefix(text, "!"); isShell {
		return inner.In(command.Lit(topLevel(inner))).Script(command.Bash, script+` "$@"`, append(command.Lits("git"), args...)...)
	}
	if !ok {
		return command.Opaque()
	}
	options := c.Args[:len(c.Args)-len(global.Operands)]
	return c.Run(slices.Concat(options, command.Lits(splitAlias(text)...), args))
}

// splitAlias splits at spaces outside quotes, as git does.
func splitAlias(text string) []string {
	var quote rune
	return strings.FieldsFunc(strings.Map(func(r rune) rune {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case quote == 0 && (r == ' ' || r == '\t'):
			return 0
		default:
			return r
		}
		return -1
	}, text), func(r rune) bool { return r == 0 })
}

// alias looks at the command line, then the environment, then the config.
func alias(c *command.Call, global command.Parsed) (string, bool) {
	key := "alias." + global.Operand(0)
	settings := command.Texts(global.Values("-c"))
	for i := 0; ; i++ {
		name, ok := c.Var("GIT_CONFIG_KEY_" + strconv.Itoa(i))
		if !ok {
			break
		}
		value, _ := c.Var("GIT_CONFIG_VALUE_" + strconv.Itoa(i))
		settings = append(settings, name.Text+"="+value.Text)
	}
	if list, ok := c.Var("GIT_CONFIG_PARAMETERS"); ok {
		settings = append(settings, strings.Split(strings.ReplaceAll(list.Text, "'='", "="), "'")...)
	}
	for _, setting := range slices.Backward(settings) {
		if name, value, _ := strings.Cut(setting, "="); strings.EqualFold(name, key) {
			return value, true
		}
	}
	if c.Machine != nil || !effect.Known(c.Dir) {
		return "", false
	}
	return c.World.GitAlias(c.Dir, global.Operand(0))
}
