//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMiB returns a process's peak memory. On Linux a child starts from its
// parent's, which is why this program streams its inputs and outputs.
func peakMiB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / (1 << 20)
	}
	return peak / (1 << 10)
}
