package facts

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unicode/utf16"

	"hookbelt/internal/guard/effect"
)

// maxText is the largest file that is read as a script or searched.
const maxText = 4 << 20

// The reasons for which a file may hold code that cannot be read.
var (
	ErrTooLarge = errors.New("is larger than the limit of 4 MB")
	ErrSpecial  = errors.New("is a pipe or a device, which cannot be read ahead")
)

var errBinary = errors.New("is not text")

// ReadFile is Text for callers that do not care why there is none.
func (f *Facts) ReadFile(path string) (string, bool) {
	text, err := f.Text(path)
	return text, err == nil
}

// Text returns a regular file's text, without a byte order mark.
func (f *Facts) Text(path string) (string, error) {
	e, at := f.find(path, true)
	switch {
	case e != nil && e.kind == effect.Special && at != "/dev/null":
		return "", ErrSpecial
	case e == nil || e.kind != effect.File:
		return "", fs.ErrNotExist
	case !e.hasText:
		text, err := readText(e.origin)
		if err != nil {
			return "", err
		}
		f.note("read %s", e.origin)
		e.text, e.hasText = text, true
	}
	return e.text, nil
}

// readText takes a small file in one read, since a package.json or a Makefile is on
// the path of everyday commands. Of a large one, which is most often a compiled
// program, it first looks at the start.
func readText(path string) (string, error) {
	const small = 32 << 10
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // the flag saves os four calls to set and clear it
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	data := make([]byte, min(info.Size(), small))
	n, err := io.ReadFull(file, data)
	data = data[:n]
	wide := bytes.HasPrefix(data, []byte("\xff\xfe")) // UTF-16, as Windows PowerShell saves scripts
	switch {
	case !wide && bytes.IndexByte(data[:min(n, 512)], 0) >= 0:
		return "", errBinary
	case info.Size() > maxText:
		return "", ErrTooLarge
	case err == nil && info.Size() > small:
		data = append(data, make([]byte, info.Size()-small)...)
		_, err = io.ReadFull(file, data[small:])
	}
	if wide {
		units := make([]uint16, len(data)/2)
		_, _ = binary.Decode(data, binary.LittleEndian, units)
		data = []byte(string(utf16.Decode(units)))
	}
	return string(bytes.TrimPrefix(data, []byte("\ufeff"))), err
}
