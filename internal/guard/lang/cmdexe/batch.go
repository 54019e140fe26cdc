package cmdexe

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

// frame is the state of one run of a script or of a subroutine in it.
type frame struct {
	lines  []line
	labels map[string]int
	// args are %0, %1 and so on, and nil on a command line.
	args []string
	// pending are the lines that a goto may lead to.
	pending []int
	// called are the subroutines under way.
	called []int
	// stopped is set by exit and goto.
	stopped bool
	// nearest is the least far of the jumps that [interpreter.leaves] has seen.
	nearest command.Jump
	// undecided counts the conditions around the current command.
	undecided int
}

// line is a top-level statement before expansion. Its blocks may span lines.
type line struct {
	text   string
	number int
}

const tooDeep = "the command nests deeper than 100 levels"

func (in *interpreter) script(text string, args []string) command.Stream {
	outer, site := in.frame, in.call.Site
	defer func() { in.frame, in.call.Site = outer, site }()
	in.frame = frame{labels: map[string]int{}, args: args}

	p := parser{src: strings.ReplaceAll(text, "\r\n", "\n"), line: site.Line}
	for p.skip(blanks + "\n"); !p.done(); p.skip(blanks + "\n") {
		start, number := p.pos, p.line
		p.list()
		if text := p.src[start:p.pos]; text[0] == ':' {
			in.labels[labelName(text)] = len(in.lines)
		}
		in.lines = append(in.lines, line{p.src[start:p.pos], number})
	}
	if p.tooDeep {
		in.call.World.GiveUp(tooDeep)
	}
	return in.handOver(in.follow(0))
}

func labelName(text string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(text, ": \t"), " ")
	return strings.ToLower(name)
}

// follow runs every line that can be reached from one, each once.
func (in *interpreter) follow(start int) (out command.Stream) {
	stdin, seen := in.call.Stdin, map[int]bool{}
	in.pending = []int{start}
	in.call.Land(command.Return, func() {
		for len(in.pending) > 0 {
			in.call.Land(command.Break, func() { out = out.Then(in.stretch(stdin, seen)) })
		}
	})
	return out
}

// stretch runs lines from the first that is pending, up to a jump or to a line
// that a goto leads to. That line goes on without counting on what a goto skips.
func (in *interpreter) stretch(stdin command.Stream, seen map[int]bool) (out command.Stream) {
	next := in.pending[0]
	in.pending = slices.DeleteFunc(in.pending, func(line int) bool { return line == next || seen[line] })
	if len(in.pending) > 0 {
		in.call.MayJump(command.Break)
	}
	for in.stopped = false; next < len(in.lines) && !seen[next] && !in.stopped; next++ {
		if slices.Contains(in.pending, next) {
			in.pending = slices.Insert(in.pending, 0, next)
			break
		}
		seen[next] = true
		p := parser{src: in.expand(in.lines[next].text), line: in.lines[next].number}
		s := p.list()
		if p.tooDeep {
			in.call.World.GiveUp(tooDeep)
		}
		if !in.call.World.Spend((len(p.src) + len(in.pending)) / bytesPerStep) {
			in.pending = nil
			break
		}
		more, _ := in.run(s, stdin)
		out = out.Then(more)
	}
	return out
}

func (in *interpreter) jump(label string) {
	if to, ok := in.labels[labelName(label)]; ok {
		in.pending = append(in.pending, to)
		in.call.MayJump(command.Break)
		in.nearest = min(in.nearest, command.Break)
	} else { // as with :eof
		in.call.MayJump(command.Return)
		in.nearest = min(in.nearest, command.Return)
	}
	// A label that cannot be worked out may be any of those that follow.
	in.stopped = effect.Known(label)
}

func (in *interpreter) subroutine(args []string) command.Stream {
	start, ok := in.labels[labelName(args[0])]
	if !ok || slices.Contains(in.called, start) || !in.call.Descend() {
		return command.Stream{}
	}
	outer := in.frame
	defer func() { in.frame, in.call.Depth = outer, in.call.Depth-1 }()
	args[0] = command.At(in.args, 0) // %0 stays the script
	in.args, in.called = args, append(in.called, start)
	return in.follow(start)
}

// batch follows a batch file, if name is one that can be read.
func (in *interpreter) batch(name, arguments string) (command.Stream, bool) {
	file := in.path(name)
	candidates := []string{file.Text + ".bat", file.Text + ".cmd"}
	if isBatchFile(file.Text) {
		candidates = []string{file.Text}
	}
	for _, candidate := range candidates {
		file = file.WithText(candidate)
		if text, ok := in.call.ReadScript(file); ok && in.call.Descend() {
			site := in.call.Site
			defer func() { in.call.Site, in.call.Depth = site, in.call.Depth-1 }()
			in.call.CheckCode(text)
			in.call.Site = in.call.Inside(strings.TrimPrefix(candidate, "./"), 1).Site
			self := `"` + in.call.Path(winarg.Path(&in.call, file)) + `"`
			return in.script(text, append([]string{self}, fields(arguments)...)), true
		}
	}
	return command.Stream{}, false
}

func isBatchFile(name string) bool {
	return len(name) > len(".bat") && wordlist.Has(".bat .cmd", strings.ToLower(name[len(name)-len(".bat"):]))
}
