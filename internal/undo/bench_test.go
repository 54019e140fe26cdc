//go:build unix

package undo_test

import (
	"os"
	"testing"

	"hookbelt/internal/config"
	"hookbelt/internal/dev/hooktest"
)

// compare times the guard on one command with undo on and off. The store is
// emptied of content before each run, so that every file is really copied.
func (s *session) compare(b *testing.B, command string) {
	argv, stdin := []string{hooktest.Binary(b, "bash-guard")}, s.pre(command)
	empty := func() {
		content := s.ConfigDir + "/hookbelt/undo/v1/content"
		hooktest.Must(b, os.RemoveAll(content))
		hooktest.Must(b, os.RemoveAll(s.ConfigDir+"/hookbelt/undo/v1/tally"))
		hooktest.Must(b, os.MkdirAll(content, 0o700))
	}
	figures := s.Compare(b,
		hooktest.Contender{Name: "on", Argv: argv, Stdin: stdin, Before: empty},
		hooktest.Contender{Name: "off", Argv: argv, Stdin: stdin, Before: empty, Env: []string{config.Undo.Variable() + "=false"}},
	)
	b.ReportMetric((figures["on"].Median-figures["off"].Median).Seconds()*1000, "added-ms")
	b.ReportMetric(figures["on"].Median.Seconds()*1000, "on-ms")
}

func BenchmarkOrdinaryCommand(b *testing.B) { newProject(b).compare(b, "go test ./... | tail") }

func BenchmarkSaveOneSmallFile(b *testing.B) { newProject(b).compare(b, "rm notes.txt") }

func BenchmarkSave1000Files(b *testing.B) { benchmarkFolder(b, 1000) }

func BenchmarkSave10000Files(b *testing.B) { benchmarkFolder(b, 10_000) }

func benchmarkFolder(b *testing.B, files int) {
	s := newProject(b)
	s.fillFolder("many", files, 10<<10)
	s.compare(b, "rm -r many")
	if s.judge("rm -r many"); s.stored() != files {
		b.Fatalf("%d of %d files were saved", s.stored(), files)
	}
}
