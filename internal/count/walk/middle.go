package walk

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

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

// EachOverlap visits the states that some runs of a forward layer share with a layer of the reversed space. In each
// visit, xs is the forward cells from the state u on, and ys is the backward cells of the same states, in reverse
// order.
func EachOverlap(ahead *cells.Layer, runs []cells.Run, behind *cells.Layer, centre []int,
	visit func(u []int, xs, ys []uint64) error) error {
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
