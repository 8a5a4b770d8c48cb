package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"sync"
	"sync/atomic"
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

// A progressBar shows on standard error how far the work has got, once it has lasted about
// a second. The library only stores a fraction, and a goroutine does the drawing, so a slow
// terminal can't hold up the count. The methods around and close may be called on nil.
type progressBar struct {
	screen  io.Writer
	escapes bool // the terminal obeys ANSI escape sequences

	done  atomic.Uint64 // the bits of a float64: the fraction last reported
	start sync.Once     // starts follow

	mu      sync.Mutex
	writers int  // how many are writing other text to the terminal
	column  int  // the length of that text's last line, if that is unfinished
	drawn   int  // the width of the bar on the screen; 0 if there is none
	closed  bool // the bar must never be drawn again
}

// report is the library's callback.
func (b *progressBar) report(done float64) {
	b.done.Store(math.Float64bits(done))
	b.start.Do(func() { go b.follow() })
}

// follow redraws the bar at each tick, until it is closed.
func (b *progressBar) follow() {
	// The bar is redrawn ten times a second. The delay spares quick commands a flicker.
	const tick, delay = 100 * time.Millisecond, 900 * time.Millisecond
	launched := time.Now()
	began, before := launched, 0.0
	for now := range time.Tick(tick) {
		done := math.Float64frombits(b.done.Load())
		if done < before { // another piece of work has begun since the last tick
			began = now.Add(-tick)
		}
		before = done
		columns, _, _ := term.GetSize(int(os.Stderr.Fd()))
		if now.Sub(launched) >= delay && !b.draw(done, now.Sub(began), cmp.Or(columns, 80)) {
			return
		}
	}
}

// draw shows the fraction done, and the time left if the pace stays as it has been. It
// returns false once the bar is closed.
func (b *progressBar) draw(done float64, elapsed time.Duration, columns int) bool {
	const textWidth, widestBar = 32, 40 // in columns
	b.mu.Lock()
	defer b.mu.Unlock()
	// A line that has just reached the edge wraps at its next character. Moving the cursor
	// would cancel that, and a digit would be overwritten.
	if b.closed || b.writers > 0 || b.column > 0 && (!b.escapes || b.column%columns == 0) {
		return !b.closed
	}
	width := max(min(columns-textWidth, widestBar), 0)
	text := fmt.Sprintf("%3d%% |%-*s| %s", min(int(100*done), 99), width, strings.Repeat("#", int(done*float64(width))),
		timeLeft(elapsed.Seconds()*(1-done)/done))
	b.drawn = min(max(b.drawn, len(text)), columns-1)
	b.paint(text)
	return true
}

// paint replaces the bar's line by a text. If standard output's line is unfinished, as that
// of a list is, the bar stands under it, and the cursor goes back to its end.
func (b *progressBar) paint(text string) {
	const down, up, save, restore = "\x1bD", "\x1bM", "\x1b7", "\x1b8"
	text = fmt.Sprintf("\r%-*.*s\r", b.drawn, b.drawn, text)
	if b.column > 0 { // the first move down scrolls if it must, so that the saved place stays true
		text = down + up + save + down + text + restore
	}
	_, _ = io.WriteString(b.screen, text) // a bar that can't be drawn is no reason to stop counting
}

func timeLeft(seconds float64) string {
	const day = 24 * 3600
	if seconds >= 2*day {
		return fmt.Sprintf("%.3g days left", seconds/day)
	}
	return (time.Duration(math.Ceil(seconds)) * time.Second).String() + " left"
}

// around keeps the bar out of the way while write puts text on its terminal. It doesn't
// hold the lock meanwhile, since the write may block for good.
func (b *progressBar) around(text []byte, write func()) {
	if b == nil {
		write()
		return
	}
	b.hide(func() { b.writers++ })
	write()
	b.hide(func() {
		b.writers, b.column = b.writers-1, b.column+len(text)
		if end := bytes.LastIndexByte(text, '\n'); end >= 0 {
			b.column = len(text) - end - 1
		}
	})
}

// hide takes the bar off the screen, and calls then before the next tick can bring it back.
func (b *progressBar) hide(then func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn > 0 {
		b.paint("")
		b.drawn = 0
	}
	then()
}

// close takes the bar off the screen for good.
func (b *progressBar) close() {
	if b != nil {
		b.hide(func() { b.closed = true })
	}
}
