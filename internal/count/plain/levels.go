package plain

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// byLevels pushes the ways to each reached state on along every step, in a map for
// each level. A state is a point, and then how many via points lie behind it.
func byLevels(job work.Job, p *problem.Problem, modulus uint64) (uint64, error) {
	last, found, err := p.Level(p.End)
	if !found {
		return 0, err
	}
	axes, steps, mayArrive := len(p.From), p.Steps.Vectors(), arrivalTest(p)
	state, next := append(slices.Clone(p.From), 0), make([]int, axes+1)
	key := problem.AppendKey(nil, state)
	pending := map[int]map[string]uint64{0: {string(key): 1 % modulus}}
	var total uint64
	for reported, visited, held := 0, 0, 1; len(pending) > 0; {
		level := slices.Min(slices.Collect(maps.Keys(pending)))
		for text, ways := range pending[level] {
			visited += 1 + len(steps)/8
			if visited >= statesBetweenChecks {
				err := cmp.Or(job.Afford(work.Cost{Bytes: float64(held) * stateBytes / 2}), job.Advance(float64(level-reported)/float64(last+1)))
				if err != nil {
					return 0, err
				}
				visited, reported = 0, level
			}
			decode(state, text)
			point, passed := state[:axes], state[axes]
			if p.Blocks(point) {
				continue
			}
			for passed < len(p.Via) && slices.Equal(point, p.Via[passed]) {
				passed++
			}
			if level == last && passed == len(p.Via) && (p.To == nil || slices.Equal(point, p.To)) {
				total = sum(total, ways, modulus)
			}
			for i, step := range steps {
				for axis, x := range step {
					next[axis] = point[axis] + x
				}
				next[axes] = passed
				to := level + p.Steps.Rise(i)
				if to > last || !mayArrive(next, last-to) {
					continue
				}
				if pending[to] == nil {
					pending[to] = map[string]uint64{}
				}
				key = problem.AppendKey(key[:0], next)
				old, seen := pending[to][string(key)]
				pending[to][string(key)] = sum(old, ways, modulus)
				if !seen {
					held++
				}
			}
		}
		held -= len(pending[level])
		delete(pending, level)
	}
	return total, nil
}

// decode is the inverse of problem.AppendKey.
func decode(point []int, state string) {
	bytes := []byte(state)
	for axis := range point {
		x, n := binary.Varint(bytes)
		point[axis], bytes = int(x), bytes[n:]
	}
}

// arrivalTest returns a test that fails only for points too far from the target
// for the levels that are left. Its margin covers the rounding.
func arrivalTest(p *problem.Problem) func(point []int, levels int) bool {
	slowest, fastest := slices.Repeat([]float64{math.Inf(1)}, len(p.To)), slices.Repeat([]float64{math.Inf(-1)}, len(p.To))
	for i, step := range p.Steps.Vectors() {
		for axis := range p.To {
			speed := float64(step[axis]) / float64(p.Steps.Rise(i))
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
