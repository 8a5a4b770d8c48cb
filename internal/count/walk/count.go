package walk

import (
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Method is the DP for any graph that has a space.
var Method = method.Method{
	Name:    "walk",
	Answers: method.Total | method.EachEnd | method.EachBox | method.EachLevel,
	Knows:   graph.Walkable,
	Plan:    offer,
	// This is high because an offer may include a trial of 20 ms, and because, where another
	// method fits, walk wins only if obstacles leave little of a large space.
	WorthAsking: 0.25,
	Dense:       true,
	Kernels:     method.RowSums,
}

func offer(job work.Job, r *method.Request) method.Plan {
	if r.Want == method.EachLevel {
		_, estimate := EstimatePass(job, r.Space, r.Arith, r.Space.Last)
		return method.Plan{Estimate: estimate, Run: func(job work.Job) (method.Answer, error) {
			pass, err := Begin(job, r.Space, r.Arith)
			return method.Answer{Pass: pass}, err
		}}
	}
	space, err := r.Graph.WeighedSpace(job.Ctx, r.Modulus)
	if err != nil {
		return method.Refused(err)
	}
	return Plan(job, space, r)
}

// Plan offers to answer a request for a Total, EachEnd or EachBox, by a walk through a space. The space
// has as many paths as the request's graph, and is Weighed for the request's modulus.
func Plan(job work.Job, space *graph.Space, r *method.Request) method.Plan {
	exact := planWith(job, space, ArithFor(space, r.Modulus), r)
	if !mayRound(space, r.Precision) {
		return exact
	}
	rounded := planWith(job, space, cells.Floats(), r)
	if rounded.Seconds < exact.Seconds || FewestRoundedBits == 0 {
		return rounded
	}
	return exact
}

// mayRound reports whether floats are sure to give a precision, and the counts are long enough to gain by them.
func mayRound(space *graph.Space, precision int) bool {
	const mostBits = 1 << 28
	if precision == 0 || space.Strip != nil || space.Weights != nil && space.Weights.Signed {
		return false
	}
	// A level adds up at most Degree sources, and may round a weight and its product.
	roundings := float64(space.Last+2)*float64(space.Degree+3) + cells.LongestTotal
	bits := space.Bits(space.Last)
	return math.Log2(roundings)+float64(precision)+1 < cells.FloatBits && FewestRoundedBits < bits && bits < mostBits
}

// FewestRoundedBits is the length of the shortest counts for which floats are considered. Tests force it down.
var FewestRoundedBits = 256.0

func planWith(job work.Job, space *graph.Space, arith cells.Arith, r *method.Request) method.Plan {
	switch r.Want {
	case method.EachEnd:
		return planEnds(job, space, arith, r)
	case method.EachBox:
		return planBoxes(job, space, arith, r)
	}
	e := estimate(job, space, arith)
	if w := space.Weights; w != nil && arith.Exact() {
		var scaling work.Cost
		e.Bits, scaling = method.ScalingCost(space.Bits(space.Last), w.Unscale(space.Last))
		e.Cost = e.Then(scaling)
	}
	return method.Plan{Estimate: e, Run: func(job work.Job) (method.Answer, error) {
		if space.Weights != nil && !space.Weights.Inspected { // only then is it known how long the numbers grow
			if err := Inspect(job.Part(0), space, false); err != nil {
				return method.Answer{}, err
			}
			if err := job.Afford(estimate(job, space, arith).Required()); err != nil {
				return method.Answer{}, err
			}
		}
		total, err := tally(job, space, arith)
		return method.Answer{Total: total}, err
	}}
}

// tally counts the paths. If it can, it walks from both ends at once, to the
// middle: the numbers are half as long, and the halves run side by side.
func tally(job work.Job, space *graph.Space, arith cells.Arith) (method.Tally, error) {
	if !meetsInMiddle(space) {
		return NewPass(space, arith, space.Last).newTallier().upTo(job, space.Last)
	}
	middle := (space.Last - 1) / 2
	spaces, levels := [2]*graph.Space{space, space.FromEnd()}, [2]int{middle, space.Last - middle - 1}
	var passes [2]*Pass
	err := job.Each(2, func(_, side int) error {
		passes[side] = NewPass(spaces[side], arith, levels[side])
		return job.Part(0.5).WithThreads((job.Threads + side) / 2).InHalfTheMemory(func(half work.Job) error {
			return passes[side].Advance(half, levels[side])
		})
	})
	if err != nil {
		return method.Tally{}, err
	}
	forward, backward := passes[0], passes[1]
	backward.spare = nil
	t := space.Statistic
	if t == nil || t.Least == t.Most {
		return joinByDots(job.Part(0), forward, backward)
	}
	if arith.IsSigned() || arith.Rounds() || !isDense(forward) || !isDense(backward) {
		passes[1], forward.watch = nil, watch{last: space.Last, level: middle}
		return forward.newTallier().upTo(job.Part(0), space.Last)
	}
	return joinByValues(job.Part(0), forward, backward)
}

// meetsInMiddle reports whether every path crosses the middle on its way to one target.
// The backward half begins in every mode, and with many, most are ones that no path is in.
func meetsInMiddle(space *graph.Space) bool {
	const mostModes = 64
	return space.Target != nil && len(space.Modes) <= mostModes && space.Last > 0 && space.Entry.Box.Hi[0] == 0 &&
		(space.Statistic == nil || space.Statistic.Passes == nil) // which only a path's end can ask
}

// eachCrossing visits the layers in which the two halves meet. A path is counted at the
// first state that it lands on beyond the middle; a long step may jump the middle level
// itself. So it builds each level that one more step leads to, without going on from there.
func eachCrossing(job work.Job, forward, backward *Pass, visit func(ahead, behind *cells.Layer) error) error {
	for level := forward.Next(); level <= forward.space.Last; level = forward.Next() {
		ahead, err := forward.build(job, level)
		if err != nil {
			return err
		}
		forward.spare = ahead
		if behind := cells.Find(backward.layers, forward.space.Last-level); behind != nil {
			if err := visit(ahead, behind); err != nil {
				return err
			}
		}
	}
	return nil
}

// joinByDots multiplies the ways to each state by the ways on from it. If there is a
// statistic, only one value counts, and what is yet to be gained must make that up.
func joinByDots(job work.Job, forward, backward *Pass) (method.Tally, error) {
	centre, value := slices.Clone(forward.space.Centre), 0
	if t := forward.space.Statistic; t != nil {
		centre[len(centre)-1], value = t.Least, t.Least
	}
	var dots []cells.Dot
	err := eachCrossing(job, forward, backward, func(ahead, behind *cells.Layer) error {
		const runsInTask = 64 // enough to repay handing a task out
		tasks := (len(ahead.Runs) + runsInTask - 1) / runsInTask
		dots = append(dots, make([]cells.Dot, max(0, min(tasks, job.Threads)-len(dots)))...)
		return job.Each(tasks, func(worker, task int) error {
			runs := ahead.Runs[task*runsInTask : min(len(ahead.Runs), (task+1)*runsInTask)]
			return EachOverlap(ahead, runs, behind, centre, func(_ []int, xs, ys []uint64) error {
				return dots[worker].AddMirrored(job, forward.arith, xs, ahead.Width, ys, behind.Width)
			})
		})
	})
	return forward.tallyOf(sums{value: forward.arith.Total(dots)}, forward.space.Last), err
}

// EachOverlap visits the cells that some runs of a layer share with a layer of
// the reversed space. The cells xs are those from the state u on, and ys are those
// of the same states, last first.
func EachOverlap(ahead *cells.Layer, runs []cells.Run, behind *cells.Layer, centre []int, visit func(u []int, xs, ys []uint64) error) error {
	last := len(centre) - 1
	u, key := make([]int, len(centre)), make([]int, last-1)
	for i := range runs {
		run := &runs[i]
		ahead.State(u, run)
		for j := range key {
			key[j] = centre[j+1] - u[j+1]
		}
		for j := behind.Search(key, centre[last]-run.Lo) - 1; j >= 0; j-- {
			other := &behind.Runs[j]
			lo, hi := max(run.Lo, centre[last]-behind.Hi(other)), min(ahead.Hi(run), centre[last]-other.Lo)
			if lo > hi || !slices.Equal(behind.Key(other), key) {
				break
			}
			u[last] = lo
			if err := visit(u, ahead.Cells(run, lo, hi), behind.Cells(other, centre[last]-hi, centre[last]-lo)); err != nil {
				return err
			}
		}
	}
	return nil
}
