// Package fault holds the fixed limits, and the two kinds of error that every package
// reports: bad input and a problem over a limit. Callers tell them apart with errors.Is,
// and the command gives each its own exit status. The kind adds nothing to the message:
//
//	err := fault.Within("line 3", fault.Invalidf("expected a number"))
//	err.Error()                      // "line 3: expected a number"
//	errors.Is(err, fault.ErrInvalid) // true
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// The limits that no option changes. The manual and the error messages state them too.
const (
	MaxAxes       = 1024
	MaxCoordinate = 1_000_000_000_000_000_000 // in size; a sum of nine still fits an int64
	MaxSteps      = 65536                     // different steps of a problem, not the length of a path
	maxModulus    = 1<<63 - 1                 // so that the sum of two residues fits a uint64
	MaxLineBytes  = 256 << 20                 // in one line of input
)

var (
	// ErrInvalid matches every error that bad input causes.
	ErrInvalid = errors.New("invalid input")
	// ErrLimit matches every error that a limit causes.
	ErrLimit = errors.New("over a limit")
)

// A kindError reads as its cause, and matches both that and its kind.
type kindError struct{ kind, cause error }

func (e *kindError) Error() string   { return e.cause.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.cause} }

// Invalidf formats an error that matches ErrInvalid.
func Invalidf(format string, args ...any) error {
	return &kindError{ErrInvalid, fmt.Errorf(format, args...)}
}

// Limitf formats an error that matches ErrLimit, for one of the fixed limits.
func Limitf(format string, args ...any) error {
	return &kindError{ErrLimit, fmt.Errorf(format, args...)}
}

// Quote makes a user's text safe and short enough to stand in a message.
func Quote(text string) string {
	const longest = 60 // bytes of the text that are shown
	if len(text) <= longest {
		return strconv.Quote(text)
	}
	end := longest
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(text[:end] + "…")
}

// CheckModulus returns an error unless 1 ≤ m < 2^63.
func CheckModulus(m uint64) error {
	if m == 0 || m > maxModulus {
		return Invalidf("the modulus %d is not from 1 to 2^63-1", m)
	}
	return nil
}

// Within puts a place, such as "line 3", in front of an error's message. It returns nil for
// nil.
func Within(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}

// Advice is an error with a remedy in the library's own names. A command leaves that out, and gives its flags.
type Advice struct {
	Err    error
	Remedy string
}

// Advise returns an error of bad input that has a cause and a remedy.
func Advise(cause error, remedy string) error { return &Advice{Invalidf("%w", cause), remedy} }

func (a *Advice) Error() string { return a.Err.Error() + "; " + a.Remedy }
func (a *Advice) Unwrap() error { return a.Err }
