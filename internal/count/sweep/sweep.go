// Package sweep is the DP for unit steps across a box of any dimension:
//
//	ways(p) = Σ ways(p − step), or 0 if p is blocked.
//
// On an open board that is Pascal's triangle. The sweep goes by levels: the
// diagonals on which the number of steps taken is the same. This is known as the
// wavefront order. No cell of a level depends on another, so whole rows add as
// vectors. A level overwrites the one before it, each cell gaining its left
// neighbour, so the additions go from the right:
//
//	level 2   1 2 1 0 0
//	level 3   1 3 3 1 0
//	level 4   1 4 × 4 1     × is blocked, and set to 0
//
// With more axes, a cell also gains one neighbour in an earlier row for each.
// The time is the volume of the bounding polytope, times the axes, times the length of the
// numbers. The memory is one level.
//
// The files, from the outside in:
//
//	middle.go   two passes that meet in the middle; estimate.go says what they cost
//	pass.go     a pass, as epochs: spans of levels that share one layout
//	slab.go     that layout, and how it changes in place
//	tiles.go    an epoch, as groups of levels, each cut into tiles that fit the cache
//	rows.go     the rows of a tile, and update.go the additions on each
//	cascade.go  a quicker group, for long numbers on a board
//	listed.go   blocked points, sorted so that a tile meets them in order
//	small.go    tiny boxes, which need none of the above
package sweep

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// Method is the DP across a box of unit steps.
var Method = method.Method{
	Name:        "sweep",
	Answers:     method.Total | method.EachEnd | method.EachLevel,
	Plan:        offer,
	WorthAsking: 20e-6,
	Dense:       true,
	Kernels:     method.RowSums,
}

func offer(job work.Job, r *method.Request) method.Plan {
	box, isBox := r.Graph.Box()
	if !isBox || !box.Steps.Unit || r.Want == method.EachEnd && r.Ends[0].To == nil {
		return method.Unfit("it needs a target, and unit steps, one for each axis")
	}
	if r.Want == method.Total {
		return method.OfCount(planCount(job, box, r.Modulus))
	}

	space, arith := r.Space, r.Arith
	if r.Want == method.EachEnd {
		var err error
		if space, err = r.Graph.Space(job.Ctx); err != nil {
			return method.Refused(err)
		}
		arith = cells.For(r.Modulus, space.Degree)
	}
	if !canList(space) {
		return method.Unfit("the box has too many states to number")
	}
	e := plan.Estimate{Cost: wholePassCost(job, space, arith, r.Stops)}
	return method.Plan{Estimate: e, Run: func(work.Job) (method.Answer, error) {
		pass := newPass(space, arith, space.Last)
		if r.Want == method.EachLevel {
			return method.Answer{Pass: pass}, nil
		}
		return readEnds(pass, r.Ends, e.Seconds)
	}}
}

// readEnds has a pass, which takes about so many seconds, note the count at each end as it goes by.
func readEnds(pass *Pass, ends []stepset.End, seconds float64) (method.Answer, error) {
	counts, levels := make([]*big.Int, len(ends)), make([]int, len(ends))
	var points, probed []int
	for i, end := range ends {
		u, err := pass.space.Locate(end)
		switch {
		case err != nil:
			return method.Answer{}, err
		case u == nil: // no path gets there
		case u[0] == 0:
			counts[i] = pass.arith.Big(new(big.Int), pass.At(u))
		default:
			points, probed, levels[i] = append(points, end.To...), append(probed, i), u[0]
		}
	}
	pass.probe(points, func(probe int, cell []uint64) { counts[probed[probe]] = pass.arith.Big(new(big.Int), cell) })

	// Tiles need many levels at once, so the pass goes on for a moment more than an end needs.
	const moment = 0.02
	further := int(min(moment/seconds, 1) * float64(pass.last))
	return method.Answer{AtEnd: func(job work.Job, end int) (tally method.Tally, err error) {
		if levels[end] > pass.level {
			err = pass.Advance(job, min(levels[end]+further, pass.last))
		}
		if counts[end] != nil {
			tally, counts[end] = method.TallyOf(counts[end]), nil
		}
		return tally, err
	}}, nil
}
