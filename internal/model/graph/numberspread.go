package graph

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file is the part of number.go for a graph that has a spread.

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

// inReach returns fences, on a point and its level, round all from which a path can
// still get within the limits. If the limit is x ≤ 5, and x falls by at most 2 a
// level, then x ≤ 5 + 2·(last − level).
func (s *Spread) inReach() (fences []polytope.Fence) {
	for _, limit := range s.Limits {
		fall := new(big.Rat)
		for i, step := range s.Steps.Vectors() {
			if rate := new(big.Rat).SetFrac(limit.Dot(step), big.NewInt(int64(-s.Steps.Rise(i)))); rate.Cmp(fall) > 0 {
				fall = rate
			}
		}
		axes := len(s.Ends.Box.Lo)
		coef := make(basis.Vector, axes+1)
		for _, term := range limit.Terms {
			coef[term.Axis].Mul(term.Coef, fall.Denom())
		}
		coef[axes].Set(fall.Num())
		most := new(big.Int).Mul(fall.Num(), big.NewInt(int64(s.Last)))
		fences = append(fences, polytope.NewFence(coef.Pointers(), most.Add(most, new(big.Int).Mul(limit.Max, fall.Denom()))))
	}
	return fences
}
