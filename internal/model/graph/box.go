package graph

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/polytope"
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
type Box Graph

// Box returns g as a Box, if it is one.
func (g *Graph) Box() (*Box, bool) { return (*Box)(g), g.HasSides && g.IsPlain() }

// FindSides sets HasSides and Sides, if the steps and the one end fix how often a path takes each
// step. It sets Unreachable if they show that there is no path.
func (g *Graph) FindSides() {
	if g.CrossesUnitBox() {
		g.Sides, g.HasSides = g.unitSides(g.Sides[:0], stepset.End{To: g.Target(), Length: g.Length})
		g.Unreachable = g.Unreachable || !g.HasSides
	} else if g.Steps.Solver() != nil && g.To != nil && !g.Unreachable {
		sides, reachable := g.stepsTo(nil, g.To)
		g.Sides, g.HasSides, g.Unreachable = sides, sides != nil, !reachable
	}
}

// unitSides appends how often each unit step is taken on the way to an end, and reports whether the steps can reach
// that end.
func (g *Graph) unitSides(sides []int, end stepset.End) ([]int, bool) {
	axesLeft, stepsLeft := 0, end.Length
	for axis, x := range end.To {
		if x != g.Origin[axis] {
			axesLeft++
		}
	}
	for _, unit := range g.Steps.Units {
		side := (end.To[unit.Axis] - g.Origin[unit.Axis]) * unit.Sign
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
func (g *Graph) stepsTo(counts, point []int) ([]int, bool) {
	if g.Steps.Unit {
		return g.unitSides(counts, stepset.End{To: point, Length: stepset.AnyLength})
	}
	displacement := vec.Difference(point, g.Origin)
	level, reachable, err := g.Steps.Level(displacement, g.Length)
	if !reachable {
		return nil, err != nil
	}
	solution, found := g.Steps.Solver().Solve(append([]int{level}, displacement...))
	if !found || slices.ContainsFunc(solution.Pointers(), func(n *big.Int) bool { return n.Sign() < 0 }) {
		return nil, false
	}
	if sides, fits := solution.Ints(2 * fault.MaxCoordinate); fits {
		return append(counts, sides...), true
	}
	return nil, true
}

// Open reports whether nothing in the box is blocked.
func (b *Box) Open() bool { return b.Region.IsOpen() }

// Bits returns b such that the count is below 2^b.
func (b *Box) Bits() float64 { return bignum.MultinomialBits(b.Sides) + rounding }

// MovingSides returns the Sides that aren't 0. Fences and List give points as the
// numbers of steps taken along these.
func (b *Box) MovingSides() []int {
	return slices.DeleteFunc(slices.Clone(b.Sides), func(side int) bool { return side == 0 })
}

// Fences returns the region's half-spaces that cut the box, in numbers of steps along the MovingSides.
func (b *Box) Fences() (fences []polytope.Fence) {
	if len(b.Region.Fences) == 0 {
		return nil
	}
	var steps [][]int
	for i, side := range b.Sides {
		if side > 0 {
			steps = append(steps, b.Steps.Vectors()[i])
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

// Listable reports whether List can give every blocked point. It can't if a half-space or a test blocks some. Nor can
// it if the paths have a length and other than unit steps: such paths may reach one blocked point at many times, and
// each time is another place in the box.
func (b *Box) Listable() bool {
	return (b.Steps.Unit || !b.Steps.Timed) && len(b.Region.Fences) == 0 && b.Region.Listable()
}

// corner tells the region which faces of a blocked box a path can enter by.
func (b *Box) corner() []int {
	if b.Steps.Unit {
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
		list, _ = b.appendPlace(list, storage, point)
	}
	return list
}

// appendPlace appends the numbers of steps that lead to a point, along the MovingSides. It appends
// nothing, and returns false, if no path passes the point. It overwrites storage.
func (b *Box) appendPlace(list, storage, point []int) (_ []int, inside bool) {
	counts, inside := (*Graph)(b).stepsTo(storage, point)
	for i, count := range counts {
		inside = inside && 0 <= count && count <= b.Sides[i]
	}
	for i, count := range counts {
		if inside && b.Sides[i] > 0 {
			list = append(list, count)
		}
	}
	return list, inside && counts != nil
}

// Edges returns the given edges that join two open points of a Listable box, with the points in the form that List
// uses.
func (b *Box) Edges(edges []Edge) (own []Edge) {
	blocks := b.Region.Tester()
	for _, edge := range edges {
		from, hasFrom := b.appendPlace(nil, nil, edge.From)
		to, hasTo := b.appendPlace(nil, nil, edge.To)
		if hasFrom && hasTo && !blocks(edge.From) && !blocks(edge.To) {
			own = append(own, Edge{from, to})
		}
	}
	return own
}
