package powershell

import (
	"encoding/base64"
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// netPath is a path as .NET reads it: literally, and against the folder that
// the process started in.
func (in *interpreter) netPath(v value) command.Word {
	if len(v) == 1 && v[0].Glob {
		return v[0].Word
	}
	return winarg.Path(&in.call, v.joined(" "))
}

func (in *interpreter) static(class, name string, args []value) value {
	first := command.At(args, 0)
	switch class + "." + name {
	case "scriptblock.create":
		return blockOf(in.parse(first.String()))
	case "environment.getenvironmentvariable":
		return in.getenv(first.String())
	case "environment.setenvironmentvariable":
		in.set("env:"+first.String(), command.At(args, 1))
		return nil
	case "environment.getfolderpath":
		return in.specialFolder(strings.ToLower(first.String()))
	case "convert.frombase64string":
		if decoded, ok := decodeBase64(first.String()); ok {
			return textOf(decoded)
		}
	case "string.isnullorempty", "string.isnullorwhitespace":
		return booleanOf((first.truth().Not()))
	case "process.start":
		return in.startProcess(in.here(), first, command.At(args, 1))
	case "console.write", "console.writeline":
		in.shown = append(in.shown, derived(args...).sources()...)
		return nil
	}
	switch {
	case name == "new":
		return in.construct(class, args)
	case class == "path":
		return in.pathMethod(name, args)
	case wordlist.Has("file directory filesystem", class):
		return in.fileMethod(name, args)
	}
	return derived(args...)
}

// decodeBase64 reads UTF-8, or UTF-16, in which any command has zero bytes.
func decodeBase64(text string) (string, bool) {
	data, err := base64.StdEncoding.DecodeString(text)
	if !slices.Contains(data, 0) {
		return string(data), err == nil
	}
	return files.Text(append([]byte("\xff\xfe"), data[:len(data)/2*2]...)), err == nil
}

func (in *interpreter) specialFolder(name string) value {
	switch name {
	case "userprofile":
		return in.home
	case "desktop":
		return textOf(in.home.String() + "/Desktop")
	case "mydocuments", "personal":
		return textOf(in.home.String() + "/Documents")
	case "applicationdata":
		return in.getenv("APPDATA")
	case "localapplicationdata":
		return in.getenv("LOCALAPPDATA")
	}
	return unknown()
}

func (in *interpreter) construct(class string, args []value) value {
	switch class {
	case "fileinfo", "directoryinfo":
		return value{full(&in.call, in.netPath(command.At(args, 0)))}
	case "arraylist", "list", "hashset":
		return nil
	case "streamreader":
		return in.fileMethod("readalltext", args)
	case "streamwriter":
		in.fileMethod("create", args[:min(1, len(args))])
	}
	return derived(args...)
}

// temporaryPath has a name that nothing else has, as a new temporary file does.
func (in *interpreter) temporaryPath() value {
	return value{entryOf(command.Lit(slashed(in.getenv("TEMP").String()) + "/tmp" + effect.Hole + ".tmp"))}
}

func (in *interpreter) pathMethod(name string, args []value) value {
	first := command.At(args, 0)
	switch {
	case name == "gettemppath":
		return textOf(in.getenv("TEMP").String() + "/")
	case name == "gettempfilename":
		return in.temporaryPath()
	case len(first) != 1:
	case name == "combine", name == "join":
		for i, part := range slices.Backward(args) {
			if i == 0 || name == "combine" && fspath.IsAbs(slashed(part.String())) {
				return in.joinPath(part, args[i+1:])
			}
		}
	case name == "getfullpath":
		return value{full(&in.call, in.netPath(first))}
	case name == "getdirectoryname":
		return parentPath(first[0])
	case name == "getfilename":
		return pathPart(first.String(), "name")
	}
	return unknown()
}

// fileMethod follows IO.File, IO.Directory and Visual Basic's FileSystem.
func (in *interpreter) fileMethod(name string, args []value) value {
	c, path, second := &in.call, in.netPath(command.At(args, 0)), command.At(args, 1)
	switch {
	case name == "exists":
		return booleanOf(c.Exists(path))
	case wordlist.Has("delete deletefile deletedirectory deletefolder", name):
		// Visual Basic's third argument chooses the recycle bin, by a name that may be unknown here.
		disposal := effect.Unlink
		if len(args) > 2 && !strings.Contains(strings.ToLower(args[2].String()), "permanent") {
			disposal = effect.Trash
		}
		recursive := name == "delete" && second.truth() != effect.No || name == "deletedirectory" || name == "deletefolder"
		c.Emit(effect.Effect{Kind: effect.Delete, Target: c.Target(path), Recursive: recursive, Disposal: disposal})
	case name == "move":
		c.Transfer(effect.Move, path, in.netPath(second))
	case name == "copy":
		c.Transfer(effect.Copy, path, in.netPath(second))
	case name == "createdirectory":
		c.Do(effect.MakeDir, path)
		return value{full(c, path)}
	case strings.HasPrefix(name, "writeall"), wordlist.Has("create createtext openwrite", name):
		c.Write(effect.Overwrite, path, second.stream())
	case strings.HasPrefix(name, "append"):
		c.Write(effect.Append, path, second.stream())
	case strings.HasPrefix(name, "read"), name == "opentext":
		content := linesOf(c.Contents(path))
		content[0].several = strings.HasSuffix(name, "lines")
		return content
	case wordlist.Has("getfiles enumeratefiles getdirectories enumeratedirectories", name):
		search := winarg.Search{Root: path, Depth: 1, Only: effect.Dir, Names: patterns(second)}
		if strings.HasSuffix(name, "files") {
			search.Only = effect.File
		}
		if len(args) > 2 {
			search.Depth = winarg.Everywhere
		}
		return value{found(c, search)}
	default:
		return unknown()
	}
	return nil
}

// objectMethod follows methods whose name alone says what they do.
func (in *interpreter) objectMethod(name string, args []value) (value, bool) {
	c := &in.call
	switch name {
	case "downloadstring", "downloaddata", "getstringasync":
		return textOf(effect.Downloaded), true
	case "downloadfile":
		c.Write(effect.Overwrite, in.netPath(command.At(args, 1)), command.Stream{Text: effect.Downloaded})
	case "uploadfile":
		c.Do(effect.Send, in.netPath(command.At(args, len(args)-1)))
	case "uploadstring", "uploaddata":
		c.Expose(effect.Send, derived(args...).sources())
	case "deletefolder", "deletefile":
		in.fileMethod(name, args[:min(1, len(args))])
	case "getstring":
		return command.At(args, 0), true
	default:
		return nil, false
	}
	return nil, true
}
