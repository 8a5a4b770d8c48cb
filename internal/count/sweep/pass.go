package sweep

import (
	"math"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// epochLevels is the most levels in an epoch. An epoch's cells have one width and
// one window: the box round all their states. Changing those copies the slab, so
// short epochs copy often, and long ones add cells that are too wide or always 0.
const epochLevels = 512

// Pass counts the paths from the start of a space that has Sides to each state,
// a level at a time.
type Pass struct {
	space  *graph.Space
	arith  cells.Arith
	survey survey.Survey
	last   int

	// What is blocked, each kind in the form that is quickest to apply.
	fenced    bool              // the bounding polytope is smaller than the box
	blocked   listedPoints      // single points
	diagonals *region.Diagonals // a board's maps, turned to lie along the rows; or nil
	view      *region.View      // all else
	masked    bool              // the view blocks something

	probes listedPoints
	report func(probe int, cell []uint64)

	carryEvery      int // so many levels
	level, epochEnd int
	slab            slab
	dead            bool // no path reaches the level
}

// newPass returns a pass at level 0 that will go no further than last.
func newPass(space *graph.Space, arith cells.Arith, last int) *Pass {
	p := &Pass{space: space, arith: arith, last: last, fenced: len(space.Region.Fences) > 0}
	start := make([]int, len(space.Sides))
	if !space.Hull.Contains(start) || space.Region.Blocks(space.Frame.Origin) {
		p.dead = true
		return p
	}
	p.survey = survey.Of(space, arith, last)
	if space.Region.HasDiagonals(space.Frame) {
		p.diagonals = new(region.Diagonals)
	}
	if canList(space) {
		p.blocked = listPoints(space, space.Region.Points, last)
	}
	p.view = space.Region.View(space.Frame, region.Omit{Points: canList(space), Grids: p.diagonals != nil})
	p.masked = !p.view.Clear()
	// Each level multiplies the load by the number of sides.
	for load := len(space.Sides); load <= arith.MaxLoad(); load *= len(space.Sides) {
		p.carryEvery++
	}
	if arith.Exact() { // a cascade must start on a row that has just been carried
		p.carryEvery = min(p.carryEvery, cells.CascadeLevels)
	}
	p.slab.layout = newLayout(polytope.Box{Lo: start, Hi: start}.Clone(), 1)
	p.slab.words = work.Table[uint64](int(slabWords(space, arith, last)))[:2]
	p.slab.words[1] = arith.One() // after the margin
	return p
}

// slabWords predicts the largest slab of a pass, from a sample of its epochs.
func slabWords(space *graph.Space, arith cells.Arith, last int) float64 {
	const samples = 8
	most, drift := 2.0, 0.0
	if len(space.Region.Fences) > 0 { // a window's size varies with the rounding of its corners
		drift = 0.1
	}
	for i := range samples + 1 {
		end := last - last/samples*i
		if window, found := space.Hull.Slab(end-epochLength(space, end), end); found {
			most = max(most, (1+drift)*slabCells(window)*arith.Words(space.Bits(end)))
		}
	}
	return most
}

// epochLength returns how many levels near the given one should share a window.
// Between slanting half-spaces a level moves, and a window for too many is mostly empty.
func epochLength(space *graph.Space, level int) int {
	const (
		shortest = 32      // below this, copying takes longer than the empty cells do
		fewCells = 1 << 10 // a window this small is cheap however empty it is
	)
	levels := epochLevels
	if len(space.Region.Fences) == 0 {
		return levels
	}
	size := func(levels int) float64 {
		if window, found := space.Hull.Slab(level-levels/2, level+levels/2); found {
			return slabCells(window)
		}
		return 0
	}
	for levels > shortest && size(levels) > fewCells && size(levels) > 2*size(0) {
		levels /= 2
	}
	return levels
}

// probe makes the pass report the cells of some points of its box, given flat, as it goes
// by, which is faster than stopping at their levels. It reports from any goroutine,
// and may leave out cells that are 0. It does leave out level 0.
func (p *Pass) probe(points []int, report func(probe int, cell []uint64)) {
	p.probes, p.report = listPoints(p.space, points, p.last), report
}

// Next returns the next level that may have a path.
func (p *Pass) Next() int { return p.level + 1 }

// Advance moves on to a level that is no lower. The job's meter fills as the
// pass nears its last level.
func (p *Pass) Advance(job work.Job, level int) error {
	for p.level < level && !p.dead {
		step := p.beginEpoch
		if p.level < p.epochEnd {
			step = func(job work.Job) error { return p.run(job, min(level, p.epochEnd)) }
		}
		if err := step(job); err != nil {
			return err
		}
	}
	p.level = level
	return nil
}

// beginEpoch lays the slab out for the levels to come.
func (p *Pass) beginEpoch(job work.Job) error {
	width := 1
	p.epochEnd = min(p.level+epochLength(p.space, p.level), p.last)
	if p.arith.Exact() {
		width, p.epochEnd = p.chooseWidth(p.epochEnd)
	}
	window, found := p.space.Hull.Slab(p.level, p.epochEnd)
	if found { // it must also keep some of the present cells
		_, found = polytope.Box{Lo: window.Lo[1:], Hi: window.Hi[1:]}.Intersect(
			polytope.Box{Lo: p.slab.window.Lo[1:], Hi: p.slab.window.Hi[1:]})
	}
	if !found || cells.IsZero(p.slab.words) {
		p.dead = true
		return nil
	}
	window.Lo[0], window.Hi[0] = max(p.level, p.space.Hull.Box.Lo[0]), min(p.epochEnd, p.space.Hull.Box.Hi[0])
	if err := job.Afford(work.Cost{Bytes: 8 * slabCells(window) * float64(width)}); err != nil {
		return err
	}
	if err := p.slab.reshape(job, p.arith, window, width); err != nil || p.diagonals == nil {
		return err
	}
	// The masks are for the levels to come. They take in the margin, so that bit i of a mask
	// is cell i of the slab, and vectors are aligned in both.
	maskWindow := window.Clone()
	maskWindow.Lo[0], maskWindow.Lo[1] = p.level+1, window.Lo[1]-1
	return p.diagonals.Fill(job, p.space.Region, p.space.Frame, maskWindow)
}

// chooseWidth returns the cells' next width, and the last level up to end for
// which a proven bound shows it to be enough.
func (p *Pass) chooseWidth(end int) (width, lastLevel int) {
	const (
		// Obstacles slow the growth of the counts, so ones longer than this are worth measuring.
		measuredWidth = 4
		// The width is enough for a sixteenth more levels, up to these, or epochs would be very short.
		longestLookAhead = 64
	)
	now, growth := math.Inf(1), math.Log2(float64(len(p.space.Sides)))*(1+1e-9)
	if p.slab.width > measuredWidth {
		now = p.arith.Bits(p.slab.words, p.slab.width)
	}
	bits := func(level int) float64 { return min(p.space.Bits(level), now+growth*float64(level-p.level)) }
	soonest := min(end, p.level+1+min(p.level/16, longestLookAhead))
	width = max(p.slab.width, p.arith.Width(bits(soonest)))
	further := sort.Search(end-soonest, func(i int) bool { return bits(soonest+1+i) > p.arith.Capacity(width) })
	return width, soonest + further
}

// At returns the cell of a state of the current level; nil stands for 0.
func (p *Pass) At(u []int) []uint64 {
	if p.dead || !p.space.Hull.Contains(u) {
		return nil
	}
	return p.slab.cells(u, 1)
}

// Snapshot returns a copy of the one layer that later levels depend on, if it has cells.
func (p *Pass) Snapshot(job work.Job) []*cells.Layer {
	if layer := p.Current(job); layer != nil {
		return []*cells.Layer{layer}
	}
	return nil
}

// Current returns a copy of the current level's layer, or nil if no path reaches
// it. The copy may be incomplete if the job is cancelled.
func (p *Pass) Current(job work.Job) *cells.Layer {
	if p.dead || p.level > p.space.Hull.Box.Hi[0] {
		return nil
	}
	last, width := len(p.space.Sides)-1, p.slab.width
	layer := &cells.Layer{Bits: math.Inf(1)} // which a walk from here will measure
	layer.Reset(p.level, width, last-1)
	c := p.newCursor(job.Ctx)
	c.each(p.level, 0, math.MaxInt, func(words []uint64, _ int) {
		lo := c.u[last]
		p.arith.Widen(layer.Append(c.u[1:last], lo, lo+len(words)/width-1), width, words, width)
	})
	slices.Reverse(layer.Runs)
	return layer
}
