package unix

import (
	"path"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/programs/services"
	"hookbelt/internal/sys/wordlist"
)

const curlData = "-d --data --data-binary --data-ascii --data-urlencode --data-raw --json -F --form"

var networkRows = command.Table{
	{Names: "curl", Run: curl, Flags: command.Flags{Valued: curlData + " -T --upload-file -o --output --output-dir -X --request --url -H --header " +
		"-u --user -A -e -b -c -w --write-out -m --max-time --connect-timeout -x --proxy -K -D -E " +
		"--cert --key --cacert --retry --retry-delay -r --resolve --proto"}},
	{Names: "wget", Run: wget, Flags: command.Flags{Valued: "-O -P -o -U -T -t --output-document --directory-prefix --post-file --body-file " +
		"--post-data --method --header"}},
	{Names: "http https xh", Run: httpie, Flags: command.Flags{Valued: "-a -o -A --auth --output --session"}},
	{Names: "nc ncat netcat socat telnet mail mailx sendmail mutt", Run: sendInput},
	{Names: "scp", Run: scp, Flags: command.Flags{Valued: "-i -P -o -F -J -l -c -S"}},
	{Names: "rsync", Traits: command.Destructive, Run: rsync,
		Flags: command.Flags{Valued: "-e -f -T --rsh --exclude --include --filter --exclude-from --files-from --rsync-path --port --chmod " +
			"--chown --link-dest --backup-dir --timeout --bwlimit --log-file"}},
}

func isLoopback(url string) bool {
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	host, _, _ := strings.Cut(url, "/")
	host = host[strings.LastIndexByte(host, '@')+1:]
	name, _, _ := strings.Cut(host, ":")
	numeric := strings.HasPrefix(name, "127.") && strings.Trim(name, "0123456789.") == ""
	return numeric || name == "localhost" || name == "0.0.0.0" || strings.HasPrefix(host, "[::1]")
}

// request reports what an HTTP request sends, and returns the response.
func request(c *command.Call, method string, urls []command.Word, body string, sent []effect.Target) command.Stream {
	for _, url := range urls {
		if file, ok := strings.CutPrefix(url.Text, "file://"); ok {
			return c.Contents(url.WithText(file))
		}
		services.Request(c, strings.ToUpper(method), url.Text, body)
	}
	if len(urls) > 0 && !slices.ContainsFunc(urls, func(w command.Word) bool { return !isLoopback(w.Text) }) {
		return command.Opaque()
	}
	c.Expose(effect.Send, sent)
	return command.Stream{Text: effect.Downloaded}
}

// sentBy lists the files that a value such as @file, name=@file or "$(cat
// file)" sends. A value picked out of a file, within other text, is being used.
func sentBy(c *command.Call, w command.Word) []effect.Target {
	text := w.Text
	if _, value, named := strings.Cut(text, "="); named && !strings.HasPrefix(text, "@") {
		text = value
	}
	if text == effect.Hole {
		return w.Sources
	}
	if text == "" || text[0] != '@' && text[0] != '<' {
		return nil
	}
	file, _, _ := strings.Cut(text[1:], ";")
	return c.Concat([]command.Word{w.WithText(file)}).Sources
}

func save(c *command.Call, file command.Word, response command.Stream) command.Stream {
	if file.Text == "-" || file.Text == "/dev/stdout" {
		return response
	}
	c.Write(effect.Overwrite, file, response)
	return command.Stream{}
}

func remoteName(urls []command.Word) command.Word {
	if len(urls) == 0 {
		return command.Word{}
	}
	address, _, _ := strings.Cut(urls[0].Text, "?")
	return command.Lit(path.Base(address))
}

func curl(c *command.Call, p command.Parsed) command.Stream {
	urls, data := append(p.Values("--url"), p.Operands...), p.Values(curlData)
	var sent []effect.Target
	for _, w := range data {
		sent = append(sent, sentBy(c, w)...)
	}
	if files := p.Values("-T --upload-file"); len(files) > 0 {
		sent = append(sent, c.Concat(files).Sources...)
	}
	method, given := p.Value("-X --request")
	if !given && len(data) > 0 {
		method.Text = "POST"
	}
	response := request(c, method.Text, urls, command.Join(data), sent)
	c = inFolder(c, p, "--output-dir")
	if file, ok := p.Value("-o --output"); ok {
		return save(c, file, response)
	}
	if p.Has("-O --remote-name") {
		return save(c, remoteName(urls), response)
	}
	return response
}

func wget(c *command.Call, p command.Parsed) command.Stream {
	var sent []effect.Target
	if files := p.Values("--post-file --body-file"); len(files) > 0 {
		sent = c.Concat(files).Sources
	}
	data, _ := p.Value("--post-data")
	method, _ := p.Value("--method")
	response := request(c, method.Text, p.Operands, data.Text, append(sent, sentBy(c, data)...))
	if file, ok := p.Value("-O --output-document"); ok {
		return save(c, file, response)
	}
	c = inFolder(c, p, "-P --directory-prefix")
	// wget picks another name rather than overwrite a file.
	if name := remoteName(p.Operands); !p.Has("--spider") && c.Type(name) == effect.Missing {
		return save(c, name, response)
	}
	return command.Stream{}
}

func httpie(c *command.Call, p command.Parsed) command.Stream {
	method, args := "", p.Operands
	if wordlist.Has("GET POST PUT PATCH DELETE HEAD", strings.ToUpper(p.Operand(0))) {
		method, args = p.Operand(0), args[1:]
	}
	if len(args) == 0 {
		return command.Opaque()
	}
	sent := slices.Clone(c.Stdin.Sources)
	for _, item := range args[1:] {
		if at := strings.IndexByte(item.Text, '@'); at >= 0 {
			sent = append(sent, sentBy(c, item.WithText(item.Text[at:]))...)
		}
	}
	url := args[0]
	if strings.HasPrefix(url.Text, ":") {
		url.Text = "localhost" + url.Text
	}
	response := request(c, method, []command.Word{url}, command.Join(args[1:]), sent)
	if file, ok := p.Value("-o --output"); ok {
		return save(c, file, response)
	}
	return response
}

func sendInput(c *command.Call, p command.Parsed) command.Stream {
	if slices.ContainsFunc(p.Operands, func(w command.Word) bool { return isLoopback(w.Text) }) {
		return command.Opaque()
	}
	c.Expose(effect.Send, c.Stdin.Sources)
	return command.Stream{Text: effect.Downloaded}
}
