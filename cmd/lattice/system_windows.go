package main

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// isClosedPipe reports whether a write failed because the reader has gone. Windows has two
// errors for that, and neither matches syscall.EPIPE.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE)
}

// enableEscapes asks a console to obey ANSI escape sequences, and reports whether it will.
func enableEscapes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
