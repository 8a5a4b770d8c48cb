package graph

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// This file chooses the coordinates of a Space, and so its Frame, Steps and Hull.
// The Hull is the bounding polytope. It is the intersection of three sets: the cone of
// states that steps can reach from the start, the cone from which they can reach the
// target, and the region's half-spaces.

// numberUnitBox numbers the points between two corners by the steps taken to them.
func (s *Space) numberUnitBox(g *Graph) error {
	sides, _ := g.unitSides(nil, stepset.End{To: g.Target(), Length: stepset.AnyLength})
	// The longest side is left implicit, which makes a level smallest, and rows run
	// along the next longest. With two axes, x is implicit, as region.Diagonals needs.
	order := vec.UpTo(len(sides))
	if g.Axes() == 2 {
		slices.SortFunc(order, func(a, b int) int { return g.Steps.Units[a].Axis - g.Steps.Units[b].Axis })
	} else if len(order) > 1 {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sides[a], sides[b]) })
		order = append(order[len(order)-1:], order[:len(order)-1]...)
	}
	coordinates := max(len(order), 2)
	s.Sides, s.Steps = make([]int, coordinates), make([][]int, len(order))
	for range coordinates {
		s.Frame.Basis = append(s.Frame.Basis, make([]int, g.Axes()))
	}
	for i, step := range order {
		unit := g.Steps.Units[step]
		s.units = append(s.units, unit)
		s.Sides[i] = sides[step]
		s.Steps[step] = make([]int, coordinates)
		s.Steps[step][0], s.Steps[step][i] = 1, 1
		// Within a level, one more step along this side is one fewer along the implicit one.
		s.Frame.Basis[i][s.units[0].Axis] = -s.units[0].Sign
		s.Frame.Basis[i][unit.Axis] = unit.Sign
		s.Last += s.Sides[i]
		if s.Last > polytope.MaxCoordinate {
			return stepset.ErrTooLong
		}
	}
	s.Target = append([]int{s.Last}, s.Sides[1:]...)
	implicit := []polytope.Term{{Axis: 0, Coef: big.NewInt(1)}}
	for i := 1; i < coordinates; i++ {
		implicit = append(implicit, polytope.Term{Axis: i, Coef: big.NewInt(-1)})
		s.cone = append(s.cone, polytope.AtMost(i, 0))
	}
	s.cone = append(s.cone, polytope.Fence{Terms: implicit, Max: new(big.Int)})
	s.setHull(polytope.Box{Lo: make([]int, coordinates), Hi: s.Target}, [][]int{s.Target})

	ascending := slices.Sorted(slices.Values(s.Sides))
	s.bits = func(level int) float64 { return largestMultinomialBits(ascending, level) }
	s.locate = func(end stepset.End) ([]int, error) {
		if _, reachable := g.unitSides(nil, end); !reachable {
			return nil, nil
		}
		u := make([]int, coordinates)
		s.BoxState(u, end.To)
		return u, nil
	}
	return nil
}

// largestMultinomialBits bounds the logarithm of the number of paths with the given number of steps to any one point
// of a box. The most paths go to the point whose coordinates are as even as the sides allow.
func largestMultinomialBits(ascendingSides []int, steps int) float64 {
	parts := slices.Clone(ascendingSides)
	for i := range parts {
		parts[i] = min(parts[i], steps/(len(parts)-i))
		steps -= parts[i]
	}
	return bignum.MultinomialBits(parts) + rounding
}

// BoxState writes the state at a point to u, in a space that has Sides.
func (s *Space) BoxState(u, point []int) {
	level := 0
	u[1] = 0
	for i, unit := range s.units {
		u[i] = (point[unit.Axis] - s.Frame.Origin[unit.Axis]) * unit.Sign
		level += u[i]
	}
	u[0] = level
}

func (s *Space) setHull(box polytope.Box, targets [][]int) {
	start := make([]int, len(box.Lo))
	afterStart := s.fencesAfter(polytope.Box{Lo: start, Hi: start})
	s.Hull = polytope.New(box, slices.Concat(s.FencesBefore(targets), afterStart, s.inFrame(s.Region.Fences)))
}

