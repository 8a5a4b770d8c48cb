package cells

import (
	"math/big"
	"math/bits"
)

// Floats is like exact arithmetic, but a cell keeps only the leading 96 bits of its number, and so always has two
// words. No number may be negative. Every operation rounds down, and loses less than 2^−FloatBits of its result. Losses
// add up only along a chain of operations that depend on one another, however many such chains lead to a result.
//
// A float64 won't do: after 10,000 additions, only 12 of its digits are sure.
func Floats() Arith { return Arith{limb: 64, floats: true} }

// Rounds reports whether the arithmetic is Floats.
func (a Arith) Rounds() bool { return a.floats }

const (
	// FloatBits is the precision of one operation.
	FloatBits = 94
	// LongestTotal is the longest chain of operations in an Accumulator or a Dot.
	LongestTotal = 1 << 16

	mantissaBits  = 96
	floatWidth    = 2
	floatCapacity = 1<<31 - 2*mantissaBits // so that the exponent of a product fits too
	lowHalf       = 1<<32 - 1
)

// A float is mantissa·2^exponent. Its first word has the low 64 bits of the mantissa. The second has the other 32, with
// the exponent above them. Unless the exponent is 0, the mantissa's top bit is set. So a number below 2^96 is exact.
type float struct{ low, top uint64 }

func floatAt(words []uint64, i int) float { return float{words[i], words[i+1]} }

func (x float) exponent() uint64 { return x.top >> 32 }

// addFloatsGo sets dst to the sums of two rows, from the end down. Which of two numbers is the greater, and whether
// their sum carries, can't be predicted. So those take no branch.
func addFloatsGo(dst, xs, ys []uint64) {
	xs, ys = xs[:len(dst)], ys[:len(dst)]
	for i := len(dst) - 1; i > 0; i -= floatWidth {
		swap := uint64(int64(xs[i]-ys[i]) >> 63) // all ones if y is the greater
		lows, tops := (xs[i-1]^ys[i-1])&swap, (xs[i]^ys[i])&swap
		x, y := float{xs[i-1] ^ lows, xs[i] ^ tops}, float{ys[i-1] ^ lows, ys[i] ^ tops}
		gap, high := x.exponent()-y.exponent(), y.top&lowHalf
		if gap >= 64 {
			y.low, high, gap = high>>(gap-64), 0, 0
		}
		low, carried := bits.Add64(x.low, y.low>>(gap&63)|high<<1<<(^gap&63), 0)
		high = x.top&lowHalf + high>>(gap&63) + carried
		over := high >> 32 & 1
		dst[i-1], dst[i] = low>>over|high&over<<63, (x.exponent()+over)<<32|high>>over
	}
}

// times returns a product.
func (x float) times(y float) float {
	middle, low := bits.Mul64(x.low, y.low)
	high := (x.top & lowHalf) * (y.top & lowHalf)
	upperX, lowerX := bits.Mul64(x.low, y.top&lowHalf)
	upperY, lowerY := bits.Mul64(y.low, x.top&lowHalf)
	middle, carried := bits.Add64(middle, lowerX, 0)
	high += upperX + carried
	middle, carried = bits.Add64(middle, lowerY, 0)
	high += upperY + carried
	excess := uint64(max(bits.Len64(middle)-32, 0))
	switch {
	case high|middle|low == 0:
		return float{}
	case high != 0:
		excess = uint64(bits.Len64(high) + 32)
	}
	exponent := x.exponent() + y.exponent() + excess
	if excess >= 64 {
		low, middle, high, excess = middle, high, 0, excess-64
	}
	return float{low>>excess | middle<<(64-excess), exponent<<32 | middle>>excess | high<<(64-excess)}
}

// floatOf rounds a number that isn't negative.
func floatOf(n *big.Int) float {
	exponent := max(n.BitLen()-mantissaBits, 0)
	words := append(new(big.Int).Rsh(n, uint(exponent)).Bits(), 0, 0)
	return float{uint64(words[0]), uint64(exponent)<<32 | uint64(words[1])}
}

// big sets z to the number, and returns it.
func (x float) big(z *big.Int) *big.Int {
	z.SetBits(append(z.Bits()[:0], big.Word(x.low), big.Word(x.top&lowHalf)))
	return z.Lsh(z, uint(x.exponent()))
}

// addFloatsTimes adds to dst the cells of src, each times the factor of its number.
func addFloatsTimes(dst, src []uint64, factorOf func(cell int) float) {
	var products [16 * floatWidth]uint64
	for first := 0; first < len(dst); first += len(products) {
		piece := dst[first:min(len(dst), first+len(products))]
		for i := 0; i < len(piece); i += floatWidth {
			product := floatAt(src, first+i).times(factorOf((first + i) / floatWidth))
			products[i], products[i+1] = product.low, product.top
		}
		addFloats(piece, piece, products[:])
	}
}

// addFloatProducts adds to a total the products of one row's cells, first to last, with those of another,
// last to first.
func addFloatProducts(total *big.Int, xs, ys []uint64) {
	var sum [floatWidth]uint64
	for i := 0; i < len(xs); i += floatWidth {
		product := floatAt(xs, i).times(floatAt(ys, len(ys)-floatWidth-i))
		addFloatsGo(sum[:], sum[:], []uint64{product.low, product.top})
		if end := i + floatWidth; end == len(xs) || end%LongestTotal == 0 {
			total.Add(total, floatAt(sum[:], 0).big(new(big.Int)))
			clear(sum[:])
		}
	}
}

// floatBits is Bits for floats.
func floatBits(words []uint64) float64 {
	most := uint64(0)
	for i := 0; i < len(words); i += floatWidth {
		most = max(most, floatAt(words, i).exponent())
	}
	return float64(most + mantissaBits)
}
