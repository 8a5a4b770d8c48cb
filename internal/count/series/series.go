// Package series counts the paths to many ends in a single pass.
package series

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/sweep"
	"github.com/latticepath/latticepath/internal/dp/walk"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Series is a pass that notes each end's count as it goes by. It goes only as far as it is asked.
type Series struct {
	Estimate model.Estimate
	Sweeps   bool // else it walks

	problem *model.Problem
	space   *model.Space
	arith   cells.Arith
	ends    []model.End
	states  [][]int // of the ends; nil for one that no path reaches
	counts  []*big.Int

	sweep   *sweep.Pass
	walk    *walk.Pass
	level   int
	total   *big.Int // of that level, if the end is free
	waiting []int    // the ends that the walk has yet to pass, by level
}

// New plans the pass for some ends, as model.Cover takes them. It returns nil if
// there is no such pass.
func New(job work.Job, spec model.Spec, ends []model.End, modulus uint64, maySweep bool) *Series {
	// An error is left for the term that it belongs to.
	p, err := model.Cover(job.Ctx, spec, ends)
	if err != nil || p.Unreachable {
		return nil
	}
	space, err := p.Space(job.Ctx)
	if err != nil {
		return nil
	}
	s := &Series{problem: p, space: space, arith: cells.For(modulus, max(len(space.Steps), 2)), ends: ends}
	if s.Sweeps = maySweep && p.Boxed() && sweep.CanList(space); s.Sweeps {
		s.Estimate.Cost = sweep.PassCost(space, s.arith, space.Last)
	} else {
		_, s.Estimate = walk.EstimatePass(job, space, s.arith, space.Last)
	}
	s.Estimate.Bytes += p.Region.InputBytes()
	return s
}

func (s *Series) start() (err error) {
	if s.states != nil {
		return nil
	}
	s.states, s.counts = make([][]int, len(s.ends)), make([]*big.Int, len(s.ends))
	for i, end := range s.ends {
		if end.To == nil {
			s.states[i] = []int{end.Length}
		} else if s.states[i], err = s.space.Locate(s.problem, end); err != nil {
			return err
		}
		if s.states[i] != nil {
			s.waiting = append(s.waiting, i)
		}
	}
	if !s.Sweeps {
		s.walk = walk.NewPass(s.space, s.arith, s.space.Last)
		slices.SortStableFunc(s.waiting, func(a, b int) int { return cmp.Compare(s.states[a][0], s.states[b][0]) })
		return nil
	}
	s.sweep = sweep.NewPass(s.space, s.arith, s.space.Last)
	note := func(i int, cell []uint64) { s.counts[i] = s.arith.Big(new(big.Int), cell) }
	var points []int
	for _, i := range s.waiting {
		if points = append(points, s.ends[i].To...); s.states[i][0] == 0 {
			note(i, s.sweep.At(s.states[i]))
		}
	}
	s.sweep.Probe(points, func(probe int, cell []uint64) { note(s.waiting[probe], cell) })
	return nil
}

// Take returns the count for end i, which it then forgets.
func (s *Series) Take(job work.Job, i int) (*big.Int, error) {
	if err := s.start(); err != nil {
		return nil, err
	}
	if s.states[i] != nil && s.counts[i] == nil {
		if err := s.advance(job, s.states[i][0]); err != nil {
			return nil, err
		}
	}
	count := cmp.Or(s.counts[i], new(big.Int))
	s.counts[i] = nil
	return count, nil
}

// Finish notes every count that is left, and lets go of the pass's memory.
func (s *Series) Finish(job work.Job) error {
	if err := s.start(); err != nil {
		return err
	}
	err := s.advance(job, s.space.Last)
	s.sweep, s.walk = nil, nil
	return err
}

func (s *Series) advance(job work.Job, level int) error {
	if s.Sweeps {
		return s.sweepTo(job, level)
	}
	return s.walkTo(job, level)
}

// sweepTo goes on past the level for a moment, since tiles need many levels at once.
func (s *Series) sweepTo(job work.Job, level int) error {
	const moment = 0.02
	if level <= s.level {
		return nil
	}
	further := min(float64(s.space.Last-level), moment/s.Estimate.Seconds*float64(s.space.Last))
	s.level = min(level+int(further), s.space.Last)
	return s.sweep.Advance(job, s.level)
}

func (s *Series) walkTo(job work.Job, level int) error {
	for ; len(s.waiting) > 0 && s.states[s.waiting[0]][0] <= level; s.waiting = s.waiting[1:] {
		i := s.waiting[0]
		var err error
		switch at := s.states[i][0]; {
		case s.ends[i].To != nil:
			err = s.walk.Advance(job, at)
			s.counts[i] = s.arith.Big(new(big.Int), s.walk.At(s.states[i]))
		case s.total != nil && at == s.level:
			s.counts[i] = new(big.Int).Set(s.total)
		default:
			if s.total, err = s.walk.Total(job, at); err == nil {
				s.counts[i], s.level = new(big.Int).Set(s.total), at
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
