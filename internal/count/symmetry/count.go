package symmetry

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// eachEnd makes a whole pass, and visits the paths that end in each state. Both arguments are reused.
func eachEnd(job work.Job, s *quotient, modulus uint64, visit func(point []int, level int, ways *big.Int)) error {
	p, ways := newPass(job, s, modulus), new(big.Int)
	return p.advance(s.Last, func(l *layer) {
		for i := 0; i < len(l.states) && l.level >= s.First; i++ {
			var mode int
			p.orbit, mode = decode(p.orbit[:0], l.key(i), s.Groups)
			if cell := l.states[i].cell; cell != blocked && p.mover.IsEnd(p.orbit, mode) {
				at := p.mover.pointAndTime(p.orbit, l.level)
				if p.arith.Big(ways, l.cell(cell, p.width)); s.weights != nil {
					ways.Mul(ways, s.weights.each[s.graph.Modes[mode].AtEnd].At(&p.weight, at))
				}
				visit(at[:len(at)-1], l.level, ways)
			}
		}
	})
}

// countWhole returns all the paths, as the one tally of a list.
func countWhole(job work.Job, s *quotient, modulus uint64) ([]method.Tally, error) {
	var all total
	err := eachEnd(job, s, modulus, func(_ []int, level int, ways *big.Int) { all.add(s.weights, ways, level, modulus) })
	return []method.Tally{all.tally(s.weights, modulus)}, err
}

// countEnds returns the paths to each of the ends of a cover.
func countEnds(job work.Job, s *quotient, ends []stepset.End, modulus uint64) ([]method.Tally, error) {
	var key []byte
	keyOf := func(point []int, length int) []byte {
		key = key[:0]
		if ends[0].To != nil {
			key = vec.AppendKey(key, point)
		}
		if ends[0].Length != stepset.AnyLength {
			key = vec.AppendKey(key, []int{length})
		}
		return key
	}
	totals := map[string]*total{}
	for _, end := range ends {
		totals[string(keyOf(end.To, end.Length))] = new(total)
	}
	err := eachEnd(job, s, modulus, func(point []int, level int, ways *big.Int) {
		if own := totals[string(keyOf(point, level))]; own != nil {
			own.add(s.weights, ways, level, modulus)
		}
	})
	tallies := make([]method.Tally, len(ends))
	for i, end := range ends {
		tallies[i] = totals[string(keyOf(end.To, end.Length))].tally(s.weights, modulus)
	}
	return tallies, err
}
