package unix

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// reader is a program that prints its files, or its input, in some form.
type reader struct {
	names  string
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

var readers = []reader{
	{names: "head tail", valued: "-n -c --lines --bytes -s --pid", lines: true},
	{names: "sort", valued: "-k -t -o -S -T --key --output --field-separator", lines: true, output: "-o --output"},
	{names: "shuf", valued: "-n -i -o --output", lines: true, output: "-o --output"},
	{names: "uniq tac", lines: true},
	{names: "less more most bat batcat pygmentize highlight glow mdcat view zless zcat bzcat xzcat"},
	{names: "nl rev paste column fold fmt expand unexpand pr join comm ul col look envsubst"},
	{names: "strings od hexdump hd hexyl base32 basenc uuencode", valued: "-n -t -j -N -e -s -w"},
	{names: "xxd", valued: "-c -g -l -s"},
	{names: "diff sdiff colordiff diff3 delta difft", valued: "-U -C -x -I --exclude --label", quiet: "-q --brief"},
	{names: "iconv", valued: "-f -t -o --output", output: "-o --output"},
	{names: "tr", skip: 2, lines: true},
}

func runReader(c *command.Call, name string) (command.Stream, bool) {
	for i := range readers {
		r := &readers[i]
		if !wordlist.Has(r.names, name) {
			continue
		}
		p := command.Flags{Valued: r.valued}.Parse(c.Args[1:])
		in := input(c, p.Operands[min(r.skip, len(p.Operands)):])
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
	return command.Stream{}, false
}
