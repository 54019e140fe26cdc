package unix

import (
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/platform"
	"hookbelt/internal/sys/wordlist"
)

// bsdRows are the file programs of macOS, where they differ from GNU's.
//
// BSD's programs take no options after an operand, and mostly fail if given any.
// Such a call is still read as GNU's would read it, since an alias may lead there.
var bsdRows = command.Table{
	{Names: "cp", Traits: command.Predictable, As: bsd(bsdCopy)},
	{Names: "mv", Traits: command.Predictable, As: bsd(bsdMove)},
	{Names: "rm", Traits: command.Predictable, As: bsd(bsdRemove)},
	{Names: "sed", Traits: command.Predictable, As: bsd(bsdSed)},
	{Names: "install", As: bsd(bsdInstall)},
	{Names: "xargs", Traits: command.Predictable, As: command.FollowFunc(xargsInserting)},
	{Names: "ditto", As: command.FollowFunc(dittoArchive)},
	{Names: "ditto", Traits: command.Predictable, Run: ditto, Flags: command.Flags{Valued: dittoValued}},
}

// bsd follows a call of macOS's own program. It leaves any other to the next row,
// and so does the function if the call means the same to GNU's.
type bsd func(*command.Call) (command.Stream, bool)

func (follow bsd) Follow(c *command.Call) (command.Stream, bool) {
	if !isBSD(c) {
		return command.Stream{}, false
	}
	return follow(c)
}

// isBSD reports whether a call runs the program that comes with macOS. Homebrew
// installs GNU's as gcp and so on, and under the plain names in a folder for the PATH.
func isBSD(c *command.Call) bool {
	if !platform.Is(platform.MacOS) || c.Machine != nil || strings.HasPrefix(c.Program(), "g") {
		return false
	}
	const systemFolders = "/bin /usr/bin"
	program := c.Args[0]
	if strings.Contains(program.Text, "/") {
		return wordlist.Has(systemFolders, fspath.Dir(c.Path(program)))
	}
	path, _ := c.Var("PATH")
	for dir := range strings.SplitSeq(path.Text, ":") {
		if fspath.IsAbs(dir) && c.Type(command.Lit(dir+"/"+program.Text)) == effect.File {
			return wordlist.Has(systemFolders, fspath.Clean(dir))
		}
	}
	return true
}

// without drops the named options.
func without(p command.Parsed, names string) command.Parsed {
	p.Options = slices.DeleteFunc(slices.Clone(p.Options), func(o command.Option) bool { return wordlist.Has(names, o.Name) })
	return p
}

// lastOverwriteOption drops a -n that a later -f or -i overrides.
func lastOverwriteOption(p command.Parsed) command.Parsed {
	if p.Enabled("-f -i --force --interactive", "-n --no-clobber") {
		return without(p, "-n --no-clobber")
	}
	return p
}

// bsdCopy differs in that `cp -R dir/ dest` copies the contents, as dir/. does
// everywhere, and that -S takes no value.
func bsdCopy(c *command.Call) (command.Stream, bool) {
	p := command.Flags{}.Parse(c.Args[1:])
	if !p.Only("-R -r -H -L -P -f -i -n -a -c -l -N -p -S -s -v -X -x") {
		return command.Stream{}, false
	}
	for i, w := range p.Operands {
		if i < len(p.Operands)-1 && p.Has("-R -r -a") && strings.HasSuffix(w.Text, "/") {
			p.Operands[i].Written = w.Shown()
			p.Operands[i].Text += "."
		}
	}
	return duplicate(c, lastOverwriteOption(p)), true
}

// bsdMove knows -h, which replaces a symlink to a folder instead of moving into it.
func bsdMove(c *command.Call) (command.Stream, bool) {
	p := command.Flags{}.Parse(c.Args[1:])
	if !p.Has("-h") || len(p.Operands) != 2 {
		return command.Stream{}, false
	}
	dest := c.Target(p.Operands[1])
	followed := c.World.Physical(dest.Path)
	unfollowed := fspath.Child(c.World.Physical(fspath.Dir(dest.Path)), fspath.Base(dest.Path))
	placing := effect.Placing{Onto: !dest.Slash && followed != unfollowed}
	return transfer(c, lastOverwriteOption(p), effect.Effect{Kind: effect.Move, Recursive: true, Placing: placing}), true
}

// bsdRemove differs in that `rm notes --help` deletes the notes.
func bsdRemove(c *command.Call) (command.Stream, bool) {
	p := command.Flags{}.Parse(c.Args[1:])
	leading := command.Flags{Ordered: true}.Parse(c.Args[1:])
	if !informational(p) || informational(leading) {
		return command.Stream{}, false
	}
	return remove(c, leading), true
}

// bsdSed differs in that the suffix of -i is a word of its own, and -l takes no value.
func bsdSed(c *command.Call) (command.Stream, bool) {
	p := command.Flags{Valued: "-e -f -i -I"}.Parse(c.Args[1:])
	if !p.Only("-E -H -a -e -f -i -I -l -n -r -u") {
		return command.Stream{}, false
	}
	suffix, inPlace := p.Value("-i -I")
	files := len(p.Operands)
	if !p.Has("-e -f") {
		files--
	}
	isSuffix := suffix.Text == "" || strings.ContainsAny(suffix.Text[:1], ".~_")
	if inPlace && (files < 1 || !isSuffix) {
		return command.Stream{}, false // it was written for GNU's sed
	}
	return sed(c, p), true
}

// bsdInstall differs in which options take a value.
func bsdInstall(c *command.Call) (command.Stream, bool) {
	p := command.Flags{Valued: "-B -D -f -g -h -l -M -m -o -T"}.Parse(c.Args[1:])
	if len(p.Operands) < 2 || !p.Only("-b -C -c -d -p -S -s -U -v -B -D -f -g -h -l -M -m -o -T") {
		return command.Stream{}, false
	}
	return install(c, without(p, "-T")), true
}

// xargsInserting follows `xargs -J %`, which only BSD has. Unlike -I it splits its
// input as usual, and puts all of it in the place of the first % or else at the end.
func xargsInserting(c *command.Call) (command.Stream, bool) {
	p := command.Flags{Ordered: true, Valued: "-E -I -J -L -n -P -R -S -s"}.Parse(c.Args[1:])
	mark, given := p.Value("-J")
	if !given || len(p.Operands) == 0 {
		return command.Stream{}, false
	}
	separators := " \t\r\n\x00"
	if p.Has("-0 --null") {
		separators = "\r\n\x00"
	}
	before := p.Operands
	var after []command.Word
	if i := slices.IndexFunc(before, func(w command.Word) bool { return w.Text == mark.Text }); i >= 0 {
		after = before[i+1:]
		before = before[:i]
	}
	return c.WithStdin(command.Stream{}).Run(slices.Concat(before, items(c, separators), after)), true
}

// isDepth recognises the number in BSD's `find -depth 2`, which may have a sign.
func isDepth(arg string) bool {
	_, err := strconv.Atoi(arg)
	return err == nil
}

// testDepth is find's test of an entry's depth: +2 is more than 2, and -2 is less.
func testDepth(arg string, depth int) int {
	n, _ := strconv.Atoi(arg)
	holds := depth == n
	switch arg[0] {
	case '+':
		holds = depth > n
	case '-':
		holds = depth < -n
	}
	if holds {
		return 1
	}
	return -1
}
