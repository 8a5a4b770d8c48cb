package ntt

import (
	"math/big"
	"math/bits"
)

// These are the Go twins of the assembly kernels. A twin gives the same residues
// within the same bounds, though not always the same representatives. They use
// integers for the exact part, because a fused multiply-add may have to be emulated.

// rounder, added and taken away, rounds anything under 2^51 to an integer.
const rounder = 3 << 51

// lowBits is the size of the lower of the two pieces a coefficient is read in.
const lowBits = 40

type lane struct {
	p          int64
	reciprocal float64
}

func laneAt(i int) lane { return lane{primes[i], reciprocals[i]} }

// quotient rounds x, which must be under 2^51 in size.
func quotient(x float64) int64 { return int64(float64(x+rounder) - rounder) }

// mul needs |ab| ≤ 6.4p². Three roundings of 2^-53 go into the quotient, so the
// result is at most p/2 + 0.116·|ab|/p.
func (l lane) mul(a, b float64) float64 {
	return float64(int64(a)*int64(b) - quotient(a*(b*l.reciprocal))*l.p)
}

// reduce takes |a| ≤ 16p to barely over p/2.
func (l lane) reduce(a float64) float64 {
	return a - (float64(a*l.reciprocal+rounder)-rounder)*float64(l.p)
}

// scaleGo sets dst to src times a constant.
func scaleGo(dst, src []residues, factor *residues) {
	for i := range primes {
		l := laneAt(i)
		for j := range dst {
			dst[j][i] = l.mul(src[j][i], factor[i])
		}
	}
}

// spreadGo cuts src into coefficients of width bytes, and sets dst to their residues.
func spreadGo(dst []residues, src []big.Word, width int) {
	for j := range dst {
		low := int64(readBits(src, 8*width*j, lowBits))
		high := int64(readBits(src, 8*width*j+lowBits, 8*width-lowBits))
		for i, p := range &primes {
			dst[j][i] = float64(high<<lowBits + low - quotient(float64(high)*(1<<lowBits)*reciprocals[i])*p)
		}
	}
}

func readBits(src []big.Word, at, count int) uint64 {
	word, shift := at/64, at%64
	value := uint64(src[word]) >> shift
	if shift+count > 64 {
		value |= uint64(src[word+1]) << (64 - shift)
	}
	return value & (1<<count - 1)
}

// butterflyGo sets x, y to x+y, x−y: the root of the transform, in either direction.
func butterflyGo(x, y []residues) {
	for i := range primes {
		l := laneAt(i)
		for j := range x {
			a, b := x[j][i], y[j][i]
			x[j][i], y[j][i] = l.reduce(a+b), l.reduce(a-b)
		}
	}
}

// splitGo takes nodes first, first+1… two levels down. They lie one after another
// in x, 4·quarter long, and only the leading columns of each quarter are done.
// Products are at most 0.63p, then 0.67p, so results are at most 1.8p.
func splitGo(x []residues, quarter, columns, nodes int, roots []residues, first int) {
	for n := range nodes {
		x0, x1, x2, x3 := quarters(x[4*quarter*n:], quarter, columns)
		for i := range primes {
			l, node := laneAt(i), first+n
			w, w0, w1 := roots[node][i], roots[2*node][i], roots[2*node+1][i]
			for j := range x0 {
				a, b, c, d := l.reduce(x0[j][i]), x1[j][i], l.mul(x2[j][i], w), l.mul(x3[j][i], w)
				a, b, c, d = a+c, l.mul(b+d, w0), a-c, l.mul(b-d, w1)
				x0[j][i], x1[j][i], x2[j][i], x3[j][i] = a+b, a-b, c+d, c-d
			}
		}
	}
}

