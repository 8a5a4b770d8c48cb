package orbit

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// eachEnd makes a whole pass, and visits the paths that end in each state. Both arguments are reused.
func eachEnd(job work.Job, s *graph.Symmetric, modulus uint64, visit func(point []int, level int, ways *big.Int)) error {
	p, ways := newPass(job, s, modulus, 1, false), new(big.Int)
	return p.advance(s.Last, func(l *layer) {
		for i := 0; i < len(l.states) && l.level >= s.First; i++ {
			var mode int
			p.orbit, mode = decode(p.orbit[:0], l.key(i), s.Groups)
			if cell := l.states[i].cell; cell != blocked && p.mover.IsEnd(p.orbit, mode) {
				visit(p.mover.Point(p.orbit), l.level, p.arith.Big(ways, l.cell(cell, p.width)))
			}
		}
	})
}

func countWhole(job work.Job, s *graph.Symmetric, modulus uint64) (*big.Int, error) {
	total := new(big.Int)
	err := eachEnd(job, s, modulus, func(_ []int, _ int, ways *big.Int) { total.Add(total, ways) })
	return reduce(total, modulus), err
}

// countEnds returns the paths to each of the ends of a Cover.
func countEnds(job work.Job, s *graph.Symmetric, ends []problem.End, modulus uint64) ([]*big.Int, error) {
	var key []byte
	keyOf := func(point []int, length int) []byte {
		key = key[:0]
		if ends[0].To != nil {
			key = problem.AppendKey(key, point)
		}
		if ends[0].Length != problem.AnyLength {
			key = problem.AppendKey(key, []int{length})
		}
		return key
	}
	totals := map[string]*big.Int{}
	for _, end := range ends {
		totals[string(keyOf(end.To, end.Length))] = new(big.Int)
	}
	err := eachEnd(job, s, modulus, func(point []int, level int, ways *big.Int) {
		if total := totals[string(keyOf(point, level))]; total != nil {
			total.Add(total, ways)
		}
	})
	counts := make([]*big.Int, len(ends))
	for i, end := range ends {
		counts[i] = reduce(totals[string(keyOf(end.To, end.Length))], modulus)
	}
	return counts, err
}

// countByHalves runs from both ends at once, to the middle. A path is counted at the first
// state that it lands on beyond that, where the forward pass has put it and not gone on.
func countByHalves(job work.Job, s *graph.Symmetric, modulus uint64) (*big.Int, error) {
	middle := (s.Last - 1) / 2
	graphs, levels := [2]*graph.Symmetric{s, s.Reverse()}, [2]int{middle, s.Last - middle - 1}
	var passes [2]*pass
	err := job.Each(2, func(_, side int) error {
		return job.Part(0.5).InHalfTheMemory(func(half work.Job) error {
			passes[side] = newPass(half, graphs[side], modulus, 1, side == 1)
			passes[side].keep = side * s.LongestRise
			return passes[side].advance(levels[side], func(*layer) {})
		})
	})
	if err != nil {
		return nil, err
	}
	forward, backward := passes[0], passes[1]
	var total, x, y big.Int
	for _, ahead := range forward.pending {
		i, found := slices.BinarySearchFunc(backward.kept, s.Last-ahead.level, func(l *layer, level int) int { return cmp.Compare(l.level, level) })
		for j := 0; found && j < len(ahead.states); j++ {
			behind := backward.kept[i]
			other := *behind.slot(ahead.key(j)) - 1
			if ahead.states[j].cell == blocked || other < 0 || behind.states[other].cell == blocked {
				continue
			}
			forward.arith.Big(&x, ahead.cell(ahead.states[j].cell, forward.width))
			product, err := bignum.Mul(job, &x, backward.arith.Big(&y, behind.cell(behind.states[other].cell, backward.width)))
			if err := cmp.Or(err, job.Err()); err != nil {
				return nil, err
			}
			total.Add(&total, product)
		}
	}
	return reduce(&total, modulus), nil
}

func reduce(n *big.Int, modulus uint64) *big.Int {
	if modulus != 0 {
		n.Mod(n, new(big.Int).SetUint64(modulus))
	}
	return n
}
