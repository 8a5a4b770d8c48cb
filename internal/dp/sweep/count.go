package sweep

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Count returns the number of paths, modulo modulus unless that is 0. It sweeps
// from both ends to the middle level and takes the dot product there: the numbers
// are half as long, and the halves run side by side.
func Count(job work.Job, p *model.Problem, modulus uint64) (*big.Int, error) {
	if p.Unreachable {
		return new(big.Int), nil
	}
	if kind := smallKindOf(p, modulus); kind != notSmall {
		return countSmall(job.Ctx, p, kind, modulus)
	}
	space, err := p.Space(job.Ctx)
	if err != nil {
		return nil, err
	}
	arith := cells.For(modulus, len(space.Sides))
	spaces, levels := [2]*model.Space{space, space.Mirror()}, [2]int{space.Last / 2, space.Last - space.Last/2}
	var passes [2]*Pass
	err = job.Each(2, func(_, side int) error {
		passes[side] = NewPass(spaces[side], arith, levels[side])
		return passes[side].Advance(job.Part(0.5).WithThreads((job.Threads+side)/2), levels[side])
	})
	if err != nil {
		return nil, err
	}
	return join(job, passes[0], passes[1])
}

func join(job work.Job, forward, backward *Pass) (*big.Int, error) {
	if forward.dead || backward.dead || forward.level > forward.slab.window.Hi[0] {
		return new(big.Int), nil
	}
	const tasksForEachThread = 8
	window, target := forward.slab.window, forward.space.Target
	slices := window.Hi[1] - window.Lo[1] + 1
	size := slices/tasksForEachThread/job.Threads + 1
	dots := make([]cells.Dot, min(job.Threads, slices))
	err := job.Each((slices+size-1)/size, func(worker, task int) (err error) {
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
	if err = cmp.Or(err, job.Err()); err != nil { // a cancelled cursor just stops
		return nil, err
	}
	return forward.arith.Total(dots), nil
}

// Estimate says whether Count fits a problem, and what it would cost.
func Estimate(job work.Job, p *model.Problem, modulus uint64) model.Estimate {
	switch {
	case !p.Steps.Unit:
		return model.Unfit("it needs unit steps, one for each axis")
	case p.To == nil:
		return model.Unfit("it needs a target")
	case p.Unreachable:
		return model.Estimate{How: "no path"}
	}
	if kind := smallKindOf(p, modulus); kind != notSmall {
		return estimateSmall(p, kind)
	}
	space, err := p.Space(job.Ctx)
	if err != nil {
		return model.Refused(err)
	}
	arith, middle := cells.For(modulus, len(space.Sides)), space.Last-space.Last/2
	estimate := model.Estimate{How: arith.Describe(space.Bits(middle))}
	var survey model.Survey
	for _, half := range [2]*model.Space{space, space.Mirror()} {
		survey = surveyPass(half, arith, middle)
		cost := passCost(half, arith, &survey, middle)
		estimate.Seconds, estimate.Bytes = estimate.Seconds+cost.Seconds, estimate.Bytes+cost.Bytes
	}
	estimate.Seconds += survey.LastPoints * cells.ProductSeconds(arith.Words(space.Bits(middle)))
	estimate.Seconds /= work.Speedup(job.Threads)
	estimate.How = fmt.Sprintf("%.3g cells, %s", 2*survey.Points, estimate.How)
	return estimate
}

// PassCost estimates a pass to the given level, on one thread.
func PassCost(space *model.Space, arith cells.Arith, last int) work.Cost {
	survey := surveyPass(space, arith, last)
	return passCost(space, arith, &survey, last)
}

// surveyPass corrects the sample by the box's known volume, where it can.
func surveyPass(space *model.Space, arith cells.Arith, last int) model.Survey {
	survey := space.Survey(arith, last)
	if len(space.Region.Fences) == 0 && 2*last >= space.Last {
		volume := 1.0
		for _, side := range space.Sides {
			const absurd = 1e200
			volume = min(volume*float64(side+1), absurd)
		}
		if survey.Points == 0 { // every probe of a box of very many axes went astray
			survey.Points, survey.Rows, survey.Words = 1, 1, 1
		}
		volume *= float64(last) / float64(max(space.Last, 1))
		survey.Scale(volume / survey.Points)
		// A row's cells lie in as many levels as its side and the implicit one make up.
		implicit, row := float64(space.Sides[0]), float64(space.Sides[len(space.Sides)-1])
		survey.Rows = volume * (implicit + row + 1) / (implicit + 1) / (row + 1)
	}
	return survey
}

func passCost(space *model.Space, arith cells.Arith, survey *model.Survey, last int) work.Cost {
	const (
		setupSeconds = 40e-6
		levelSeconds = 40e-9
		rowSeconds   = 13e-9  // for each row and axis
		maskSeconds  = 8e-9   // likewise
		fenceSeconds = 25e-9  // for each row and fence
		moveSeconds  = 1.5e-9 // for each word of a window that moves
		spareRoom    = 1.1
		pointSeconds = 100e-9
		gridSeconds  = 0.4e-9
		cachedWords  = 1 << 12 // the largest slice for which tiles stay in the cache
	)
	rank, words := float64(len(space.Sides)), slabWords(space, arith, last)
	listed := float64(len(space.Region.Points) / len(space.Frame.Origin))
	far := rank > 2 && words/float64(space.Sides[1]+1) > cachedWords
	seconds := setupSeconds + float64(last)*levelSeconds + listed*pointSeconds +
		survey.Words*arith.AddSeconds(rank-1, far) + survey.Points*space.Region.TestSeconds()
	visits := survey.Rows
	if rowCells := space.Sides[len(space.Sides)-1] + 2; rowCells < shortRowWords && joinsRows(space, rowCells*arith.Width(space.Bits(last))) {
		visits *= min(1, 3/float64(space.Sides[len(space.Sides)-2]+1))
	}
	seconds += visits * rank * rowSeconds
	if len(space.Region.Fences) > 0 {
		seconds += survey.Rows*fenceSeconds*float64(len(space.Open.Fences)) + float64(last/epochLength(space, last))*words*moveSeconds
	}
	bytes := spareRoom*8*words + listed*64
	if space.Region.Masked() {
		seconds += survey.Points*gridSeconds + survey.Rows*rank*maskSeconds
		bytes += epochLevels / 8 * float64(min(space.Sides[1], space.Sides[0]+epochLevels))
	}
	return work.Cost{Seconds: seconds, Bytes: bytes}
}
