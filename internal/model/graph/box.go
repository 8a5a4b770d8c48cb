package graph

import (
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Box is a graph in which every path takes step i just Sides[i] times, in any
// order that lands on no blocked point. There is no other rule.
//
// Unit steps to a target make a Box, and so do any linearly independent steps.
// To reach (7,8) by (1,2) and (2,1), a path takes them 3 and 2 times. Counted in
// steps taken, it crosses a box of sides 3 and 2, as if by unit steps.
// A length counts as one more axis, so steps of ±1 to a target make a Box too.
//
// It is a kind of graph. A polytope.Box is just a range of points.
type Box struct {
	Origin []int // the start
	Sides  []int // in the order of the steps; meaningless if the graph is Unreachable
	Region *region.Region
	// Unit is true if the steps are unit steps. Units then lists them.
	Unit  bool
	Units []stepset.UnitStep

	graph *Graph
}

// Box returns g as a Box, if it is one. An Unreachable graph with no rule but
// obstacles counts as one, which no path crosses.
func (g *Graph) Box() (*Box, bool) { return &g.box, g.isBox && g.plain }

// Tree is a graph in which every sequence of Length steps is a path.
type Tree struct {
	Steps  *big.Int
	Length int
}

// Tree returns g as a Tree, if it is one.
func (g *Graph) Tree() (Tree, bool) {
	return Tree{g.Problem.Steps.Count(), g.Problem.Length}, g.plain && g.Target() == nil && blocksNothing(&g.Region)
}

// Delannoy is a graph in which a step is any non-empty sum of distinct unit steps toward the
// target, and nothing is blocked.
type Delannoy struct {
	Sides  []int // none is 0
	Length int   // or stepset.AnyLength
}

// Delannoy returns g as a Delannoy, if it is one.
func (g *Graph) Delannoy() (Delannoy, bool) {
	p := &g.Problem
	if !g.plain || p.To == nil || !blocksNothing(&g.Region) {
		return Delannoy{}, false
	}
	d, displacement := Delannoy{Length: p.Length}, vec.Difference(p.To, p.From)
	for _, side := range displacement {
		if side != 0 {
			d.Sides = append(d.Sides, max(side, -side))
		}
	}
	box, _ := stepset.BoxByName("delannoy", displacement)
	return d, d.Sides != nil && p.Steps.AreBox(box)
}

func blocksNothing(r *region.Region) bool { return r.OnlyFences() && len(r.Fences) == 0 }

func (g *Graph) setUnitBox() {
	p := &g.Problem
	b := &g.box // set field by field, since copying a whole struct shows in a tiny count
	b.Origin, b.Region, b.Unit, b.Units, b.graph = p.From, &g.Region, true, p.Steps.Units, g
	var reachable bool
	b.Sides, reachable = unitSides(b.Sides[:0], p, stepset.End{To: g.Target(), Length: p.Length})
	g.isBox, g.Unreachable = true, !reachable
}

func (g *Graph) setOtherBox() {
	p := &g.Problem
	g.box = Box{Origin: p.From, Region: &g.Region, graph: g}
	if p.Steps.Solver() != nil && p.To != nil && g.ends == nil && !g.Unreachable {
		var reachable bool
		g.box.Sides, reachable = g.box.stepsTo(nil, p.To)
		g.Unreachable = !reachable
	}
	g.isBox = g.box.Sides != nil || g.Unreachable
}

// unitSides appends how often each of p's unit steps is taken on the way to an
// end, and reports whether that gets there.
func unitSides(sides []int, p *problem.Problem, end stepset.End) ([]int, bool) {
	axesLeft, stepsLeft := 0, end.Length
	for axis, x := range end.To {
		if x != p.From[axis] {
			axesLeft++
		}
	}
	for _, unit := range p.Steps.Units {
		side := (end.To[unit.Axis] - p.From[unit.Axis]) * unit.Sign
		if side > 0 {
			axesLeft--
			stepsLeft = max(stepsLeft-side, -1) // so that many long sides can't wrap it
		}
		sides = append(sides, side)
	}
	return sides, axesLeft == 0 && (end.Length == stepset.AnyLength || stepsLeft == 0)
}

// stepsTo appends how often each step is taken on the way to a point, or returns
// false if no path gets there. It returns nil and true if a number is too large.
func (b *Box) stepsTo(counts, point []int) ([]int, bool) {
	p := &b.graph.Problem
	if b.Unit {
		return unitSides(counts, p, stepset.End{To: point, Length: stepset.AnyLength})
	}
	displacement := vec.Difference(point, p.From)
	level, reachable, err := p.Steps.Level(displacement, p.Length)
	if !reachable {
		return nil, err != nil
	}
	solution, found := p.Steps.Solver().Solve(append([]int{level}, displacement...))
	if !found || slices.ContainsFunc(solution.Pointers(), func(n *big.Int) bool { return n.Sign() < 0 }) {
		return nil, false
	}
	if sides, fits := solution.Ints(2 * fault.MaxCoordinate); fits {
		return append(counts, sides...), true
	}
	return nil, true
}

// Open reports whether nothing in the box is blocked.
func (b *Box) Open() bool { return blocksNothing(b.Region) }

// Bits returns b such that the count is below 2^b.
func (b *Box) Bits() float64 { return bignum.MultinomialBits(b.Sides) + rounding }

// Space returns the box's points as a space, which has one mode.
func (b *Box) Space(ctx context.Context) (*Space, error) { return b.graph.Space(ctx) }

// MovingSides returns the Sides that aren't 0. Fences and List give points as the
// numbers of steps taken along these.
func (b *Box) MovingSides() []int {
	return slices.DeleteFunc(slices.Clone(b.Sides), func(side int) bool { return side == 0 })
}

// Fences returns those of the region's fences that cut the box.
func (b *Box) Fences() (fences []polytope.Fence) {
	if len(b.Region.Fences) == 0 {
		return nil
	}
	var steps [][]int
	for i, side := range b.Sides {
		if side > 0 {
			steps = append(steps, b.graph.Problem.Steps.Vectors()[i])
		}
	}
	whole := polytope.Box{Lo: make([]int, len(steps)), Hi: b.MovingSides()}
	for _, fence := range b.Region.Fences {
		if turned := fence.In(b.Origin, steps); turned.Cuts(whole) {
			fences = append(fences, turned)
		}
	}
	return fences
}

// Listable reports whether List can give all that is blocked. It can't for a
// rule. Nor can it for other than unit steps with a length: those may reach one
// blocked point at many times, and each time is another place in the box.
func (b *Box) Listable() bool {
	return (b.Unit || !b.graph.Problem.Steps.Timed) && len(b.Region.Fences) == 0 && b.Region.Listable()
}

// corner tells the region which faces of a blocked box a path can enter by.
func (b *Box) corner() []int {
	if b.Unit {
		return b.Origin
	}
	return nil
}

// ListLength estimates how many points List returns.
func (b *Box) ListLength() float64 { return b.Region.ListLength(b.corner()) }

// List returns the blocked points of a Listable box whose graph isn't Hopeless,
// one after another in one slice.
func (b *Box) List() []int {
	points := b.Region.List(b.corner())
	list, storage := make([]int, 0, len(points)), make([]int, 0, len(b.Sides))
	for point := range slices.Chunk(points, len(b.Origin)) {
		counts, inside := b.stepsTo(storage, point)
		for i, count := range counts {
			inside = inside && count <= b.Sides[i]
		}
		for i, count := range counts {
			if inside && b.Sides[i] > 0 {
				list = append(list, count)
			}
		}
	}
	return list
}
