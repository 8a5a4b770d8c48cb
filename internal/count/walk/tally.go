package walk

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// sums is a Tally in the making, by the statistic's coordinate.
type sums map[int]*big.Int

func (s sums) add(value int, ways *big.Int) {
	switch sum := s[value]; {
	case ways.Sign() == 0:
	case sum == nil:
		s[value] = new(big.Int).Set(ways)
	default:
		sum.Add(sum, ways)
	}
}

func (p *Pass) tallyOf(s sums, level int) method.Tally {
	t := method.Tally{Values: slices.Sorted(maps.Keys(s)), IsRounded: p.arith.Rounds()}
	for i, value := range t.Values {
		t.Ways = append(t.Ways, p.arith.Reduce(s[value]))
		if own := p.space.Statistic; own != nil {
			t.Values[i] = own.Stride*value + own.Offset
		}
	}
	if own := p.space.Statistic; own != nil {
		t.Unit = own.Unit
	}
	if p.weights != nil && p.arith.Exact() {
		t.Scale = p.weights.Unscale(level)
	}
	return t
}

// A tallier adds up the paths that end on the levels that its pass makes.
type tallier struct {
	*Pass
	sums
	scaled int // the level whose scale the sums have
}

// newTallier returns a tallier for the paths that end on the levels to come.
func (p *Pass) newTallier() *tallier { return &tallier{Pass: p, sums: sums{}} }

// upTo advances to a level, and returns all the paths that have ended since the tallier was made.
func (s *tallier) upTo(job work.Job, level int) (method.Tally, error) {
	p, earlier := s.Pass, s.sums
	s.sums = sums{} // the last tally that was returned holds the earlier numbers
	for value, ways := range earlier {
		s.add(value, ways)
	}
	err := p.Advance(job, min(level, p.space.Exit.Box.Lo[0]-1))
	if p.space.Strip != nil && err == nil {
		s.sums[0] = cmp.Or(s.sums[0], new(big.Int))
		err = p.leapTo(job, level, s.sums[0], func(job work.Job, level int) error {
			s.scaled = max(s.scaled, s.leapt)
			err := s.walk(job, level)
			s.rescale(level)
			p.level = level
			return err
		})
		s.scaled = max(s.scaled, p.leapt)
	}
	if err == nil {
		err = s.walk(job, level)
	}
	return p.tallyOf(s.sums, s.scaled), err
}

func (s *tallier) walk(job work.Job, level int) (err error) {
	for next := s.Next(); next <= level && err == nil; next = s.Next() {
		if s.weights == nil && s.space.Statistic == nil {
			err = s.addUpEnds(job, s.sums, next)
		} else if err = s.Pass.walk(job, next); err == nil && s.Layer() != nil {
			s.rescale(next)
			err = s.sortEnds(job, s.sums, s.Layer().Runs)
		}
	}
	return err
}

func (s *tallier) rescale(level int) {
	hasPaths := func(ways *big.Int) bool { return ways.Sign() != 0 }
	if s.weights != nil && s.arith.Exact() && slices.ContainsFunc(slices.Collect(maps.Values(s.sums)), hasPaths) {
		growth := s.weights.Between(s.scaled, level)
		for _, ways := range s.sums {
			ways.Mul(ways, growth)
		}
	}
	s.scaled = level
}

// addUpEnds makes a level, and adds up its ends as vectors while it does.
func (p *Pass) addUpEnds(job work.Job, s sums, level int) error {
	p.builder.totalled = level
	err := p.walk(job, level)
	total := new(big.Int)
	for _, w := range p.builder.workers {
		w.total.MoveTo(total, p.arith, p.width)
	}
	s.add(0, total)
	return err
}

// sortEnds adds the paths that end in some runs of the current layer, one cell at a time.
func (p *Pass) sortEnds(job work.Job, s sums, runs []cells.Run) error {
	layer, u := p.Layer(), make([]int, p.space.Coordinates())
	var scratch graph.Scratch
	for i := range runs {
		layer.State(u, &runs[i])
		lo, hi, mask := p.space.Ends(&scratch, u, runs[i].Lo, layer.Hi(&runs[i]))
		for x := lo; x <= hi; x++ {
			if !cells.IsMasked(mask, x-lo) {
				u[len(u)-1] = x
				p.addEnd(&scratch, s, u, layer.Cells(&runs[i], x, x))
			}
		}
		const sumBytes = 100 // apart from its digits
		bytes := p.bytes + float64(len(s))*(sumBytes+8*float64(p.width))
		if err := cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: garbageFactor * bytes})); err != nil {
			return err
		}
	}
	return nil
}

// addEnd adds the paths that end in a state, with the effect of their ending.
func (p *Pass) addEnd(scratch *graph.Scratch, s sums, u []int, cell []uint64) {
	value := 0
	if p.space.Statistic != nil {
		value = u[len(u)-1] + p.space.Adds(scratch, p.space.Modes[p.space.Mode(u)].AtEnd, u)
	}
	s.add(value, p.endingWays(scratch, u, cell))
}

// endingWays returns the paths in a state's cell, times the weight of their ending. It is valid until the next call.
func (p *Pass) endingWays(scratch *graph.Scratch, u []int, cell []uint64) *big.Int {
	ways, effect := p.arith.Big(&p.ways, cell), p.space.Modes[p.space.Mode(u)].AtEnd
	if w := p.weights; w != nil && ways.Sign() != 0 {
		ways.Mul(ways, w.Times(p.endFactor(effect), effect, p.space.Place(scratch, effect, u)))
	}
	return ways
}

// ending returns the paths that end at a point of the current level, given its state in any mode.
func (p *Pass) ending(job work.Job, u []int) (method.Tally, error) {
	s, layer, last := sums{}, p.Layer(), len(u)-1
	var scratch graph.Scratch
	for mode := 0; layer != nil && mode < len(p.space.Modes); mode++ {
		p.space.SetMode(u, mode)
		if p.space.Statistic != nil {
			runs := layer.Runs[layer.Search(u[1:last], math.MinInt):layer.Search(u[1:last], math.MaxInt)]
			if err := p.sortEnds(job, s, runs); err != nil {
				return method.Tally{}, err
			}
		} else if cell := layer.At(u); cell != nil && p.space.IsEnd(&scratch, u) {
			p.addEnd(&scratch, s, u, cell)
		}
	}
	return p.tallyOf(s, u[0]), nil
}
