package model

import (
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
)

// Estimate is a method's answer to whether it fits a problem, and at what cost.
type Estimate struct {
	Unfit string // why the method doesn't fit, or empty if it does
	work.Cost
	How string // the route or the arithmetic, for people
	// Watched is true if the cost is only an extrapolation. The method watches
	// its memory and its pace as it runs.
	Watched bool
	Err     error // a fixed limit that the method would pass
}

// Required returns the cost to hold against the limits. A watched run gets the
// benefit of the doubt.
func (e Estimate) Required() work.Cost {
	const doubt = 8
	if e.Watched {
		return work.Cost{Seconds: e.Seconds / doubt, Bytes: e.Bytes / doubt}
	}
	return e.Cost
}

// Refused returns the estimate of a method that fits, but would fail with err.
func Refused(err error) Estimate {
	return Estimate{Cost: work.Cost{Seconds: math.Inf(1), Bytes: math.Inf(1)}, How: "over a limit", Err: err}
}

// Unfit returns the estimate of a method that doesn't fit.
func Unfit(why string) Estimate { return Estimate{Unfit: why} }

// Pass counts the paths from the start of a Space to each state, a level at a time.
type Pass interface {
	// Advance moves on to a level that is no lower. The job's meter fills as
	// the pass nears the last level that it was made for.
	Advance(job work.Job, level int) error
	// At returns the cell of a state of the current level; nil stands for 0.
	At(u []int) []uint64
	// Snapshot returns copies of the layers that later levels depend on. They
	// may be incomplete if the job is cancelled.
	Snapshot(job work.Job) []*cells.Layer
}
