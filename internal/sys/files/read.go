// Package files reads, replaces and clears away files, in the one way that all of
// hookbelt does each.
package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The reasons for which a file that exists is not read.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrTooLarge   = errors.New("larger than the limit")
)

// Open opens a regular file for reading. It refuses anything else, so it never
// waits on a pipe.
func Open(path string) (*os.File, os.FileInfo, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = ErrNotRegular
	}
	if err != nil {
		_ = f.Close()
		return nil, nil, err
	}
	return f, info, nil
}

// Read returns the bytes of a regular file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	f, info, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if info.Size() > limit {
		return nil, fmt.Errorf("%w of %g MB", ErrTooLarge, float64(limit)/(1<<20))
	}
	return io.ReadAll(io.LimitReader(f, limit))
}

// ReadText is Read followed by Text.
func ReadText(path string, limit int64) (string, error) {
	data, err := Read(path, limit)
	return Text(data), err
}

// Text turns a file's bytes into text. They are UTF-8, unless a byte order mark
// says that they are UTF-16. The mark is dropped, and a byte that cannot be
// decoded becomes U+FFFD.
func Text(data []byte) string {
	if utf8.Valid(data) { // the decoders take 8 kB of buffers for each call
		return strings.TrimPrefix(string(data), "\ufeff")
	}
	// After a UTF-8 mark, BOMOverride passes the bytes on unchecked.
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder())
	text, _, _ := transform.Bytes(decoder, data) // the decoders never fail
	return string(text)
}

// Take removes a file and returns its text, to one caller of several that run at
// once. It is "" if there is none.
func Take(path string) string {
	text, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil {
		return ""
	}
	return string(text)
}
