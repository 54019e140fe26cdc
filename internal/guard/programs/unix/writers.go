package unix

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// writer is a program that changes files in place, or writes one that an option names.
type writer struct {
	names  string
	valued string
	kind   effect.Kind
	// skip counts leading operands that are not files, and most bounds the rest.
	skip, most int
	// option, if set, names the file instead of the operands.
	option string
	// unless lists options with which nothing is written.
	unless string
}

var writers = []writer{
	{names: "truncate", valued: "-s -r --size --reference", kind: effect.Overwrite},
	{names: "ed ex red vi vim nvim nano pico emacs", valued: "-c -S -u -p --cmd", kind: effect.Edit, unless: "-R --version"},
	{names: "patch", valued: "-p -i -d -o -r --input --directory", kind: effect.Edit, most: 1, unless: "--dry-run"},
	{names: "sd", valued: "-f -n", kind: effect.Edit, skip: 2, unless: "-p --preview"},
	{names: "dos2unix unix2dos", kind: effect.Edit},
	{names: "ssh-keygen", valued: "-f -t -b -C -N -P -m", kind: effect.Overwrite, option: "-f", unless: "-l -y -F -R -e -i -L -B -H -Y -s"},
}

func runWriter(c *command.Call, name string) bool {
	for i := range writers {
		w := &writers[i]
		if !wordlist.Has(w.names, name) {
			continue
		}
		p := command.Flags{Valued: w.valued}.Parse(c.Args[1:])
		if name == "patch" && c.Stdin.Patch != nil && !p.Has(w.unless) {
			c.Stdin.Patch.Apply(p.Has("-R --reverse"))
		}
		files := p.Operands[min(w.skip, len(p.Operands)):]
		if w.option != "" {
			files = p.Values(w.option)
		} else if w.most > 0 {
			files = files[:min(w.most, len(files))]
		}
		for _, file := range files {
			if !p.Has(w.unless) {
				c.Do(w.kind, file)
			}
		}
		return true
	}
	return false
}
