package format

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"hookbelt/internal/sys/files"
)

var errEdited = errors.New("the file was edited meanwhile")

// replace puts text in a file that still holds was. If it holds something
// else, a later edit has landed, and that one stands. Whenever the process is
// killed, the file is whole.
func replace(path, was, text string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil // deleted meanwhile
	}
	if hasOtherNames(path, info) {
		err = overwrite(path, was, text)
	} else if err = swap(path, info, was, text); errors.Is(err, fs.ErrPermission) {
		err = overwrite(path, was, text) // the folder is read-only, or the file is someone else's
	}
	if err != nil && !errors.Is(err, errEdited) {
		return fmt.Errorf("gave a result that could not be saved: %w", err)
	}
	return nil
}

// swap renames a new file over the old.
func swap(path string, info fs.FileInfo, was, text string) error {
	return files.Replace(path, func(f *os.File) error {
		_, err := f.WriteString(text)
		err = errors.Join(err, copyOwner(f, info), f.Chmod(info.Mode()))
		if err == nil && !holds(path, was) {
			return errEdited
		}
		return err
	})
}

// overwrite changes a file in place, which keeps its hard links and its owner.
// A kill can fall between the pages of a write but not within one, so the
// change must lie in one page. A shorter text is padded with blank lines until
// the file is cut to size.
func overwrite(path, was, text string) error {
	padded := text + strings.Repeat("\n", max(len(was)-len(text), 0))
	start, end := 0, len(padded)
	for start < len(was) && was[start] == padded[start] {
		start++
	}
	for end > start && len(was) == len(padded) && was[end-1] == padded[end-1] {
		end--
	}
	if page := os.Getpagesize(); start < end && start/page != (end-1)/page {
		return errors.New("the file has hard links or another owner, and is too long to change safely in place")
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if holds(path, was) {
		if _, err = f.WriteAt([]byte(padded[start:end]), int64(start)); err == nil {
			err = f.Truncate(int64(len(text)))
		}
	}
	return errors.Join(err, f.Close())
}

func holds(path, text string) bool {
	data, err := files.Read(path, int64(len(text)))
	return err == nil && string(data) == text
}
