package symmetry

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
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

// halves is the two ways to the middle of a graph that is Reversible.
type halves struct {
	*quotient
	drifts   bool // the graph is Drifting
	mirrored bool // one pass serves for both
}

// LongDrift is how many times a motif must come round to be worth remembering. Tests force it down.
var LongDrift = 64

func newHalves(s *quotient) halves {
	h := halves{quotient: s, mirrored: s.IsItsOwnMirror()}
	if drifting, ok := s.Drifting(); ok && s.Last >= LongDrift*len(s.Groups[0]) {
		h.quotient, h.drifts = drifting, true
	}
	return h
}

// count runs from both ends at once, to the middle. A path is counted at the first
// state that it lands on beyond that, where the forward pass has put it and not gone on.
func (h halves) count(job work.Job, modulus uint64) (*big.Int, error) {
	middle := (h.Last - 1) / 2
	graphs, levels := [2]*quotient{h.quotient, h.Reverse()}, [2]int{middle, h.Last - middle - 1}
	var passes [2]*pass
	run := func(job work.Job, side int) error {
		p := newPass(job, graphs[side], modulus)
		if h.drifts {
			p.motifs = new(motifs)
		}
		if side == 1 || h.mirrored {
			p.onePoint, p.keep = true, h.LongestRise
		}
		passes[side] = p
		return p.advance(levels[side], func(*layer) {})
	}
	var err error
	if h.mirrored {
		err = run(job, 0)
		passes[1] = passes[0]
	} else {
		err = job.Each(2, func(_, side int) error {
			return job.Part(0.5).InHalfTheMemory(func(half work.Job) error { return run(half, side) })
		})
	}
	if err != nil {
		return nil, err
	}
	total, err := h.join(job, passes[0], passes[1])
	return modular.Reduce(total, modulus), err
}

// join adds up the ways to each state that the forward pass has left, times the ways on from it.
func (h halves) join(job work.Job, forward, backward *pass) (*big.Int, error) {
	var total, x, y big.Int
	behind := slices.Concat(backward.kept, backward.pending)
	for _, ahead := range forward.pending {
		i, found := findLayer(behind, h.Last-ahead.level)
		for j := 0; found && j < len(ahead.states); j++ {
			if ahead.states[j].cell == blocked {
				continue
			}
			key := forward.keyOf(ahead, j)
			forward.arith.Big(&x, ahead.cell(ahead.states[j].cell, forward.width))
			if h.mirrored {
				forward.orbit, _ = decode(forward.orbit[:0], key, h.Groups)
				x.Mul(&x, forward.factorOf(forward.orbit.Picks()))
				key = h.mirror(forward.orbit)
			}
			product, err := bignum.Mul(job, &x, backward.arith.Big(&y, backward.cellOf(behind[i], key)))
			if err := cmp.Or(err, job.Err()); err != nil {
				return &total, err
			}
			total.Add(&total, product)
		}
	}
	return &total, nil
}

// mirror returns the key of an orbit's mirror image.
func (h halves) mirror(orbit Orbit) []byte {
	h.Mirror(orbit)
	if h.drifts {
		orbit.Lower()
	}
	return encode(nil, orbit, 0)
}
