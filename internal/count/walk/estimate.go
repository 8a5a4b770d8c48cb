package walk

import (
	"fmt"
	"math"
	"sort"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

func estimate(job work.Job, space *graph.Space, arith cells.Arith) plan.Estimate {
	switch {
	case space.Strip != nil && meetsInMiddle(space):
		return estimateLeaps(job, space, arith, 2)
	case space.Strip != nil:
		return estimateLeaps(job, space, arith, 1)
	case !meetsInMiddle(space):
		return estimateWhole(job, space, arith)
	}
	halves, last := []*graph.Space{space, space.FromEnd()}, space.Last-space.Last/2
	var e plan.Estimate
	states := 0.0
	for _, half := range halves {
		size, pass := EstimatePass(job.WithThreads(job.Threads/len(halves)), half, arith, last)
		if t := space.Statistic; t != nil && t.Least != t.Most && (size.Sparse || arith.IsSigned() || arith.Rounds()) {
			return estimateWhole(job, space, arith) // the halves won't be joined
		}
		e.Seconds += pass.Seconds
		e.Bytes += pass.Bytes
		e.Watched, e.Doubt = e.Watched || pass.Watched, max(e.Doubt, pass.Doubt)
		states += size.States
		e.Seconds += joinSeconds(space, arith, &size, last) / 2
	}
	e.Seconds /= work.Speedup(min(job.Threads, len(halves)))
	e.How = fmt.Sprintf("%.3g cells, %s", states, arith.Describe(space.Bits(last)))
	return e
}

func estimateWhole(job work.Job, space *graph.Space, arith cells.Arith) plan.Estimate {
	size, e := EstimatePass(job, space, arith, space.Last)
	e.How = fmt.Sprintf("%.3g cells, %s", size.States, arith.Describe(space.Bits(space.Last)))
	return e
}

func joinSeconds(space *graph.Space, arith cells.Arith, size *survey.Survey, level int) float64 {
	words := arith.Words(space.Bits(level))
	if t := space.Statistic; t == nil || t.Least == t.Most {
		return size.LastStates * cells.ProductSeconds(words)
	}
	rowBits := 128 * words * size.LastStates / max(size.PeakRows, 1)
	return size.PeakRows * bignum.MulSeconds(rowBits, rowBits)
}

// trialBytes is the most memory that a trial of the first levels takes.
const trialBytes = 1 << 24

// EstimatePass estimates a pass to the given level. Where a survey can't be trusted, it runs the first levels as a
// trial, and extrapolates from them.
func EstimatePass(job work.Job, space *graph.Space, arith cells.Arith, last int) (survey.Survey, plan.Estimate) {
	const (
		manyAxes  = 8 // with half-spaces in so many axes, a survey's probes mostly go astray
		manyModes = 8 // of so many, paths may well keep to a few
	)
	trialSeconds := 0.5 // a shorter run is not worth a trial
	if len(space.Modes) >= manyModes {
		trialSeconds = 0.15
	}
	size := survey.Of(space, arith, last)
	cost := passCost(space, arith, &size, job.Threads)
	mayBeLow := space.Coordinates() >= manyAxes && (len(space.Region.Fences) > 0 || space.HasRules())
	mayBeHigh := !space.Predictable() && (cost.Seconds > trialSeconds || space.Statistic != nil && cost.Bytes > trialBytes)
	if !mayBeLow && !mayBeHigh {
		return size, plan.Estimate{Cost: cost}
	}
	states, trial := extrapolate(job, space, last)
	share := states / max(size.States, 1)
	if !mayBeLow || math.IsInf(share, 0) {
		share = min(share, 1)
	}
	size.Scale(share)
	e := plan.Estimate{Watched: true}
	if share > 1 { // the trial saw more than the survey did, so this is seldom far too high
		e.Doubt = 2
	}
	// A point has a run for each cluster of values.
	if layers := trial.Layers(); space.Statistic != nil && len(layers) > 0 {
		layer := layers[len(layers)-1]
		e.Doubt = 2 // the values spread smoothly, so this is seldom far too high
		runs := float64(len(layer.Runs)) / float64(layer.Points())
		size.Rows, size.PeakRows = runs*size.States, runs*size.PeakWords/arith.Words(space.Bits(last))
		size.Sparse = !isDense(trial)
	}
	e.Cost = passCost(space, arith, &size, job.Threads)
	return size, e
}

// passCost turns a survey into seconds and bytes. Its constants were fitted to
// timings. They steer the planner and the refusals, and can't change a count.
func passCost(space *graph.Space, arith cells.Arith, size *survey.Survey, threads int) work.Cost {
	const (
		setupSeconds  = 60e-6
		layerSeconds  = 100e-9
		riseSeconds   = 120e-9  // for each layer, and each earlier one that it draws on
		sourceSeconds = 30e-9   // for each row and arc
		keySeconds    = 4e-9    // more for each, for each coordinate
		sparseSeconds = 1e-6    // more for each, if a point has many
		listedSeconds = 200e-9  // for sorting each listed point into the view
		listedBytes   = 24      // likewise
		cachedWords   = 1 << 15 // the largest layer that stays in a core's own caches
	)
	steps := space.ArcsInto()
	listed := float64(len(space.Region.Points) / len(space.Frame.Origin))
	// A new row is written, and not added to.
	filling := size.Words * arith.AddSeconds(steps+1, size.PeakWords > cachedWords)
	points := size.States
	if space.Statistic != nil {
		points = size.Rows
	}
	if size.Sparse {
		filling += size.Rows * sparseSeconds
	}
	obstructionSeconds, obstructionBytes := space.ObstructionCost()
	filling += points*(space.MaskSeconds()+obstructionSeconds) + weighSeconds(space, arith, size, points)
	if size.PeakWords*steps > float64(parallelWords) {
		filling /= work.Speedup(threads)
	}
	return work.Cost{
		Seconds: setupSeconds + listed*listedSeconds +
			size.Layers*(layerSeconds+riseSeconds*float64(len(distinctRises(space)))) +
			size.Rows*steps*(sourceSeconds+keySeconds*float64(space.Coordinates())) + filling,
		Bytes: garbageFactor*heldBytes(space, arith, size) + listed*listedBytes + obstructionBytes,
	}
}

// heldBytes estimates the memory of the layers that a pass holds at once; see Pass.drop.
func heldBytes(space *graph.Space, arith cells.Arith, size *survey.Survey) float64 {
	layerBytes := cells.LayerBytes + 8*size.PeakWords + size.PeakRows*cells.RowBytes(space.Coordinates())
	within := func(rise int) float64 { return (min(float64(rise), size.Layers) + 1) * layerBytes }
	longest := space.LongestRise()
	bytes := min(within(longest), KeptBytes(space, size))
	if rises := distinctRises(space); len(rises) > 1 && 2*longest > space.Last {
		// Only the early layers wait for the longest step.
		early := survey.Of(space, arith, max(space.Last-longest, 0))
		bytes = min(bytes, within(rises[len(rises)-2])+KeptBytes(space, &early))
	}
	return bytes
}

// KeptBytes estimates the memory of all the layers of a pass.
func KeptBytes(space *graph.Space, size *survey.Survey) float64 {
	const spareRoom = 1.15 // a layer's blocks are a little larger than its runs
	return spareRoom*(8*size.Words+size.Rows*cells.RowBytes(space.Coordinates())) + cells.LayerBytes*size.Layers
}

// extrapolate estimates how many states a pass will reach, from how their total
// grows over the first levels. It is infinite if it can't follow enough of them. It
// also returns the trial's pass.
func extrapolate(job work.Job, space *graph.Space, last int) (float64, *Pass) {
	const (
		workSeconds  = 20e-9   // the unit of work
		trialWork    = 1 << 20 // so about 20 ms
		fewestLevels = 4
	)
	pointWork := 1 + int(space.Region.TestSeconds()/workSeconds)
	job = job.Part(0).WithThreads(1)
	job.MaxBytes, job.MaxSeconds = trialBytes, 0
	if !space.KnowsEntry() { // its seeds would take a whole pass to find
		space = space.Reverse()
	}
	pass := NewPass(space, cells.Reach(), last)
	var levels []int
	var totals []float64
	total := 0.0
	for spent := 0; spent < trialWork; {
		level := pass.Next()
		if level > last {
			return max(total, 1), pass
		}
		if pass.Advance(job, level) != nil {
			break
		}
		points, runs := 0, 0
		if layer := pass.Layer(); layer != nil {
			points, runs = layer.Points(), len(layer.Runs)
		}
		total += float64(points)
		levels, totals = append(levels, level), append(totals, max(total, 1))
		spent += points*pointWork + (runs+1)*len(space.Steps)*(4+space.Coordinates()/4)
	}
	half, end := len(levels)/2, len(levels)-1
	if end < 1 || levels[end] < space.Entry.Box.Hi[0] { // more paths are yet to begin
		return math.Inf(1), pass
	}
	if end < fewestLevels {
		return fanOut(totals[end]/totals[0], end, last/levels[1]) * totals[0], pass
	}
	// A cone's total grows as a power of the distance from a point just behind its apex.
	distance := func(level int) float64 { return float64(level) + 1.5*float64(levels[1]) }
	power := math.Log(totals[end]/totals[half]) / math.Log(distance(levels[end])/distance(levels[half]))
	return totals[end] * math.Pow(distance(last)/distance(levels[end]), power), pass
}

// fanOut extrapolates a total that grew too fast to be followed. Free steps in d directions
// reach C(d+n, n) points in up to n steps, so it finds the d that fits, and goes on with that.
func fanOut(total float64, taken, steps int) float64 {
	reached := func(directions, steps int) float64 {
		const absurd = 1e200
		points := 1.0
		for i := 1; i <= min(directions, steps) && points < absurd; i++ {
			points *= float64(max(directions, steps)+i) / float64(i)
		}
		return points
	}
	return reached(sort.Search(int(total), func(d int) bool { return reached(d, taken) >= total }), steps)
}

// weighSeconds estimates the time of a pass's multiplications.
func weighSeconds(space *graph.Space, arith cells.Arith, size *survey.Survey, points float64) (seconds float64) {
	const (
		wordSeconds, floatSeconds     = 0.6e-9, 9e-9
		variesSeconds, dividesSeconds = 4e-9, 200e-9 // the last includes the inspection
	)
	for _, mode := range space.Modes {
		for i := 0; space.Weights != nil && i < len(mode.Arcs); i++ {
			effect := mode.Arcs[i].Effect
			if space.Weights.Each[effect].Repeats != graph.Multiplies {
				continue
			}
			if arith.Rounds() {
				seconds += size.States * floatSeconds
			} else {
				seconds += size.Words * wordSeconds * space.Weights.FactorWords(effect)
			}
			if own := space.Weights.Each[effect]; own.Divides {
				seconds += points * dividesSeconds
			} else if own.Varies != nil {
				seconds += points * variesSeconds
			}
		}
	}
	return seconds / float64(len(space.Modes))
}
