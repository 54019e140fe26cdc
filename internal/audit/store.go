package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

// The log is a series of files named for their day in UTC and their part of
// that day. Rotation is the choice of a name: no file is ever renamed or
// rewritten, and a record is one appending write, which the system keeps whole.
// So writers need no lock, and none can hold up another.
const (
	folder      = "audit"
	extension   = ".jsonl"
	maxFileSize = 8 << 20
	day         = 24 * time.Hour
)

// Dir is the log's folder, which need not exist.
func Dir() string { return state.Path(folder) }

func fileName(t time.Time, part int) string {
	return fmt.Sprintf("%s.%03d%s", t.UTC().Format(time.DateOnly), part, extension)
}

// fileDay is the start of the day that a log file is named for.
func fileDay(name string) (start time.Time, ok bool) {
	date, _, _ := strings.Cut(name, ".")
	start, err := time.Parse(time.DateOnly, date)
	return start, err == nil && strings.HasSuffix(name, extension)
}

func appendLine(now time.Time, line []byte) error {
	f, size, err := openCurrent(now)
	if err != nil {
		return err
	}
	if endsMidLine(f, size) {
		line = append([]byte("\n"), line...)
	}
	_, err = f.Write(line)
	err = errors.Join(err, f.Close())
	if size == 0 {
		Prune(now)
	}
	return err
}

// openCurrent opens the day's first part that still has room.
func openCurrent(now time.Time) (*os.File, int64, error) {
	dir, err := state.Dir(folder)
	if err != nil {
		return nil, 0, err
	}
	for part := 0; ; part++ {
		f, err := os.OpenFile(filepath.Join(dir, fileName(now, part)), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			return nil, 0, err
		}
		info, err := f.Stat()
		if err == nil && info.Size() < maxFileSize {
			return f, info.Size(), nil
		}
		if err = errors.Join(err, f.Close()); err != nil {
			return nil, 0, err
		}
	}
}

// endsMidLine reports whether a crash or a full disk left a line unfinished,
// which would take the next record with it. Another writer's record can look
// the same while it is copied in, so the file is given a moment to grow.
func endsMidLine(f *os.File, size int64) bool {
	const patience = 40 * time.Millisecond
	var last [1]byte
	for wait := patience / 64; ; wait *= 2 {
		if _, err := f.ReadAt(last[:], size-1); err != nil || last[0] == '\n' {
			return false
		}
		if wait > patience {
			return true
		}
		time.Sleep(wait)
		if info, err := f.Stat(); err == nil {
			size = info.Size()
		}
	}
}

// Prune deletes the files that hold only records older than audit.keep_days.
// What it cannot delete waits for the next time.
func Prune(now time.Time) {
	settings := config.Load("")
	if settings.Err() != nil && settings.Audit == config.Defaults().Audit {
		return // the fault may hide a longer period
	}
	cutoff := now.Add(-time.Duration(settings.Audit.KeepDays) * day)
	files.Prune(Dir(), func(file fs.FileInfo) bool {
		start, isLog := fileDay(file.Name())
		// No record in a file is later than its day's end, or than its last write.
		return isLog && (start.Add(day).Before(cutoff) || file.ModTime().Before(cutoff))
	})
}
