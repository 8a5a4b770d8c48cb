package symmetry

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// countEnds makes a whole pass, and returns the paths to each of some ends. An end with no target and any length
// stands for all the paths.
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
	p, ways := newPass(job, s, modulus), new(big.Int)
	err := p.advance(s.Last, func(l *layer) {
		for i := 0; i < len(l.states) && l.level >= s.First; i++ {
			var mode int
			p.orbit, mode = decode(p.orbit[:0], l.key(i), s.Groups)
			cell := l.states[i].cell
			if cell == blocked || !p.mover.IsEnd(p.orbit, mode) {
				continue
			}
			at := p.mover.pointAndTime(p.orbit, l.level)
			if own := totals[string(keyOf(at[:len(at)-1], l.level))]; own != nil {
				if p.arith.Big(ways, l.cell(cell, p.width)); s.weights != nil {
					ways.Mul(ways, s.weights.each[s.graph.Modes[mode].AtEnd].At(&p.weight, at))
				}
				own.add(s.weights, ways, l.level, modulus)
			}
		}
	})
	tallies := make([]method.Tally, len(ends))
	for i, end := range ends {
		tallies[i] = totals[string(keyOf(end.To, end.Length))].tally(s.weights, modulus)
	}
	return tallies, err
}
