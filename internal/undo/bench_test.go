//go:build unix

package undo_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/undo/disk"
	"hookbelt/internal/undo/store"
)

var projectSizes = flag.String("files", "1000", "the sizes of project for BenchmarkLook, such as 1000,15000,150000")

// fill writes files of about 2 KB, fifteen to a folder and four folders deep.
func fill(s *hooktest.Sandbox, top string, files int) {
	for i := range files {
		name := fmt.Sprintf("%s/area%d/part%d/unit%d/source_file_%d.go", top, i/3375, i/225%15, i/15%15, i)
		s.Write(name, strings.Repeat(fmt.Sprintf("// line of file %d\n", i), 100))
	}
}

// settle has the inventory made, as the start of a session does in the background.
func settle(s *hooktest.Sandbox) {
	time.Sleep(50 * time.Millisecond) // past the clock's grain
	s.Run("undo-net", nil, "catch-up", s.Project, s.Project)
}

func bashCall(s *hooktest.Sandbox, event, command string) hooktest.Payload {
	return s.Payload(event+"-Bash").With("tool_input.command", command).With("tool_use_id", "toolu_bench")
}

// BenchmarkLook times the hooks around a program that the guard cannot read. Beside
// them is what other agents do instead: they add the project to a shadow repository
// before and after the call.
func BenchmarkLook(b *testing.B) {
	for size := range strings.SplitSeq(*projectSizes, ",") {
		b.Run(size, func(b *testing.B) {
			var files int
			_, err := fmt.Sscan(size, &files)
			hooktest.Must(b, err)
			s := hooktest.New(b)
			fill(s, "src", files)
			s.InitRepo(nil)
			s.Git("gc", "--quiet")
			shadow := []string{"git", "--git-dir=" + filepath.Join(s.Temp, "shadow"), "--work-tree=" + s.Project}
			s.Git("init", "--quiet", "--bare", filepath.Join(s.Temp, "shadow"))
			time.Sleep(time.Second) // git reads a file again if it is as new as the index
			settle(s)
			ownSpace := spaceOf(filepath.Join(s.ConfigDir, "hookbelt", "undo"))

			b.Run("nothing-changes", func(b *testing.B) { compareLooks(b, s, shadow, nil) })
			edits := 0
			b.Run("one-file-changes", func(b *testing.B) {
				compareLooks(b, s, shadow, func() {
					edits++
					s.Write("src/area0/part0/unit0/source_file_0.go", strings.Repeat("// line of file 0\n", 100+edits))
				})
				b.ReportMetric(float64(ownSpace)/store.Megabyte, "clean-store-MB")
			})
		})
	}
}

// compareLooks runs change, if there is one, between each contender's two halves.
func compareLooks(b *testing.B, s *hooktest.Sandbox, shadow []string, change func()) {
	const command = "./unknown-program"
	before := hooktest.Contender{Name: "before", Argv: []string{hooktest.Binary(b, "bash-guard")}, Stdin: bashCall(s, "PreToolUse", command)}
	after := hooktest.Contender{Name: "after", Argv: []string{hooktest.Binary(b, "formatter")}, Stdin: bashCall(s, "PostToolUse", command)}
	add := hooktest.Contender{Name: "add", Argv: append(slices.Clip(shadow), "add", "-A")}
	addAfter := hooktest.Contender{Name: "add-after", Argv: add.Argv}
	tree := hooktest.Contender{Name: "write-tree", Argv: append(slices.Clip(shadow), "write-tree")}
	treeAfter := hooktest.Contender{Name: "write-tree-after", Argv: tree.Argv}
	run := func(c hooktest.Contender) {
		cmd := s.Command(c.Argv[0], c.Argv[1:]...)
		cmd.Stdin = strings.NewReader(string(c.Stdin))
		s.Exec(cmd)
	}
	// Each contender starts from the state that a real call would leave it.
	then := func(earlier ...hooktest.Contender) func() {
		return func() {
			for _, c := range earlier {
				if c.Name != "" {
					run(c)
				} else if change != nil {
					change()
				}
			}
		}
	}
	var theCall hooktest.Contender
	before.Before = then(before, theCall, after)
	after.Before = then(before, theCall)
	add.Before = then(add, tree)
	tree.Before = then(add, tree, add)
	addAfter.Before = then(add, tree, theCall)
	treeAfter.Before = then(add, tree, theCall, add)

	f := s.Compare(b, before, after, add, tree, addAfter, treeAfter)
	ours := f["before"].Median + f["after"].Median
	theirs := f["add"].Median + f["write-tree"].Median + f["add-after"].Median + f["write-tree-after"].Median
	b.ReportMetric(ours.Seconds()*1000, "hookbelt-ms")
	b.ReportMetric(theirs.Seconds()*1000, "shadow-ms")
	b.ReportMetric(float64(ours)/float64(theirs), "of-shadow")
}

