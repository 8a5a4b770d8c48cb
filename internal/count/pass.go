package count

import (
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/sweep"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Pass counts the paths from the start of a space to each state, a level at a
// time. It is a *sweep.Pass or a *walk.Pass.
type Pass interface {
	// Advance moves on to a level that is no lower. The job's meter fills as the
	// pass nears the space's last level.
	Advance(job work.Job, level int) error
	// Next returns the next level that may have a path.
	Next() int
	// At returns the cell of a state of the current level; nil stands for 0.
	At(u []int) []uint64
	// Current returns the current level's layer, or nil if it is empty. It is valid
	// until the pass advances.
	Current(job work.Job) *cells.Layer
	// Snapshot returns copies of the layers from which walk.Resume can go on.
	Snapshot(job work.Job) []*cells.Layer
}

// PlanPass chooses a pass through all of a space's levels, for a caller that will
// stop at so many of them. The method is Auto, Sweep or Walk, and only a forced
// sweep can fail to fit. Running the plan makes the pass, which must advance before it is read.
func PlanPass(job work.Job, space *graph.Space, arith cells.Arith, stops float64, method string) plan.Plan[Pass] {
	var sweeping plan.Plan[Pass]
	if method != Walk && space.Sides != nil && sweep.CanList(space) {
		sweeping.Method, sweeping.Cost = Sweep, sweep.PassCost(job, space, arith, stops)
		sweeping.Run = func(work.Job) (Pass, error) { return sweep.NewPass(space, arith, space.Last), nil }
	}
	if method == Sweep || goodEnough(job, sweeping, walkWorthAsking) {
		return sweeping
	}
	_, estimate := walk.EstimatePass(job, space, arith, space.Last)
	walking := plan.Plan[Pass]{Method: Walk, Estimate: estimate}
	walking.Run = func(job work.Job) (Pass, error) { return walk.Begin(job, space, arith) }
	return plan.Best(job, sweeping, walking)
}
