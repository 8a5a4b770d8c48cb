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
	// Unless over is nil, the weight is word·over/under, which is small enough for
	// cells.AddTimes, or else word is a residue.
	word        int64
	over, under func(place []int) int64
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
	if weight.Varies == nil {
		return f
	}
	over, under, fit := weight.Varies.Words()
	if fit && p.arith.Exact() {
		overBits := max(weight.Varies.Least.BitLen(), weight.Varies.Most.BitLen())
		fit = constant.BitLen()+overBits < 63 && float64(constant.BitLen())+weight.Bits < math.Log2(float64(p.arith.MaxFactor()))
	}
	if fit {
		f.over, f.under = over, under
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
	place, size := p.space.Place(&w.scratch, s.effect, w.u), p.width
	switch {
	case p.space.Statistic != nil: // the whole row is at one place
		size = len(dst)
	case f.over != nil:
		p.arith.AddEachTimes(dst, src, p.width, p.weightsAlong(w, s.effect, place, hi-lo+1))
		return
	}
	for ; len(dst) > 0; dst, src = dst[size:], src[size:] {
		p.arith.AddTimesBig(dst[:size], src, p.width, p.weights.Times(f.Int, s.effect, place), &w.product)
		p.moveAlong(place)
	}
}

func (p *Pass) moveAlong(place []int) {
	for axis, x := range p.space.Along() {
		place[axis] += x
	}
}

// weightsAlong is Weights.Times in words, for n cells from a place on.
func (p *Pass) weightsAlong(w *worker, effect int32, place []int, n int) []int64 {
	own, f, weights := &p.weights.Each[effect], &p.factors[effect], slices.Grow(w.weights[:0], n)[:n]
	modulus, limit := p.weights.Modulus, int64(1)<<min(f.BitLen()+int(own.Bits), 62)
	over, gain, under := int64(0), int64(0), int64(1)
	for i := range weights {
		if own.Linear && i >= 2 {
			over += gain
		} else {
			next := f.over(place)
			over, gain = next, next-over
			if own.Divides {
				under = f.under(place)
			}
			p.moveAlong(place)
		}
		weight := over
		switch {
		case modulus != 0 && (f.word != 1 || under != 1):
			weight = w.residueOf(f.word, over, under, modulus)
		case modulus != 0:
		case under == 0:
			weight = 0
		default:
			weight *= f.word
			if under != 1 {
				weight /= under
			}
			if weight < 0 && !p.weights.Signed || max(weight, -weight) >= limit {
				weight = 0
			}
		}
		weights[i] = weight
	}
	w.weights = weights
	return weights
}

// residueOf returns factor·over/under as a residue with a sign. If there is no inverse it returns
// anything, since no path comes here. A divisor is often the same along a row.
func (w *worker) residueOf(factor, over, under int64, modulus uint64) int64 {
	if size := uint64(max(under, -under)); size != w.divisor {
		w.divisor, w.inverse = size, modular.Inverse(size, modulus)
	}
	product := modular.Mul(uint64(factor), uint64(max(over, -over)), modulus)
	if under != 1 {
		product = modular.Mul(product, w.inverse, modulus)
	}
	return int64(product) * ((over^under)>>63 | 1)
}

// weighSeconds estimates the time of a pass's multiplications.
func weighSeconds(space *graph.Space, size *survey.Survey, points float64) (seconds float64) {
	const wordSeconds, variesSeconds, dividesSeconds = 0.6e-9, 8e-9, 200e-9 // the last includes the inspection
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
