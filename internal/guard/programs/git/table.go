package git

import "hookbelt/internal/guard/command"

type subcommand struct {
	names string
	flags command.Flags
	run   func(*git)
}

const (
	fromFile     = " --pathspec-from-file"
	commitValued = "-m -F -C -c -t --message --file --author --date --reuse-message --reedit-message --fixup --squash --template " +
		"--trailer --cleanup"
)

// Long lists the options that matter, so that their abbreviations are known.
var subcommands = []subcommand{
	{"reset", command.Flags{Valued: fromFile, Long: "--hard --soft --mixed --merge --keep --patch --recurse-submodules --help"}, reset},
	{"checkout", command.Flags{Valued: "-b -B -U --orphan --conflict --unified --inter-hunk-context" + fromFile,
		Long: "--force --ours --theirs --merge --patch --detach --track --recurse-submodules --help"}, checkout},
	{"switch", command.Flags{Valued: "-c -C --create --force-create --orphan --conflict",
		Long: "--force --discard-changes --detach --help"}, switchTo},
	{"restore", command.Flags{Valued: "-s -U --source --conflict --unified --inter-hunk-context" + fromFile,
		Long: "--staged --worktree --no-staged --no-worktree --ours --theirs --merge --patch --recurse-submodules --help"}, restore},
	{"checkout-index", command.Flags{Long: "--force --all --prefix --stdin"}, checkoutIndex},
	{"read-tree", command.Flags{Long: "--reset --dry-run"}, readTree},
	{"clean", command.Flags{Valued: "-e --exclude", Long: "--force --dry-run --no-dry-run --interactive --help"}, clean},
	{"rm", command.Flags{Valued: fromFile, Long: "--force --cached --no-cached --dry-run --no-dry-run --help"}, remove},
	{"mv", command.Flags{Long: "--force --dry-run --help"}, move},
	{"add stage", command.Flags{Valued: "--chmod" + fromFile,
		Long: "--all --update --force --dry-run --patch --interactive --intent-to-add --help"}, add},
	{"commit", command.Flags{Valued: commitValued + fromFile, Attached: "-S -u",
		Long: "--all --amend --dry-run --patch --include --help"}, commit},
	{"stash", command.Flags{Valued: "-m --message" + fromFile, Long: "--include-untracked --all --staged --patch --help"}, stash},

	{"branch", command.Flags{Valued: "-u --set-upstream-to --format --sort --contains --points-at",
		Long: "--delete --force --move --copy --remotes --list --show-current --help"}, branch},
	{"tag", command.Flags{Valued: "-m -F -u --message --file --local-user --cleanup --trailer --sort --format --contains --points-at"}, tag},
	{"merge", command.Flags{Valued: "-m -s -X -F --message --file --strategy --strategy-option --into-name", Long: "--abort"}, merge},
	{"cherry-pick revert am", command.Flags{Long: "--abort --skip"}, abort},
	{"log rev-list describe merge-base for-each-ref", command.Flags{}, listRevisions},
	{"update-ref", command.Flags{Valued: "-m"}, updateRef},
	{"push", command.Flags{Valued: "-o --push-option --repo --receive-pack --exec --recurse-submodules",
		Long: "--force --force-with-lease --force-if-includes --no-force --delete --dry-run --mirror --all --branches --tags --help"}, push},
	{"reflog", command.Flags{Valued: "--expire --expire-unreachable"}, reflog},
	{"filter-branch filter-repo", command.Flags{}, filter},

	{"worktree", command.Flags{Valued: "-b -B --reason", Long: "--force --help"}, worktree},
	{"submodule", command.Flags{Ordered: true}, submodule},
	{"init", command.Flags{Valued: "-b --initial-branch --template --separate-git-dir --object-format --ref-format"}, initialize},
	{"clone", command.Flags{Valued: "-b -o -c -j -u --branch --origin --depth --config --reference --filter --jobs --template " +
		"--separate-git-dir --shallow-since --shallow-exclude --revision"}, clone},
	{"rebase", command.Flags{Valued: "-x -s -X --exec --onto --strategy --strategy-option", Long: "--abort --skip"}, rebase},
	{"bisect", command.Flags{Ordered: true}, bisect},
	{"rev-parse", command.Flags{}, revParse},
	{"diff diff-index diff-files", command.Flags{}, diff},
	{"status", command.Flags{Attached: "-u"}, status},
	{"apply", command.Flags{Long: "--reverse --cached --check"}, apply},
	{"grep", command.Flags{}, readUntracked},
	{"credential", command.Flags{}, credential},
}
