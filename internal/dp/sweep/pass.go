// Package sweep is the DP for unit steps across a box of any dimension:
//
//	ways(p) = Σ ways(p − step), or 0 if p is blocked.
//
// It goes by levels, the diagonals on which the number of steps is the same. No
// cell of a level depends on another, so whole rows add as vectors, and a level
// overwrites the one before it in place. The cost is the volume of the open
// region times the axes and the length of the numbers; the memory is one level.
package sweep

import (
	"math"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// epochLevels is the most levels that share a window and a width.
const epochLevels = 512

// Pass is a model.Pass over the space of a Boxed problem.
type Pass struct {
	space  *model.Space
	arith  cells.Arith
	survey model.Survey
	last   int

	fenced    bool
	masked    bool
	view      *region.View
	blocked   listedPoints
	diagonals *region.Diagonals // nil if the view has the grids

	probes listedPoints
	report func(probe int, cell []uint64)

	carryEvery      int
	level, epochEnd int
	slab            slab
	dead            bool // no path reaches the level
}

// NewPass returns a pass at level 0 that will go no further than last.
func NewPass(space *model.Space, arith cells.Arith, last int) *Pass {
	p := &Pass{space: space, arith: arith, last: last, fenced: len(space.Region.Fences) > 0}
	start := make([]int, len(space.Sides))
	if !space.Open.Contains(start) || space.Region.Blocks(space.Frame.Origin) {
		p.dead = true
		return p
	}
	if space.Region.HasDiagonals(space.Frame) {
		p.diagonals = new(region.Diagonals)
	}
	p.view = space.Region.View(space.Frame, region.Omit{Points: CanList(space), Grids: p.diagonals != nil})
	p.masked = !p.view.Clear()
	if p.survey = space.Survey(arith, last); CanList(space) {
		p.blocked = listPoints(space, space.Region.Points, last)
	}
	for load := len(start); load <= arith.MaxLoad(); load *= len(start) {
		p.carryEvery++
	}
	p.slab.layout = newLayout(polytope.Box{Lo: start, Hi: slices.Clone(start)}, 1)
	p.slab.words = work.Table[uint64](int(slabWords(space, arith, last)))[:2]
	p.slab.words[1] = arith.One()
	return p
}

// slabWords predicts the largest slab of a pass, from a sample of its epochs.
func slabWords(space *model.Space, arith cells.Arith, last int) float64 {
	const samples = 8
	most, drift := 2.0, 0.0
	if len(space.Region.Fences) > 0 { // a window's size varies with the rounding of its corners
		drift = 0.1
	}
	for i := range samples + 1 {
		end := last - last/samples*i
		if window, found := space.Open.Slab(end-epochLength(space, end), end); found {
			most = max(most, (1+drift)*slabCells(window)*arith.Words(space.Bits(end)))
		}
	}
	return most
}

// epochLength returns how many levels near the given one should share a window.
// Between fences a level moves, and a window for too many is mostly empty.
func epochLength(space *model.Space, level int) int {
	const shortest, smallCells = 32, 1 << 10
	levels := epochLevels
	if len(space.Region.Fences) == 0 {
		return levels
	}
	size := func(levels int) float64 {
		if window, found := space.Open.Slab(level-levels/2, level+levels/2); found {
			return slabCells(window)
		}
		return 0
	}
	for levels > shortest && size(levels) > smallCells && size(levels) > 2*size(0) {
		levels /= 2
	}
	return levels
}

// Probe makes the pass report the cells of some flat points of its box as it goes
// by, which is faster than stopping at their levels. It reports from any goroutine,
// and may leave out cells that are 0. It does leave out level 0.
func (p *Pass) Probe(points []int, report func(probe int, cell []uint64)) {
	p.probes, p.report = listPoints(p.space, points, p.last), report
}

// Advance implements model.Pass.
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
	window, found := p.space.Open.Slab(p.level, p.epochEnd)
	if found {
		_, found = polytope.Box{Lo: window.Lo[1:], Hi: window.Hi[1:]}.Intersect(polytope.Box{Lo: p.slab.window.Lo[1:], Hi: p.slab.window.Hi[1:]})
	}
	if p.dead = !found || cells.IsZero(p.slab.words); p.dead {
		return nil
	}
	window.Lo[0], window.Hi[0] = max(p.level, p.space.Open.Box.Lo[0]), min(p.epochEnd, p.space.Open.Box.Hi[0])
	if err := job.Afford(work.Cost{Bytes: 8 * slabCells(window) * float64(width)}); err != nil {
		return err
	}
	if err := p.slab.reshape(job, p.arith, window, width); err != nil || p.diagonals == nil {
		return err
	}
	return p.diagonals.Fill(job, p.space.Region, p.space.Frame, window)
}

// chooseWidth returns the cells' next width, and the last level up to end for
// which a proven bound shows it to be enough.
func (p *Pass) chooseWidth(end int) (width, lastLevel int) {
	// Obstacles slow the growth of the counts, so long ones are worth measuring.
	const measuredWidth, longestLookAhead = 4, 64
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

// At implements model.Pass.
func (p *Pass) At(u []int) []uint64 {
	if p.dead || !p.space.Open.Contains(u) {
		return nil
	}
	return p.slab.cells(u, 1)
}

// Snapshot implements model.Pass.
func (p *Pass) Snapshot(job work.Job) []*cells.Layer {
	if p.dead || p.level > p.space.Open.Box.Hi[0] {
		return nil
	}
	rank, width := len(p.space.Sides), p.slab.width
	layer := new(cells.Layer)
	layer.Reset(p.level, width, rank-2)
	c := p.newCursor(job.Ctx)
	c.each(p.level, 0, math.MaxInt, func(words []uint64, _ int) {
		lo := c.u[rank-1]
		p.arith.Widen(layer.Append(c.u[1:rank-1], lo, lo+len(words)/width-1), width, words, width)
	})
	slices.Reverse(layer.Runs)
	layer.Bits = math.Inf(1) // to be measured
	return []*cells.Layer{layer}
}
