package plain

import (
	"cmp"
	"maps"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// crossesBox reports whether paths take unit steps to a target that they can
// reach, and have no rule but to miss the blocked points.
func crossesBox(p *problem.Problem) bool {
	if !p.Steps.Unit || p.Steps.Len() == 0 || p.To == nil || len(p.Via) > 0 || p.Rules != nil {
		return false
	}
	end, length := slices.Clone(p.From), 0.0
	for _, unit := range p.Steps.Units {
		end[unit.Axis] += unit.Sign * max(side(p, unit), 0)
		length += float64(side(p, unit))
	}
	return slices.Equal(end, p.To) && (p.Length == stepset.AnyLength || float64(p.Length) == length)
}

// side returns how often a path takes a unit step.
func side(p *problem.Problem, unit stepset.UnitStep) int {
	return (p.To[unit.Axis] - p.From[unit.Axis]) * unit.Sign
}

// boxSize returns the points in the box, and along its longest side.
func boxSize(p *problem.Problem) (volume, longest float64) {
	volume = 1
	for _, unit := range p.Steps.Units {
		points := float64(side(p, unit) + 1)
		volume, longest = volume*points, max(longest, points)
	}
	return volume, longest
}

// byRows visits every point of the box, as an odometer does, and returns the ways to some
// of its points. ways holds one cross section of the longest side, so a cell starts as its
// neighbour along that side.
func byRows(job work.Job, p *problem.Problem, modulus uint64, wanted [][]int) ([]uint64, error) {
	units := slices.Clone(p.Steps.Units)
	slices.SortFunc(units, func(a, b stepset.UnitStep) int { return cmp.Compare(side(p, a), side(p, b)) })
	shorter, strides := units[:len(units)-1], []int{1}
	for i, unit := range shorter {
		strides = append(strides, strides[i]*(side(p, unit)+1))
	}
	turns := map[int][]int{} // for each number of points visited before: the wanted ones that come then
	for i, point := range wanted {
		turn := 0
		for j, unit := range units {
			turn += strides[j] * (point[unit.Axis] - p.From[unit.Axis]) * unit.Sign
		}
		turns[turn] = append(turns[turn], i)
	}
	ways, point, found := make([]uint64, strides[len(shorter)]), slices.Clone(p.From), make([]uint64, len(wanted))
	ways[0] = 1 % modulus
	volume, _ := boxSize(p)
	for cell, visited, next := 0, 0, slices.Sorted(maps.Keys(turns)); len(next) > 0; cell, visited = cell+1, visited+1 {
		if cell == len(ways) {
			cell = 0
		}
		for i, unit := range shorter {
			if point[unit.Axis] != p.From[unit.Axis] {
				ways[cell] = sum(ways[cell], ways[cell-strides[i]], modulus)
			}
		}
		if p.Blocks(point) {
			ways[cell] = 0
		}
		if visited == next[0] {
			for _, i := range turns[visited] {
				found[i] = ways[cell]
			}
			next = next[1:]
		}
		for _, unit := range units {
			if point[unit.Axis] != p.To[unit.Axis] {
				point[unit.Axis] += unit.Sign
				break
			}
			point[unit.Axis] = p.From[unit.Axis]
		}
		if visited%statesBetweenChecks == 0 && job.Advance(statesBetweenChecks/volume) != nil {
			return found, job.Err()
		}
	}
	return found, nil
}
