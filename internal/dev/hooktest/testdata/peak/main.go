//go:build unix

// Command peak runs a program and prints its peak resident memory in bytes.
// Linux counts a parent's memory into its child's peak, so the parent has to be
// small, which a test binary is not.
package main

import (
	"os"
	"runtime"
	"strconv"
	"syscall"
)

func main() {
	process, err := os.StartProcess(os.Args[1], os.Args[1:], &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stderr, os.Stderr}})
	if err != nil {
		panic(err)
	}
	state, err := process.Wait()
	if err != nil {
		panic(err)
	}
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	os.Stdout.WriteString(strconv.FormatInt(peak, 10))
}