func spaceOf(top string) (space int64) {
	_ = filepath.WalkDir(top, func(path string, _ os.DirEntry, _ error) error {
		space += disk.Space(path)
		return nil
	})
	return space
}

// BenchmarkHistory times the commands that read a history of 10,000 entries.
func BenchmarkHistory(b *testing.B) {
	s := hooktest.New(b)
	s.InitRepo(map[string]string{"README.md": "text\n"})
	s.Write("notes.txt", "the only copy\n")
	s.Hook("bash-guard", bashCall(s, "PreToolUse", "./unknown-program"))
	hooktest.Must(b, os.Remove(s.Path("notes.txt")))
	s.Hook("formatter", bashCall(s, "PostToolUse", "./unknown-program"))

	// The loss is the oldest entry. The rest are like it, for other files.
	kept := store.In(filepath.Join(s.ConfigDir, "hookbelt"))
	journal, err := kept.ReadJournal()
	hooktest.Must(b, err)
	room := kept.Room(store.NoLimit)
	for i := range 10_000 - 1 {
		e := *journal.Entries[0]
		e.ID = store.NewID()
		edit := e.Changes[0]
		edit.After, edit.Loss = edit.Before, store.NoLoss
		first, second := edit, edit
		first.Path = s.Path(fmt.Sprintf("src/file_%d.go", i%500))
		second.Path = s.Path(fmt.Sprintf("src/file_%d_test.go", i%500))
		e.SetChanges([]store.Change{first, second})
		hooktest.Must(b, kept.Append(room, &e))
	}
	room.Close()

	cli := hooktest.Binary(b, "hookbelt")
	f := s.Compare(b,
		hooktest.Contender{Name: "list", Argv: []string{cli, "undo", "--list"}},
		hooktest.Contender{Name: "path", Argv: []string{cli, "undo", "notes.txt"}, Before: func() { _ = os.Remove(s.Path("notes.txt")) }})
	b.ReportMetric(f["list"].Median.Seconds()*1000, "list-ms")
	b.ReportMetric(f["path"].Median.Seconds()*1000, "path-ms")
}

// BenchmarkRestore times bringing back a folder of 10,000 files, beside cp -a of the same.
func BenchmarkRestore(b *testing.B) {
	s := hooktest.New(b)
	s.InitRepo(map[string]string{"README.md": "text\n"})
	fill(s, "drafts", 10_000)
	original, copied := filepath.Join(s.Temp, "original"), filepath.Join(s.Temp, "copy")
	s.Exec(s.Command("cp", "-a", s.Path("drafts"), original))
	settle(s)
	// Each contender makes its files just after as many were deleted, which slows ext4.
	f := s.Compare(b,
		hooktest.Contender{Name: "undo", Argv: []string{hooktest.Binary(b, "hookbelt"), "undo"}, Before: func() {
			s.Hook("bash-guard", bashCall(s, "PreToolUse", "./unknown-program"))
			hooktest.Must(b, os.RemoveAll(s.Path("drafts")))
			s.Hook("formatter", bashCall(s, "PostToolUse", "./unknown-program"))
		}},
		hooktest.Contender{Name: "cp", Argv: []string{"cp", "-a", original, copied}, Before: func() { hooktest.Must(b, os.RemoveAll(copied)) }})
	b.ReportMetric(f["undo"].Median.Seconds()*1000, "undo-ms")
	b.ReportMetric(float64(f["undo"].Median)/float64(f["cp"].Median), "of-cp")
}
