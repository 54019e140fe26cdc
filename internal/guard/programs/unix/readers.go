package unix

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// reader is a program that prints its files, or its input, in some form.
type reader struct {
	valued string
	// skip counts leading operands that are not files.
	skip int
	// lines marks a program that only picks or orders whole lines, so that a
	// list of paths stays one.
	lines bool
	// output names an option that writes to a file instead.
	output string
	// quiet lists options with which no content is printed.
	quiet string
}

var readers = command.Table{
	{Names: "head tail", Traits: command.Predictable, Reads: always, As: &reader{valued: "-n -c --lines --bytes -s --pid", lines: true}},
	{Names: "sort", Traits: command.Predictable, Reads: &command.Reading{Unless: "-o -T --output --temporary-directory --compress-program"},
		As: &reader{valued: "-k -t -o -S -T --key --output --field-separator", lines: true, output: "-o --output"}},
	{Names: "shuf", As: &reader{valued: "-n -i -o --output", lines: true, output: "-o --output"}},
	{Names: "uniq tac", Traits: command.Predictable, Reads: &command.Reading{If: noOutputFile}, As: &reader{lines: true}},
	{Names: "less more most bat batcat pygmentize highlight glow mdcat view zless zcat bzcat xzcat", As: &reader{}},
	{Names: "nl rev paste column fold fmt expand unexpand pr join comm ul col look envsubst", Traits: command.Predictable, Reads: always, As: &reader{}},
	{Names: "strings od hexdump hd hexyl base32 basenc uuencode", Reads: &command.Reading{Names: "strings od hexdump"},
		As: &reader{valued: "-n -t -j -N -e -s -w"}},
	{Names: "xxd", As: &reader{valued: "-c -g -l -s"}},
	{Names: "diff sdiff colordiff diff3 delta difft", Traits: command.Predictable, Reads: &command.Reading{Names: "diff"},
		As: &reader{valued: "-U -C -x -I --exclude --label", quiet: "-q --brief"}},
	{Names: "iconv", As: &reader{valued: "-f -t -o --output", output: "-o --output"}},
	{Names: "tr", Traits: command.Predictable, Reads: always, As: &reader{skip: 2, lines: true}},
}

func (r *reader) Follow(c *command.Call) (command.Stream, bool) {
	p := command.Flags{Valued: r.valued}.Parse(c.Args[1:])
	in := c.Concat(p.Operands[min(r.skip, len(p.Operands)):])
	out := derived(in)
	if r.lines {
		out.Paths = in.Paths
	}
	if file, ok := p.Value(r.output); ok {
		c.Write(effect.Overwrite, file, out)
		return command.Stream{}, true
	}
	if p.Has(r.quiet) {
		return command.Opaque(), true
	}
	return out, true
}
