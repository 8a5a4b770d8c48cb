package sweep

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// count returns the number of paths. It sweeps from both ends at once to the
// middle level: the numbers are half as long, and the halves run side by side.
func count(job work.Job, space *graph.Space, arith cells.Arith) (*big.Int, error) {
	spaces, levels := [2]*graph.Space{space, space.Reverse()}, [2]int{space.Last / 2, space.Last - space.Last/2}
	var passes [2]*Pass
	err := job.Each(2, func(_, side int) error {
		passes[side] = newPass(spaces[side], arith, levels[side])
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
				behind := backward.slab.cells(mirrored, n)
				err = dots[worker].AddMirrored(job, forward.arith, words, forward.slab.width, behind, backward.slab.width)
			}
		})
		return err
	})
	if err := cmp.Or(err, job.Err()); err != nil { // a cancelled cursor just stops
		return nil, err
	}
	return forward.arith.Total(dots), nil
}
