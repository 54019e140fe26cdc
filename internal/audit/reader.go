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
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/sys/files"
)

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

// Reader reads log files a line at a time. Reading a file again yields
// only what was added since. The zero value is ready for use.
type Reader struct {
	// Live leaves a last line without a line end for the next reading, since
	// its writer may still be at work.
	Live bool
	// Raw is for visitors that read the line itself, and saves most of the cost.
	// Their records hold only the time.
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
	for {
		text, err := in.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("read the audit log: %w", err)
		}
		if len(text) == 0 || err != nil && r.Live {
			r.advance(file, offset)
			return nil
		}
		offset += int64(len(text))
		if err := r.offer(strings.TrimSpace(files.Text(text)), visit); err != nil {
			return err
		}
	}
}

// offer visits a line, if it is a record that is not ignored.
func (r *Reader) offer(line string, visit Visit) error {
	when, _ := time.Parse(time.RFC3339, gjson.Get(line, "time").Str)
	record := &Record{Time: when}
	wanted := r.Ignore == nil || !r.Ignore(line, when)
	var isRecord bool
	if wanted && !r.Raw {
		isRecord = Decode(line, record)
	} else {
		isRecord = !when.IsZero() && gjson.Get(line, "v").Num >= 1 && gjson.Valid(line)
	}
	if isRecord && wanted {
		return visit(record, line)
	}
	if !isRecord && line != "" {
		r.Damaged++
	}
	return nil
}
