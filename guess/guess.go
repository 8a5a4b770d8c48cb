// Package guess finds the recurrence, the algebraic equation and the growth behind the terms of a
// sequence, and extends the sequence by its recurrence.
//
// A guess is no proof. A relation that [Find] reports holds exactly on the terms given, from its start
// on, and on at least 10 more of them than determine it. Nothing is known of the terms after those.
//
// A recurrence of order r and degree d needs (r+1)·(d+2) + 8 terms. An equation of degree r in A and d
// in x needs (r+1)·(d+1) + 9. Terms with many zeros or a long period may need more.
// If N terms have neither, finding that out takes time in proportion to N³.
//
// Both functions return the context's error soon after it is cancelled. Other errors match
// lattice.ErrInvalid or lattice.ErrLimit.
package guess

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/extend"
	"github.com/latticepath/latticepath/internal/guess/growth"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/poly"
)

// Options says what the terms are, and limits the work. The zero value is ready to use.
type Options struct {
	// Offset is the index of the first term.
	Offset int
	// Modulus, unless 0, says that the terms are residues modulo this prime, which is from 1,000 to 2^63.
	// A fraction stands for its numerator times the inverse of its denominator. Many sequences nearly repeat
	// modulo a prime, so a relation is reported only if it has at least 10 fewer coefficients than that.
	Modulus uint64

	// Threads is the most cores to use. The default is GOMAXPROCS.
	Threads int
	// MaxMemory refuses work that needs more bytes. The default is three quarters of the machine's.
	MaxMemory int64
	// MaxTime refuses work whose estimated time is longer. It is no deadline, and the default is no limit.
	MaxTime time.Duration
	// Progress is called with the fraction of the work that is done. The calls may come from any goroutine,
	// but never overlap. For Extend, the fraction starts again once the recurrence is found.
	Progress func(done float64)

	_ struct{} // makes users name the fields, so that more can be added
}

// Result is what Find conjectures. A part that wasn't found is nil.
type Result struct {
	Terms      int // how many were given
	Recurrence *Recurrence
	Equation   *Equation
	Growth     *Growth

	offset          int
	modulus         uint64
	whyNoRecurrence string
	startsTooFar    bool // no equation was sought
}

// Recurrence says that Σ p_i(n)·a(n−i) = 0 for every n ≥ From.
type Recurrence struct {
	// Coefficients has p_0, p_1 and so on, each from its constant term up and with no trailing zeros. The
	// polynomials share no factor. The leading coefficient of p_0 is positive, and with a modulus it is 1.
	Coefficients  [][]*big.Int
	Order, Degree int
	From          int
	Spare         int // how many terms from From on it fits, beyond those that determine it

	_ struct{}
}

// Equation says that Σ q_i(x)·A^i = 0, where A = Σ a(n)·x^n over the indexes from the offset on.
type Equation struct {
	// Coefficients has q_0, q_1 and so on, in the form of a Recurrence's. Here it is the last polynomial
	// whose leading coefficient is positive, or 1.
	Coefficients [][]*big.Int
	Degree       int // in A
	Spare        int

	_ struct{}
}

// Growth says that a(n) ~ C·Base^n·n^Exponent, where C is Amplitudes[n mod len(Amplitudes)].
//
// The numbers are decimal text, which may have an exponent, because they show only the digits on which
// independent estimates agree: at most 15, the last of which may be out by 1. If none do, or the growth
// has another form, the exponent is "" or the amplitudes are nil.
type Growth struct {
	Base       string
	Exponent   string
	Amplitudes []string

	_ struct{}
}

// ErrNoRecurrence is the error of Extend for terms that have none. It matches lattice.ErrInvalid.
var ErrNoRecurrence = fault.Invalidf("no recurrence was found")

// Find returns what the terms suggest. Finding nothing is no error.
//
// The recurrence is one with constant coefficients if there is one, and otherwise that of the least order,
// and then of the least degree. The equation is that of the least degree in A. None is sought if the first
// term other than 0 has an index beyond ±100,000. With a modulus there is no growth.
func Find(ctx context.Context, terms []*big.Rat, options Options) (*Result, error) {
	s, limits, err := options.check(ctx, terms)
	if err != nil {
		return nil, err
	}
	job := limits.Job(ctx)
	result := &Result{Terms: len(terms), offset: options.Offset, modulus: s.Modulus, startsTooFar: s.StartsTooFar()}
	// The equation is sought first. Most sequences have none, so it is the likelier to be over a limit.
	equation, err := relation.Equation(job.Part(0.5), s)
	if err != nil {
		return nil, err
	}
	if equation != nil {
		result.Equation = &Equation{
			Coefficients: lists(equation.Polynomials), Degree: equation.Order(), Spare: equation.Spare,
		}
	}
	r, suspect, err := relation.Recurrence(job.Part(0.5), s)
	if err != nil {
		return nil, err
	}
	if r == nil {
		result.whyNoRecurrence = whyNoRecurrence(s, suspect)
	} else {
		result.Recurrence = &Recurrence{
			Coefficients: lists(r.Polynomials), Order: r.Order(), Degree: r.Degree(), From: r.From, Spare: r.Spare,
		}
	}
	if s.Modulus == 0 {
		g, err := growth.Estimate(job, s, r)
		if err != nil {
			return nil, err
		}
		if g.Base != "" {
			result.Growth = &Growth{Base: g.Base, Exponent: g.Exponent, Amplitudes: g.Amplitudes}
		}
	}
	return result, job.Advance(1)
}

