package walk

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A factor is the constant part of an effect's weight, as scaled for a level.
type factor struct {
	*big.Int
	// If inWords, the weight is word times a quotient of two words. That is small enough for cells.AddTimes, or else
	// word is a residue.
	word    int64
	inWords bool
	// isRemembered is true if the weight doesn't change with time, and the pass comes back to the same points.
	isRemembered bool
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
		p.factors[i] = p.newFactor(effect, w.Factor(effect, from, to))
		p.factorBits = max(p.factorBits, float64(p.factors[i].BitLen())+own.Bits)
	}
}

func (p *Pass) newFactor(effect int32, constant *big.Int) factor {
	f, weight := factor{Int: constant, word: constant.Int64()}, &p.weights.Each[effect]
	if weight.Varies == nil {
		return f
	}
	_, _, fit := weight.Varies.Words()
	if fit && p.arith.Exact() {
		overBits := max(weight.Varies.Least.BitLen(), weight.Varies.Most.BitLen())
		fit = constant.BitLen()+overBits < 63 &&
			float64(constant.BitLen())+weight.Bits < math.Log2(float64(p.arith.MaxFactor()))
	}
	f.inWords, f.isRemembered = fit, weight.Recurs && p.weights.Steady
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
	case f.inWords:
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

// weightOf is the key of a remembered weight: the effect that stands for all those with this weight, and the word of
// its factor.
type weightOf struct {
	effect int32
	word   int64
}

// weightsAlong is Weights.Times in words, for n cells from a place on. It overwrites the place.
func (p *Pass) weightsAlong(w *worker, effect int32, place []int, n int) []int64 {
	const shortestRemembered = 16
	if p.factors[effect].isRemembered && n >= shortestRemembered {
		place[len(place)-1] = 0 // which is t
		weight := weightOf{p.weights.Each[effect].SameAs, p.factors[effect].word}
		return w.memo.Row(weight, place, p.space.Along(), n, func(place []int, weights []int64) {
			p.evaluateWeights(w, effect, place, weights)
		})
	}
	w.weights = slices.Grow(w.weights[:0], n)[:n]
	p.evaluateWeights(w, effect, place, w.weights)
	return w.weights
}

func (p *Pass) evaluateWeights(w *worker, effect int32, place []int, weights []int64) {
	own, f, row := &p.weights.Each[effect], &p.factors[effect], &w.row
	modulus, limit := p.weights.Modulus, int64(1)<<min(f.BitLen()+int(own.Bits), 62)
	var divisors []int64
	if own.Divides {
		divisors = w.divisors[:]
	}
	row.First, row.Along = place, p.space.Along()
	for ; len(weights) > 0; weights = weights[row.N:] {
		row.N = min(len(weights), expr.RowLength)
		own.Varies.Rows(row, weights, divisors)
		row.Advance()
		for i := 0; i < row.N && (modulus == 0 || f.word != 1 || own.Divides); i++ {
			weight, under := weights[i], int64(1)
			if own.Divides {
				under = divisors[i]
			}
			switch {
			case modulus != 0:
				weight = w.residueOf(f.word, weight, under, modulus)
			case under == 0:
				weight = 0
			default:
				if weight *= f.word; under != 1 {
					weight /= under
				}
				if weight < 0 && !p.weights.Signed || max(weight, -weight) >= limit {
					weight = 0
				}
			}
			weights[i] = weight
		}
	}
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
