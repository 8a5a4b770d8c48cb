package graph

import (
	"iter"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// This file uses the cone that the steps span, to leave out of a Space the states that no path from a start can
// reach, and those from which no path can reach an end.

// coneOf returns the sides of the cone that some moves span, in the form of Space.cone. If they are not exact, they
// describe a wider cone.
func coneOf(moves [][]int) (sides []polytope.Fence, isExact bool) {
	normals, isExact := basis.Cone(moves)
	for _, normal := range normals {
		sides = append(sides, polytope.NewFence(normal.Pointers(), new(big.Int)))
	}
	return sides, isExact
}

// FencesBefore returns half-spaces that hold every state from which steps can lead to one of the given states. With
// no states it returns none.
func (s *Space) FencesBefore(states [][]int) []polytope.Fence {
	if len(states) == 0 {
		return nil
	}
	fences := slices.Clone(s.cone)
	for i := range fences {
		fences[i].Max = fences[i].Dot(states[0])
		for _, state := range states[1:] {
			if height := fences[i].Dot(state); height.Cmp(fences[i].Max) > 0 {
				fences[i].Max = height
			}
		}
	}
	return fences
}

// fencesAfter returns half-spaces that hold every state to which steps can lead from a box of states.
func (s *Space) fencesAfter(box polytope.Box) (fences []polytope.Fence) {
	for _, side := range s.cone {
		height := side.Least(box)
		fences = append(fences, side.Facing(height.Neg(height)))
	}
	return fences
}

// LeadingTo returns the part of the space from which steps can lead to at least one of the ends. That part is convex.
// So in each run of evenly spaced ends, only the first and the last that lie on the lattice matter.
func (s *Space) LeadingTo(ends []stepset.End) *Space {
	var outermost [][]int
	for len(ends) > 0 {
		n := min(2, len(ends))
		for n < len(ends) && evenlySpaced(ends[n-2], ends[n-1], ends[n]) {
			n++
		}
		for _, run := range []iter.Seq2[int, stepset.End]{slices.All(ends[:n]), slices.Backward(ends[:n])} {
			for _, end := range run {
				if u, _ := s.Locate(end); u != nil { // the pass will report any error
					outermost = append(outermost, u)
					break
				}
			}
		}
		ends = ends[n:]
	}
	return s.Within(s.FencesBefore(outermost)...)
}

func evenlySpaced(a, b, c stepset.End) bool {
	for axis := range a.To {
		if b.To[axis]-a.To[axis] != c.To[axis]-b.To[axis] {
			return false
		}
	}
	return b.Length-a.Length == c.Length-b.Length
}

// inReach returns half-spaces, of a point and its level, that hold every state from which a path can still get within
// the Limits. If a limit is x ≤ 5, and x falls by at most 2 a level, then x ≤ 5 + 2·(last − level).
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
