package audit

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookbelt/internal/sys/files"
)

// maxLine is far above the longest record. A longer line is damage.
const maxLine = 1 << 20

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

// Visit receives a record and its line, without the line end. The record is
// reused for the next line.
type Visit func(r *Record, line string) error

// Reader reads log files in constant memory. Reading a file again yields only
// what was added since. The zero value is ready for use.
type Reader struct {
	// Live leaves a last line without a line end for the next reading, since
	// its writer may still be at work.
	Live bool
	// Ignore, if set, picks the records that are not worth decoding.
	Ignore func(line string) bool
	// Damaged counts the lines that were skipped because they are no record.
	Damaged int

	offsets map[string]int64
	buf     *bufio.Reader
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
	f, offset, err := r.open(file)
	if f == nil {
		return err
	}
	defer func() { _ = f.Close() }()

	var record Record
	for {
		line, size, err := r.next()
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("read the audit log: %w", err)
		}
		if size == 0 || err != nil && r.Live {
			r.advance(file, offset)
			return nil
		}
		offset += size
		switch {
		case r.Ignore != nil && r.Ignore(line) && gjson.Valid(line) && gjson.Get(line, "v").Num > 0:
		case Decode(line, &record):
			if err := visit(&record, line); err != nil {
				return err
			}
		case line != "" || size >= maxLine:
			r.Damaged++
		}
	}
}

// open returns no file if it holds nothing new, or has been pruned.
func (r *Reader) open(file string) (*os.File, int64, error) {
	offset := r.offsets[file]
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == offset {
		return nil, 0, nil
	}
	if err == nil && info.Size() < offset {
		offset = 0 // the user emptied or replaced it
	}
	f, _, err := files.Open(file)
	if err != nil {
		return nil, 0, fmt.Errorf("read the audit log: %w", err)
	}
	if r.buf == nil {
		r.buf = bufio.NewReaderSize(nil, maxLine)
	}
	r.buf.Reset(io.NewSectionReader(f, offset, 1<<62))
	return f, offset, nil
}

// next returns a line, empty if it is over maxLine, and its size in the file.
func (r *Reader) next() (line string, size int64, err error) {
	text, err := r.buf.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return strings.TrimSpace(files.Text(text)), int64(len(text)), err
	}
	for size = int64(len(text)); errors.Is(err, bufio.ErrBufferFull); size += int64(len(text)) {
		text, err = r.buf.ReadSlice('\n')
	}
	return "", size, err
}
