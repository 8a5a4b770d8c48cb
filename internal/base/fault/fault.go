// Package fault holds the fixed limits and the two kinds of error that every
// package reports: bad input, and a problem over a limit.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// The limits that no option changes.
const (
	MaxAxes       = 1024
	MaxCoordinate = 1_000_000_000_000_000_000
	MaxSteps      = 65536
	maxModulus    = 1<<63 - 1
	MaxLineBytes  = 256 << 20
)

var (
	// ErrInvalid matches every error that bad input causes.
	ErrInvalid = errors.New("invalid input")
	// ErrLimit matches every error that a limit causes.
	ErrLimit = errors.New("over a limit")
)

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
	const longest = 60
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

// Within puts a place in front of an error, unless that is nil.
func Within(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}
