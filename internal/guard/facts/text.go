package facts

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/sys/files"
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

// Text returns a regular file's text, decoded by files.Text.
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
		e.text, e.hasText = text+e.appended, true
	}
	return e.text, nil
}

// isBinary goes by the start of a file.
func isBinary(data []byte) bool {
	return strings.Contains(files.Text(data[:min(len(data), 512)]), "\x00")
}

// readText looks at a file's start before it reads on, since a large file is most
// often a compiled program.
func readText(path string) (string, error) {
	file, info, err := files.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	reader := bufio.NewReader(file)
	start, _ := reader.Peek(512)
	switch {
	case isBinary(start):
		return "", errBinary
	case info.Size() > maxText:
		return "", ErrTooLarge
	}
	data, err := io.ReadAll(reader)
	return files.Text(data), err
}
