package inline

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// taint is the env files whose values an expression may hold, a bit for each.
type taint uint64

// fromEnvironment marks what is taken from the environment variables, into which
// the code may have loaded an env file.
const fromEnvironment taint = 1 << maxEnvFiles

const maxEnvFiles = 63

// The calls that give their arguments back in another form, and those whose result
// tells next to nothing of them. Any other call may show what it is given.
const (
	reshapers = "str list dict tuple set sorted reversed enumerate zip String Object.entries Object.fromEntries Array.from dotenv.parse " +
		"re.match re.search re.findall re.sub re.split trim explode"
	measurers = "len bool any all Boolean Object.keys array_keys count strlen str_contains strpos isset empty"

	reshapingMethods = "join format concat get match search findall exec"
	measuringMethods = "keys length size count includes include? has key? test indexOf startswith startsWith start_with? endswith endsWith " +
		"empty? close exists"
)

// envFiles follows the content of the env files that code opens. One is left out of
// the output only if the code is seen to examine it, and to do nothing else with it.
type envFiles struct {
	files                   []effect.Target
	examined, loaded, shown taint
}

// open starts to follow a file. It is false for one that is no env file.
func (e *envFiles) open(file effect.Target) (taint, bool) {
	if len(e.files) == maxEnvFiles || !strings.Contains(fspath.Base(file.Path), ".env") {
		return 0, false
	}
	e.files = append(e.files, file)
	return 1 << (len(e.files) - 1), true
}

func (e *envFiles) show(v value) {
	if e.shown |= v.taint; v.taint&fromEnvironment != 0 {
		e.shown |= e.loaded
	}
}

func (e *envFiles) examine(v value) { e.examined |= v.taint }

func (e *envFiles) load(v value) {
	e.examine(v)
	e.loaded |= v.taint
}

// hand notes that args go to the call name, which may do anything with them. An
// environment variable is there to be used, so it counts only if it is printed.
func (e *envFiles) hand(name string, args value) {
	if name = name[strings.LastIndexByte(name, '.')+1:]; !wordlist.Has(printers, name) && !wordlist.Has("log info error warn", name) {
		args.taint &^= fromEnvironment
	}
	e.show(args)
}

func (e *envFiles) exposed() (files []effect.Target) {
	for i, file := range e.files {
		if (e.shown|^e.examined)&(1<<i) != 0 {
			files = append(files, file)
		}
	}
	return files
}

// afterCall is what the result of a library function holds of its arguments.
func (e *envFiles) afterCall(f, args value) taint {
	switch {
	case wordlist.Has("os.environ.setdefault os.environ.update os.putenv putenv", f.name):
		e.load(args)
	case wordlist.Has(measurers, f.name), strings.HasPrefix(f.name, "re.") && leavesNames(f.name[len("re."):], args.item(0).text):
		e.examine(args)
	case wordlist.Has(reshapers, f.name):
		return args.taint
	default:
		e.hand(f.name, args)
		return f.taint
	}
	return 0
}

// afterMethod is what the result of a method or attribute holds of v and the arguments.
func (e *envFiles) afterMethod(v value, name string, args value) taint {
	switch {
	case wordlist.Has(measuringMethods, name), v.isPair && wordlist.Has("first shift", name), leavesNames(name, args.item(0).text):
		e.examined |= v.taint | args.taint
		return 0
	case wordlist.Has(reshapingMethods, name):
		return v.taint | args.taint
	}
	e.hand(name, args)
	return v.taint
}

// leavesNames reports whether a regular expression replaces all that follows an =,
// or finds only what precedes it.
func leavesNames(operation, pattern string) bool {
	pattern = strings.TrimPrefix(pattern, effect.Hole+"/")
	if wordlist.Has("sub gsub replace replaceAll", operation) {
		return strings.HasPrefix(pattern, "=.*") || strings.HasPrefix(pattern, "=.+")
	}
	pattern, _, _ = strings.Cut(pattern, "/")
	pattern = strings.TrimSuffix(pattern, ")")
	return wordlist.Has("findall match scan", operation) && strings.HasSuffix(pattern, "=") && strings.Contains(pattern, "^") && !strings.Contains(pattern, ".")
}

// pair is a name and its value, taken from v.
func (in *interp) pair(v value) value {
	in.env.examine(v)
	return value{text: effect.Hole, isPair: true, taint: v.taint}
}

// store follows an assignment to a member or an entry of the variable root.
func (in *interp) store(root lexer.Token, target, v value) {
	holder, ok := in.vars[root.Text]
	switch {
	case target.taint&fromEnvironment != 0:
		in.env.load(v)
	case ok && root.Kind == lexer.Name:
		in.vars[root.Text] = holder.with(v.taint)
	default:
		in.env.hand("", v)
	}
}
