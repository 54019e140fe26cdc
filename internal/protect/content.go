package protect

import (
	"io"
	"os"
	"strings"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// The signs of build output for which the disk must be read.

// outputMarkers are files that mark their folder as a cache or an environment.
const outputMarkers = "CACHEDIR.TAG pyvenv.cfg CMakeCache.txt"

// IsOutputMarker reports whether a file's name marks its folder as build output.
func IsOutputMarker(name string) bool { return wordlist.Has(outputMarkers, name) }

// HasOutputMarker reports whether a folder says of itself that it is build output.
func HasOutputMarker(dir string) bool {
	for marker := range strings.SplitSeq(outputMarkers, " ") {
		if _, err := os.Lstat(fspath.Child(dir, marker)); err == nil {
			return true
		}
	}
	return false
}

// IsProgram reports whether a file is compiled code, as "go build" leaves behind.
func IsProgram(path string) bool {
	const elf, machO = "\x7fELF", "\xcf\xfa\xed\xfe"
	f, info, err := files.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	magic := make([]byte, len(elf))
	_, _ = io.ReadFull(f, magic)
	return info.Mode()&0o100 != 0 && (string(magic) == elf || string(magic) == machO)
}
