package sweep

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// planCount offers to count the paths across a box of unit steps, modulo modulus unless that is 0.
func planCount(job work.Job, box *graph.Box, modulus uint64) plan.Count {
	if kind := smallKindOf(box, modulus); kind != notSmall {
		return planSmall(box, kind, modulus)
	}
	space, err := (*graph.Graph)(box).Space(job.Ctx)
	if err != nil {
		return plan.Refused[*big.Int](err)
	}
	arith, middle := cells.For(modulus, len(space.Sides)), space.Last-space.Last/2
	var e plan.Estimate
	var size survey.Survey
	for _, half := range [2]*graph.Space{space, space.Reverse()} {
		size = surveyPass(half, arith, middle)
		cost := passCost(half, arith, &size, middle)
		e.Seconds += cost.Seconds
		e.Bytes += cost.Bytes
	}
	e.Seconds += size.LastStates * cells.ProductSeconds(arith.Words(space.Bits(middle)))
	e.Seconds /= work.Speedup(job.Threads)
	e.How = fmt.Sprintf("%.3g cells, %s", 2*size.States, arith.Describe(space.Bits(middle)))
	return plan.Count{Estimate: e, Run: func(job work.Job) (*big.Int, error) { return count(job, space, arith) }}
}

// wholePassCost estimates a pass through all of a space's levels, that stops at so many of them.
func wholePassCost(job work.Job, space *graph.Space, arith cells.Arith, stops float64) work.Cost {
	const stopSeconds = 1.5e-6 // to set the tiles up afresh, and allocate a layer
	size := surveyPass(space, arith, space.Last)
	cost := passCost(space, arith, &size, space.Last)
	cost.Seconds = cost.Seconds/work.Speedup(job.Threads) + stops*stopSeconds
	return cost
}

// surveyPass corrects a survey by the box's known volume, where it can.
func surveyPass(space *graph.Space, arith cells.Arith, last int) survey.Survey {
	size := survey.Of(space, arith, last)
	if len(space.Region.Fences) > 0 || 2*last < space.Last {
		return size
	}
	volume := 1.0
	for _, side := range space.Sides {
		const absurd = 1e200 // which leaves room for later products
		volume = min(volume*float64(side+1), absurd)
	}
	if size.States == 0 { // every probe of a box of very many axes went astray
		size.States, size.Rows, size.Words = 1, 1, 1
	}
	volume *= float64(last) / float64(max(space.Last, 1))
	size.Scale(volume / size.States)
	// A row's cells lie in as many levels as its side and the implicit one make up.
	implicit, row := float64(space.Sides[0]), float64(space.Sides[len(space.Sides)-1])
	size.Rows = volume * (implicit + row + 1) / (implicit + 1) / (row + 1)
	return size
}

// passCost turns a survey into seconds and bytes. Its constants were fitted to
// timings. They steer the planner and the refusals, and can't change a count.
func passCost(space *graph.Space, arith cells.Arith, size *survey.Survey, last int) work.Cost {
	const (
		setupSeconds  = 40e-6
		levelSeconds  = 40e-9
		rowSeconds    = 13e-9   // for each row and axis
		maskSeconds   = 8e-9    // likewise, if rows have masks
		gridSeconds   = 0.4e-9  // for each state, if rows have masks
		fenceSeconds  = 25e-9   // for each row and half-space
		moveSeconds   = 1.5e-9  // for each word of a window that moves
		listedSeconds = 100e-9  // for each listed point
		listedBytes   = 64      // likewise: a listedPoint, twice while they are sorted
		spareRoom     = 1.1     // the slab may outgrow its prediction
		cachedWords   = 1 << 12 // the largest sheet for which tiles stay in the cache
	)
	sides, words := space.Sides, slabWords(space, arith, last)
	axes, listed := float64(len(sides)), float64(len(space.Region.Points)/len(space.Frame.Origin))
	far := axes > 2 && words/float64(sides[1]+1) > cachedWords
	seconds := setupSeconds + float64(last)*levelSeconds + listed*listedSeconds +
		size.Words*arith.AddSeconds(axes-1, far) + size.States*space.Region.TestSeconds()
	visits, rowCells := size.Rows, sides[len(sides)-1]+2
	if rowCells < shortRowWords && joinsRows(space, rowCells*arith.Width(space.Bits(last))) {
		visits *= min(1, 3/float64(sides[len(sides)-2]+1)) // joined rows cost about three visits together
	}
	seconds += visits * axes * rowSeconds
	if len(space.Region.Fences) > 0 {
		seconds += size.Rows * fenceSeconds * float64(len(space.Hull.Fences))
		seconds += float64(last/epochLength(space, last)) * words * moveSeconds
	}
	bytes := spareRoom*8*words + listed*listedBytes
	if space.Region.Masked() {
		seconds += size.States*gridSeconds + size.Rows*axes*maskSeconds
		bytes += epochLevels / 8 * float64(min(sides[1], sides[0]+epochLevels)) // the diagonals
	}
	return work.Cost{Seconds: seconds, Bytes: bytes}
}
