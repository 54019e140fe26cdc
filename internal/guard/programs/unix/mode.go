package unix

import (
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// chmod reads its own arguments, because a mode such as -w looks like an option.
func chmod(c *command.Call, p command.Parsed) command.Stream {
	mode := ""
	for _, w := range c.Args[1:] {
		switch text := w.Text; {
		case strings.HasPrefix(text, "--reference"):
			mode = "u+"
		case strings.HasPrefix(text, "--"), len(text) > 1 && text[0] == '-' && strings.Trim(text[1:], "RcfvhHLP") == "":
		case mode == "":
			mode = text
		default:
			if worldWritable(mode) {
				makeWorldWritable(c, w)
			}
			e := effect.Effect{Kind: effect.Chmod, Target: c.Target(w), Recursive: p.Has("-R --recursive")}
			if locksOut(mode) {
				e.Kind = effect.Reown
				e.Recursive = e.Recursive || w.Select == nil // a locked folder hides all that is below it
			}
			c.Emit(e)
		}
	}
	return command.Stream{}
}

func makeWorldWritable(c *command.Call, w command.Word) {
	t := c.Target(w)
	c.Emit(effect.Effect{Kind: effect.Hazard, Rule: &command.WorldWritable, What: "let every user write to " + t.Shown, Target: t})
}

// worldWritable leaves out sticky modes, which is how shared folders are meant to be.
func worldWritable(mode string) bool {
	if bits, err := strconv.ParseUint(strings.TrimLeft(mode, "+="), 8, 32); err == nil {
		return bits&0o1002 == 0o002
	}
	for clause := range strings.SplitSeq(mode, ",") {
		sign := strings.IndexAny(clause, "+=")
		if sign > 0 && strings.ContainsAny(clause[:sign], "oa") && !strings.Contains(clause, "t") {
			if granted, _, _ := strings.Cut(clause[sign:], "-"); strings.Contains(granted, "w") {
				return true
			}
		}
	}
	return false
}

// locksOut reports whether a mode takes reading away from the owner.
func locksOut(mode string) bool {
	if bits, err := strconv.ParseUint(mode, 8, 32); err == nil {
		return bits&0o400 == 0
	}
	locked := false
	for clause := range strings.SplitSeq(mode, ",") {
		sign := strings.IndexAny(clause, "+-=")
		if sign < 0 || sign > 0 && !strings.ContainsAny(clause[:sign], "ua") {
			continue
		}
		if strings.ContainsAny(clause[sign:], "rugo") {
			locked = clause[sign] == '-'
		} else if clause[sign] == '=' {
			locked = true
		}
	}
	return locked
}

func chown(c *command.Call, p command.Parsed) command.Stream {
	if keepsAccess(c, p) {
		return changeOwner(c, p, effect.Chmod)
	}
	return changeOwner(c, p, effect.Reown)
}

// keepsAccess reports whether chown changes only the group, or gives the files to
// the user. An owner that is worked out, as $(id -u) is, is taken to be the user.
func keepsAccess(c *command.Call, p command.Parsed) bool {
	owner, _, _ := strings.Cut(p.Operand(0), ":")
	user, _ := c.Var("USER")
	isUser := owner == user.Text || !effect.Known(owner)
	return strings.HasSuffix(c.Program(), "chgrp") || !p.Has("--reference") && (owner == "" || isUser)
}

func changeOwner(c *command.Call, p command.Parsed, kind effect.Kind) command.Stream {
	paths := p.Operands
	if len(paths) > 0 && !p.Has("--reference") {
		paths = paths[1:]
	}
	for _, w := range paths {
		c.Emit(effect.Effect{Kind: kind, Target: c.Target(w), Recursive: p.Has("-R --recursive")})
	}
	return command.Stream{}
}

// setAttributes follows chattr and chflags, which can lock files against every user.
func setAttributes(c *command.Call, p command.Parsed) command.Stream {
	if wordlist.Has("+i +a =i +ia +ai uchg schg uchange schange uimmutable simmutable", p.Operand(0)) {
		return changeOwner(c, p, effect.Reown)
	}
	return command.Stream{}
}
