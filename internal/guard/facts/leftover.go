package facts

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// A name excuses build output, but not a repository, a secret or a database that
// somebody has left in it. The search for those goes level by level, since people
// leave things near the top, and it ends quietly: a large build is no reason to ask.

// maxInOutput bounds how many entries of build output one call looks through.
const maxInOutput = 50_000

// outputFolder is a folder of build output that is still to be looked through.
type outputFolder struct {
	path string
	// foreign marks a published package, whose keys and databases came with it.
	foreign bool
}

// leftovers collects what no build can make again, at or below a path of build output.
func (c *collector) leftovers(path, root string, standing effect.Standing) {
	info, err := os.Lstat(path)
	switch {
	case err != nil || c.Disposable(path, info.IsDir()):
		return
	case protect.SureOutput(strings.TrimPrefix(fspath.Dir(path), root)) || inMarkedFolder(path, root, standing):
		c.leftoverRepositories(path, 1)
		return
	case !info.IsDir():
		c.leftoverFile(path, root, standing, false)
		return
	}
	queue := []outputFolder{{path: path}}
	for ; len(queue) > 0 && c.inOutput < maxInOutput && c.mayScan(); queue = queue[1:] {
		queue = append(queue, c.leftoversIn(queue[0], root, standing)...)
	}
}

// leftoversIn looks through one folder, and returns those in it that need a look too.
func (c *collector) leftoversIn(dir outputFolder, root string, standing effect.Standing) (below []outputFolder) {
	entries, _ := os.ReadDir(dir.path)
	c.inOutput += len(entries)
	has := func(such func(name string) bool) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return such(e.Name()) })
	}
	if has(func(name string) bool { return name == ".git" }) {
		c.nested(dir.path)
		return nil
	}
	unmistakable := protect.SureOutput(fspath.Base(dir.path)) || has(protect.IsOutputMarker)
	isPackage := has(isLicence)
	for _, e := range entries {
		path := fspath.Child(dir.path, e.Name())
		switch {
		case e.Type().IsRegular():
			c.leftoverFile(path, root, standing, dir.foreign)
		case !e.IsDir() || c.Disposable(path, true):
		case !unmistakable:
			below = append(below, outputFolder{path, dir.foreign || isPackage})
		case e.Name() == "src" || e.Name()[0] == '@': // pip's editable installs, and npm's scopes
			c.leftoverRepositories(path, 1)
		default:
			c.leftoverRepositories(path, 0)
		}
	}
	return below
}

func isLicence(name string) bool {
	return wordlist.HasAnyPrefix(name, "LICENSE", "LICENCE", "COPYING", "MIT-LICENSE")
}

// leftoverRepositories collects a repository at a path, or up to some levels below it.
func (c *collector) leftoverRepositories(path string, levels int) {
	if files.Exists(path+"/.git") && !onDisk(path) {
		c.nested(path)
		return
	}
	if levels == 0 || onDisk(path) {
		return
	}
	entries, _ := os.ReadDir(path)
	for _, e := range entries {
		if e.IsDir() {
			c.leftoverRepositories(fspath.Child(path, e.Name()), levels-1)
		}
	}
}

// leftoverFile collects a secret or a database. One that a tool seems to have put
// there is worth a copy, but not a question.
func (c *collector) leftoverFile(path, root string, standing effect.Standing, foreign bool) {
	name := fspath.Base(path)
	isDatabase := protect.IsDatabase(name)
	if !isDatabase && !protect.ByName(path).Secret() || protect.SureOutput(name) || c.Disposable(path, false) {
		return
	}
	byTool := foreign || isDatabase && inToolsFolder(strings.TrimPrefix(path, root))
	if !isDatabase && root != "" && !byTool { // a build may copy the project's .env
		original := fspath.Child(root, name)
		byTool = original != path && c.sameText(path, original)
	}
	if !byTool {
		c.add(path, standing)
	} else if c.counts(path) {
		c.loss.Spare = append(c.loss.Spare, path)
	}
}

// inToolsFolder reports whether a path lies in a cache, or in a tool's hidden folder
// such as .nx. Applications keep their data in .tmp.
func inToolsFolder(rel string) bool {
	return slices.ContainsFunc(strings.Split(fspath.Dir(rel), "/"), func(name string) bool {
		isOutput := protect.UsualFolder(name) || protect.OutputFolder(name)
		return isOutput && (name[0] == '.' && name != ".tmp" || strings.Contains(name, "cache"))
	})
}
