package walk

import (
	"errors"
	"fmt"
	"math"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Estimate says what Count would cost. It fits every problem.
func Estimate(job work.Job, p *model.Problem, modulus uint64) model.Estimate {
	if p.Unreachable {
		return model.Estimate{How: "no path"}
	}
	space, err := p.Space(job.Ctx)
	if err != nil {
		return model.Refused(err)
	}
	arith := cells.For(modulus, len(space.Steps))
	halves, last := []*model.Space{space}, space.Last
	if space.Target != nil {
		halves, last = append(halves, space.Mirror()), last-last/2
	}
	var estimate model.Estimate
	var points float64
	for _, half := range halves {
		survey, pass := EstimatePass(job.WithThreads(job.Threads/len(halves)), half, arith, last)
		estimate.Seconds, estimate.Bytes = estimate.Seconds+pass.Seconds, estimate.Bytes+pass.Bytes
		if space.Target != nil {
			estimate.Seconds += survey.LastPoints * cells.ProductSeconds(arith.Words(space.Bits(last))) / 2
		}
		estimate.Watched, points = estimate.Watched || pass.Watched, points+survey.Points
	}
	estimate.Seconds /= work.Speedup(min(job.Threads, len(halves)))
	estimate.How = fmt.Sprintf("%.3g cells, %s", points, arith.Describe(space.Bits(last)))
	return estimate
}

// EstimatePass estimates a pass to the given level.
func EstimatePass(job work.Job, space *model.Space, arith cells.Arith, last int) (model.Survey, model.Estimate) {
	const trialSeconds = 0.5 // a shorter run is not worth a trial
	survey := space.Survey(arith, last)
	estimate := model.Estimate{Cost: passCost(space, arith, &survey, job.Threads)}
	// Between fences in many axes, a survey's probes mostly go astray, so it may be far too low.
	const manyAxes = 8
	unsure := len(space.Frame.Basis) >= manyAxes && len(space.Region.Fences) > 0
	if unsure || estimate.Seconds > trialSeconds && (space.Region.MayConfine() || !space.Dense()) {
		share := extrapolate(job, space, last) / max(survey.Points, 1)
		if !unsure || math.IsInf(share, 0) {
			share = min(share, 1)
		}
		survey.Scale(share)
		estimate = model.Estimate{Cost: passCost(space, arith, &survey, job.Threads), Watched: true}
	}
	return survey, estimate
}

func passCost(space *model.Space, arith cells.Arith, survey *model.Survey, threads int) work.Cost {
	const (
		setupSeconds  = 60e-6
		layerSeconds  = 100e-9
		sourceSeconds = 25e-9 // for each row and step
		listedSeconds = 200e-9
		maskSeconds   = 1.5e-9
		cachedWords   = 1 << 15
	)
	steps, rank := float64(len(space.Steps)), float64(len(space.Frame.Basis))
	listed := float64(len(space.Region.Points) / len(space.Frame.Origin))
	shared := survey.Words * arith.AddSeconds(steps, survey.PeakWords > cachedWords)
	if !space.Region.OnlyFences() {
		shared += survey.Points * (maskSeconds + space.Region.TestSeconds())
	}
	if survey.PeakWords*steps > float64(parallelWords) {
		shared /= work.Speedup(threads)
	}
	layers := min(float64(space.LongestRise()), survey.Layers) + 1
	layerBytes := 8*survey.PeakWords + survey.PeakRows*(cells.RunBytes+8*rank)
	return work.Cost{
		Seconds: setupSeconds + listed*listedSeconds + survey.Layers*layerSeconds + survey.Rows*steps*sourceSeconds + shared,
		Bytes:   garbageFactor*min(layers*(layerBytes+cells.LayerBytes), KeptBytes(space, survey)) + 24*listed,
	}
}

// KeptBytes estimates the memory of all the layers of a pass.
func KeptBytes(space *model.Space, survey *model.Survey) float64 {
	const spareRoom = 1.15
	keyBytes := 8 * float64(len(space.Frame.Basis))
	return spareRoom*(8*survey.Words+survey.Rows*(cells.RunBytes+keyBytes)) + cells.LayerBytes*survey.Layers
}

// extrapolate estimates how many points a pass will reach, from how their total
// grows over the first levels. It is infinite if it can't follow enough of them.
func extrapolate(job work.Job, space *model.Space, last int) float64 {
	const trialWork, trialBytes, workSeconds, fewestLevels = 1 << 20, 1 << 24, 20e-9, 4
	pointWork := 1 + int(space.Region.TestSeconds()/workSeconds)
	job = job.Part(0).WithThreads(1)
	job.MaxBytes, job.MaxSeconds = trialBytes, 0
	pass := NewPass(space, cells.Reach(), last)
	levels, totals := []int{0}, []float64{1}
	for spent := 0; spent < trialWork; {
		level := pass.Next()
		if level > last {
			return totals[len(totals)-1]
		}
		if pass.Advance(job, level) != nil {
			break
		}
		points, runs := 0, 0
		if layer := pass.Layer(); layer != nil {
			points, runs = layer.Points(), len(layer.Runs)
		}
		levels, totals = append(levels, level), append(totals, totals[len(totals)-1]+float64(points))
		spent += points*pointWork + (runs+1)*len(space.Steps)*(4+len(space.Frame.Basis)/4)
	}
	half, end := len(levels)/2, len(levels)-1
	if end < fewestLevels {
		return math.Inf(1)
	}
	// A cone's total grows as a power of the distance from a point just behind its apex.
	distance := func(level int) float64 { return float64(level) + 1.5*float64(levels[1]) }
	power := math.Log(totals[end]/totals[half]) / math.Log(distance(levels[end])/distance(levels[half]))
	return totals[end] * math.Pow(distance(last)/distance(levels[end]), power)
}

// wholeLimit restates the error of a half that outgrew its half of the memory.
func wholeLimit(err error, job work.Job) error {
	if over, ok := errors.AsType[*fault.ResourceError](err); ok && over.Resource == fault.Memory {
		over.Need, over.Limit = 2*over.Need, job.MaxBytes
	}
	return err
}
