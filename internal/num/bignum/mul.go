package bignum

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

const (
	// A factor more than lopsided times as long as the other is cut into pieces, which
	// keeps the transforms short. The pieces' products overlap by the shorter factor's
	// length, so a lower ratio repeats more work, and a higher one takes more memory and
	// deeper transforms. It must be at least 2.
	lopsided = 8
	// maxPlainWork is the most products of two words that are given to one call of
	// math/big, which can't be cancelled. Raising it makes cancellation slower.
	maxPlainWork = 1 << 24
)

// Mul returns x·y. It does not advance the meter.
func Mul(job work.Job, x, y *big.Int) (*big.Int, error) {
	xs, ys := x.Bits(), y.Bits()
	if isPlain(len(xs), len(ys)) {
		return new(big.Int).Mul(x, y), nil
	}
	z, err := withMultiplier(job, pieceCycle(len(xs), len(ys)), func(m multiplier) (nat, error) { return m.times(xs, ys) })
	if err != nil {
		return nil, err
	}
	product := asInt(z)
	if x.Sign() != y.Sign() {
		product.Neg(product)
	}
	return product, nil
}

// isPlain reports whether a product is best left to one call of math/big.
func isPlain(xWords, yWords int) bool {
	return min(xWords, yWords) < tuned().transformWords && xWords*yWords <= maxPlainWork
}

// pieceCycle returns the length in words of the products from which one of these lengths is
// made. It is xWords + yWords if that is done in one piece.
func pieceCycle(xWords, yWords int) int {
	// Pieces have at least this many words, so that a very short factor doesn't make many
	// calls.
	const leastCycle = 1024
	shorter := min(xWords, yWords)
	if cycle := max(lopsided*shorter, leastCycle); cycle+shorter < xWords+yWords {
		return ntt.ShapeFor(cycle, shorter).Words()
	}
	return xWords + yWords
}

// times returns x·y in new memory, trimmed.
func (m multiplier) times(x, y nat) (nat, error) {
	z := work.Table[big.Word](len(x) + len(y))
	if err := m.mul(z, x, y); err != nil {
		return nil, err
	}
	return trim(z), nil
}

// mul sets z to x·y. z must be as long as x and y together, and overlap neither.
func (m multiplier) mul(z, x, y nat) error {
	if len(x) < len(y) {
		x, y = y, x
	}
	if isPlain(len(x), len(y)) {
		// math/big is offered z's memory, but may use its own, so the product is copied.
		var product, a, b big.Int
		product.SetBits(z[:0:len(z)]).Mul(a.SetBits(x[:len(x):len(x)]), b.SetBits(y[:len(y):len(y)]))
		setWords(z, product.Bits())
		return nil
	}
	if cycle := pieceCycle(len(x), len(y)); cycle < len(z) {
		return m.mulInPieces(z, x, y, cycle)
	}
	job := jobFor(m.job, len(z))
	plan, err := ntt.NewPlan(job, ntt.ShapeFor(len(z), len(y)))
	if err != nil {
		return err
	}
	scratch, m := m.take(plan.Length())
	spectrum := scratch
	if isSquare := len(x) == len(y) && &x[0] == &y[0]; !isSquare {
		spectrum, _ = m.take(plan.Length())
		if err := plan.Transform(job, spectrum, y); err != nil {
			return err
		}
	}
	return plan.Mul(job, z, 0, x, spectrum, scratch)
}

// mulInPieces is mul for a short y, which is transformed only once. It multiplies y by one
// piece of x after another, from the low end. Each product overwrites the top len(y) words
// of the one before, so those are saved and added back.
func (m multiplier) mulInPieces(z, x, y nat, cycle int) error {
	short, m, err := m.prepare(y, cycle)
	if err != nil {
		return err
	}
	overlap := make(nat, len(y))
	for piece := range slices.Chunk(x, cycle-len(y)) {
		if err := m.window(z[:len(piece)+len(y)], 0, piece, short); err != nil {
			return err
		}
		addTo(z, overlap)
		z = z[len(piece):]
		copy(overlap, z)
	}
	return nil
}

// power returns base^exponent, by repeated squaring.
func (m multiplier) power(base uint, exponent int) (nat, error) {
	if exponent == 0 {
		return nat{1}, nil
	}
	z, err := m.power(base, exponent/2)
	if err != nil {
		return nil, err
	}
	z, err = m.times(z, z)
	if err != nil || exponent%2 == 0 {
		return z, err
	}
	return timesWord(z, base), nil
}
