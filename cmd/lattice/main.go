// Command lattice counts, lists, samples and draws lattice paths.
//
//	$ lattice count --dims 6,6 --horse 3,3
//	6
//
// Each command has a file, which turns text into calls of package lattice, and
// their results back into text. Package request reads a problem from flags or from
// a line of a batch. This file runs a command, and turns its error into an exit code.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/latticepath/latticepath/lattice"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitOverLimit   = 3
	exitInterrupted = 130
)

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	console := newConsole()
	interrupts := make(chan os.Signal, 1)
	if !signal.Ignored(os.Interrupt) { // as it is for a script's background job
		signal.Notify(interrupts, os.Interrupt)
	}
	go func() {
		<-interrupts
		cancel()
		time.Sleep(300 * time.Millisecond) // a read or a write can't be cancelled
		exitByInterrupt(console)
	}()
	root := newRoot(console)
	err := root.ExecuteContext(ctx)
	if closeErr := console.close(); err == nil {
		err = closeErr
	}
	switch {
	case ctx.Err() != nil:
		exitByInterrupt(console)
	case err == nil || isClosedPipe(err):
		return
	}
	fmt.Fprintln(os.Stderr, "lattice:", describe(err))
	os.Exit(exitCode(err))
}

// exitByInterrupt ends the process by the signal itself. A shell goes on with its loop or
// its script after a program that merely exits, whatever the status.
func exitByInterrupt(console *console) {
	console.interrupted()
	signal.Reset(os.Interrupt)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(100 * time.Millisecond) // another thread may be the one to get it
	}
	os.Exit(exitInterrupted) // on Windows
}

func exitCode(err error) int {
	switch {
	case errors.Is(err, lattice.ErrLimit):
		return exitOverLimit
	case errors.Is(err, lattice.ErrInvalid):
		return exitBadInput
	}
	return exitFailed
}
