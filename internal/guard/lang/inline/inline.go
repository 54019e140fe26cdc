// Package inline reads the code that a command hands to python, node, bun, deno,
// ruby, perl, php or awk, and reports its deletes, writes, reads and shell-outs.
//
// One evaluator serves every language, since paths are put together in much the
// same way in all of them. It follows values through variables, lists, loops and
// functions, takes every branch, and steps over what it does not understand.
// What each library call does is a row in its language's table.
package inline

import (
	"path"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/wordlist"
)

// interpreter is the command line of a program that runs code.
type interpreter struct {
	language lexer.Language
	// valued and attached are as in command.Flags, and code lists the options
	// whose value is the program.
	valued, attached, code string
	// unless lists options with which nothing is run.
	unless string
}

// Tables lists the interpreters.
var Tables = []command.Table{{
	{Names: "python pypy py pythonw ipython", Traits: command.Versioned, As: &interpreter{language: lexer.Python, valued: "-c -m -W -X", code: "-c", unless: "-V -h"}},
	{Names: "node nodejs bun tsx ts-node", Traits: command.Versioned, As: &interpreter{
		language: lexer.JavaScript, code: "-e -p --eval --print", unless: "-v -c --check",
		valued: "-e -p -r -C --eval --print --require --import --loader --input-type --conditions --env-file --title --preload --cwd",
	}},
	{Names: "deno", Traits: command.Versioned, As: &interpreter{language: lexer.JavaScript, valued: "-c --config --ext --import-map"}},
	{Names: "ruby jruby", Traits: command.Versioned, As: &interpreter{language: lexer.Ruby, valued: "-e -r -I -C -E", attached: "-i -F -W -x", code: "-e", unless: "-c"}},
	{Names: "perl", Traits: command.Versioned,
		As: &interpreter{language: lexer.Perl, valued: "-e -E -I", attached: "-i -F -M -m -C -x -d -D -V", code: "-e -E", unless: "-c -v -V"}},
	{Names: "php", Traits: command.Versioned, As: &interpreter{language: lexer.PHP, valued: "-r -B -R -E -d -c -z -S -t", code: "-r -B -R -E", unless: "-l -v -i -m -S"}},
	{Names: "awk gawk mawk nawk goawk", Traits: command.Versioned, As: &interpreter{
		language: lexer.Awk, code: "-e --source",
		valued: "-F -v -f -e -i -W --field-separator --assign --file --source --include",
	}},
}}

// Follow reports the effects of an interpreter's inline code, and returns its output.
func (t *interpreter) Follow(c *command.Call) (command.Stream, bool) {
	p := t.parse(c.Args[1:])
	switch {
	case p.Has(t.unless) || p.Has("--version --help"):
		return command.Opaque(), true
	case strings.HasPrefix(c.Program(), "deno"):
		return deno(c, t, p), true
	case t.language == lexer.Awk:
		return awk(c, p), true
	}
	return t.run(c, p), true
}

func (t *interpreter) parse(args []command.Word) command.Parsed {
	flags := command.Flags{Valued: t.valued, Attached: t.attached, Ordered: true}
	switch t.language {
	case lexer.Python:
		// What follows the code or the module is the program's own.
		for i, w := range args {
			if cluster, ok := strings.CutPrefix(w.Text, "-"); ok && wordlist.Has("c m", strings.TrimLeft(cluster, "bBdEiIOqsSuvx")) && i+1 < len(args) {
				args = slices.Insert(slices.Clone(args), i+2, command.Lit("--"))
				break
			} else if !ok && (i == 0 || !wordlist.Has(t.valued, args[i-1].Text)) {
				break
			}
		}
	case lexer.JavaScript:
		flags.Whole, flags.Valued = true, t.valued+" -pe"
		if len(args) > 1 && wordlist.Has(t.code, args[0].Text) && wordlist.Has(t.code, args[1].Text) { // -p -e CODE
			args = args[1:]
		}
	}
	return flags.Parse(args)
}

func (t *interpreter) run(c *command.Call, p command.Parsed) command.Stream {
	if dir, ok := p.Value("-C --cwd"); ok && (t.language == lexer.Ruby || c.Program() == "bun") {
		c = c.In(dir)
	}
	if module, ok := p.Value("-m"); ok && t.language == lexer.Python {
		return t.runModule(c, module.Text, p.Operands)
	}
	args, code := p.Operands, strings.Join(command.Texts(p.Values(t.code+" -pe")), "\n")
	if code == "" {
		script := command.Lit("-")
		if len(args) > 1 && wordlist.Has("run watch", args[0].Text) && t.language == lexer.JavaScript {
			args = args[1:]
		}
		if len(args) > 0 {
			script, args = args[0], args[1:]
		}
		if !wordlist.Has("- /dev/stdin", script.Text) && !strings.HasPrefix(script.Text, "/dev/fd/") {
			return t.runScript(c, script, args)
		}
		if code, _ = c.ReadFile(script); !strings.HasPrefix(script.Text, "/dev/fd/") {
			code, c = c.Input(), c.WithStdin(command.Stream{})
		}
	}
	in := newInterp(c, t.language, args)
	if p.Has("-n") && len(args) == 0 {
		in.takeLines("$_")
	}
	tokens := in.run(code)
	if t.language == lexer.Perl || t.language == lexer.Ruby {
		in.filter(p, tokens, args)
	}
	return in.output()
}

func deno(c *command.Call, t *interpreter, p command.Parsed) command.Stream {
	verb := p.Operand(0)
	if wordlist.Has("eval run", verb) {
		p = command.Flags{Valued: t.valued, Ordered: true, Whole: true}.Parse(p.Operands[1:])
	}
	switch script := p.Operand(0); {
	case verb == "eval" && script != "":
		in := newInterp(c, t.language, p.Operands[1:])
		in.run(script)
		return in.output()
	case strings.HasPrefix(script, "npm:"):
		name, _, _ := strings.Cut(path.Base(script[len("npm:"):]), "@")
		return c.Run(append(command.Lits(name), p.Operands[1:]...))
	}
	return t.run(c, p)
}
