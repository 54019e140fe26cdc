package services

import (
	"cmp"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
)

// isRemote recognises s3://bucket/key, remote:path and container:/path.
func isRemote(w command.Word) bool {
	before, _, found := strings.Cut(w.Text, ":")
	return found && !fspath.HasDrive(w.Text) && !strings.ContainsAny(before, `/\`)
}

// mayBeRemote includes a word whose start is unknown.
func mayBeRemote(w command.Word) bool { return isRemote(w) || effect.StartsWithHole(w.Text) }

// ends splits the operands of a copy. These programs have more options than a
// table can list, so operands at the end that follow a long option are taken for
// values, as long as two others remain.
func (r request) ends() (sources []command.Word, dest command.Word) {
	operands := r.operands()
	if len(operands) < 2 {
		return nil, command.Word{}
	}
	last := len(operands) - 1
	for i := len(r.rest) - 1; i > 0 && last > 1; i-- {
		if r.rest[i].Text != operands[last].Text {
			continue
		}
		if option := r.rest[i-1].Text; !strings.HasPrefix(option, "--") || strings.Contains(option, "=") || isRemote(operands[last]) {
			break
		}
		last--
	}
	return operands[:last], operands[last]
}

// copyObjects also serves a move, whose objects are safe at the other end.
func copyObjects(r request) {
	sources, dest := r.ends()
	for _, source := range sources {
		switch {
		case source.Text == "-":
			r.Expose(effect.Send, r.Stdin.Sources)
		case isRemote(source) && !mayBeRemote(dest):
			r.download(source, dest)
		case isRemote(source):
		case !mayBeRemote(dest):
			r.Transfer(effect.Copy, source, dest)
		case r.Type(source) != effect.Dir || !r.Has("--exclude --include --filter --exclude-from --filter-from -x"):
			r.Do(effect.Send, source)
		}
	}
}

func (r request) download(source, dest command.Word) {
	if dest.Text == "-" {
		return
	}
	if strings.HasSuffix(dest.Text, "/") || r.Type(dest) == effect.Dir {
		name := source.Text[strings.LastIndexAny(source.Text, ":/")+1:]
		if name == "" || name == "." {
			return
		}
		dest = dest.WithText(fspath.Child(dest.Text, name))
	}
	if r.Type(dest) != effect.Dir {
		r.Do(effect.Overwrite, dest)
	}
}

// mirrorObjects is a sync that deletes what its source lacks.
func mirrorObjects(r request) {
	sources, dest := r.ends()
	switch {
	case len(sources) == 0:
	case mayBeRemote(dest):
		r.Hazard(&command.StorageDelete, "delete the objects at "+withoutQuery(dest)+" that the source lacks")
		copyObjects(r)
	case isRemote(sources[0]):
		from := effect.Target{Path: effect.Hole, Shown: withoutQuery(sources[0]), Machine: &effect.Machine{Name: withoutQuery(sources[0])}}
		r.Emit(effect.Effect{Kind: effect.Mirror, Target: from, Dest: r.Target(dest), Recursive: true})
	default:
		r.Emit(effect.Effect{Kind: effect.Mirror, Target: r.Target(sources[0]), Dest: r.Target(dest), Recursive: true})
	}
}

// withoutQuery shows a URL without its login or signature.
func withoutQuery(w command.Word) string {
	text, _, _ := strings.Cut(withoutLogin(w.Shown()), "?")
	return text
}

// removeObjects is a delete that takes local paths as well.
func removeObjects(r request) {
	for _, target := range r.operands() {
		if mayBeRemote(target) {
			r.Hazard(&command.StorageDelete, "delete the stored objects at "+withoutQuery(target))
		} else {
			r.Delete(target, true)
		}
	}
}

// copyWithContainer is docker cp. What it copies in stays within reach.
func copyWithContainer(r request) {
	if sources, dest := r.ends(); len(sources) == 1 && isRemote(sources[0]) && !mayBeRemote(dest) {
		r.download(sources[0], dest)
	}
}

func uploadInput(r request) {
	r.Expose(effect.Send, r.Stdin.Sources)
}

// publish sends every operand, or else standard input.
func publish(r request) {
	for _, file := range r.operands() {
		if path, _, _ := strings.Cut(file.Text, "#"); path != "-" { // gh allows FILE#label
			r.Do(effect.Send, file.WithText(path))
		}
	}
	uploadInput(r)
}

// post sends the body of an issue, a comment or a release.
func post(r request) {
	r.Expose(effect.Send, command.Sources(r.Values("-b --body -n --notes")))
}

// pushToNew pushes the current branch to a repository that has nothing yet.
func pushToNew(r request) {
	source, _ := r.Value("--source")
	r.Run(command.Lits("git", "-C", cmp.Or(source.Text, "."), "push", "new-remote"))
}