// Extend yields the terms with the indexes from first to last, as the recurrence that Find reports gives
// them. The caller may keep each. An error comes last, with a nil term.
//
// A far first term is reached in about linear time in its length, and memory doesn't grow with the number
// of terms. MaxTime applies to the work before the first. If p_0(n) is 0 for an n on the way, the term n
// is not determined, and the error says so.
func Extend(ctx context.Context, terms []*big.Rat, first, last int, options Options) iter.Seq2[*big.Rat, error] {
	run := func(yield func(*big.Rat) bool) error {
		s, limits, err := options.check(ctx, terms)
		if err := cmp.Or(err, checkIndex(first), checkIndex(last)); err != nil {
			return err
		}
		if first < s.First {
			return fault.Invalidf("the index %d comes before the first term, whose index is %d", first, s.First)
		}
		r, suspect, err := relation.Recurrence(limits.Job(ctx), s)
		if err != nil {
			return err
		}
		if r == nil {
			return fmt.Errorf("%w: %s", ErrNoRecurrence, whyNoRecurrence(s, suspect))
		}
		return extend.Terms(limits.Job(ctx), s, r, first, last, yield)
	}
	return func(yield func(*big.Rat, error) bool) {
		if err := run(func(term *big.Rat) bool { return yield(term, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// check returns the sequence and the limits that the options give.
func (o *Options) check(ctx context.Context, terms []*big.Rat) (s relation.Sequence, limits work.Limits, err error) {
	const leastModulus, mostThreads = 1000, 1 << 12
	switch {
	case len(terms) == 0:
		err = fault.Invalidf("there are no terms")
	case slices.Contains(terms, nil):
		err = fault.Invalidf("the term for n = %d is nil", o.Offset+slices.Index(terms, nil))
	case o.Threads < 0 || o.MaxMemory < 0 || o.MaxTime < 0:
		err = fault.Invalidf("a limit on threads, memory or time is negative; use 0 for the default")
	case o.Modulus != 0 && (o.Modulus < leastModulus || !modular.IsPrime(o.Modulus)):
		err = fault.Invalidf("the modulus %d is not a prime of at least 1,000; use one such as 1000000007", o.Modulus)
	case o.Modulus != 0:
		if err = fault.CheckModulus(o.Modulus); err == nil {
			terms, err = o.residues(terms)
		}
	}
	limits = work.Limits{
		Threads: min(o.Threads, mostThreads), Progress: o.Progress,
		MaxBytes: float64(o.MaxMemory), MaxSeconds: o.MaxTime.Seconds(),
	}
	s = relation.Sequence{First: o.Offset, Terms: terms, Modulus: o.Modulus}
	return s, limits, cmp.Or(work.CheckContext(ctx), checkIndex(o.Offset), err)
}

func checkIndex(n int) error {
	if n < -fault.MaxCoordinate || n > fault.MaxCoordinate {
		return fault.Limitf("the index %d is beyond the limit of ±10^18", n)
	}
	return nil
}

// residues returns the terms as whole numbers from 0 up to the modulus.
func (o *Options) residues(terms []*big.Rat) ([]*big.Rat, error) {
	residue := func(n *big.Int) uint64 { return new(big.Int).Mod(n, new(big.Int).SetUint64(o.Modulus)).Uint64() }
	residues := make([]*big.Rat, len(terms))
	for i, term := range terms {
		under := residue(term.Denom())
		if under == 0 {
			return nil, fault.Invalidf("the term for n = %d has no residue modulo %d, which divides its denominator; "+
				"use another modulus, or none", o.Offset+i, o.Modulus)
		}
		inverse := modular.Inverse(under, o.Modulus)
		residues[i] = new(big.Rat).SetUint64(modular.Mul(residue(term.Num()), inverse, o.Modulus))
	}
	return residues, nil
}

func lists(polynomials []poly.Poly) [][]*big.Int {
	list := make([][]*big.Int, len(polynomials))
	for i, p := range polynomials {
		list[i] = p
	}
	return list
}