// inFrame rewrites half-spaces of points as half-spaces of the coordinates u. They may have the level as a further
// axis.
func (s *Space) inFrame(fences []polytope.Fence) (turned []polytope.Fence) {
	if len(fences) == 0 {
		return nil
	}
	clock := s.Clock()
	for _, fence := range fences {
		turned = append(turned, fence.In(clock.Origin, clock.Basis))
	}
	return turned
}

// Clock returns the space's frame with one more axis, which is the level. The space must not be reversed.
func (s *Space) Clock() region.Frame {
	frame := region.Frame{Origin: append(slices.Clip(s.Frame.Origin), 0)}
	for i, vector := range s.Frame.Basis {
		frame.Basis = append(frame.Basis, append(slices.Clip(vector), max(1-i, 0)))
	}
	return frame
}

var errTooWide = fault.Limitf("these steps lead too far apart to follow: their lattice needs coordinates beyond 2^61")

// numberLattice numbers points by a basis of the lattice that the steps span.
func (s *Space) numberLattice(ctx context.Context, g *Graph) error {
	lattice, err := g.Leveled().Lattice(ctx)
	if err != nil {
		return err
	}
	s.bits = g.levelBits()
	order := vec.UpTo(len(lattice.Basis))
	if err := s.arrange(g, lattice, order); err != nil || len(order) < 3 || s.Hull.Empty {
		return err
	}
	// Long rows are the quickest, so put last the coordinate that is widest halfway.
	halfway, found := s.Hull.Slab(s.Last/2, s.Last/2)
	if !found {
		halfway = s.Hull.Box
	}
	width := func(i int) int { return halfway.Hi[i] - halfway.Lo[i] }
	better := slices.Clone(order)
	slices.SortStableFunc(better[1:], func(a, b int) int { return cmp.Compare(width(a), width(b)) })
	if last := len(order) - 1; better[last] == last {
		return nil
	}
	return s.arrange(g, lattice, better)
}

// arrange makes the lattice's coordinates, in the given order, those of the space.
func (s *Space) arrange(g *Graph, lattice *basis.Lattice, order []int) error {
	s.Frame.Basis, s.Steps = nil, nil
	for _, i := range order {
		vector, fits := lattice.Basis[i][1:].Ints(polytope.MaxCoordinate)
		if !fits {
			return errTooWide
		}
		s.Frame.Basis = append(s.Frame.Basis, vector)
	}
	if len(order) == 1 { // each level is one point, which makes a row by itself
		s.Frame.Basis = append(s.Frame.Basis, make([]int, len(s.Frame.Origin)))
	}
	for _, coords := range lattice.Coords {
		step, err := inOrder(coords, order)
		if err != nil {
			return err
		}
		s.Steps = append(s.Steps, step)
	}
	cone, isExact := coneOf(s.Steps)
	s.cone, s.looseCone = cone, !isExact || len(s.Steps) > g.Leveled().Len()
	s.locate = func(end stepset.End) ([]int, error) {
		coords, found, err := g.locate(lattice, end)
		if !found {
			return nil, err
		}
		return inOrder(coords, order)
	}
	if g.Spread != nil {
		return s.boundSpread(g, lattice, order)
	}
	return s.boundLattice(g)
}

// boundLattice sets Last, Target and Hull.
func (s *Space) boundLattice(g *Graph) (err error) {
	var targets [][]int
	if g.To != nil {
		if s.Target, err = s.locate(g.End); err != nil {
			return err
		}
		targets = append(targets, s.Target)
	}
	start := make([]int, s.Coordinates())
	if g.To != nil && s.Target == nil { // which is off the lattice
		s.Target, s.Hull = start, &polytope.Polytope{Box: polytope.Only(start).Box.Clone(), Empty: true}
		return nil
	}
	s.Last = g.Last()
	box := s.boxFrom(polytope.Only(start).Box)
	s.setHull(box, targets)
	return s.checkWidth(box)
}

