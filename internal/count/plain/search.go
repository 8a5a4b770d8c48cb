package plain

import (
	"cmp"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// trySeconds is the time that a searcher takes to try one step.
const trySeconds = 100e-9

// A searcher tries every step after every path, and looks back along the path to see whether it may.
type searcher struct {
	*leveller
	job        work.Job
	points     [][]int // of the path so far
	via        [][]int
	openPoints int
	tally      Tally

	tries      int
	found, cut bool // a path has counted; a path has been as long as it may
}

// bySearch tallies the paths of a problem that Avoids. The box holds every open point, if the paths are Hamiltonian.
func bySearch(job work.Job, p *problem.Problem, box polytope.Box, modulus uint64) (Tally, error) {
	unordered := *p // the leveller would take the via points in order
	unordered.Via = nil
	s := &searcher{leveller: newLeveller(&unordered, math.MaxInt/2, modulus), job: job, via: p.Via, tally: Tally{}}
	for point, more := slices.Clone(box.Lo), p.Rules.Hamiltonian && !box.IsEmpty(); more; more = box.Next(point) {
		if !p.Blocks(point) {
			s.openPoints++
		}
	}
	if p.Rules.MaxLength != stepset.AnyLength {
		s.last = p.Rules.MaxLength
	}
	if !p.Rules.Shortest {
		return s.tally, s.fromEachStart()
	}
	s.mayArrive = func([]int, int) bool { return true } // so that only the length cuts a path short
	for s.last, s.cut = 0, true; s.cut && !s.found; s.last++ {
		s.cut = false
		if err := s.fromEachStart(); err != nil {
			return nil, err
		}
	}
	return s.tally, nil
}

func (s *searcher) fromEachStart() error {
	for state := range s.starts {
		if err := s.visit(state, noStep, paths{weight: 1 % s.modulus}); err != nil {
			return err
		}
	}
	return nil
}

// visit counts the path that a step, or the start, has brought to a state, and all that go on from it.
func (s *searcher) visit(state []int, step int, ways paths) (err error) {
	if s.tries++; s.tries%statesBetweenChecks == 0 {
		spent := work.Cost{Seconds: float64(s.tries) * trySeconds}
		if err := cmp.Or(s.job.Err(), s.afford(s.job), s.job.Afford(spent)); err != nil {
			return err
		}
	}
	axes, steps := len(s.From), len(s.points)
	point := state[:axes]
	closes := s.rules.Closed && steps >= 3 && slices.Equal(point, s.points[0])
	if s.Blocks(point) || !closes && s.repeats(point) {
		return nil
	}
	ways, goesOn := s.land(state, steps, step, ways)
	if !goesOn {
		return nil
	}
	s.points, s.cut = append(s.points, point), s.cut || steps == s.last
	if s.isEnd(state, steps) && steps >= s.Length && s.isWhole(closes) {
		s.found = s.scorer.end(s.tally, ways, state[axes+statistic], state[axes+ending]) || s.found
	}
	if !closes && steps < s.last {
		for step, next := range s.successors(state) {
			if err = s.visit(next, step, ways); err != nil {
				break
			}
		}
	}
	s.points = s.points[:steps]
	return err
}

// repeats reports whether going on to a point would use a point again, or for a trail an edge.
func (s *searcher) repeats(next []int) bool {
	last := len(s.points) - 1
	for i, point := range s.points {
		if !slices.Equal(point, next) {
			continue
		}
		if !s.rules.Trail || i > 0 && slices.Equal(s.points[i-1], s.points[last]) ||
			i < last && slices.Equal(s.points[i+1], s.points[last]) {
			return true
		}
	}
	return false
}

// isWhole reports whether the path has landed on every point that it must.
func (s *searcher) isWhole(closes bool) bool {
	different := len(s.points)
	if closes {
		different--
	}
	misses := func(via []int) bool {
		return !slices.ContainsFunc(s.points, func(point []int) bool { return slices.Equal(point, via) })
	}
	return (!s.rules.Hamiltonian || different == s.openPoints) && !slices.ContainsFunc(s.via, misses)
}
