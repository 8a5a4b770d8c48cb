// Package corridor finds where the best paths across a large map of costs can be, so that all else can pass over the
// rest of the map. It is for steps along x and y across a box with no walls, and a statistic that adds up the cells.
//
// It is Hirschberg's method (1975). One pass finds the best sum from the start to each point of the middle row, and
// another the best from there to the target. Best paths cross the middle only where those two add up to the most. That
// leaves two smaller boxes, which are narrowed in the same way:
//
//	S . . . .
//	. . . . .
//	. . . × × . . .
//	      . . . . .
//	      . . . . E
//
// Each round has about half the cells of the one before, so all of them cost two passes. The memory is a few rows.
package corridor

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// LeastCells is the size of the smallest box that is worth narrowing. Tests force it down.
var LeastCells float64 = 1 << 14

// CellSeconds estimates the time of Find, for each point of the box.
const CellSeconds = 1e-9

// A finder looks for the greatest sum of gains, by steps to the right and down.
type finder struct {
	cells  *valuemap.Map
	sign   int64 // of a cell as a gain
	box    polytope.Box
	lo, hi []int // for each row of the box: the columns that best paths keep to
}

// none is the sum at a point that no path reaches. Two of them, and any true sum, add up without overflow.
const none = -1 << 61

// Fits reports whether Find can narrow a graph that has a Best.
func Fits(g *graph.Graph) bool { return newFinder(g) != nil }

func newFinder(g *graph.Graph) *finder {
	const longestSum = 58 // bits
	box := g.Region.Box
	if g.Features()&^(graph.HasBest|graph.HasModes|graph.HasWeights) != 0 || g.Zones != nil || !g.Region.IsOpen() ||
		!g.CrossesUnitBox() || g.Axes() != 2 || g.Steps.Len() != 2 || g.Steps.Units[0].Sign != g.Steps.Units[1].Sign ||
		box.Volume() < LeastCells || len(g.Modes[0].Arcs) != 2 {
		return nil
	}
	first := g.Modes[0].Arcs[0]
	cells, factor := g.Effects[first.Effect].Adds.Cells()
	differs := func(arc graph.Arc) bool {
		own, ownFactor := g.Effects[arc.Effect].Adds.Cells()
		to := &g.Modes[arc.To]
		return own != cells || ownFactor.Cmp(factor) != 0 || !to.Ends || to.AtEnd != g.Modes[first.To].AtEnd
	}
	isOdd := func(mode graph.Mode) bool { return len(mode.Arcs) != 2 || slices.ContainsFunc(mode.Arcs, differs) }
	if cells == nil || slices.ContainsFunc(g.Modes, isOdd) || factor.Sign() == 0 ||
		max(cells.Least.BitLen(), cells.Most.BitLen())+bits.Len(uint(cells.Width+cells.Height)) > longestSum ||
		slices.Min(box.Lo) < 0 || box.Hi[0] >= cells.Width || box.Hi[1] >= cells.Height {
		return nil
	}
	return &finder{cells: cells, sign: int64(-g.Best.Sign * factor.Sign()), box: box}
}

// Find returns a test that is true at every point of every best path, or nil unless the graph Fits.
func Find(job work.Job, g *graph.Graph) (func(point []int) bool, error) {
	f := newFinder(g)
	if f == nil {
		return nil, nil
	}
	width, top := f.box.Hi[0]-f.box.Lo[0]+1, f.box.Lo[1]
	f.lo, f.hi = make([]int, f.box.Hi[1]-top+1), make([]int, f.box.Hi[1]-top+1)
	whole := part{top, f.box.Hi[1], f.box.Lo[0], slices.Repeat([]int64{none}, width), slices.Repeat([]int64{none}, width)}
	whole.before[0], whole.after[width-1] = 0, 0
	return func(point []int) bool {
		row := point[1] - top
		return 0 <= row && row < len(f.lo) && f.lo[row] <= point[0] && point[0] <= f.hi[row]
	}, f.narrow(job, whole)
}

// A part is some rows of the box, from a column on.
type part struct {
	top, bottom, left int
	// For each column: the best sum with which a path enters the top row, and the best still to come as it leaves
	// the bottom one.
	before, after []int64
}

func (f *finder) narrow(job work.Job, p part) error {
	const parallelCells = 1 << 18
	width, middle := len(p.before), (p.top+p.bottom)/2
	for y := p.top; y <= p.bottom; y++ {
		f.lo[y-f.box.Lo[1]], f.hi[y-f.box.Lo[1]] = p.left, p.left+width-1
	}
	if p.top == p.bottom || width == 1 {
		return nil
	}
	if width*(p.bottom-p.top) < parallelCells {
		job = job.WithThreads(1)
	}
	above, below := slices.Clone(p.before), slices.Clone(p.after)
	err := job.Each(2, func(_, side int) error {
		if side == 0 {
			return f.pass(job, above, p.left, p.top, middle-p.top+1, 1)
		}
		slices.Reverse(below)
		defer slices.Reverse(below)
		return f.pass(job, below, p.left, p.bottom, p.bottom-middle, -1)
	})
	first, last := 0, 0
	for x := range width {
		if order := cmp.Compare(above[x]+below[x], above[first]+below[first]); order > 0 {
			first, last = x, x
		} else if order == 0 {
			last = x
		}
	}
	if err != nil || last-first > width/2 { // with so many ties, further rounds would cost more than they save
		return err
	}
	halves := [2]part{
		{p.top, middle, p.left, p.before[:last+1], below[:last+1]},
		{middle + 1, p.bottom, p.left + first, above[first:], p.after[first:]},
	}
	return job.Each(2, func(_, side int) error { return f.narrow(job.WithThreads((job.Threads+side)/2), halves[side]) })
}
