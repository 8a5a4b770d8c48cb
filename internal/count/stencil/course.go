package stencil

import (
	"math"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A course is all that is known of a pass before it runs: which states each level has, and how long their numbers are.
//
// A backward pass merges far coordinates. Take walks in the quadrant x, y ≥ 0, whose steps move by at most 1. No walk
// of n steps from a point with x ≥ n can cross the wall x = 0, so all such points of one row have the same count. The
// level n therefore keeps only x, y ≤ n. Nor does it need the points that the start can't reach in the steps that
// are left. So for walks of 1,000 steps, the largest level is 500 points wide, where a forward pass ends at 1,000.
type course struct {
	space  *graph.Space      // which is reversed for a backward pass
	points *graph.PointSpace // nil unless the pass goes backward
	arith  cells.Arith

	first    int     // the first coordinate that is neither the level nor the mode
	down, up []int   // the most that a step takes from each coordinate, and adds to it
	into     [][]arc // for each mode
	// weights bounds, for each of the graph's modes and each step, the weight of the ways to take that step from
	// one state.
	weights [][]float64
	// Each level multiplies the total weight of the paths by at most 2^growth, and fewer than 2^startBits paths begin.
	growth, startBits float64

	hasSlantingWall bool // see fillsRectangles

	mergesUntil int                // the first level on which nothing is merged
	hull        *polytope.Polytope // of the levels from there on
	rounding    *rounding          // nil unless the cells are rounded
	// countsTrapped is true if the pass adds up the paths that land on an obstacle, and the answer is all the others.
	// A trap is a blocked point or box, where those are a walk's only rule.
	countsTrapped bool
}

// An arc is one source of a mode's cells.
type arc struct {
	from   int // a mode
	step   []int
	sheets int // that the step crosses
	factor int64
}

// setArcs lists the arcs, and sets all that follows from them. It returns false if the weights don't suit a stencil.
func (c *course) setArcs(modulus uint64) bool {
	s := c.space
	c.arith, c.first = cells.For(modulus, s.Degree), min(len(s.Modes), 2)
	c.down, c.up = make([]int, s.Coordinates()), make([]int, s.Coordinates())
	for i := c.first; i < s.Coordinates(); i++ {
		c.down[i], c.up[i] = basis.Reach(s.Steps, i, 1, nil)
	}
	if w := s.Weights; s.Degree > cells.MostAddends || w != nil && (!w.Steady || w.Signed) {
		return false
	}
	c.into = make([][]arc, len(s.Modes))
	for from, mode := range s.Modes {
		if mode.Starts && c.factorOf(mode.AtStart) != 1 || mode.Ends && c.factorOf(mode.AtEnd) != 1 {
			return false
		}
		for _, a := range mode.Arcs {
			own, times := arc{from: from, step: s.Steps[a.Step], factor: c.factorOf(a.Effect)}, 1
			if c.hasSheets() {
				own.sheets = own.step[c.first]
			}
			if own.factor < 0 {
				return false
			}
			if s.Weights != nil && s.Weights.Each[a.Effect].Repeats != graph.Multiplies {
				own.factor, times = 1, int(own.factor)
			}
			c.into[a.To] = append(c.into[a.To], slices.Repeat([]arc{own}, times)...)
		}
	}
	c.setGrowth()
	return true
}

// factorOf returns the weight of an effect, or −1 unless that is a constant by which cells can be multiplied.
func (c *course) factorOf(effect int32) int64 {
	w := c.space.Weights
	if w == nil {
		return 1
	}
	factor := w.Factor(effect, 0, min(w.Each[effect].Step-graph.NoStep, 1)) // a start or an end climbs no level
	if w.Each[effect].Varies != nil || !factor.IsInt64() || c.arith.Exact() && factor.Int64() > c.arith.MaxFactor() {
		return -1
	}
	return factor.Int64()
}

// setGrowth bounds what each step can weigh from each of the graph's modes, and so how fast the counts can grow.
func (c *course) setGrowth() {
	g := c.space.Graph
	// Zones let a path take only one of a mode's arcs with a step, unless the modes are doubled to sum a statistic.
	doubled := slices.ContainsFunc(g.Effects, func(e graph.Effect) bool { return e.Marked })
	heaviest, starts := 1.0, 0.0
	for _, mode := range g.Modes {
		weights, total := make([]float64, g.Steps.Len()), 0.0
		for _, a := range mode.Arcs {
			weight := float64(c.factorOf(a.Effect))
			if !doubled {
				weight = max(weight-weights[a.Step], 0)
			}
			weights[a.Step], total = weights[a.Step]+weight, total+weight
		}
		if mode.Starts {
			starts += g.Starts().Volume()
		}
		c.weights, heaviest = append(c.weights, weights), max(heaviest, total)
	}
	c.growth, c.startBits = math.Log2(heaviest)*(1+1e-12), math.Log2(starts+1) // both are rounded up
}

// bits returns b such that all the paths to a level weigh less than 2^b.
func (c *course) bits(level int) float64 { return c.startBits + c.growth*float64(level) }

// setHull finds the level at which merging ends, since from there on the bounding polytope can be tighter.
func (c *course) setHull() {
	last := c.space.Coordinates() - 1
	c.hasSlantingWall = slices.ContainsFunc(c.space.Walls(), func(f polytope.Fence) bool {
		return f.Reads(last) && f.Reads(last-1)
	})
	if c.hull = c.space.Hull; c.points == nil {
		return
	}
	c.hull = c.points.Reached.Mirror(c.space.Centre)
	c.mergesUntil = sort.Search(c.space.Last, func(level int) bool {
		box, found := c.space.Hull.Slab(level, level)
		return !found || c.merged(box, level).Equal(box)
	})
}

// merged returns the part of a box that a level of a backward pass must keep. Any other state of the box has the same
// count as the nearest of those. That part always holds the start, whose coordinates are 0.
func (c *course) merged(box polytope.Box, level int) polytope.Box {
	kept, features := box.Clone(), c.points.Features // which are those of the space before it was reversed
	for i := c.first; i < len(box.Lo); i++ {
		lo, hi := min(-features.Hi[i]-level*c.down[i], 0), max(-features.Lo[i]+level*c.up[i], 0)
		kept.Lo[i], kept.Hi[i] = min(max(lo, box.Lo[i]), box.Hi[i]), max(min(hi, box.Hi[i]), box.Lo[i])
	}
	return kept
}

// A window is the states of some consecutive levels, and the form of their cells.
type window struct {
	from, to int
	within   *polytope.Polytope // a bounding polytope
	// boxes has a box for each level, within the box before. It is nil if the levels have no state. Where coordinates
	// are merged, a level has all that the next one reads, so that only the first level of a window needs to know of
	// that.
	boxes []polytope.Box
	format
}

// A format says how a cell holds its number: divided by 2^shift, in so many lanes.
type format struct{ width, shift int }

// window returns the window of the levels from one to another.
func (c *course) window(from, to int) window {
	w := window{from: from, to: to, within: c.hull}
	bits := c.bits(to)
	if c.rounding != nil {
		w.shift = max(int(c.bits(from))-c.rounding.kept, 0)
		bits = min(bits, float64(c.rounding.kept+1)+float64(c.groupLevels())*c.growth) // so that cells never narrow
	}
	w.width = c.arith.Width(bits)
	if from < c.mergesUntil {
		w.within = c.space.Hull
	}
	whole, found := w.within.Slab(from, to)
	if !found {
		return w
	}
	w.boxes = slices.Repeat([]polytope.Box{whole}, to-from+1)
	if from >= c.mergesUntil {
		return w
	}
	kept := c.merged(whole, to)
	for level := range w.boxes {
		box, left := kept.Clone(), to-from-level
		for i := c.first; i < len(box.Lo); i++ {
			box.Lo[i], box.Hi[i] = max(box.Lo[i]-left*c.up[i], whole.Lo[i]), min(box.Hi[i]+left*c.down[i], whole.Hi[i])
		}
		w.boxes[level] = box
	}
	return w
}

// shortRowBytes is the size up to which adding a row takes about as long as finding its span. Tests force it
// to extremes.
var shortRowBytes = 1 << 10

// fillsRectangles reports whether a window should fill a whole rectangle of each plane, and not just the part within
// the bounding polytope. That is quicker if the rows are short. It is wrong if a half-space that blocks points slants
// across the planes. The polytope's other faces only spare work.
func (c *course) fillsRectangles(w *window) bool {
	last := c.space.Coordinates() - 1
	return !c.hasSlantingWall && (w.boxes[0].Hi[last]-w.boxes[0].Lo[last]+1)*w.width*c.laneBytes() <= shortRowBytes
}

// hasSheets reports whether a level has more than one row for each mode. It is then cut into sheets by the coordinate
// first. Otherwise it is one sheet, whose number is 0.
func (c *course) hasSheets() bool { return c.first < c.space.Coordinates()-1 }

// sheetsOf returns the numbers of the sheets that meet a box.
func (c *course) sheetsOf(box polytope.Box) polytope.Interval {
	if c.hasSheets() {
		return polytope.Interval{Lo: box.Lo[c.first], Hi: box.Hi[c.first]}
	}
	return polytope.Interval{}
}

// reach returns how many sheets before a sheet, and after it, its sources may lie.
func (c *course) reach() (before, after int) {
	if c.hasSheets() {
		return c.up[c.first], c.down[c.first]
	}
	return 0, 0
}
