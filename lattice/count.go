package lattice

import (
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Count returns the number of paths: exactly, unless WithModulus asks for a residue or WithPrecision
// lets it be rounded. With Weights or WithMeasure the result may be no integer, which is an error here.
func Count(ctx context.Context, p Problem, options ...Option) (*big.Int, error) {
	result, err := Solve(ctx, p, options...)
	if result.Fraction != nil {
		return nil, fault.Invalidf("the result is not an integer; CountRat gives it as a fraction")
	}
	return result.Count, err
}

// CountRat is Count for a result that may be a fraction.
func CountRat(ctx context.Context, p Problem, options ...Option) (*big.Rat, error) {
	result, err := Solve(ctx, p, options...)
	return result.Rat(), err
}

// CountMod returns the number of paths modulo m, prime or not, for 1 ≤ m < 2^63.
func CountMod(ctx context.Context, p Problem, m uint64, options ...Option) (uint64, error) {
	result, err := Solve(ctx, p, append(slices.Clip(options), WithModulus(m))...)
	if err != nil {
		return 0, err
	}
	return result.Count.Uint64(), nil
}

// Result is a count, and how it was found.
type Result struct {
	Count    *big.Int // a residue, with WithModulus; nil if the result is no integer
	Fraction *big.Rat // nil unless Count is
	Decimal  []byte   // either as text, such as -5/16, with WithDecimal
	Method   Method   // with Via, that of the costliest part; with WithPrecision, the first that was tried
	// IsRounded is true if the number may differ from the exact result, as WithPrecision allows.
	IsRounded bool

	// With WithVerify, the method of the check, in words, and the modulus that it used.
	VerifiedBy     string
	VerifiedModulo uint64

	// Length is the number of steps in the Shortest paths, or nil if there is none.
	Length *int
	// Stat is the least or the greatest statistic, if StatIs or the measure asks for that and there is a path.
	// No modulus reduces it.
	Stat *big.Rat

	_ struct{}
}

// Rat returns the Count or the Fraction, whichever there is, or else nil.
func (r Result) Rat() *big.Rat {
	if r.Count == nil {
		return r.Fraction
	}
	return new(big.Rat).SetInt(r.Count)
}

// workspace is reused, so that a small count allocates only its result.
type workspace struct {
	settings settings
	counter  count.Counter
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Solve is Count with the details.
func Solve(ctx context.Context, p Problem, options ...Option) (result Result, err error) {
	w := workspaces.Get().(*workspace)
	var spec problem.Spec
	var found count.Result
	if err = w.settings.set(ctx, options); err == nil {
		err = w.counter.Count(ctx, p.fill(&spec), &w.settings.Options, &found)
	}
	workspaces.Put(w)
	result.set(&found)
	return result, err
}

func (r *Result) set(found *count.Result) {
	r.Count, r.Fraction, r.Decimal, r.Method = found.Count, found.Fraction, found.Decimal, Method(found.Method)
	r.VerifiedBy, r.VerifiedModulo = found.VerifiedBy, found.VerifiedModulo
	r.Length, r.IsRounded = found.Length, found.IsRounded
	if found.Stat != nil { // which a graph may share
		r.Stat = new(big.Rat).Set(found.Stat)
	}
}
