package undo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/sys/termtext"
)

// submoduleMode marks an index entry that names a commit of another repository.
const submoduleMode = 0o160000

// byRepo groups things by their repository, keeping their order.
func byRepo[T any](things []T, repo func(T) string) iter.Seq2[string, []T] {
	return func(yield func(string, []T) bool) {
		var order []string
		groups := map[string][]T{}
		for _, thing := range things {
			key := repo(thing)
			if groups[key] == nil {
				order = append(order, key)
			}
			groups[key] = append(groups[key], thing)
		}
		for _, key := range order {
			if !yield(key, groups[key]) {
				return
			}
		}
	}
}

// gitFailed makes the copy partial, unless the failure ends the whole save.
func (s *saver) gitFailed(ctx context.Context, err error) error {
	if _, final := errors.AsType[refusal](err); final || err == nil {
		return err
	}
	if s.entry.Gap == "" {
		s.entry.Gap = termtext.Line(err.Error())
	}
	return ctx.Err()
}

func (s *saver) addFromGit(item Item, data []byte) {
	s.fromGit[len(s.entry.Items)] = data
	s.entry.Items = append(s.entry.Items, item)
}

func (s *saver) surveyStaged(ctx context.Context, all []effect.Staged) error {
	for repo, staged := range byRepo(all, func(e effect.Staged) string { return e.Repo }) {
		if err := s.gitFailed(ctx, s.readBlobs(ctx, resolve(repo), staged)); err != nil {
			return err
		}
	}
	return nil
}

func (s *saver) readBlobs(ctx context.Context, repo string, staged []effect.Staged) error {
	var items []Item
	var query []byte
	for _, e := range staged {
		mode, _ := strconv.ParseUint(e.Mode, 8, 32)
		item := Item{Kind: Staged, Path: repo, Name: e.Path, object: e.Blob, mode: uint32(mode)}
		if mode == submoduleMode {
			s.entry.Items = append(s.entry.Items, item)
			continue
		}
		items, query = append(items, item), append(query, e.Blob+"\n"...)
	}
	out, err := git.RunInput(ctx, repo, query, "cat-file", "--batch-check=%(objectsize)")
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(out)) {
		size, err := strconv.ParseInt(strings.TrimSpace(line), 10, 64)
		if err != nil {
			continue // a missing blob is reported below
		}
		if err := s.reserve(size); err != nil {
			return err
		}
	}
	if out, err = git.RunInput(ctx, repo, query, "cat-file", "--batch=%(objectsize)"); err != nil {
		return err
	}
	for _, item := range items {
		head, rest, _ := bytes.Cut(out, []byte("\n"))
		size, err := strconv.Atoi(string(head))
		if err != nil || size >= len(rest) {
			return fmt.Errorf("git does not have the staged version of %s", item.Name)
		}
		s.addFromGit(item, rest[:size])
		out = rest[size+1:]
	}
	return nil
}

func (s *saver) surveyRefs(ctx context.Context, all []effect.Ref) error {
	for repo, refs := range byRepo(all, func(r effect.Ref) string { return r.Repo }) {
		if err := s.gitFailed(ctx, s.packRefs(ctx, resolve(repo), refs)); err != nil {
			return err
		}
	}
	return nil
}

// packRefs copies the objects that only these refs hold, since git gc may
// remove them from the repository as soon as the refs are gone.
func (s *saver) packRefs(ctx context.Context, repo string, refs []effect.Ref) error {
	revs, err := revsOnlyOn(ctx, repo, refs)
	if err != nil {
		return err
	}
	// The estimate keeps a huge pack out of memory. git before 2.31 gives none.
	out, _ := git.RunInput(ctx, repo, revs, "rev-list", "--objects", "--disk-usage", "--stdin")
	estimate, _ := strconv.ParseInt(strings.TrimSpace(string(out)), 10, 64)
	if err := s.reserve(estimate); err != nil {
		return err
	}
	// With one thread the same commits give the same pack, which is kept once.
	pack, err := git.RunInput(ctx, repo, revs, "pack-objects", "--revs", "--stdout", "--quiet", "--threads=1")
	if err != nil {
		return err
	}
	for _, ref := range refs {
		s.addFromGit(Item{Kind: Ref, Path: repo, Name: ref.Name, Text: ref.Message, object: ref.Commit}, pack)
	}
	return s.reserve(int64(len(pack)) - estimate)
}

// revsOnlyOn lists the refs' commits, less those of the branches and tags that
// will remain. Of a remote only the default branch counts, as any fetch may
// prune the others.
func revsOnlyOn(ctx context.Context, repo string, refs []effect.Ref) ([]byte, error) {
	out, err := git.Run(ctx, repo, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes/*/HEAD")
	var revs []byte
	for _, ref := range refs {
		revs = append(revs, ref.Commit+"\n"...)
	}
	for line := range strings.Lines(string(out)) {
		commit, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !slices.ContainsFunc(refs, func(r effect.Ref) bool { return r.Name == name }) {
			revs = append(revs, "^"+commit+"\n"...)
		}
	}
	return revs, err
}
