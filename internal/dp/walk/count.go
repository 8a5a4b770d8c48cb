package walk

import (
	"errors"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// count returns the number of paths. If it can, it walks from both ends at
// once, to the middle: the numbers are half as long, and the halves run side by side.
func count(job work.Job, space *graph.Space, arith cells.Arith) (*big.Int, error) {
	if !meetsInMiddle(space) {
		return NewPass(space, arith, space.Last).Total(job, space.Last)
	}
	middle := (space.Last - 1) / 2
	spaces, levels := [2]*graph.Space{space, space.Reverse()}, [2]int{middle, space.Last - middle - 1}
	var passes [2]*Pass
	err := job.Each(2, func(_, side int) error {
		half := job.Part(0.5).WithThreads((job.Threads + side) / 2)
		half.MaxBytes /= 2
		passes[side] = NewPass(spaces[side], arith, levels[side])
		return wholeLimit(passes[side].Advance(half, levels[side]), job)
	})
	if err != nil {
		return nil, err
	}
	return join(job.Part(0), passes[0], passes[1])
}

// meetsInMiddle reports whether every path crosses the middle on its way to one target.
// The backward half begins in every mode, and with many, most are ones that no path is in.
func meetsInMiddle(space *graph.Space) bool {
	const mostModes = 64
	return space.Target != nil && len(space.Modes) <= mostModes && space.Last > 0 && space.Entry.Box.Hi[0] == 0
}

// wholeLimit restates the error of a half that outgrew its half of the memory.
func wholeLimit(err error, job work.Job) error {
	if over, ok := errors.AsType[*fault.ResourceError](err); ok && over.Resource == fault.Memory {
		over.Need, over.Limit = 2*over.Need, job.MaxBytes
	}
	return err
}

// join counts each path at the first state that it lands on beyond the middle; a
// long step may jump the middle level itself. So it builds each level that one
// more step leads to, without going on from there, and multiplies its cells by
// the backward half's.
func join(job work.Job, forward, backward *Pass) (*big.Int, error) {
	target := forward.space.Target
	var dots []cells.Dot
	for level := forward.Next(); level <= target[0]; level = forward.Next() {
		ahead, err := forward.build(job, level)
		if err != nil {
			return nil, err
		}
		forward.spare = ahead
		behind := cells.Find(backward.layers, target[0]-level)
		if behind == nil {
			continue
		}
		const runsInTask = 64 // enough to repay handing a task out
		tasks := (len(ahead.Runs) + runsInTask - 1) / runsInTask
		dots = append(dots, make([]cells.Dot, max(0, min(tasks, job.Threads)-len(dots)))...)
		err = job.Each(tasks, func(worker, task int) error {
			runs := ahead.Runs[task*runsInTask : min(len(ahead.Runs), (task+1)*runsInTask)]
			return EachOverlap(ahead, runs, behind, target, func(_ []int, xs, ys []uint64) error {
				return dots[worker].AddMirrored(job, forward.arith, xs, ahead.Width, ys, behind.Width)
			})
		})
		if err != nil {
			return nil, err
		}
	}
	return forward.arith.Total(dots), nil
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

// Total advances to a level, and returns the paths that end on the levels that it makes.
func (p *Pass) Total(job work.Job, level int) (*big.Int, error) {
	total := new(big.Int)
	err := p.Advance(job, min(level, p.space.Exit.Box.Lo[0]-1))
	for next := p.Next(); next <= level && err == nil; next = p.Next() {
		p.builder.totalled = next
		err = p.Advance(job, next)
		for _, w := range p.builder.workers {
			w.total.MoveTo(total, p.arith, p.width)
		}
	}
	return p.arith.Reduce(total), err
}

// Ending returns the paths that end at a point of the current level, given its state in any mode.
func (p *Pass) Ending(u []int) *big.Int {
	total, ways := new(big.Int), new(big.Int)
	var scratch graph.Scratch
	for mode := range p.space.Modes {
		p.space.SetMode(u, mode)
		if cell := p.At(u); cell != nil && p.space.IsEnd(&scratch, u) {
			total.Add(total, p.arith.Big(ways, cell))
		}
	}
	return p.arith.Reduce(total)
}
