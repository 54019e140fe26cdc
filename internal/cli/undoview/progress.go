package undoview

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"hookbelt/internal/sys/terminal"
)

// progressEvery is how often the line is drawn. A restore that is over sooner shows none.
const progressEvery = 250 * time.Millisecond

// Progress is a line on a terminal that counts the files of a long restore.
type Progress struct {
	mu        sync.Mutex
	done, all int

	stop    chan struct{}
	drawing sync.WaitGroup
}

// StartProgress draws on w until Stop, if w is a terminal.
func StartProgress(w io.Writer) *Progress {
	p := &Progress{stop: make(chan struct{})}
	if terminal.Of(w).Attached {
		p.drawing.Go(func() { p.draw(w) })
	}
	return p
}

// Count notes how far the restore is. Any goroutine may call it.
func (p *Progress) Count(done, all int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = max(p.done, done)
	p.all = all
}

// Stop wipes the line.
func (p *Progress) Stop() {
	close(p.stop)
	p.drawing.Wait()
}

func (p *Progress) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.all == 0 {
		return "Restoring..."
	}
	return fmt.Sprintf("Restoring: %d of %d files", p.done, p.all)
}

// draw uses no escape sequence, so it suits any terminal. The text never gets shorter.
func (p *Progress) draw(w io.Writer) {
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	text := ""
	for {
		select {
		case <-ticker.C:
			text = p.text()
			fmt.Fprint(w, "\r"+text)
		case <-p.stop:
			if text != "" {
				fmt.Fprint(w, "\r"+strings.Repeat(" ", len(text)+len("^C"))+"\r")
			}
			return
		}
	}
}
