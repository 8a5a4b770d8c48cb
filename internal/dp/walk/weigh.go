package walk

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A factor is the constant part of an effect's weight, as scaled for a level.
type factor struct {
	*big.Int
	// varies, unless nil, gives the rest of the weight, and word is the factor. Their
	// product is then small enough for cells.AddTimes, or they are residues.
	varies func(place []int) int64
	word   int64
}

// setFactors finds the factors of the effects that lead to a level.
func (p *Pass) setFactors(level int) {
	w, seeded := p.weights, level == p.seeded
	if p.factors != nil && p.steady && !seeded {
		return
	}
	p.factors, p.factorBits, p.steady = slices.Grow(p.factors[:0], len(w.Each))[:len(w.Each)], 0, w.Steady && !seeded
	for i := range w.Each {
		effect, own := int32(i), &w.Each[i]
		from, to := -1, level // as the space has them that isn't reversed
		if own.Step != graph.NoStep {
			from = level - p.space.Steps[own.Step][0]
		}
		if own.Repeats != graph.Multiplies || own.Step == graph.NoStep && !seeded {
			continue
		}
		if own.Step != graph.NoStep && from < 0 { // no path has taken this step yet
			p.steady = false
			continue
		}
		if p.space.Reversed {
			from, to = p.space.Last-to, p.space.Last-from
		}
		p.factors[i] = p.newFactor(own, w.Factor(effect, from, to))
		p.factorBits = max(p.factorBits, float64(p.factors[i].BitLen())+own.Bits)
	}
}

func (p *Pass) newFactor(weight *graph.Weight, constant *big.Int) factor {
	f := factor{Int: constant, word: constant.Int64()}
	if weight.Varies == nil || weight.Divides {
		return f
	}
	over, _, fit := weight.Varies.Words()
	if fit && (!p.arith.Exact() || float64(constant.BitLen())+weight.Bits < math.Log2(float64(p.arith.MaxFactor()))) {
		f.varies = over
	}
	return f
}

// endFactor returns the factor of an end's effect, on a level's own scale.
func (p *Pass) endFactor(effect int32) *big.Int {
	if p.endFactors[effect] == nil {
		p.endFactors[effect] = p.weights.Factor(effect, p.space.Last, p.space.Last+1)
	}
	return p.endFactors[effect]
}

// addWeighed adds to the cells of a run from lo to hi those of a source, times its weight.
func (p *Pass) addWeighed(w *worker, run *cells.Run, s *source, lo, hi int) {
	if lo > hi {
		return
	}
	dst, src, f := p.builder.layer.Cells(run, lo, hi), s.words[(lo-s.lo)*p.width:], &p.factors[s.effect]
	if p.weights.Each[s.effect].Varies == nil {
		if f.Sign() >= 0 || p.weights.Signed {
			p.arith.AddTimesBig(dst, src, p.width, f.Int, &w.product)
		}
		return
	}
	p.builder.layer.State(w.u, run)
	w.u[len(w.u)-1] = lo
	place, along, size := p.space.Place(&w.scratch, s.effect, w.u), p.space.Along(), p.width
	if p.space.Statistic != nil { // the whole row is at one place
		size = len(dst)
	}
	for ; len(dst) > 0; dst, src = dst[size:], src[size:] {
		switch {
		case f.varies == nil:
			p.arith.AddTimesBig(dst[:size], src, p.width, p.weights.Times(f.Int, s.effect, place), &w.product)
		case p.weights.Modulus != 0:
			p.arith.AddTimes(dst[:size], src, 1, residueOf(f.word, f.varies(place), p.weights.Modulus))
		default:
			if weight := f.word * f.varies(place); weight > 0 || p.weights.Signed {
				p.arith.AddTimes(dst[:size], src, p.width, weight)
			}
		}
		for axis, x := range along {
			place[axis] += x
		}
	}
}

// residueOf returns a residue times any number.
func residueOf(residue, n int64, modulus uint64) int64 {
	if residue == 1 && uint64(n) < modulus {
		return n
	}
	product := modular.Mul(uint64(residue), uint64(max(n, -n)), modulus)
	if n < 0 {
		product = modular.Sub(0, product, modulus)
	}
	return int64(product)
}

// weighSeconds estimates the time of a pass's multiplications.
func weighSeconds(space *graph.Space, size *survey.Survey, points float64) (seconds float64) {
	const wordSeconds, variesSeconds, dividesSeconds = 1.2e-9, 15e-9, 600e-9 // the last includes the inspection
	for _, mode := range space.Modes {
		for i := 0; space.Weights != nil && i < len(mode.Arcs); i++ {
			effect := mode.Arcs[i].Effect
			if space.Weights.Each[effect].Repeats != graph.Multiplies {
				continue
			}
			seconds += size.Words * wordSeconds * space.Weights.FactorWords(effect)
			if own := space.Weights.Each[effect]; own.Divides {
				seconds += points * dividesSeconds
			} else if own.Varies != nil {
				seconds += points * variesSeconds
			}
		}
	}
	return seconds / float64(len(space.Modes))
}
