// Package plan is how one way of doing some work is chosen over another.
//
// A method looks at a problem and offers a [Plan]: an estimate of the time and
// memory that it needs, and a function that does the work. Offering is cheap, so
// several methods can be asked and only one run:
//
//	formula  doesn't fit
//	sparse   0.02 s    9 MiB   ← Best, if the memory limit is 9 MiB or more
//	sweep    3 s       2 MiB   ← Best, if it is less
//
// Every choice by cost in this module goes through [Best], or the comparison that it makes.
// Package count says which methods are asked.
package plan

import (
	"cmp"
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
)

// Plan is a method's offer to make a T. The zero Plan is no offer.
type Plan[T any] struct {
	Method string
	Estimate
	Run func(job work.Job) (T, error) // nil if the method doesn't fit
	// RunModulo, unless nil, is Run for another prime of the same size. It spares planning again.
	RunModulo func(job work.Job, prime uint64) (T, error)
}

// Count is the plan of a number of paths, or of its residue.
type Count = Plan[*big.Int]

// Estimate is what a plan is expected to cost.
type Estimate struct {
	work.Cost
	// How tells people how the work would be done, or why it can't be.
	How string
	// Watched is true if the cost is only an extrapolation. The method then
	// watches its memory and its pace as it runs.
	Watched bool
	// Doubt is how many times too high a Watched cost may well be. 0 stands for 8.
	Doubt float64
	// Bits, unless 0, is the length of an exact result, if that is known better than the problem bounds it.
	Bits float64
	// Saving, unless 0, is about how many times as many states a DP over every point would have.
	Saving float64
	// Advice, unless empty, tells people of a far quicker plan, which was passed over for want of memory.
	Advice string
	// Err is a fixed limit that the work would pass, whatever the job's limits are.
	Err error
}

// Fits reports whether the method can do the work at all.
func (p Plan[T]) Fits() bool { return p.Run != nil }

// Unfit returns the answer of a method that can't do the work.
func Unfit[T any](why string) Plan[T] { return Plan[T]{Estimate: Estimate{How: why}} }

// Map returns a plan that does the work of another, and then converts the result.
func Map[T, U any](p Plan[T], convert func(T) U) Plan[U] {
	then := func(result T, err error) (converted U, _ error) {
		if err != nil {
			return converted, err
		}
		return convert(result), nil
	}
	mapped := Plan[U]{Method: p.Method, Estimate: p.Estimate}
	if p.Run != nil {
		mapped.Run = func(job work.Job) (U, error) { return then(p.Run(job)) }
	}
	if p.RunModulo != nil {
		mapped.RunModulo = func(job work.Job, prime uint64) (U, error) { return then(p.RunModulo(job, prime)) }
	}
	return mapped
}

// Refused returns the plan of a method that fits, but would fail with err.
func Refused[T any](err error) Plan[T] {
	cost := work.Cost{Seconds: math.Inf(1), Bytes: math.Inf(1)}
	return Plan[T]{
		Estimate: Estimate{Cost: cost, How: "over a limit", Err: err},
		Run:      func(work.Job) (nothing T, _ error) { return nothing, err },
	}
}

// Required returns the cost to hold against the limits. An extrapolation can be
// several times too high, and a watched run stops itself if it isn't, so it gets
// the benefit of the doubt.
func (e Estimate) Required() work.Cost {
	if e.Watched {
		doubt := cmp.Or(e.Doubt, 8)
		return work.Cost{Seconds: e.Seconds / doubt, Bytes: e.Bytes / doubt}
	}
	return e.Cost
}

// Best returns the fastest of the plans that are within the job's memory limit, or else the
// one that is nearest to it. A plan that needs only some more memory beats one that is over
// the time limit. Give the simplest and surest plans first, since a later one must be clearly
// faster to win, and by far if it is Watched. If no plan fits, the result doesn't either.
func Best[T any](job work.Job, plans ...Plan[T]) (best Plan[T]) {
	for _, p := range plans {
		if p.Fits() && (!best.Fits() || p.Beats(job, best.Estimate)) {
			best = p
		}
	}
	return best
}

// Beats reports whether Best would prefer a plan with this estimate to an earlier one with another.
func (e Estimate) Beats(job work.Job, other Estimate) bool {
	const (
		nearTie   = 1.1 // estimates are not as accurate as this
		guesswork = 3   // an extrapolation must promise this much to win
	)
	tooLarge := func(e Estimate) bool { return job.Afford(work.Cost{Bytes: e.Required().Bytes}) != nil }
	inTime := func(seconds float64) bool { return job.Afford(work.Cost{Seconds: seconds}) == nil }
	// If neither plan can be run, name the large one: a user sooner finds some more memory than many more hours.
	worthNaming := func(large, slow Estimate) bool {
		const within = 64 // times the memory limit
		return large.Bytes < within*job.MaxBytes && inTime(large.Seconds) && !inTime(slow.Required().Seconds)
	}
	switch {
	case tooLarge(e) && worthNaming(e, other):
		return true
	case tooLarge(other) && worthNaming(other, e):
		return false
	case tooLarge(e) && tooLarge(other):
		return e.Bytes < other.Bytes
	case tooLarge(e) || tooLarge(other):
		return tooLarge(other)
	case e.Watched:
		return guesswork*e.Seconds < other.Seconds
	}
	return nearTie*e.Seconds < other.Seconds
}
