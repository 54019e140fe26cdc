package audit

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/sys/files"
)

// batchSize is how many lines are decoded at once.
const batchSize = 1024

// Files lists the log's files that can hold records from since on, oldest first.
func Files(since time.Time) ([]string, error) {
	if Dir() == "" {
		return nil, errors.New("find the audit log: neither CLAUDE_CONFIG_DIR nor a home folder is set")
	}
	entries, err := os.ReadDir(Dir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read the audit log: %w", err)
	}
	var paths []string
	for _, e := range entries {
		start, dated := fileDay(e.Name())
		if strings.HasSuffix(e.Name(), extension) && !e.IsDir() && (!dated || start.Add(day).After(since)) {
			paths = append(paths, filepath.Join(Dir(), e.Name()))
		}
	}
	return paths, nil
}

// Visit receives a record and its line, without the line end.
type Visit func(r *Record, line string) error

// Reader reads log files a batch of lines at a time. Reading a file again yields
// only what was added since. The zero value is ready for use.
type Reader struct {
	// Live leaves a last line without a line end for the next reading, since
	// its writer may still be at work.
	Live bool
	// Raw is for visitors that need the lines alone. They get empty records.
	Raw bool
	// Ignore, if set, picks the records that are not worth decoding.
	Ignore func(line string, when time.Time) bool
	// Damaged counts the lines that were skipped because they are no record.
	Damaged int

	offsets map[string]int64
}

// Skip takes all that a file holds now as read.
func (r *Reader) Skip(file string) {
	if info, err := os.Stat(file); err == nil {
		r.advance(file, info.Size())
	}
}

func (r *Reader) advance(file string, offset int64) {
	if r.offsets == nil {
		r.offsets = map[string]int64{}
	}
	r.offsets[file] = offset
}

// Read visits a file's records in order, until visit returns an error.
func (r *Reader) Read(file string, visit Visit) error {
	f, info, err := files.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // it has been pruned
	} else if err != nil {
		return fmt.Errorf("read the audit log: %w", err)
	}
	defer func() { _ = f.Close() }()
	offset := r.offsets[file]
	if info.Size() < offset {
		offset = 0 // the user emptied or replaced it
	}

	in := bufio.NewReader(io.NewSectionReader(f, offset, math.MaxInt64))
	var batch []string
	for atEnd := false; !atEnd; {
		text, err := in.ReadBytes('\n')
		atEnd = errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return fmt.Errorf("read the audit log: %w", err)
		}
		if !atEnd || !r.Live {
			offset += int64(len(text))
			if line := strings.TrimSpace(files.Text(text)); r.wants(line) {
				batch = append(batch, line)
			}
		}
		if atEnd || len(batch) == batchSize {
			if err := r.visitAll(batch, visit); err != nil {
				return err
			}
			batch = nil
		}
	}
	r.advance(file, offset)
	return nil
}

// wants reports whether a line is a record to visit, and counts it if it is damaged.
func (r *Reader) wants(line string) bool {
	when, err := time.Parse(time.RFC3339, gjson.Get(line, "time").Str)
	if err == nil && gjson.Get(line, "v").Num >= 1 && gjson.Valid(line) {
		return r.Ignore == nil || !r.Ignore(line, when)
	}
	if line != "" {
		r.Damaged++
	}
	return false
}

// visitAll decodes on every processor, since that is most of the cost of a reading.
func (r *Reader) visitAll(lines []string, visit Visit) error {
	const share = 64 // lines for each goroutine
	records := make([]Record, len(lines))
	var wg sync.WaitGroup
	for from := 0; from < len(lines) && !r.Raw; from += share {
		wg.Go(func() {
			for i := from; i < min(from+share, len(lines)); i++ {
				Decode(lines[i], &records[i])
			}
		})
	}
	wg.Wait()
	for i, line := range lines {
		if err := visit(&records[i], line); err != nil {
			return err
		}
	}
	return nil
}
