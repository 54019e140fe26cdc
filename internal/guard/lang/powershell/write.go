package powershell

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/winarg"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

func removeItem(v *invocation) value {
	recursive := v.on("recurse") || slices.ContainsFunc(v.unbound, func(it item) bool { return wordlist.Has("-rf -fr", it.Text) })
	for _, it := range slices.Concat(append(v.extra, v.subjects())...) {
		switch name, rest := drive(it.Text); {
		case name == "env":
			v.set("env:"+rest, nil)
		case name == "registry" || strings.HasPrefix(name, "hk"):
			winarg.DeleteFromRegistry(v.c, it.Shown(), false)
		case v.has("stream"):
		case it.search != nil && recursive:
			it.Select = it.search.Trees(it.search.from).Select
			v.c.Delete(it.Word, true)
		default:
			for _, path := range v.files(value{it}) {
				v.remove(path, recursive)
			}
		}
	}
	return nil
}

func (v *invocation) remove(path command.Word, recursive bool) {
	isFolder := v.c.Type(path) == effect.Dir
	switch {
	case path.Select != nil:
	case recursive && (v.has("include") || v.has("filter")) && (path.Glob || isFolder):
		path = v.filtered(winarg.SearchFor(v.c, path, winarg.Everywhere)).Word(v.c)
	case path.Glob && recursive:
		path = v.filtered(winarg.SearchFor(v.c, path, 1)).Trees(v.c)
	case path.Glob:
		path = v.filtered(winarg.SearchFor(v.c, path, 1)).Word(v.c)
	case recursive && isFolder && (v.followsLinks || fspath.IsWindows(v.c.Dir)):
		if path.Text += "/"; v.followsLinks {
			v.removeThroughLinks(path)
		}
	}
	v.c.Delete(path, recursive)
}

// removeThroughLinks deletes what the junctions in a folder lead to. It looks
// only near the top, where a shared node_modules or data folder is linked in.
func (v *invocation) removeThroughLinks(folder command.Word) {
	isLink := func(e effect.Entry) bool { return e.Type == effect.Symlink && v.c.World.Type(e.Path) == effect.Dir }
	links := v.c.Target(winarg.Search{Root: folder, Depth: 2, Test: isLink}.Word(v.c))
	links.Slash = true
	v.c.Emit(effect.Effect{Kind: effect.Delete, Target: links, Recursive: true})
}

func removeProperty(v *invocation) value {
	for _, it := range v.subjects() {
		if name, _ := drive(it.Text); name != "" {
			winarg.DeleteFromRegistry(v.c, it.Shown(), true)
		}
	}
	return nil
}

// transfer reports e for each source and destination.
func (v *invocation) transfer(e effect.Effect) value {
	for _, from := range v.files(v.subjects()) {
		if from.Glob && from.Select == nil && v.filters() {
			from = v.filtered(winarg.SearchFor(v.c, from, 1)).Word(v.c)
		}
		if v.has("tosession") {
			v.c.Do(effect.Send, from)
			continue
		}
		for _, to := range v.destination("destination", ".") {
			if e.Target, e.Dest = v.c.Target(from), v.c.Target(to); v.spend(statementCost) {
				v.c.Emit(e)
			}
		}
	}
	return nil
}

func copyItem(v *invocation) value {
	return v.transfer(effect.Effect{Kind: effect.Copy, Recursive: v.on("recurse")})
}

// moveItem replaces a file only with -Force. On Unix, mv is the program.
func moveItem(v *invocation) value {
	return v.transfer(effect.Effect{Kind: effect.Move, Recursive: true, Placing: effect.Placing{NoClobber: !v.on("force") && v.name != "mv"}})
}

func renameItem(v *invocation) value {
	for _, from := range v.files(v.subjects()) {
		for _, name := range v.destination("newname", "") {
			if !from.Glob && v.spend(statementCost) {
				winarg.Rename(v.c, from, name)
			}
		}
	}
	return nil
}

func newItem(v *invocation) (out value) {
	itemType := strings.ToLower(slices.Concat(v.named["itemtype"], v.named["type"]).String())
	content, names := slices.Concat(v.named["value"], v.named["target"], v.input), v.named["path"]
	if v.name == "mkdir" || v.name == "md" {
		itemType, names = "directory", slices.Concat(append(v.extra, names)...)
	}
	if v.has("name") && names == nil {
		names = v.named["name"]
	} else if v.has("name") {
		names = v.joinPath(names, []value{v.named["name"]})
	}
	for _, path := range v.paths(v.c, names, false) {
		switch {
		case !v.spend(content.size()):
		case strings.HasPrefix(itemType, "d"):
			v.c.Do(effect.MakeDir, path)
		case wordlist.Has("junction symboliclink hardlink", itemType):
			v.followsLinks = v.followsLinks || itemType == "junction"
			target := v.c.Target(winarg.Path(v.c, v.atHome(content.joined(" "))))
			v.c.Emit(effect.Effect{Kind: effect.Link, Target: target, Dest: v.c.Target(path), Placing: effect.Placing{Onto: true, NoClobber: !v.on("force")}})
		case v.on("force") || content != nil && v.c.Type(path) == effect.Missing:
			v.c.Write(effect.Overwrite, path, content.stream())
		default:
			v.c.Do(effect.Touch, path)
		}
		out = append(out, full(v.c, path))
	}
	return out
}

// writeContent is Set-Content, Add-Content, Clear-Content and Set-Item.
func writeContent(v *invocation) value {
	kind, content := effect.Overwrite, v.named["value"]
	if strings.HasPrefix(v.name, "a") {
		kind = effect.Append
	}
	if content == nil && (v.has("path") || v.has("literalpath")) {
		content = v.input
	}
	for _, it := range v.subjects() {
		if name, rest := drive(it.Text); name == "env" {
			v.set("env:"+rest, content)
		}
	}
	v.write(kind, v.files(v.subjects()), content)
	if v.on("passthru") {
		return content
	}
	return nil
}

func (v *invocation) write(kind effect.Kind, paths []command.Word, content value) {
	stream := content.stream()
	for _, path := range paths {
		if v.spend(len(stream.Sources) * itemCost) {
			v.c.Write(kind, path, stream)
		}
	}
}

// outFile is Out-File, Tee-Object and the Export cmdlets.
func outFile(v *invocation) value {
	kind, content := effect.Overwrite, slices.Concat(v.input, v.named["inputobject"])
	paths := v.paths(v.c, slices.Concat(v.named["filepath"], v.named["path"], v.named["literalpath"]), false)
	if v.on("append") {
		kind = effect.Append
	} else if v.on("noclobber") {
		paths = slices.DeleteFunc(paths, func(path command.Word) bool { return v.c.Type(path) != effect.Missing })
	}
	v.write(kind, paths, content)
	if v.has("variable") {
		v.set(v.named["variable"].String(), content)
	}
	if strings.HasPrefix(v.name, "tee") {
		return content
	}
	return nil
}

func compressArchive(v *invocation) value {
	content := unknown()
	for _, path := range v.files(v.subjects()) {
		content[0].Sources = append(content[0].Sources, v.c.Target(path))
	}
	v.write(effect.Overwrite, v.destination("destinationpath", ""), content)
	return nil
}

func setACL(v *invocation) value {
	for _, path := range v.files(v.subjects()) {
		// Folders pass their permissions down.
		v.c.Emit(effect.Effect{Kind: effect.Chmod, Target: v.c.Target(path), Recursive: true})
	}
	return nil
}
