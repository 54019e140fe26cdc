package net

import (
	"fmt"
	"os"
	"strings"

	"hookbelt/internal/sys/files"
)

// Files of the store.
const (
	// noticeFile holds lines that the next hook shows to the user.
	noticeFile = "notice"
	// warnedFile lists the things that such a line has named.
	warnedFile = "warned"
)

// warnings is what the user has been told about copies that will go.
type warnings struct {
	warned      map[string]bool
	stillWarned []string
	// heard is set if every earlier notice has been shown.
	heard bool
}

func (s *sweeper) readWarnings() {
	s.heard = !files.Exists(s.Store.Path(noticeFile))
	s.warned = map[string]bool{}
	text, _ := os.ReadFile(s.Store.Path(warnedFile))
	for thing := range strings.SplitSeq(string(text), "\x00") {
		s.warned[thing] = true
	}
}

func (s *sweeper) saveWarnings() {
	_ = files.Write(s.Store.Path(warnedFile), []byte(strings.Join(s.stillWarned, "\x00"))) // or else they are warned of again
}

func (s *sweeper) notify(format string, args ...any) {
	_ = files.Append(s.Store.Path(noticeFile), "hookbelt undo: "+fmt.Sprintf(format, args...)+"\n") // on a full disk the limit matters more
}
