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

// A console is standard output and the progress bar, which may share a terminal. Output is
// buffered, but a timer flushes it, so a slow command's lines appear as they are made.
type console struct {
	bar *progressBar // nil unless standard error is a terminal

	mu       sync.Mutex
	out      *bufio.Writer
	flushing bool // a timer has been set to flush out
}

// outputBytes is the size of the console's buffer. A smaller one means more system calls.
const outputBytes = 32 << 10

// flushDelay is the longest that text stays in the buffer. It is too short to notice.
const flushDelay = 5 * time.Millisecond

func newConsole() *console {
	c := new(console)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		c.bar = &progressBar{screen: os.Stderr, escapes: takesEscapes(os.Stderr)}
	}
	c.out = bufio.NewWriterSize(c.unbuffered(), outputBytes)
	return c
}

// takesEscapes reports whether a file is a terminal that obeys ANSI escape sequences.
func takesEscapes(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// standardOutput writes to os.Stdout without a buffer, and erases the progress bar first.
type standardOutput struct{ bar *progressBar } // nil unless they share a terminal

func (s standardOutput) Write(text []byte) (n int, err error) {
	s.bar.around(text, func() { n, err = os.Stdout.Write(text) })
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("writing to standard output: %w", pathErr.Err)
	}
	return n, err
}

// Write writes to standard output, within flushDelay.
func (c *console) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := c.out.Write(text)
	if c.out.Buffered() > 0 && !c.flushing {
		c.flushing = true
		time.AfterFunc(flushDelay, func() { _ = c.flush() }) // the next Write reports an error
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
func (c *console) unbuffered() standardOutput {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return standardOutput{}
	}
	return standardOutput{c.bar}
}

// say writes a line to standard error.
func (c *console) say(format string, args ...any) {
	line := fmt.Appendf(nil, "lattice: "+format+"\n", args...)
	c.bar.around(line, func() { _, _ = os.Stderr.Write(line) })
}

// interrupted ends the line on which the terminal has echoed ^C.
func (c *console) interrupted() {
	if c.bar != nil {
		c.bar.close()
		fmt.Fprintln(os.Stderr)
	}
}

func (c *console) close() error {
	c.bar.close()
	return c.flush()
}
