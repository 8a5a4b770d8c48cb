// Package plain is the textbook DP modulo a word, for checking the other methods.
// It is slow on purpose: it asks the Set about every point, and shares none of
// their regions, lattices, cells or kernels.
package plain

import (
	"encoding/binary"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Count returns the number of paths modulo modulus, which is not 0.
func Count(job work.Job, p *model.Problem, modulus uint64) (*big.Int, error) {
	count := byLevels
	switch {
	case endsBlocked(p):
		return new(big.Int), nil
	case boxCost(p).Seconds <= levelsCost(job, p).Seconds:
		count = byRows
	}
	residue, err := count(job, p, modulus)
	return new(big.Int).SetUint64(residue), err
}

// Estimate says what Count would cost. It fits every problem.
func Estimate(job work.Job, p *model.Problem, _ uint64) model.Estimate {
	if endsBlocked(p) {
		return model.Estimate{}
	}
	cost := levelsCost(job, p)
	if box := boxCost(p); box.Seconds <= cost.Seconds {
		cost = box
	}
	return model.Estimate{Cost: cost}
}

func blocked(p *model.Problem, point []int) bool {
	return p.Blocked != nil && p.Blocked.Contains(point)
}

func endsBlocked(p *model.Problem) bool {
	return blocked(p, p.From) || p.To != nil && blocked(p, p.To)
}

func containsSeconds(p *model.Problem) float64 {
	const callSeconds, searchSeconds, conditionSeconds = 8e-9, 10e-9, 200e-9
	return callSeconds + searchSeconds*math.Log2(float64(len(p.Region.Points)+1)) +
		conditionSeconds*float64(len(p.Region.Fences)) + 20*p.Region.TestSeconds()
}

func boxCost(p *model.Problem) work.Cost {
	if !p.Boxed() || p.Unreachable || len(p.Sides) == 0 {
		return work.Cost{Seconds: math.Inf(1), Bytes: math.Inf(1)}
	}
	volume := p.Region.Box.Volume()
	return work.Cost{
		Seconds: volume * (containsSeconds(p) + 1e-9*float64(len(p.Sides))),
		Bytes:   8 * volume / float64(slices.Max(p.Sides)+1),
	}
}

// stateBytes is a state's share of a map, with room for the map to grow.
const stateBytes = 160

func levelsCost(job work.Job, p *model.Problem) work.Cost {
	const stepSeconds, looserPruning = 120e-9, 2
	points := p.Region.Box.Volume() * float64(max(p.Length, 1))
	peak := p.Region.Box.Volume()
	if p.Unreachable && p.Boxed() {
		return work.Cost{Seconds: stepSeconds * points, Bytes: stateBytes}
	}
	if !p.Unreachable {
		if space, err := p.Space(job.Ctx); err == nil {
			survey := space.Survey(cells.Reach(), space.Last)
			points, peak = looserPruning*survey.Points, survey.PeakWords*min(float64(space.LongestRise()+1), survey.Layers)
		}
	}
	return work.Cost{Seconds: points * (containsSeconds(p) + stepSeconds*float64(p.Steps.Len())), Bytes: stateBytes * peak}
}

const statesBetweenChecks = 1 << 12

// byRows visits every point of the box. ways holds one layer across the longest side.
func byRows(job work.Job, p *model.Problem, modulus uint64) (uint64, error) {
	moves := slices.Clone(p.Steps.Moves)
	side := func(m model.Move) int { return (p.To[m.Axis] - p.From[m.Axis]) * m.Sign }
	slices.SortFunc(moves, func(a, b model.Move) int { return min(max(side(a)-side(b), -1), 1) })
	strides := []int{1}
	for i, move := range moves[:len(moves)-1] {
		strides = append(strides, strides[i]*(side(move)+1))
	}
	ways, point := make([]uint64, strides[len(moves)-1]), slices.Clone(p.From)
	ways[0] = 1 % modulus
	share := statesBetweenChecks / p.Region.Box.Volume()
	for cell, visited := 0, 1; ; visited++ {
		for i, move := range moves[:len(moves)-1] {
			if point[move.Axis] != p.From[move.Axis] {
				ways[cell] = sum(ways[cell], ways[cell-strides[i]], modulus)
			}
		}
		if blocked(p, point) {
			ways[cell] = 0
		}
		i := 0
		for ; i < len(moves) && point[moves[i].Axis] == p.To[moves[i].Axis]; i++ {
			point[moves[i].Axis] = p.From[moves[i].Axis]
		}
		if i == len(moves) {
			return ways[cell], nil
		}
		if point[moves[i].Axis] += moves[i].Sign; i == len(moves)-1 {
			cell = -1
		}
		if cell++; visited%statesBetweenChecks == 0 && job.Advance(share) != nil {
			return 0, job.Err()
		}
	}
}

func sum(a, b, modulus uint64) uint64 {
	if a >= modulus-b {
		return a - (modulus - b)
	}
	return a + b
}

// byLevels pushes the ways to each reached point on along every step, in a map for each level.
func byLevels(job work.Job, p *model.Problem, modulus uint64) (uint64, error) {
	rises, last, found := p.Levels()
	if !found {
		return 0, nil
	}
	steps, mayArrive := p.Steps.Vectors(), arrivalTest(p, rises)
	pending := map[int]map[string]uint64{0: {string(model.AppendKey(nil, p.From)): 1 % modulus}}
	point, next := make([]int, len(p.From)), make([]int, len(p.From))
	var total uint64
	var key []byte
	for before, visited, held := 0, 0, 1; len(pending) > 0; {
		level := slices.Min(slices.Collect(maps.Keys(pending)))
		for state, ways := range pending[level] {
			if visited += 1 + len(steps)/8; visited >= statesBetweenChecks {
				if err := job.Afford(work.Cost{Bytes: float64(held) * stateBytes / 2}); err != nil {
					return 0, err
				}
				if err := job.Advance(float64(level-before) / float64(last+1)); err != nil {
					return 0, err
				}
				visited, before = 0, level
			}
			if decode(point, state); blocked(p, point) {
				continue
			}
			if level == last && (p.To == nil || slices.Equal(point, p.To)) {
				total = sum(total, ways, modulus)
			}
			for i, step := range steps {
				for axis := range next {
					next[axis] = point[axis] + step[axis]
				}
				to := level + rises[i]
				if to > last || !mayArrive(next, last-to) {
					continue
				}
				if pending[to] == nil {
					pending[to] = map[string]uint64{}
				}
				key = model.AppendKey(key[:0], next)
				old, seen := pending[to][string(key)]
				if pending[to][string(key)] = sum(old, ways, modulus); !seen {
					held++
				}
			}
		}
		held -= len(pending[level])
		delete(pending, level)
	}
	return total, nil
}

func decode(point []int, state string) {
	bytes := []byte(state)
	for axis := range point {
		x, n := binary.Varint(bytes)
		point[axis], bytes = int(x), bytes[n:]
	}
}

// arrivalTest returns a test that fails only for points too far from the target
// for the levels that are left. Its margin covers the rounding.
func arrivalTest(p *model.Problem, rises []int) func(point []int, levels int) bool {
	slowest, fastest := slices.Repeat([]float64{math.Inf(1)}, len(p.To)), slices.Repeat([]float64{math.Inf(-1)}, len(p.To))
	for i, step := range p.Steps.Vectors() {
		for axis := range p.To {
			speed := float64(step[axis]) / float64(rises[i])
			slowest[axis], fastest[axis] = min(slowest[axis], speed), max(fastest[axis], speed)
		}
	}
	return func(point []int, levels int) bool {
		for axis, x := range p.To {
			distance := float64(x - point[axis])
			margin := 1e-9 * math.Abs(distance)
			if distance+margin < slowest[axis]*float64(levels) || distance-margin > fastest[axis]*float64(levels) {
				return false
			}
		}
		return true
	}
}
