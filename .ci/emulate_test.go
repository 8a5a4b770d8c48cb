package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// The script .ci/arm64 adds this file to the tests of cmd/lattice. When they start their
// binary as the command, the emulator takes over the process, with its files and signals.
func init() {
	if filepath.Base(os.Args[0]) != "lattice" {
		return
	}
	emulated, err := exec.LookPath("emulated-lattice")
	if err == nil {
		err = syscall.Exec(emulated, os.Args, os.Environ())
	}
	panic(err)
}
