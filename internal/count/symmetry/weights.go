package symmetry

import (
	"cmp"
	"math/big"

	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// weights holds a quotient's weights, as whole numbers. Each lowestRise levels are scaled by perStep, which clears
// the denominators of any one arc, and a start and an end are each scaled by once. A nil *weights weighs nothing.
type weights struct {
	each          []*expr.Whole // for each effect
	perStep, once *big.Int
	lowestRise    int
	signed        bool
	bits          float64 // the most that one effect adds to a cell's length, without the scale of further levels
}

// newWeights scales a graph's weights to whole numbers. No weight may have a divisor that varies.
func newWeights(g *graph.Graph, lowestRise int) (*weights, error) {
	w := &weights{perStep: g.Denominator(true), once: g.Denominator(false), lowestRise: lowestRise}
	box := g.PlacesAndTimes()
	for _, e := range g.Effects {
		scale := w.perStep
		if e.Step == graph.NoStep {
			scale = w.once
		}
		own, err := e.Weight.Whole(new(big.Rat).SetInt(scale), box.Lo, box.Hi)
		if err != nil {
			return nil, err
		}
		w.each, w.signed, w.bits = append(w.each, own), w.signed || own.Signed, max(w.bits, own.Bits)
	}
	return w, nil
}

// bitsOver bounds what an effect adds to a cell's length as it climbs so many levels.
func (w *weights) bitsOver(levels int) float64 {
	if w == nil {
		return 0
	}
	return w.bits + float64(w.perStep.BitLen()-1+min(w.perStep.BitLen()-1, 1))*float64(levels/w.lowestRise)
}

// scale multiplies z by perStep so many times, modulo modulus unless that is 0.
func (w *weights) scale(z *big.Int, times int, modulus uint64) *big.Int {
	if times > 0 && w.perStep.BitLen() > 1 {
		z.Mul(z, new(big.Int).Exp(w.perStep, big.NewInt(int64(times)), new(big.Int).SetUint64(modulus)))
	}
	return z
}

// weigh multiplies a factor by the weight of a move, which lands at a point and t.
func (p *pass) weigh(f factor, move *Move, at []int) factor {
	w := p.weights
	// The weight of an arc has perStep once already, and that of a start hasn't.
	times := move.Level / w.lowestRise
	if move.From != noLevel {
		times -= move.From/w.lowestRise + 1
	}
	if times == 0 && w.each[move.Effect].IsOne() {
		return f
	}
	z := w.scale(w.each[move.Effect].At(&p.weight, at), times, p.modulus)
	z = p.arith.Reduce(z.Mul(z, cmp.Or(f.large, p.product.SetInt64(f.small))))
	if z.IsInt64() && (p.modulus != 0 || z.CmpAbs(p.product.SetInt64(p.arith.MaxFactor())) <= 0) {
		return factor{small: z.Int64()}
	}
	return factor{large: z}
}

// A total is the paths that have ended so far, on the scale of the level on which the latest did.
type total struct {
	ways  big.Int
	level int
}

// add adds the paths that end on a level, which is no lower than any before.
func (t *total) add(w *weights, ways *big.Int, level int, modulus uint64) {
	if w != nil && t.ways.Sign() != 0 {
		modular.Reduce(w.scale(&t.ways, level/w.lowestRise-t.level/w.lowestRise, modulus), modulus)
	}
	t.ways.Add(&t.ways, ways)
	t.level = level
}

func (t *total) tally(w *weights, modulus uint64) method.Tally {
	tally := method.TallyOf(modular.Reduce(&t.ways, modulus))
	if w == nil {
		return tally
	}
	return tally.Times(new(big.Rat).SetInt(w.perStep), -(t.level/w.lowestRise)).Times(new(big.Rat).SetInt(w.once), -2)
}
