package axes

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Method counts a graph whose axes are independent.
var Method = method.Method{
	Name:        "axes",
	Answers:     method.Total | method.EachEnd,
	Knows:       graph.HasSpread,
	Plan:        offer,
	WorthAsking: 2e-3,
	Floor:       leastSeconds,
	Kernels:     method.RowSums | method.Transforms,
}

func offer(job work.Job, r *method.Request) method.Plan {
	g := r.Graph
	lines := linesOf(g)
	if lines == nil {
		return method.Unfit("it needs each step, obstacle and end to concern one axis")
	}
	all := lengths{least: max(g.Length, 0), most: g.Last() / g.Leveled().LowestRise()}
	if r.Want == method.Total {
		return method.OfCounts(planLengths(job, lines, []lengths{all}, g.Bits(), r.Modulus))
	}
	var wanted []lengths
	for _, end := range r.Ends {
		if end.Length == stepset.AnyLength || !slices.Equal(end.To, r.Ends[0].To) {
			return method.Unfit("it needs ends that differ only in their length")
		}
		wanted = append(wanted, lengths{end.Length, end.Length})
		if r.Cumulative {
			wanted[len(wanted)-1].least = all.least
		}
	}
	return method.OfCounts(planLengths(job, lines, wanted, g.Bits(), r.Modulus))
}

// leastSeconds allows for the longest axis, each of whose places a DP visits at many steps.
func leastSeconds(_ work.Job, r *method.Request) float64 {
	const placeSeconds, cellSeconds = 20e-9, 0.01e-9
	bounds := r.Graph.Region.Bounds()
	places := float64(slices.Max(vec.Difference(bounds.Hi, bounds.Lo)))
	return places * (placeSeconds + cellSeconds*min(places, float64(r.Graph.Last())))
}

// An axis is the walks along one axis of a graph, or along each of several that are the same. Its
// places count from 0.
type axis struct {
	Copies int
	Steps  []int // ascending; a step with two names is there twice
	Places int
	Starts region.Side // where a walk may start
	Open   region.Side
	Ends   region.Side
}

// linesOf returns the axes of a graph, if each step moves along one of them, and each obstacle, start
// and end concerns one. Otherwise it returns nil.
func linesOf(g *graph.Graph) (lines []*axis) {
	steps, still, separate := stepsByAxis(g.Steps)
	if !separate {
		return nil
	}
	ends, bounds := &region.Region{Box: g.Region.Box}, g.Region.Bounds()
	if g.Spread != nil {
		ends = &g.Spread.Ends
	}
	open, openSeparate := g.Region.ByAxis(bounds)
	mayEnd, endsSeparate := ends.ByAxis(bounds)
	if !openSeparate || !endsSeparate {
		return nil
	}
	for i, first := range bounds.Lo {
		own := &axis{Copies: 1, Steps: steps[i], Places: bounds.Hi[i] - first + 1, Open: open[i], Ends: mayEnd[i]}
		between := func(lo, hi int) region.Side {
			return region.Side{Lo: max(lo-first, 0), Hi: min(hi-first, own.Places-1)}
		}
		own.Starts = between(g.Starts().Lo[i], g.Starts().Hi[i])
		if g.Spread == nil && g.To != nil {
			own.Ends = between(g.To[i], g.To[i])
		}
		lines = withAxis(lines, own)
	}
	if still > 0 { // these get an axis of their own
		lines = withAxis(lines, &axis{Copies: 1, Steps: make([]int, still), Places: 1})
	}
	return lines
}

// stepsByAxis returns how far the steps along each axis go, in ascending order, and how many steps stand
// still. It returns false if a step moves along several axes.
func stepsByAxis(set *stepset.Set) (steps [][]int, still int, separate bool) {
	steps = make([][]int, set.Axes)
	for _, step := range set.Vectors() {
		switch i := slices.IndexFunc(step, func(x int) bool { return x != 0 }); {
		case i < 0:
			still++
		case !vec.IsZero(step[i+1:]):
			return nil, 0, false
		default:
			steps[i] = append(steps[i], step[i])
		}
	}
	for _, own := range steps {
		slices.Sort(own)
	}
	return steps, still, set.Unlisted == nil
}

// withAxis adds an axis to a list, or counts it as a copy of one that is there.
func withAxis(lines []*axis, a *axis) []*axis {
	for _, other := range lines {
		if slices.Equal(other.Steps, a.Steps) && other.Places == a.Places &&
			other.Starts.Equal(a.Starts) && other.Open.Equal(a.Open) && other.Ends.Equal(a.Ends) {
			other.Copies++
			return lines
		}
	}
	return append(lines, a)
}
