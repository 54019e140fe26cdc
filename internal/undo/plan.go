package undo

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"hookbelt/internal/sys/fspath"
)

// Plan is what a restore would do, or what it did.
type Plan struct {
	Entry *Entry
	// Steps are the items that differ from the disk.
	Steps []Step
	// Backup is the ID of the entry that holds what Apply replaced, if anything.
	Backup string
	// Reversible is set if git lacks some of that, which makes it the latest loss.
	Reversible bool

	history *History
	items   []Item
	guessed bool // the user did not name the entry
	settled bool
}

// Step restores one item.
type Step struct {
	Item
	// Replaces is set if something else is there now.
	Replaces bool
	// Branch is the branch made for a Ref whose own name has moved on.
	Branch string
	// Err is why the step cannot be taken, or failed.
	Err error

	obstacle string // what must be removed first: a folder at Path, or a file above it
	current  Item   // what a Staged step replaces in the index, or a Ref's tip
}

// judge compares the items with the disk.
func (p *Plan) judge(ctx context.Context) {
	p.Steps = slices.Concat(judgeRefs(ctx, p.of(Ref)), p.judgeFiles(ctx))
	p.dropLaterWork(ctx)
}

func (p *Plan) judgeFiles(ctx context.Context) []Step {
	c, way := newCopier(), map[string]obstacle{}
	var steps []Step
	for _, item := range p.of(File, Symlink, Folder) {
		info, err := os.Lstat(item.Path)
		if err == nil && c.matches(ctx, item, info) {
			continue
		}
		step := Step{Item: item, Replaces: err == nil}
		switch above := p.Entry.obstacleAbove(fspath.Dir(item.Path), way); {
		case above.err != nil:
			step.Err = above.err
		case above.path != "":
			step.Replaces, step.obstacle = true, above.path
		case err != nil && !absent(err):
			step.Err = cause(err)
		case err == nil && info.IsDir() != (item.Kind == Folder):
			step.obstacle = item.Path
		}
		steps = append(steps, step)
	}
	return append(steps, judgeStaged(ctx, p.of(Staged))...)
}

// dropLaterWork keeps a plain undo from taking for a loss what was done on
// purpose: edits after a restore, edits to a file that was never deleted, and
// edits to one that was committed just as it was copied.
func (p *Plan) dropLaterWork(ctx context.Context) {
	committed := p.committedSince(ctx)
	p.Steps = slices.DeleteFunc(p.Steps, func(s Step) bool {
		return p.settled && (s.Replaces || s.Err != nil || s.Kind == Staged) ||
			p.guessed && (s.survived() || s.Replaces && committed(s.Item))
	})
}

// survived reports whether a file that was to be deleted is still that very file.
func (item Item) survived() bool {
	return item.Kind == File && item.object != "" && identityOf(item.Path) == item.object
}

func (p *Plan) of(kinds ...Kind) []Item {
	return slices.DeleteFunc(slices.Clone(p.items), func(item Item) bool { return !slices.Contains(kinds, item.Kind) })
}

// matches reports whether the disk holds what the item does. A folder's mode is
// restored with the folder, and is no loss by itself.
func (c *copier) matches(ctx context.Context, item Item, info fs.FileInfo) bool {
	now := describe(item.Path, info)
	switch {
	case now.Kind != item.Kind:
		return false
	case item.Kind != File:
		return now.Text == item.Text
	case now.mode != item.mode || info.Size() != item.content.size():
		return false
	}
	f, err := os.Open(item.Path)
	if err != nil {
		return false
	}
	defer release(f)
	same, _ := c.holds(ctx, item.content, f)
	return same
}

// An obstacle is what stands where a folder should be: a file at path, which can
// be saved and removed, or something that is reported as err.
type obstacle struct {
	path string
	err  error
}

// obstacleAbove checks dir and every folder above it, remembering each in known.
// A symlink is not replaced, since a folder may have been moved on purpose.
func (e *Entry) obstacleAbove(dir string, known map[string]obstacle) obstacle {
	found, ok := known[dir]
	if ok || fspath.IsRoot(dir) || fspath.Dir(dir) == dir {
		return found
	}
	if found = e.obstacleAbove(fspath.Dir(dir), known); found.path == "" && found.err == nil {
		switch info, err := os.Lstat(dir); {
		case absent(err):
		case err != nil:
			found.err = cause(err)
		case describe(dir, info).Kind == File:
			found.path = dir
		default:
			found.err = e.mayEnter(dir, info)
		}
	}
	known[dir] = found
	return found
}

// mayEnter accepts a folder, and a link that was there when the copy was taken:
// a Windows junction, which is not resolved then as a symlink is.
func (e *Entry) mayEnter(dir string, info fs.FileInfo) error {
	switch now := describe(dir, info); {
	case now.Kind == Folder:
		return nil
	case now.Kind != Symlink:
		return inTheWay(dir, "not a folder")
	case !slices.ContainsFunc(e.parents, func(was Item) bool { return was.Path == dir && was.Text == now.Text }):
		return inTheWay(dir, "now a symlink")
	}
	return nil
}

func inTheWay(path, what string) error {
	return fmt.Errorf("%s is %s; move it away and try again", path, what)
}
