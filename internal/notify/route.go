package notify

import (
	"os"
	"slices"
)

// Route is the way that alerts take from this process.
type Route struct {
	// NoDesktop says why alerts go to the terminal. It is empty if they do not.
	NoDesktop string
	terminal  terminal
}

// FindRoute looks at the environment and, on Linux, asks the session bus
// whether anything shows notifications.
func FindRoute() Route {
	r := Route{terminal: findTerminal(os.Getenv)}
	if anySet(os.Getenv, "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY") {
		r.NoDesktop = "this is an SSH session" // the machine may have a desktop, but the user is not at it
	} else {
		r.NoDesktop = missingDesktop()
	}
	return r
}

// Desktop reports whether alerts go to the desktop.
func (r Route) Desktop() bool { return r.NoDesktop == "" }

func (r Route) String() string {
	if r.Desktop() {
		return "desktop notifications"
	}
	return "the terminal, by " + r.terminal.String() + ", because " + r.NoDesktop
}

func anySet(getenv func(string) string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return getenv(name) != "" })
}
