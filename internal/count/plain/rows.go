package plain

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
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
	return slices.Equal(end, p.To) && (p.Length == problem.AnyLength || float64(p.Length) == length)
}

// side returns how often a path takes a unit step.
func side(p *problem.Problem, unit problem.UnitStep) int {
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

// byRows visits every point of the box, as an odometer does. ways holds one cross
// section of the longest side, so a cell starts as its neighbour along that side.
func byRows(job work.Job, p *problem.Problem, modulus uint64) (uint64, error) {
	units := slices.Clone(p.Steps.Units)
	slices.SortFunc(units, func(a, b problem.UnitStep) int { return cmp.Compare(side(p, a), side(p, b)) })
	shorter, strides := units[:len(units)-1], []int{1}
	for i, unit := range shorter {
		strides = append(strides, strides[i]*(side(p, unit)+1))
	}
	ways, point := make([]uint64, strides[len(shorter)]), slices.Clone(p.From)
	ways[0] = 1 % modulus
	volume, _ := boxSize(p)
	for cell, visited := 0, 1; ; cell, visited = cell+1, visited+1 {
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
		i := 0
		for ; i < len(units) && point[units[i].Axis] == p.To[units[i].Axis]; i++ {
			point[units[i].Axis] = p.From[units[i].Axis]
		}
		if i == len(units) {
			return ways[cell], nil
		}
		point[units[i].Axis] += units[i].Sign
		if visited%statesBetweenChecks == 0 && job.Advance(statesBetweenChecks/volume) != nil {
			return 0, job.Err()
		}
	}
}
