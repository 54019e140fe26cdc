package unix

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// filterRows are readers that can also edit in place, or that can be told to
// print an env file's names without its values.
var filterRows = command.Table{
	{Names: "cat", Traits: command.Predictable, Reads: always, Run: cat},
	{Names: "sed", Traits: command.Predictable, Reads: &command.Reading{If: sedPrints},
		Run: sed, Flags: command.Flags{Valued: "-e -f -l --expression --file", Attached: "-i -I", Long: "--in-place"}},
	{Names: "cut", Traits: command.Predictable, Reads: always, Run: cut, Flags: command.Flags{Valued: "-d -f -c -b --delimiter --fields --characters"}},
	{Names: "jq yq gojq jaq tomlq", Traits: command.Predictable, Reads: &command.Reading{Names: "jq"},
		Run: query, Flags: command.Flags{Valued: "-f -L -o -p --from-file --indent"}},
	{Names: "base64", Run: decode, Flags: command.Flags{Valued: "-w -b -o"}},
	{Names: "openssl", Run: openssl, Flags: command.Flags{Whole: true, Valued: "-in -out -keyout -key -inkey -signkey"}},
}

func cat(c *command.Call, p command.Parsed) command.Stream {
	if p.Only("-n -b -s -u --number --number-nonblank --squeeze-blank") {
		return c.Concat(p.Operands)
	}
	return c.Concat(p.Operands).Altered()
}

func sed(c *command.Call, p command.Parsed) command.Stream {
	scripts, files := p.Values("-e --expression"), p.Operands
	inPlace := p.Has("-i -I --in-place")
	if inPlace && len(files) > 0 && (files[0].Text == "" || wordlist.Has(".bak .orig .tmp", files[0].Text)) {
		files = files[1:] // BSD's suffix is a word of its own
	}
	if len(scripts) == 0 && !p.Has("-f --file") && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	if inPlace {
		script := command.Stream{}
		if command.AllKnown(scripts) {
			script.Text = command.Join(scripts)
		}
		for _, w := range files {
			c.Write(effect.Edit, w, script)
		}
		return command.Stream{}
	}
	if slices.ContainsFunc(scripts, func(w command.Word) bool { return masksValues(w.Text, len(files) == 0 && c.Stdin.File == nil) }) {
		return command.Opaque()
	}
	in := c.Concat(files)
	out := picked(in, len(in.Sources) > 0 && len(scripts) > 0 && p.Only("-n -e -E -r --quiet --expression") && sedPicks(scripts))
	if len(scripts) == 1 && out.Text != effect.Downloaded {
		out.Text = asCommands(c, scripts[0].Text, out.Text)
	}
	return out
}

// asCommands is what a sed script such as s/^/rm -r / makes of a line, if it turns
// each into a destructive command. Otherwise it is the line.
func asCommands(c *command.Call, script, line string) string {
	if len(script) < 4 || script[0] != 's' {
		return line
	}
	parts := strings.Split(script[2:], script[1:2])
	if len(parts) != 3 {
		return line
	}
	program, _, _ := strings.Cut(parts[1], " ")
	switch {
	case !c.World.Destructive(program) && program != "git":
	case parts[0] == "^":
		return parts[1] + line + "\n"
	case wordlist.Has(`.* ^.* ^.*$ \(.*\) ^\(.*\)$ (.*) ^(.*)$`, parts[0]):
		return strings.NewReplacer("&", line, `\1`, line).Replace(parts[1]) + "\n"
	}
	return line
}

// masksValues reports whether a sed script replaces all that follows an =, as
// s/=.*/=***/ does. It may name variables only if the lines were picked already.
func masksValues(script string, picked bool) bool {
	for statement := range strings.SplitSeq(script, ";") {
		if statement = strings.TrimSpace(statement); len(statement) < 4 || statement[0] != 's' {
			continue
		}
		parts := strings.Split(statement[2:], statement[1:2])
		pattern := strings.TrimSuffix(parts[0], "$")
		takesRest := strings.HasSuffix(pattern, ".*") || strings.HasSuffix(pattern, ".+") || strings.HasSuffix(pattern, `.\+`)
		name, _, assigns := strings.Cut(pattern, "=")
		everyName := strings.ContainsAny(name, "[.") || !strings.ContainsFunc(name, unicode.IsUpper)
		if len(parts) > 1 && takesRest && assigns && (picked || everyName) && !strings.Contains(parts[1], "&") {
			return true
		}
	}
	return false
}

func cut(c *command.Call, p command.Parsed) command.Stream {
	delimiter, _ := p.Value("-d --delimiter")
	if fields, _ := p.Value("-f --fields"); delimiter.Text == "=" && fields.Text == "1" && !p.Has("--complement") {
		return command.Opaque()
	}
	return derived(c.Concat(p.Operands))
}

func query(c *command.Call, p command.Parsed) command.Stream {
	files := p.Operands
	for _, o := range p.Options {
		if wordlist.Has("--arg --argjson --slurpfile --rawfile", o.Name) {
			files = files[min(2, len(files)):]
		}
	}
	if len(files) > 0 && wordlist.Has("e eval ea eval-all", files[0].Text) {
		files = files[1:]
	}
	filter := ""
	if len(files) > 0 && !p.Has("-f --from-file") && c.Type(files[0]) != effect.File {
		filter, files = files[0].Text, files[1:]
	}
	if p.Has("-i --inplace --in-place") {
		for _, w := range files {
			c.Do(effect.Edit, w)
		}
		return command.Stream{}
	}
	last := strings.TrimSpace(filter[strings.LastIndexByte(filter, '|')+1:])
	if wordlist.Has("keys keys[] keys_unsorted length type empty", last) || strings.HasPrefix(last, "has(") {
		return command.Opaque()
	}
	return derived(c.Concat(files))
}

// decode follows code that is piped through base64 -d to a shell.
func decode(c *command.Call, p command.Parsed) command.Stream {
	in := c.Concat(p.Operands)
	if file, ok := p.Value("-o"); ok {
		return save(c, file, derived(in))
	}
	if p.Has("-d -D --decode") && effect.Known(in.Text) {
		if text, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(in.Text), "")); err == nil {
			return command.Stream{Text: string(text), Sources: in.Sources}.Altered()
		}
	}
	return derived(in)
}

func openssl(c *command.Call, p command.Parsed) command.Stream {
	for _, w := range p.Values("-out -keyout") {
		c.Do(effect.Overwrite, w)
	}
	printsKey := wordlist.Has("rsa ec dsa pkey pkcs8 pkcs12", p.Operand(0)) && !p.Has("-pubout -nokeys") && (p.Has("-text") || !p.Has("-noout"))
	if !p.Has("-out") && (printsKey || wordlist.Has("enc base64", p.Operand(0))) {
		return derived(c.Concat(p.Values("-in")))
	}
	return command.Opaque()
}
