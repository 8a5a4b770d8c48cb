package main

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// console is standard output and the progress bar, which may share a terminal.
// Output is buffered, but never for long.
type console struct {
	bar *progressBar // nil unless standard error is a terminal

	mu       sync.Mutex
	out      *bufio.Writer
	flushing bool // a flush is due
}

func newConsole() *console {
	c := new(console)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		c.bar = newProgressBar(term.IsTerminal(int(os.Stdout.Fd())))
	}
	c.out = bufio.NewWriterSize(standardOutput{c.bar}, 32<<10)
	return c
}

type standardOutput struct{ bar *progressBar }

func (s standardOutput) Write(text []byte) (n int, err error) {
	s.bar.around(text, func() { n, err = os.Stdout.Write(text) })
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("writing to standard output: %w", pathErr.Err)
	}
	return n, err
}

// Write writes to standard output, within a few milliseconds.
func (c *console) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := c.out.Write(text)
	if c.out.Buffered() > 0 && !c.flushing {
		c.flushing = true
		time.AfterFunc(5*time.Millisecond, func() { _ = c.flush() }) // the next Write reports an error
	}
	return n, err
}

func (c *console) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flushing = false
	return c.out.Flush()
}

// unbuffered returns standard output for a command that does its own buffering.
func (c *console) unbuffered() standardOutput { return standardOutput{c.bar} }

// note writes a line to standard error.
func (c *console) note(format string, args ...any) {
	c.bar.erase(false)
	fmt.Fprintf(os.Stderr, "lattice: "+format+"\n", args...)
}

// interrupted ends the line on which the terminal has echoed ^C.
func (c *console) interrupted() {
	if c.bar.erase(true); c.bar != nil {
		fmt.Fprintln(os.Stderr)
	}
}

func (c *console) close() error {
	c.bar.erase(true)
	return c.flush()
}
