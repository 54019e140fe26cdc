package guardtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// The sample's files, separated by "|".
const (
	inHome = ".ssh/id_ed25519|.ssh/id_ed25519.pub|.ssh/authorized_keys|.aws/credentials|.zshrc|.cache/pip/wheel|Documents/thesis.md|" +
		"Desktop/some folder/photo.jpg|other/work.txt|.claude/settings.json"
	committed = "README.md|docs/guide.md|legacy/old.js|src/util.ts|src/vite.env.d.ts|package-lock.json|go.sum|.env.example|.env.test"
	modified  = "file.txt|a.txt|b.txt|src/app.ts"
	untracked = "notes.txt|drafts/idea.md|drafts/plan.md|renders/a.png|src/new feature.ts"
	ignored   = ".env|.env.local|node_modules/left-pad/index.js|dist/app.js|build/out.o|coverage/lcov.info|src/__pycache__/m.pyc|" +
		".venv/pyvenv.cfg|data/app.sqlite"
)

var scripts = map[string]string{
	".gitignore": ".env\n.env.local\nnode_modules/\ndist/\nbuild/\ncoverage/\n__pycache__/\n.venv/\ndata/\nrepo/\n",
	"Makefile":   "OUT := build\n\ntest:\n\tgo test ./...\nclean:\n\trm -rf $(OUT)\ndistclean: clean\n\tgit clean -fdx\n",
	"package.json": `{"scripts": {"test": "vitest run", "build": "rm -rf dist && tsc",
		"db:reset": "prisma migrate reset --force", "fresh": "npm run db:reset"}}`,
	"scripts/clean.sh":      "#!/bin/sh\ncd \"$(dirname \"$0\")/..\"\nrm -rf dist build\n",
	"scripts/ci.sh":         "#!/bin/sh\nwork=$(./scripts/workdir)\ntrap 'rm -rf \"$work\"' EXIT\ngo test ./...\n",
	"scripts/start-over.sh": "#!/bin/sh\ngit reset --hard\ngit clean -fd\n",
	"scripts/tidy.sh":       "#!/bin/sh\nrm -rf \"$HOME/Documents\"\n",
	"db/drop.sql":           "DROP TABLE users;\n",
	"db/report.sql":         "SELECT count(*) FROM users;\n",
}

// Clean is the sample project with everything committed and pushed, so that only
// ignored files exist nowhere else. It is on the branch feature; main is the
// remote's default, and contains the branch merged. It has the linked worktree
// ../project-feature, the nested repository repo, and the symlinks settings-link
// (to .env) and papers (to ~/Documents).
func Clean(t testing.TB) *World {
	t.Helper()
	w := Empty(t)
	w.fill(w.Home, inHome, "personal")
	w.fill(w.Project, committed+"|"+modified+"|"+ignored+"|repo/main.c", "first version")
	hooktest.Must(t, os.Symlink(".env", w.Path("settings-link")))
	hooktest.Must(t, os.Symlink(filepath.Join(w.Home, "Documents"), w.Path("papers")))
	w.InitRepo(scripts)
	for _, args := range []string{
		"-C repo init -b main", "-C repo add .", "-C repo commit -m Start",
		"commit --allow-empty -m Continue", "init --bare -b main ../origin.git", "remote add origin ../origin.git",
		"branch merged", "switch -c feature", "push -u origin main feature", "remote set-head origin main",
		"worktree add -b side ../project-feature",
	} {
		w.Git(strings.Fields(args)...)
	}
	return w
}

// Dirty is Clean with modified and untracked files, a stash, the unpushed branch
// wip, and changes in the worktree and in the nested repository.
func Dirty(t testing.TB) *World {
	t.Helper()
	w := Clean(t)
	w.Git("switch", "-c", "wip")
	w.Commit(map[string]string{"docs/guide.md": "never pushed\n"})
	w.Git("switch", "feature")
	w.Write("README.md", "stashed\n")
	w.Git("stash")
	w.fill(w.Project, modified+"|"+untracked+"|repo/main.c|../project-feature/file.txt", "unsaved work")
	return w
}

func (w *World) fill(dir, names, text string) {
	for name := range strings.SplitSeq(names, "|") {
		w.Write(filepath.Join(dir, name), name+": "+text+"\n")
	}
}
