package axes

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// An axis is the walks along one axis of a graph, or along each of several that are the same. Its
// places count from 0.
type axis struct {
	Copies int
	Steps  []int // of weight 1, ascending; a step with two names is there twice
	// Weighed is the steps that have another weight, or a mark. One that has just a mark is among the Steps too.
	Weighed []weighedStep
	AtEnd   *weight // nil if there is no mark there
	Number  int     // of the graph's axis, or of the first
	First   int     // the coordinate of place 0
	Places  int
	Starts  region.Side // where a walk may start
	Open    region.Side
	Ends    region.Side
}

// linesOf returns the axes of a graph whose steps each move along one. It returns nil unless each obstacle,
// start and end concerns one too.
func linesOf(g *graph.Graph, w *weights) (lines []*axis) {
	byAxis := stepsByAxis(g.Steps, w)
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
		own := byAxis[i]
		own.Places, own.Open, own.Ends = bounds.Hi[i]-first+1, open[i], mayEnd[i]
		own.AtEnd, own.Number, own.First = w.ofEnds[i], i, first
		between := func(lo, hi int) region.Side {
			return region.Side{Lo: max(lo-first, 0), Hi: min(hi-first, own.Places-1)}
		}
		own.Starts = between(g.Starts().Lo[i], g.Starts().Hi[i])
		if g.Spread == nil && g.To != nil {
			own.Ends = between(g.To[i], g.To[i])
		}
		lines = withAxis(lines, own)
	}
	if still := byAxis[g.Axes()]; len(still.Steps)+len(still.Weighed) > 0 {
		lines = withAxis(lines, still)
	}
	return lines
}

// movesAlongAxes reports whether no step moves along several axes.
func movesAlongAxes(set *stepset.Set) bool {
	return set.Unlisted == nil && !slices.ContainsFunc(set.Vectors(), func(step []int) bool {
		return !vec.IsZero(step[slices.IndexFunc(step, func(x int) bool { return x != 0 })+1:])
	})
}

// stepsByAxis returns an axis with its steps for each of the graph's, and one more for the steps that stand still.
func stepsByAxis(set *stepset.Set, w *weights) (axes []*axis) {
	for range set.Axes + 1 {
		axes = append(axes, &axis{Copies: 1, Places: 1})
	}
	for i, vector := range set.Vectors() {
		own, step := axes[set.Axes], w.ofSteps[i]
		if axis := slices.IndexFunc(vector, func(x int) bool { return x != 0 }); axis >= 0 {
			own, step.by = axes[axis], vector[axis]
		}
		if step.weight == nil {
			own.Steps = append(own.Steps, step.by)
		}
		if step.weight != nil || step.mark != nil {
			own.Weighed = append(own.Weighed, step)
		}
	}
	for _, own := range axes {
		slices.Sort(own.Steps)
		slices.SortStableFunc(own.Weighed, func(a, b weighedStep) int { return cmp.Compare(a.by, b.by) })
	}
	return axes
}

// withAxis adds an axis to a list, or counts it as a copy of one that is there.
func withAxis(lines []*axis, a *axis) []*axis {
	for _, other := range lines {
		if slices.Equal(other.Steps, a.Steps) && other.Places == a.Places && other.weighsLike(a) &&
			other.Starts.Equal(a.Starts) && other.Open.Equal(a.Open) && other.Ends.Equal(a.Ends) {
			other.Copies++
			return lines
		}
	}
	return append(lines, a)
}

// weighsLike reports whether two axes have the same weights at the same places.
func (a *axis) weighsLike(other *axis) bool {
	same := func(s, t weighedStep) bool {
		return s.by == t.by && s.weight.String() == t.weight.String() && s.mark.String() == t.mark.String()
	}
	return slices.EqualFunc(a.Weighed, other.Weighed, same) && a.AtEnd.String() == other.AtEnd.String() &&
		(a.First == other.First || a.Weighed == nil && a.AtEnd == nil)
}
