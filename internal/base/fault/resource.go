package fault

import (
	"fmt"
	"math"
)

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
	return formatIn(bytes, []unit{{"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"TiB", 1 << 40}, {"PiB", 1 << 50}})
}

// FormatSeconds writes a duration for people.
func FormatSeconds(seconds float64) string {
	const hour, day = 3600, 86400
	return formatIn(seconds, []unit{{"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"min", 60}, {"h", hour}, {"days", day}, {"years", 365.25 * day}})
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
