package graph

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A PointSpace is a Space in which every path ends on the last level, and so a shorter one begins later. Its
// coordinates are the point's own, less the origin. A backward pass through it counts the paths of every length at
// once: after n levels, the origin's cell holds those of n steps.
//
// Its Hull bounds each axis alone, so that moving a state towards the origin along one axis keeps it there.
type PointSpace struct {
	*Space
	// Reached is the part of the Hull to which steps can lead from the origin.
	Reached *polytope.Polytope
	// Features is a box round all that tells one point from another. Beyond a side of it, no obstacle, zone or end
	// depends on that side's coordinate. With the one rule x ≥ 0, it has x from −1 to 0.
	Features polytope.Box
}

// PointSpace returns the graph's point space, with weights as for WeighedSpace. It returns nil unless the paths have
// one start, a length, and no single target. The graph may have no features but modes, a spread and weights.
func (g *Graph) PointSpace(ctx context.Context, modulus uint64) (*PointSpace, error) {
	const longest = 1 << 40 // which keeps every sum of coordinates far from overflowing
	if !g.Steps.Timed || g.Steps.Unlisted != nil || g.To != nil || g.Starts().Volume() > 1 || g.ReadsTime() {
		return nil, nil
	}
	axes := g.movingAxes()
	s := &Space{Region: &g.Region, Frame: region.Frame{Origin: g.Origin}, Modes: g.Modes, Graph: g, Last: g.Last()}
	s.Frame.Basis, s.bits = [][]int{make([]int, g.Axes())}, g.levelBits()
	for _, axis := range axes {
		s.Frame.Basis = append(s.Frame.Basis, vec.Unit(g.Axes(), axis, 1))
	}
	for _, vector := range g.Steps.Vectors() {
		step := []int{1}
		for _, axis := range axes {
			step = append(step, vector[axis])
		}
		if float64(max(slices.Max(step), -slices.Min(step)))*float64(s.Last+1) > longest {
			return nil, nil
		}
		s.Steps = append(s.Steps, step)
	}
	if len(axes) == 0 {
		return nil, nil
	}
	reach := s.boundPoints()
	if err := s.findCone(ctx); err != nil {
		return nil, err
	}
	if err := s.addModes(g); err != nil {
		return nil, err
	}
	s.views = sync.OnceValue(s.makeViews)

	start := polytope.Only(make([]int, s.Coordinates())).Box
	p := &PointSpace{Reached: s.Hull.With(s.fencesAfter(start)...), Features: s.Hull.Box.Clone()}
	for i, axis := range axes {
		own, origin := s.Coordinates()-len(axes)+i, g.Origin[axis]
		lo, hi := g.featuresAlong(axis, origin+reach.Lo[i+1], origin+reach.Hi[i+1])
		p.Features.Lo[own], p.Features.Hi[own] = lo-origin, hi-origin
	}
	var err error
	p.Space, err = s.Weighed(ctx, modulus, false)
	return p, err
}

// movingAxes returns the axes along which some step moves. The widest is last, since long rows are the quickest.
func (g *Graph) movingAxes() []int {
	axes := slices.DeleteFunc(vec.UpTo(g.Axes()), func(axis int) bool {
		return !slices.ContainsFunc(g.Steps.Vectors(), func(step []int) bool { return step[axis] != 0 })
	})
	open := g.Region.Bounds()
	slices.SortStableFunc(axes, func(a, b int) int { return cmp.Compare(open.Hi[a]-open.Lo[a], open.Hi[b]-open.Lo[b]) })
	return axes
}

// boundPoints sets the Hull, the Entry, the Exit and the Centre of a point space. It returns the box that the steps
// could reach if nothing were in their way.
func (s *Space) boundPoints() polytope.Box {
	g, start := s.Graph, make([]int, s.Coordinates())
	fences := s.inFrame(slices.Concat(g.Region.Fences, g.Region.Box.Fences()))
	for i := 1; i < len(start); i++ {
		down, up := basis.Reach(s.Steps, i, 1, nil)
		for _, side := range [][2]int{{1, up}, {-1, down}} { // such as u[i] ≤ up·level
			coef := make(basis.Vector, len(start))
			coef[0].SetInt64(int64(-side[1]))
			coef[i].SetInt64(int64(side[0]))
			fences = append(fences, polytope.NewFence(coef.Pointers(), new(big.Int)))
		}
	}
	reach := s.boxFrom(polytope.Only(start).Box)
	s.Hull = polytope.New(reach, fences)
	s.Centre = vec.Unit(len(start), 0, s.Last)
	least, _ := g.Lengths()
	s.Entry = &polytope.Polytope{Box: polytope.Box{Lo: start, Hi: vec.Unit(len(start), 0, s.Last-least)}}
	s.Exit = s.Hull.With(polytope.AtLeast(0, s.Last))
	if g.Spread != nil {
		s.Exit = s.Exit.With(s.inFrame(g.Spread.Ends.Fences)...)
	}
	return reach
}

// findCone sets the cone of a point space. A path that begins late stands still until then. If the steps don't span
// every direction, the space has no cone.
func (s *Space) findCone(ctx context.Context) error {
	moves := append(slices.Clip(s.Steps), vec.Unit(s.Coordinates(), 0, 1))
	lattice, err := basis.NewLattice(ctx, moves)
	if err != nil || len(lattice.Basis) < s.Coordinates() {
		return err
	}
	s.cone, _ = coneOf(moves)
	return nil
}

// featuresAlong returns the range of a point space's Features on one axis, given that the steps reach from least to
// most along it. Both ends are within that reach. If nothing depends on the axis, lo is most and hi is least.
func (g *Graph) featuresAlong(axis, least, most int) (lo, hi int) {
	lo, hi = most, least
	for _, r := range g.Regions() {
		for x := range r.Changes(axis) {
			if least <= x && x < most {
				lo, hi = min(lo, x), max(hi, x+1)
			}
		}
		if r.ChangesAnywhere(axis) {
			return least, most
		}
	}
	return lo, hi
}
