package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/powershell/pssyntax"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/wordlist"
)

func invokeExpression(v *invocation) (out value) {
	firstLine := v.firstLine
	v.firstLine = v.call.Site.Line
	for _, code := range slices.Concat(v.named["command"], v.input) {
		if code.file != nil {
			code.Text = v.c.WithStdin(value{code}.stream()).Input()
		}
		out = append(out, v.invoke(v.parse(code.Text), nil, nil, true)...)
	}
	v.firstLine = firstLine
	return out
}

// invokeCommand runs a block here, in a job or on another computer.
func invokeCommand(v *invocation) (out value) {
	args := splat(slices.Concat(v.named["argumentlist"], v.named["args"]))
	var remote value
	block := v.named["expression"].block()
	for _, it := range slices.Concat(append(v.extra, v.named["scriptblock"])...) {
		if it.block != nil {
			block = it.block
		} else {
			remote = append(remote, it)
		}
	}
	for _, name := range [...]string{"computername", "cn", "hostname", "session", "vmname"} {
		remote = append(remote, v.named[name]...)
	}
	for _, file := range v.paths(v.c, v.named["filepath"], false) {
		if text, ok := v.c.ReadScript(file); ok {
			block = v.parse(text)
		}
	}
	switch {
	case block == nil:
		return unknown()
	case remote != nil && !wordlist.Has(". localhost", remote.String()):
		there := newInterpreter(v.c.On(&effect.Machine{Name: effect.FillHoles(remote.String(), "another computer")}, command.RemoteHome))
		there.scopes, there.firstLine = append(there.scopes, v.scopes...), v.firstLine // for $using:
		return linesOf(there.output(there.invoke(block, args, v.input, false)))
	case strings.HasPrefix(v.name, "s"): // a job has a location of its own
		v.perhaps(func() { out = v.invoke(block, args, v.input, false) })
		v.setDir(v.c.Dir)
		return out
	}
	return v.invoke(block, args, v.input, false)
}

func importModule(v *invocation) value {
	for _, name := range v.named["name"] {
		v.script(name.Word, nil, nil, true)
	}
	return nil
}

func startProcess(v *invocation) value {
	c := v.c
	for _, dir := range v.destination("workingdirectory", "") {
		c = c.In(dir)
	}
	out := v.startProcess(c, v.named["filepath"], slices.Concat(v.named["argumentlist"], v.named["args"]))
	v.write(effect.Overwrite, v.destination("redirectstandarderror", ""), unknown())
	v.write(effect.Overwrite, v.destination("redirectstandardoutput", ""), out)
	if v.on("nonewwindow") && !v.has("redirectstandardoutput") {
		v.shown = append(v.shown, out.sources()...)
	}
	return unknown()
}

// startProcess joins the arguments with blanks and adds no quotes, as .NET does.
func (in *interpreter) startProcess(c *command.Call, program, args value) value {
	return in.program(c, program.joined(" "), []argument{{value: value{{Word: args.joined(" ")}}, form: pssyntax.Verbatim}})
}

func webRequest(v *invocation) value {
	v.c.Expose(effect.Send, derived(v.named["uri"], v.named["body"], v.named["form"], v.input).sources())
	for _, file := range append(v.destination("infile", ""), v.paths(v.c, attachments(v.named["form"]), false)...) {
		v.c.Do(effect.Send, file)
	}
	if strings.EqualFold(v.named["method"].String(), "delete") {
		v.c.Run(command.Lits("curl", "-X", "DELETE", v.named["uri"].String()))
	}
	response, files := textOf(effect.Downloaded), append(v.destination("outfile", ""), v.destination("destination", "")...)
	if v.write(effect.Overwrite, files, response); files != nil {
		return nil
	}
	return response
}

// attachments are the fields of a form that are files.
func attachments(form value) (files value) {
	if len(form) == 1 && form[0].kind == hashtable {
		for _, key := range form[0].table.keys {
			files = append(files, form[0].table.values[key]...)
		}
	}
	return slices.DeleteFunc(files, func(it item) bool { return it.kind != entry })
}

func invokeSQL(v *invocation) value {
	args := command.Lits("sqlcmd", "-Q", v.named["query"].String())
	if v.has("inputfile") {
		args = append(command.Lits("sqlcmd", "-i"), winarg.Path(v.c, v.named["inputfile"].joined(" ")))
	}
	return linesOf(v.c.Run(args))
}
