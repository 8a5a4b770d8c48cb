package bignum

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

const (
	// A factor more than lopsided times as long as the other is taken in pieces.
	lopsided = 8
	// maxPlainWork is the most word products that math/big does between checks
	// for cancellation.
	maxPlainWork = 1 << 24
)

// Mul returns x·y. It does not advance the meter.
func Mul(job work.Job, x, y *big.Int) (*big.Int, error) {
	xs, ys := x.Bits(), y.Bits()
	if isPlain(len(xs), len(ys)) {
		return new(big.Int).Mul(x, y), nil
	}
	var z nat
	err := withMultiplier(job, pieceCycle(len(xs), len(ys)), func(m multiplier) (err error) {
		z, err = m.times(xs, ys)
		return err
	})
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

// pieceCycle is the length of the products that one of these lengths is made from.
func pieceCycle(xWords, yWords int) int {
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
	err := m.mul(z, x, y)
	if err != nil {
		return nil, err
	}
	return trim(z), nil
}

// mul sets z, which is as long as x and y together and apart from both, to x·y.
func (m multiplier) mul(z, x, y nat) error {
	if len(x) < len(y) {
		x, y = y, x
	}
	if isPlain(len(x), len(y)) {
		var product, a, b big.Int
		product.SetBits(z[:0:len(z)]).Mul(a.SetBits(x[:len(x):len(x)]), b.SetBits(y[:len(y):len(y)]))
		setWords(z, product.Bits())
		return nil
	}
	if cycle := pieceCycle(len(x), len(y)); cycle < len(z) {
		return m.mulInPieces(z, x, y, cycle)
	}
	job := m.jobFor(len(z))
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

// mulInPieces is mul for a short y, which is transformed only once.
func (m multiplier) mulInPieces(z, x, y nat, cycle int) error {
	short, m, err := m.prepare(y, cycle)
	if err != nil {
		return err
	}
	overlap := make(nat, len(y))
	for step := cycle - len(y); len(x) > step; x, z = x[step:], z[step:] {
		if err := m.window(z[:cycle], 0, x[:step], short); err != nil {
			return err
		}
		addTo(z, overlap)
		copy(overlap, z[step:])
	}
	if err := m.window(z, 0, x, short); err != nil {
		return err
	}
	addTo(z, overlap)
	return nil
}

// power returns base^exponent.
func (m multiplier) power(base uint, exponent int) (nat, error) {
	if exponent == 0 {
		return nat{1}, nil
	}
	z, err := m.power(base, exponent/2)
	if err != nil {
		return nil, err
	}
	if z, err = m.times(z, z); err != nil || exponent%2 == 0 {
		return z, err
	}
	return timesWord(z, base), nil
}
