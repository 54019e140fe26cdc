package facts

import (
	"slices"
	"strings"
)

// merged reports whether the changes up to tip have reached a main line under
// other commit ids, by a squash or a rebase.
func (f *Facts) merged(r *repo, tip, ref, rev string) bool {
	lines := []string{"refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/remotes/origin/master",
		"refs/heads/main", "refs/heads/master", "refs/heads/develop", "refs/remotes/origin/develop"}
	if current := f.branch(r); current != "" {
		lines = append(lines, "refs/heads/"+current)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return line == ref || strings.HasPrefix(ref, "refs/remotes/") && strings.HasSuffix(line, "/HEAD")
	})
	if safeRev(rev) {
		lines = append(lines, rev)
	}
	out, _ := f.git(r.root, nil, slices.Concat([]string{"rev-list", "--ignore-missing", "--no-walk"}, lines, []string{"--"})...)
	return slices.ContainsFunc(strings.Fields(out), func(line string) bool { return f.mergedInto(r, tip, line) })
}

func (f *Facts) mergedInto(r *repo, tip, line string) bool {
	base, err := f.git(r.root, nil, "merge-base", tip, line)
	if base = strings.TrimSpace(base); err != nil || base == line {
		return false
	}
	if picks, err := f.git(r.root, nil, "cherry", line, tip); err == nil && picks != "" && !strings.Contains(picks, "+") {
		return true
	}
	names, _ := f.git(r.root, nil, "diff-tree", "-r", "-z", "--name-only", base, tip)
	if names == "" {
		return false
	}
	if differing, err := f.git(r.root, nil, "diff-tree", "-r", "-z", "--name-only", line, tip); err == nil && !overlap(names, differing) {
		return true
	}
	// The line has moved on since, so look for the squashed commit by its patch.
	first, _, _ := strings.Cut(names, "\x00")
	commits, _ := f.git(r.root, nil, "rev-list", "--no-merges", "--max-count=200", base+".."+line, "--", ":(literal)"+first)
	if commits == "" {
		return false
	}
	patches, _ := f.git(r.root, []byte(tip+" "+base+"\n"+commits), "diff-tree", "--stdin", "-p", "-U0", "--full-index")
	ids, _ := f.git(r.root, []byte(patches), "patch-id", "--stable")
	own, others, _ := strings.Cut(ids, " ")
	return own != "" && strings.Contains(others, "\n"+own+" ")
}

// overlap reports whether two NUL-separated lists share a name.
func overlap(a, b string) bool {
	names := map[string]bool{}
	for name := range strings.SplitSeq(a, "\x00") {
		names[name] = name != ""
	}
	return slices.ContainsFunc(strings.Split(b, "\x00"), func(name string) bool { return names[name] })
}