const far = polytope.MaxCoordinate

// boxFrom returns a box that holds every state to which steps can lead from a box of starts. It is cut short at ±far.
func (s *Space) boxFrom(starts polytope.Box) polytope.Box {
	box := starts.Clone()
	box.Hi[0] = s.Last
	for i := 1; i < s.Coordinates(); i++ {
		down, up := basis.Reach(s.Steps, i, s.Last, nil)
		box.Lo[i], box.Hi[i] = max(box.Lo[i]-down, -far), min(box.Hi[i]+up, far)
	}
	return box
}

// checkWidth returns an error if a step from within the bounding polytope could cross a side at which boxFrom cut the
// box short.
func (s *Space) checkWidth(box polytope.Box) error {
	for _, step := range s.Steps {
		for i := 1; i < len(step) && !s.Hull.Empty; i++ {
			if box.Hi[i] == far && s.Hull.Box.Hi[i]+step[i] > far || box.Lo[i] == -far && s.Hull.Box.Lo[i]+step[i] < -far {
				return errTooWide
			}
		}
	}
	return nil
}

// locate returns the coordinates of an end in the lattice of the steps, or false if it has none.
func (g *Graph) locate(lattice *basis.Lattice, end stepset.End) (basis.Vector, bool, error) {
	level, found, err := g.LevelOf(end)
	if !found {
		return nil, false, err
	}
	coords, found := lattice.Locate(basis.NewVector([]int{level}, vec.Difference(end.To, g.Origin)))
	return coords, found, nil
}

func inOrder(coords basis.Vector, order []int) ([]int, error) {
	ints, fits := coords.Ints(polytope.MaxCoordinate)
	if !fits {
		return nil, errTooWide
	}
	u := make([]int, max(len(ints), 2))
	for i := range ints {
		u[i] = ints[order[i]]
	}
	return u, nil
}

// boundSpread is boundLattice for a graph with a spread. It also sets Entry and Exit.
func (s *Space) boundSpread(g *Graph, lattice *basis.Lattice, order []int) (err error) {
	spread, starts := g.Spread, g.Starts()
	entry := polytope.Box{Lo: make([]int, s.Coordinates()), Hi: make([]int, s.Coordinates())}
	s.Last, s.across = spread.Last, make([][]int, len(starts.Lo))
	for _, move := range spread.Steps.Across() {
		axis := slices.IndexFunc(move[1:], func(x int) bool { return x != 0 })
		coords, _ := lattice.Locate(basis.NewVector(move))
		s.across[axis], err = inOrder(coords, order)
		if err != nil {
			return err
		}
		width := starts.Hi[axis] - starts.Lo[axis]
		for i, x := range s.across[axis] {
			if math.Abs(float64(x))*float64(width)+float64(entry.Hi[i]-entry.Lo[i]) > far {
				return errTooWide
			}
			entry.Lo[i] += min(x*width, 0)
			entry.Hi[i] += max(x*width, 0)
		}
	}
	box := s.boxFrom(entry)
	s.Steps = s.Steps[:spread.Steps.Len()] // the rest only made the lattice
	if g.To != nil && spread.First == spread.Last && !g.HidesTime() {
		s.Target, err = s.locate(stepset.End{To: g.To, Length: s.Last})
	}
	if s.Target != nil && s.Target[0] != s.Last {
		s.Target = nil
	}
	onPoints := slices.Concat(s.Region.Fences, s.Region.Box.Fences(), spread.inReach())
	s.Hull = polytope.New(box, slices.Concat(s.fencesAfter(entry), s.inFrame(onPoints)))
	s.Entry = s.Hull.With(slices.Concat(entry.Fences(), s.inFrame(starts.Fences()))...)
	s.Exit = s.Hull.With(append(s.inFrame(spread.Ends.Fences), polytope.AtLeast(0, spread.First))...)
	return cmp.Or(err, s.checkWidth(box))
}
