package facts

import (
	"encoding/binary"
	"os"
	"slices"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
)

// withHiddenEdits adds the edits that git status leaves out, because their files
// are marked assume-unchanged or skip-worktree. within limits it to a pathspec.
func (f *Facts) withHiddenEdits(r *repo, within []string, changes []change) ([]change, error) {
	if !r.mayHideEdits() {
		return changes, nil
	}
	out, err := f.git(r.root, append([]string{"ls-files", "-z", "-v", "--stage"}, within...)...)
	if err != nil {
		return nil, err
	}
	var marked []change
	var paths []string
	for _, record := range records(out) {
		// The tag is S under skip-worktree, and in lower case under assume-unchanged.
		head, path, _ := strings.Cut(record, "\t")
		if strings.IndexAny(head, "hSs") != 0 {
			continue
		}
		fields := strings.Fields(head)
		tag, mode, blob := fields[0], fields[1], fields[2]
		if strings.HasPrefix(mode, "100") && onDisk(fspath.Child(r.root, path)) { // a regular file
			marked = append(marked, change{path: path, unsaved: unsaved{work: true, hidden: true}, skipped: tag != "h", blob: blob})
			paths = append(paths, path)
		}
	}
	blobs, err := f.blobsOnDisk(r, paths)
	if timedOut(err) {
		return nil, err
	}
	reported := len(changes)
	for i, ch := range marked {
		if i < len(blobs) && blobs[i] == ch.blob {
			continue
		}
		if at, found := slices.BinarySearchFunc(changes[:reported], ch, byPath); found {
			changes[at].work, changes[at].hidden = true, true
		} else {
			changes = append(changes, ch)
		}
	}
	slices.SortFunc(changes, byPath)
	return changes, nil
}

// losingHidden adds the hidden edits that a command overwrites even though it takes
// care of every change that it sees, as git stash and a plain git rm do.
func (f *Facts) losingHidden(r *repo, op *effect.GitOp, specs pathspecs, loss *tally) {
	// A stash ends with a hard reset, unless it takes only some paths or the index.
	stashes := op.Action == effect.GitStash
	resets := op.Takes.Unstaged && len(op.Paths) == 0
	if stashes && !resets || !r.mayHideEdits() {
		return
	}
	changes, err := f.changes(r, specs.scope())
	loss.fail(err)
	if stashes && !f.makesStash(r, &step{op: *op, specs: specs, time: f.journal.tick()}) {
		return
	}
	for _, ch := range changes {
		if ch.hidden && !ch.skipped && specs.match(ch.path) {
			f.discardFile(r, &effect.GitOp{Action: effect.GitDiscard}, ch, ch.unsaved, loss)
		}
	}
}

// blobsOnDisk is the id that each file would get in git. The list ends at one
// that cannot be read. git diff would be simpler, but it writes the index.
func (f *Facts) blobsOnDisk(r *repo, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	var quoted strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, path := range paths {
		quoted.WriteString(`"` + escape.Replace(path) + "\"\n")
	}
	out, err := f.gitWithInput(r.root, []byte(quoted.String()), "hash-object", "--stdin-paths")
	return strings.Fields(out), err
}

func (r *repo) mayHideEdits() bool {
	index, err := os.ReadFile(git.Dir(r.root) + "/index")
	return err == nil && !isPlainIndex(index)
}

// isPlainIndex reports whether an index surely marks no file, which saves nearly
// every call a second process. It reads only the usual form of gitformat-index(5):
// version 2, which has no room for skip-worktree, with SHA-1 ids.
func isPlainIndex(index []byte) bool {
	const signature, header = "DIRC\x00\x00\x00\x02", 12 // the header ends with the number of entries
	const flagsAt, nameAt, alignment = 60, 62, 8         // within an entry
	const assumeUnchanged, nameLength = 0x8000, 0x0fff   // masks of its flags
	if len(index) < header || string(index[:len(signature)]) != signature {
		return false
	}
	entry := index[header:]
	for range binary.BigEndian.Uint32(index[len(signature):]) {
		if len(entry) < nameAt {
			return false
		}
		flags := int(binary.BigEndian.Uint16(entry[flagsAt:]))
		end := nameAt + flags&nameLength
		size := end + alignment - end%alignment // padded with at least one NUL
		if flags&assumeUnchanged != 0 || end == nameAt || size > len(entry) || entry[end] != 0 {
			return false
		}
		entry = entry[size:]
	}
	return true
}
