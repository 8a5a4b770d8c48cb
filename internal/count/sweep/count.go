package sweep

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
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
		pass := NewPass(space, arith, space.Last)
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

// count returns the number of paths. It sweeps from both ends at once to the
// middle level: the numbers are half as long, and the halves run side by side.
func count(job work.Job, space *graph.Space, arith cells.Arith) (*big.Int, error) {
	spaces, levels := [2]*graph.Space{space, space.Reverse()}, [2]int{space.Last / 2, space.Last - space.Last/2}
	var passes [2]*Pass
	err := job.Each(2, func(_, side int) error {
		passes[side] = NewPass(spaces[side], arith, levels[side])
		return passes[side].Advance(job.Part(0.5).WithThreads((job.Threads+side)/2), levels[side])
	})
	if err != nil {
		return nil, err
	}
	return join(job, passes[0], passes[1])
}

// join adds up, over the states of the middle level, the ways there times the ways on.
func join(job work.Job, forward, backward *Pass) (*big.Int, error) {
	if forward.dead || backward.dead || forward.level > forward.slab.window.Hi[0] {
		return new(big.Int), nil
	}
	const tasksForEachThread = 8 // sheets differ in size, and this evens the loads out
	window, target := forward.slab.window, forward.space.Target
	sheets := window.Hi[1] - window.Lo[1] + 1
	size := sheets/tasksForEachThread/job.Threads + 1
	dots := make([]cells.Dot, min(job.Threads, sheets))
	err := job.Each((sheets+size-1)/size, func(worker, task int) (err error) {
		c, mirrored := forward.newCursor(job.Ctx), make([]int, len(target))
		lo := window.Lo[1] + task*size
		c.each(forward.level, lo, lo+size-1, func(words []uint64, _ int) {
			n := len(words) / forward.slab.width
			for i, x := range c.u {
				mirrored[i] = target[i] - x
			}
			mirrored[len(mirrored)-1] -= n - 1
			if err == nil {
				err = dots[worker].AddMirrored(job, forward.arith, words, forward.slab.width, backward.slab.cells(mirrored, n), backward.slab.width)
			}
		})
		return err
	})
	if err := cmp.Or(err, job.Err()); err != nil { // a cancelled cursor just stops
		return nil, err
	}
	return forward.arith.Total(dots), nil
}
