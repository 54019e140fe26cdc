package bash

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// followsDirenv is true of the shell that the host starts, whose cd loads the new
// folder's .envrc. Any other shell keeps the variables that it was given.
func (in *interp) followsDirenv() bool { return in.outermost && in.call.LoadedIn != "" }

// loadedIn is the folder whose .envrc holds while the shell is in dir.
func (in *interp) loadedIn(dir string) string {
	if in.followsDirenv() && effect.Known(dir) {
		return dir
	}
	return in.call.LoadedIn
}

// inherited reads a variable that the script has not assigned. It is unknown if it
// depends on which of several folders the shell is in.
func (in *interp) inherited(name string) (command.Word, bool) {
	if namesSecret(name) { // a secret is followed by its source, and not by its value
		plain := *in.call
		plain.LoadedIn = ""
		return plain.Var(name)
	}
	var first command.Inherited
	for i, dir := range in.vars.binding(dirVar).values() {
		at := *in.call
		at.LoadedIn = in.loadedIn(joined(dir.words, "").Text)
		v := at.Inherit(name)
		if i == 0 {
			first = v
		}
		if v.Doubtful && !in.lenient() || v.Set != first.Set || v.Value.Text != first.Value.Text {
			return command.Unknown("$" + name), true
		}
	}
	return first.Value, first.Set
}

// loadOver lets the .envrc of a folder that the shell enters replace the variables
// that the script has assigned.
func (in *interp) loadOver(from, to string) {
	if !in.followsDirenv() || !effect.Known(to) {
		return
	}
	for s := in.vars; s != nil; s = s.parent {
		for name := range s.vars {
			now := in.call.World.Variable(to, name)
			if !now.Loaded {
				continue
			}
			before := in.call.World.Variable(in.loadedIn(from), name)
			if !before.Loaded || before.Value.Text != now.Value.Text {
				in.assign(name, scalar(now.Value))
			}
		}
	}
}
