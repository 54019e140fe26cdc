package masking

import (
	"fmt"
	"os"
)

// pathOf is the path of an open file.
func pathOf(f *os.File) (string, error) { return os.Readlink(fmt.Sprint("/proc/self/fd/", f.Fd())) }
