package expr

import "math/big"

// Bounds is a range of fractions, such as the values of a statistic with which a path counts.
// Both ends are included, and nil is no bound.
type Bounds struct{ Min, Max *big.Rat }

// IsBounded reports whether the range leaves out any value.
func (b Bounds) IsBounded() bool { return b.Min != nil || b.Max != nil }

// Below reports whether a value is too low.
func (b Bounds) Below(value *big.Rat) bool { return b.Min != nil && value.Cmp(b.Min) < 0 }

// Above reports whether a value is too high.
func (b Bounds) Above(value *big.Rat) bool { return b.Max != nil && value.Cmp(b.Max) > 0 }

// Contains reports whether a value is within the range.
func (b Bounds) Contains(value *big.Rat) bool { return !b.Below(value) && !b.Above(value) }
