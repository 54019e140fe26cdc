package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

// output is a redirection to a file, as expanded before the command runs.
type output struct {
	call   *command.Call
	kind   effect.Kind
	path   command.Word
	stdout bool
}

// routes is where a statement's redirections send its output.
type routes struct {
	files []output
	// pipes are the commands of > >(...).
	pipes    []*syntax.ProcSubst
	diverted bool // standard output no longer goes where it went
	toStderr bool // it goes to the model instead, as with >&2
}

// redirected runs a statement's command, and then delivers all that it printed.
func (in *interp) redirected(s *syntax.Stmt) status {
	if len(s.Redirs) == 0 {
		return in.command(s.Cmd)
	}
	outer := in.streams
	var r routes
	for _, redirect := range s.Redirs {
		in.redirect(s, redirect, &r)
	}
	in.streams = streams{stdin: in.stdin}
	st := in.command(s.Cmd)
	out := in.out
	if s.Cmd == nil && in.stdin != outer.stdin { // $(<file), and zsh's bare <file
		out = *in.stdin
	}
	in.streams = outer
	in.deliver(s, r, out)
	if slices.ContainsFunc(r.files, func(o output) bool { return o.call.Type(o.path) == effect.Dir }) {
		return status{flow: st.flow} // the redirection fails
	}
	return st
}

// redirect replaces standard input at once, or adds a route for the output.
func (in *interp) redirect(s *syntax.Stmt, x *syntax.Redirect, r *routes) {
	fd := ""
	if x.N != nil {
		fd = x.N.Value
	}
	input := func(stream command.Stream) {
		if fd == "" || fd == "0" {
			in.stdin = &stream
		}
	}
	switch x.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		input(in.heredoc(x))
	case syntax.WordHdoc:
		words := in.unsplit(x.Word)
		w := joined(words, "\n")
		stream := command.Stream{Text: w.Text + "\n", Sources: w.Sources}
		if w.Many {
			stream.Paths = words
		}
		input(stream)
	case syntax.RdrIn, syntax.RdrInOut:
		if p, ok := processOf(x.Word); ok {
			out, _ := in.capture(in.stdin, p.Stmts...)
			input(out)
		} else {
			input(in.callAt(s).Contents(in.text(x.Word)))
		}
	case syntax.DplIn:
	default:
		in.redirectOutput(s, x, fd == "" || fd == "1", r)
	}
}

func (in *interp) redirectOutput(s *syntax.Stmt, x *syntax.Redirect, stdout bool, r *routes) {
	if p, ok := processOf(x.Word); ok {
		r.pipes = append(r.pipes, p)
		r.diverted = r.diverted || stdout
		return
	}
	kind := effect.Overwrite
	if strings.Contains(x.Op.String(), ">>") {
		kind = effect.Append
	}
	in.eachChoice(func() {
		for _, w := range in.fields([]*syntax.Word{x.Word}) {
			descriptor := x.Op == syntax.DplOut && strings.Trim(w.Text, "0123456789-") == ""
			switch {
			case descriptor && w.Text == "1" || w.Text == "/dev/stdout":
				continue
			case descriptor || w.Text == "/dev/stderr" || w.Text == "/dev/tty":
				r.toStderr = r.toStderr || stdout
			case w.Text != "/dev/null":
				r.files = append(r.files, output{in.callAt(s), kind, w, stdout})
			}
			r.diverted = r.diverted || stdout
		}
	})
}

func (in *interp) deliver(s *syntax.Stmt, r routes, out command.Stream) {
	for _, o := range r.files {
		content := command.Opaque()
		if o.stdout {
			content = out
		}
		o.call.Write(o.kind, o.path, content)
	}
	for _, p := range r.pipes {
		piped := out
		printed, _ := in.capture(&piped, p.Stmts...)
		in.print(printed.Altered()) // the shell does not wait for it
	}
	switch {
	case r.toStderr && in.shown:
		in.print(out)
	case r.toStderr && len(out.Sources) > 0:
		in.callAt(s).Expose(effect.Read, out.Sources)
	case !r.diverted:
		in.print(out)
	}
}

// processOf is the <(...) or >(...) that makes up a whole word.
func processOf(w *syntax.Word) (*syntax.ProcSubst, bool) {
	if len(w.Parts) != 1 {
		return nil, false
	}
	p, ok := w.Parts[0].(*syntax.ProcSubst)
	return p, ok
}

// heredoc is the body of <<EOF, which is expanded unless the EOF is quoted.
func (in *interp) heredoc(x *syntax.Redirect) command.Stream {
	if x.Hdoc == nil {
		return command.Stream{}
	}
	quoted := slices.ContainsFunc(x.Word.Parts, func(part syntax.WordPart) bool {
		lit, ok := part.(*syntax.Lit)
		return !ok || strings.Contains(lit.Value, `\`)
	})
	body := command.Lit(x.Hdoc.Lit())
	if !quoted {
		e := expander{in: in}
		e.quoted(x.Hdoc.Parts, heredocEscapes)
		body = joined(e.finish(), " ")
	}
	if x.Op == syntax.DashHdoc {
		var b strings.Builder
		for line := range strings.Lines(body.Text) {
			b.WriteString(strings.TrimLeft(line, "\t"))
		}
		body.Text = b.String()
	}
	return command.Stream{Text: body.Text, Sources: body.Sources}
}