// joinGo, given the inverse roots, undoes splitGo but for a factor of 4. Nothing
// over 8p is multiplied, and the largest result is two products of 0.76p.
func joinGo(x []residues, quarter, columns, nodes int, roots []residues, first int) {
	for n := range nodes {
		x0, x1, x2, x3 := quarters(x[4*quarter*n:], quarter, columns)
		for i := range primes {
			l, node := laneAt(i), first+n
			w, w0, w1 := roots[node][i], roots[2*node][i], roots[2*node+1][i]
			for j := range x0 {
				a, b, c, d := x0[j][i], x1[j][i], x2[j][i], x3[j][i]
				a, b, c, d = a+b, l.mul(a-b, w0), c+d, l.mul(c-d, w1)
				x0[j][i], x1[j][i], x2[j][i], x3[j][i] = l.reduce(a+c), b+d, l.mul(a-c, w), l.mul(b-d, w)
			}
		}
	}
}

func quarters(x []residues, quarter, columns int) (x0, x1, x2, x3 []residues) {
	return x[:columns], x[quarter:][:columns], x[2*quarter:][:columns], x[3*quarter:][:columns]
}

// mulLeavesGo multiplies each leaf of x by that of y, which may be x. The leaves
// come in fours, and leaves 2j and 2j+1 are modulo x^leaf ∓ roots[j].
func mulLeavesGo(x, y []residues, leaf int, roots []residues) {
	// Reduced, b keeps each sum of products under 9p², and its quotient's error under 4.
	var a, b [2 * maxLeaf]float64
	var wholeA, wholeB [2 * maxLeaf]int64
	for n := range len(x) / leaf {
		xs, ys := x[n*leaf:][:leaf], y[n*leaf:][:leaf]
		for i := range primes {
			l, w := laneAt(i), roots[n/2][i]*float64(1-n%2*2)
			for j := range xs {
				a[j], b[j], b[leaf+j] = xs[j][i], l.mul(ys[j][i], w), l.reduce(ys[j][i])
				wholeA[j], wholeB[j], wholeB[leaf+j] = int64(a[j]), int64(b[j]), int64(b[leaf+j])
			}
			for k := range xs {
				rough, wrapped := 0.0, int64(0)
				for j := range xs {
					rough += a[j] * b[leaf+k-j]
					wrapped += wholeA[j] * wholeB[leaf+k-j]
				}
				xs[k][i] = l.reduce(float64(wrapped - int64(rough*l.reciprocal)*l.p))
			}
		}
	}
}

// gatherGo undoes spreadGo, after multiplying by factor, for a multiple of 8
// coefficients. They are now up to 192 bits long and overlap, so a carry runs
// through. The residues are destroyed; dst may start where src does, and needs a spare word.
func gatherGo(dst []big.Word, src []residues, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64) {
	extra := uint(8*width - 64)
	var pending uint64
	var pendingBits uint
	for j := range src {
		var y residues
		sum := 0.0
		for i := range y {
			y[i] = laneAt(i).mul(src[j][i], factor[i])
			sum += y[i] * crt.weights[i]
		}
		k := float64(quotient(sum))
		v0, v1, v2 := carry[0], carry[1], uint64(0)
		for i := range y {
			multiplier, cofactor := uint64(int64(y[i]+k*crt.fold[i]+crt.bias[i])), &crt.cofactors[i]
			hi0, lo0 := bits.Mul64(multiplier, cofactor[0])
			hi1, lo1 := bits.Mul64(multiplier, cofactor[1])
			var c uint64
			v0, c = bits.Add64(v0, lo0, 0)
			v1, c = bits.Add64(v1, hi0, c)
			v2, _ = bits.Add64(v2, hi1, c)
			v1, c = bits.Add64(v1, lo1, 0)
			v2, _ = bits.Add64(v2, multiplier*cofactor[2], c)
		}
		carry[0], carry[1] = v1>>extra|v2<<(64-extra), v2>>extra

		top := v1 & (1<<extra - 1)
		dst[0], dst = big.Word(pending|v0<<pendingBits), dst[1:]
		pending = v0>>(64-pendingBits) | top<<pendingBits
		if pendingBits += extra; pendingBits >= 64 {
			pendingBits -= 64
			dst[0], dst = big.Word(pending), dst[1:]
			pending = top >> (extra - pendingBits)
		}
	}
}
