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
	"math"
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

// AtLine is Within for a line of a file, counted from 1.
func AtLine(number int, err error) error {
	if err == nil {
		return nil
	}
	return Within("line "+strconv.Itoa(number), err)
}

// Advice is an error with a remedy that names the library's fields and functions. The command leaves
// the remedy out, and names its own flags instead.
type Advice struct {
	Err    error
	Remedy string
}

// Advise returns an error of bad input that has a cause and a remedy.
func Advise(cause error, remedy string) error { return &Advice{Invalidf("%w", cause), remedy} }

func (a *Advice) Error() string { return a.Err.Error() + "; " + a.Remedy }
func (a *Advice) Unwrap() error { return a.Err }

// The resources whose limits an option sets.
const (
	Memory = "memory"
	Time   = "time"
)

// ResourceError says that a problem needs more memory or time than is allowed.
// It matches ErrLimit.
type ResourceError struct {
	Resource string
	// Need and Limit are in bytes or seconds. Need is an estimate, or what was
	// in use when a watched run was stopped.
	Need, Limit float64
	// ModFits is true if an exact count was asked for, and a count modulo a prime would be
	// within the limits. A shard of the exact count would then fit in memory too.
	ModFits bool

	_ struct{} // makes users name the fields, so that more can be added
}

func (e *ResourceError) Error() string {
	format := FormatBytes
	if e.Resource == Time {
		format = FormatSeconds
	}
	need := format(e.Need)
	if need != unbounded {
		need = "about " + need
	}
	return fmt.Sprintf("this needs %s of %s, and the limit is %s", need, e.Resource, format(e.Limit))
}

// Unwrap returns ErrLimit.
func (e *ResourceError) Unwrap() error { return ErrLimit }

const unbounded = "an astronomical amount"

// FormatBytes writes an amount of memory for people.
func FormatBytes(bytes float64) string {
	return formatIn(bytes, []unit{
		{"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"TiB", 1 << 40}, {"PiB", 1 << 50},
	})
}

// FormatSeconds writes a duration for people.
func FormatSeconds(seconds float64) string {
	const hour, day = 3600, 86400
	return formatIn(seconds, []unit{
		{"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"min", 60}, {"h", hour}, {"days", day}, {"years", 365.25 * day},
	})
}

type unit struct {
	name string
	size float64
}

// formatIn writes an amount in the largest of the ascending units that it reaches, to about
// three digits.
func formatIn(amount float64, units []unit) string {
	if math.IsInf(amount, 0) || math.IsNaN(amount) {
		return unbounded
	}
	chosen := units[0]
	for _, u := range units {
		if amount >= u.size {
			chosen = u
		}
	}
	amount /= chosen.size
	if amount >= 100 && amount < 1e6 { // %.3g would write 1234 as 1.23e+03
		return fmt.Sprintf("%.0f %s", amount, chosen.name)
	}
	return fmt.Sprintf("%.3g %s", amount, chosen.name)
}
