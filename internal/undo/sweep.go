package undo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"hookbelt/internal/config"
	"hookbelt/internal/sys/files"
)

const (
	sweepEvery = time.Hour
	// sweepWait is how long a sweep waits for other saves. The last of them to
	// finish finds the lock free.
	sweepWait = time.Second
	// answerTime is the part of the caller's deadline that a sweep leaves alone.
	answerTime = 500 * time.Millisecond
)

// footprint is the room that a file takes on a usual disk.
func footprint(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

// charge adds to the tally, which spares a save from measuring the store. Room
// is charged before it is used, so the tally can only be too high.
func (s store) charge(space int64) error {
	f, err := os.OpenFile(s.path("tally"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(tallyLine(space))
	return errors.Join(err, f.Close())
}

func tallyLine(space int64) []byte { return fmt.Appendf(nil, "%d\t%d\n", time.Now().Unix(), space) }

func (s store) sweepIsDue(limits config.UndoLimits) bool {
	tally, _ := os.ReadFile(s.path("tally"))
	var space int64
	for line := range strings.Lines(string(tally)) {
		f := fields(strings.TrimSpace(line))
		if time.Since(time.Unix(f.number(10), 0)).Abs() > sweepEvery {
			return true
		}
		space += f.number(10)
	}
	return space > int64(limits.MaxTotalMB)*megabyte
}

// Expire removes the copies that are past the user's limits, so that none
// outstays them for want of a later save.
func Expire(ctx context.Context) {
	userStore().tidy(ctx, config.Load("").Undo, false, "")
}

// tidy sweeps if that is due, or to give back the room of a failed save. A
// sweep that fails harms nothing and stays due.
func (s store) tidy(ctx context.Context, limits config.UndoLimits, failed bool, spare string) {
	due := func() bool { return failed || s.sweepIsDue(limits) }
	if !due() {
		return
	}
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-answerTime))
		defer cancel()
	}
	wait, cancel := context.WithTimeout(ctx, sweepWait)
	defer cancel()
	_ = locked(wait, exclusive, func() error {
		if !due() { // another save had the lock first
			return nil
		}
		return s.sweep(ctx, limits, spare)
	})
}

// sweep removes the entries that are too old or no longer fit, and then the
// content that no entry names. It may be cut short at any point.
func (s store) sweep(ctx context.Context, limits config.UndoLimits, spare string) error {
	needed, space, err := s.survivors(ctx, limits, spare)
	if err != nil {
		return err
	}
	for _, part := range []string{"entries", "content"} {
		names, err := s.names(part)
		if err != nil {
			return err
		}
		slices.Sort(names)
		for _, name := range names {
			if needed[strings.TrimSuffix(name, settledSuffix)] {
				continue
			}
			if err := errors.Join(os.RemoveAll(s.path(part, name)), ctx.Err()); err != nil {
				return err
			}
		}
	}
	return files.Write(s.path("tally"), tallyLine(space))
}

// survivors returns the file names of the entries to keep and of their content,
// and the room that they take. The entry with the ID spare is always kept.
func (s store) survivors(ctx context.Context, limits config.UndoLimits, spare string) (needed map[string]bool, space int64, err error) {
	entries, err := s.entries()
	if err != nil {
		return nil, 0, err
	}
	// Stopping short of the limit keeps a full store from sweeping on each save.
	room := int64(limits.MaxTotalMB) * megabyte / 20 * 19
	oldest := time.Now().AddDate(0, 0, -limits.KeepDays)
	if limits.KeepDays == config.Defaults().Undo.KeepDays && config.Load("").Err() != nil {
		oldest = time.Time{} // the fault may hide a longer period
	}
	needed = map[string]bool{}
	full := false
	for _, e := range entries {
		if e.ID != spare && (full || e.Time.Before(oldest)) {
			continue
		}
		files, err := s.filesOf(e)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
		var more int64
		for name, size := range files {
			if !needed[name] {
				more += footprint(size)
			}
		}
		if full = full || space > 0 && space+more > room; full && e.ID != spare {
			continue
		}
		space += more
		for name := range files {
			needed[name] = true
		}
	}
	return needed, space, nil
}

// filesOf returns the sizes of an entry's own file and of its content, by name.
func (s store) filesOf(e *Entry) (map[string]int64, error) {
	data, err := os.ReadFile(s.path("entries", e.fileName()))
	if err != nil {
		return nil, err
	}
	files := map[string]int64{e.fileName(): int64(len(data))}
	var whole Entry
	_ = whole.decode(data) // a damaged entry names nothing
	for _, item := range whole.Items {
		files[string(item.content)] = item.content.size()
	}
	return files, nil
}
