package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/wordlist"
)

// invocation is one use of a cmdlet.
type invocation struct {
	*interpreter
	binding
	// c is the call at the current location.
	c     *command.Call
	name  string
	input value
	piped bool
}

type cmdlet struct {
	signature
	run func(*invocation) value
}

func define(run func(*invocation) value, positional, valued, switches string) cmdlet {
	return cmdlet{signature{positional, valued, switches}, run}
}

const selecting = "literalpath filter include exclude stream"

// cmdletFor is the table of cmdlets, by name and standard alias. It is a switch
// because the cmdlets that run code lead back to it.
func cmdletFor(name string) cmdlet {
	switch name {
	case "remove-item", "ri", "rm", "rmdir", "rd", "del", "erase":
		return define(removeItem, "path", selecting, "recurse force")
	case "copy-item", "cpi", "cp", "copy":
		return define(copyItem, "path destination", selecting+" tosession fromsession", "recurse force container passthru")
	case "move-item", "mi", "mv", "move":
		return define(moveItem, "path destination", selecting, "force passthru")
	case "rename-item", "rni", "ren":
		return define(renameItem, "path newname", "literalpath", "force passthru")
	case "new-item", "ni", "mkdir", "md":
		return define(newItem, "path", "name itemtype type value target", "force")
	case "set-content", "sc", "add-content", "ac", "clear-content", "clc", "set-item", "si":
		return define(writeContent, "path value", selecting, "force nonewline passthru asbytestream")
	case "out-file", "tee-object", "tee", "export-csv", "epcsv", "export-clixml", "start-transcript":
		return define(outFile, "filepath", "path literalpath inputobject variable width delimiter depth", "append force noclobber nonewline notypeinformation")
	case "compress-archive":
		return define(compressArchive, "path destinationpath", "literalpath compressionlevel", "force update passthru")
	case "get-content", "gc", "cat", "type", "import-csv", "ipcsv", "import-clixml", "format-hex", "fhx":
		return define(getContent, "path", selecting+" totalcount head first tail last readcount delimiter header", "raw force wait asbytestream")
	case "select-string", "sls":
		return define(selectString, "pattern path", selecting+" context inputobject", "quiet simplematch casesensitive list notmatch allmatches raw noemphasis")
	case "get-childitem", "gci", "ls", "dir":
		return define(getChildItem, "path filter", selecting+" depth attributes", "recurse force file directory hidden name readonly system followsymlink s ad af")
	case "get-item", "gi", "resolve-path", "rvpa", "convert-path", "cvpa":
		return define(getItem, "path", selecting, "force relative")
	case "test-path":
		return define(testPath, "path", selecting+" pathtype type newerthan olderthan", "isvalid")
	case "join-path":
		return define(joinPath, "path childpath", "additionalchildpath", "resolve")
	case "split-path":
		return define(splitPath, "path", "literalpath", "parent leaf leafbase extension qualifier noqualifier resolve isabsolute")
	case "set-location", "sl", "cd", "chdir", "push-location", "pushd", "pop-location", "popd", "cd..", `cd\`:
		return define(setLocation, "path", "literalpath stackname", "passthru")
	case "get-location", "gl", "pwd":
		return define(func(v *invocation) value { return v.get("pwd") }, "", "", "")
	case "new-temporaryfile":
		return define(func(v *invocation) value { return v.temporaryPath() }, "", "", "")
	case "remove-itemproperty", "rp":
		return define(removeProperty, "path name", selecting, "force")
	case "set-acl":
		return define(setACL, "path aclobject", selecting, "passthru")
	}
	return flowCmdletFor(name)
}

func flowCmdletFor(name string) cmdlet {
	switch name {
	case "foreach-object", "foreach", "%":
		return define(forEachObject, "process", "begin end parallel membername inputobject throttlelimit argumentlist", "asjob")
	case "where-object", "where", "?":
		return define(whereObject, "filterscript value", "property inputobject", comparisons)
	case "select-object", "select":
		return define(selectObject, "property", "expandproperty excludeproperty first last skip skiplast index inputobject", "unique")
	case "sort-object", "sort", "get-unique", "gu":
		return define(func(v *invocation) value { return v.input }, "", "", "")
	case "write-output", "write", "echo":
		return define(func(v *invocation) value { return v.operands() }, "inputobject", "", "noenumerate")
	case "write-host", "write-warning", "write-error", "write-information", "out-host", "oh", "out-default":
		return define(writeHost, "inputobject", "object message foregroundcolor backgroundcolor separator", "nonewline")
	case "out-string":
		return define(func(v *invocation) value { return value{{Word: v.operands().joined("\n")}} }, "", "inputobject width", "")
	case "out-null", "start-sleep", "sleep", "write-verbose", "write-debug", "write-progress", "set-strictmode", "set-clipboard", "add-type":
		return define(func(*invocation) value { return nil }, "", "", "")
	case "measure-object", "measure", "get-filehash", "get-member", "gm", "get-date", "get-random", "new-guid", "get-process", "get-command",
		"convertto-securestring":
		return define(func(*invocation) value { return unknown() }, "", "", "")
	case "set-variable", "sv", "set", "new-variable", "nv":
		return define(setVariable, "name value", "scope option", "force")
	case "set-alias", "sal", "new-alias", "nal":
		return define(setAlias, "name value", "scope option", "force")
	case "new-object":
		return define(newObject, "typename argumentlist", "comobject property", "")
	case "invoke-expression", "iex":
		return define(invokeExpression, "command", "", "")
	case "invoke-command", "icm", "start-job", "sajb", "start-threadjob", "measure-command":
		return define(invokeCommand, "scriptblock", "expression argumentlist args computername cn hostname session vmname filepath name", "")
	case "import-module", "ipmo":
		return define(importModule, "name", "", "force")
	case "start-process", "saps", "start":
		return define(startProcess, "filepath argumentlist", "args workingdirectory verb windowstyle redirectstandardinput "+
			"redirectstandardoutput redirectstandarderror", "wait nonewwindow passthru")
	case "invoke-webrequest", "iwr", "invoke-restmethod", "irm", "start-bitstransfer", "curl", "wget":
		return define(webRequest, "uri", "source method body form headers infile outfile destination contenttype timeoutsec", "usebasicparsing")
	case "invoke-sqlcmd":
		return define(invokeSQL, "query", "inputfile serverinstance database username password connectionstring", "")
	}
	if h := hazardOf(name); h != nil {
		return define(h.run, "", "", "")
	}
	verb, _, _ := strings.Cut(name, "-")
	converts := isCmdletName(name) && wordlist.Has("format convertto convertfrom", verb)
	if converts || wordlist.Has("ft fl fw group-object group compare-object compare diff", name) {
		return define(reshape, "inputobject", "stringdata referenceobject differenceobject", "")
	}
	return cmdlet{}
}

// cmdlet follows a cmdlet. It is false for any other command.
func (in *interpreter) cmdlet(name string, args []argument, input value, piped bool) (value, bool) {
	if module, bare, qualified := strings.Cut(name, `\`); qualified && strings.HasPrefix(module, "microsoft.powershell.") {
		name = bare
	}
	definition := cmdletFor(name)
	if definition.run == nil {
		return nil, false
	}
	v := &invocation{interpreter: in, binding: definition.bind(args), c: in.here(), name: name, input: input, piped: piped}
	if v.meansProgram(args) {
		return nil, false
	}
	in.failable = false
	if v.named["whatif"].truth() == effect.Yes {
		return nil, true
	}
	if preference, _ := in.lookup("whatifpreference"); preference.truth() == effect.Yes && !v.has("whatif") {
		v.c.World = rehearsal{v.c.World}
	}
	return definition.run(v), true
}

// rehearsal is a World in which cmdlets change nothing, as under $WhatIfPreference.
type rehearsal struct{ command.World }

func (rehearsal) Emit(effect.Effect) {}

// meansProgram reports whether an alias is written for the program of the same
// name: rm -rf, which on Unix is that program, or cmd's rd /s /q.
func (v *invocation) meansProgram(args []argument) bool {
	given := func(test func(string) bool) bool {
		return slices.ContainsFunc(args, func(a argument) bool { return a.name == "" && test(strings.ToLower(a.value.String())) })
	}
	switch v.name {
	case "rd", "rmdir", "del", "erase":
		return given(func(word string) bool { return wordlist.Has("/s /q /f /s/q", word) })
	case "curl", "wget": // aliases in Windows PowerShell 5 alone
		return !slices.ContainsFunc(args, func(a argument) bool {
			return wordlist.Has("uri outfile infile method body usebasicparsing useb", strings.ToLower(a.name))
		})
	case "sc":
		return given(func(word string) bool { return wordlist.Has("query start stop delete config create", word) })
	case "rm", "cp", "mv", "cat", "ls", "tee":
		return v.strange || v.extra != nil || given(func(word string) bool { return len(word) > 2 && word[:2] == "--" })
	}
	return false
}

// operands is what a cmdlet gets from the pipeline or as arguments.
func (v *invocation) operands() value {
	all := slices.Clone(v.input)
	for _, name := range [...]string{"inputobject", "object", "message", "stringdata", "referenceobject", "differenceobject"} {
		all = append(all, v.named[name]...)
	}
	return append(all, v.unbound...)
}
