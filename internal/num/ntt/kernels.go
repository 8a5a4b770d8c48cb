package ntt

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/latticepath/latticepath/internal/base/cpu"
)

// These are the inner loops. Each function begins by calling its assembly kernel, if it can, and the
// rest of the function is the generic fallback. A kernel checks no bounds, so the last element that it
// will touch is indexed first. A kernel tests its count only at the end of its loop, so empty input
// goes to the fallback.
//
// A kernel and its fallback agree modulo p, and both keep the bounds given for residues, but their
// results may differ by a multiple of p.
//
// Where a kernel uses a fused multiply-add, its fallback uses int64, because math.FMA is slow on a
// processor that lacks the instruction. The terms of a·b − q·p overflow, but the difference is small,
// so arithmetic modulo 2^64 gets it right.

// rounder is 1.5·2^52. From 2^52 to 2^53 a float64 holds the integers and nothing between
// them, so adding rounder and taking it away rounds any number under 2^51 in size.
const rounder = 3 << 51

// A coefficient is too long for a float64, so it is read as a low piece of lowBits bits and
// a high piece of the rest. Both must fit 52 bits, and the low piece must be well below p,
// since it is added without being reduced. spreadAVX2 has this number built into its
// constants.
const lowBits = 40

// A lane is arithmetic modulo one of the primes.
type lane struct {
	p          int64
	reciprocal float64
}

func (ls *lanes) at(i int) lane { return lane{int64(ls.moduli[i]), ls.reciprocals[i]} }

// quotient rounds x, which must be under 2^51 in size, to the nearest integer.
// The bits of those floats go up by one from each integer to the next, which saves a conversion.
func quotient(x float64) int64 { return int64(math.Float64bits(x+rounder) - math.Float64bits(rounder)) }

// mul returns a·b modulo p. It needs |a·b| ≤ 6.4p², and the result is at most
// p/2 + 0.116·|a·b|/p in size; see residues.
func (l lane) mul(a, b float64) float64 { return l.times(a, l.multiplier(b)) }

// A multiplier is the part of mul that depends on b alone, for a loop to work out once.
type multiplier struct {
	whole int64
	overP float64
}

func (l lane) multiplier(b float64) multiplier { return multiplier{int64(b), b * l.reciprocal} }

func (l lane) times(a float64, b multiplier) float64 {
	return float64(int64(a)*b.whole - quotient(a*b.overP)*l.p)
}

// reduce returns a modulo p, at most barely over p/2 in size. It needs |a| ≤ 16p, so that
// the multiple of p that it subtracts is exact.
func (l lane) reduce(a float64) float64 {
	return a - (float64(a*l.reciprocal+rounder)-rounder)*float64(l.p)
}

// scale sets dst to src times a constant.
func (ls *lanes) scale(dst, src []residues, factor *residues) {
	if Accelerated() && len(dst) > 0 {
		_ = src[len(dst)-1]
		scaleAVX2(&dst[0], &src[0], len(dst), factor, ls)
		return
	}
	for i := range ls.moduli {
		l := ls.at(i)
		for j := range dst {
			dst[j][i] = l.mul(src[j][i], factor[i])
		}
	}
}

// spread cuts src into coefficients of width bytes, and sets dst to their residues.
func spread(dst []residues, src []big.Word, width int) {
	if Accelerated() && len(dst) > 0 {
		_ = src[(len(dst)*width-1)/8]
		spreadAVX2(&dst[0], &src[0], len(dst), width)
		return
	}
	for j := range dst {
		low := int64(readBits(src, 8*width*j, lowBits))
		high := int64(readBits(src, 8*width*j+lowBits, 8*width-lowBits))
		for i, p := range &primes {
			dst[j][i] = float64(high<<lowBits + low - quotient(float64(high)*(1<<lowBits)*fourPrimes.reciprocals[i])*p)
		}
	}
}

// readBits returns count < 64 bits of src, starting at bit number at.
func readBits(src []big.Word, at, count int) uint64 {
	word, shift := at/64, at%64
	value := uint64(src[word]) >> shift
	if shift+count > 64 {
		value |= uint64(src[word+1]) << (64 - shift)
	}
	return value & (1<<count - 1)
}

// butterfly sets x, y to x+y, x−y. That is both the split and the join of node 0, whose w
// is 1.
func (ls *lanes) butterfly(x, y []residues) {
	if Accelerated() && len(x) > 0 {
		_ = y[len(x)-1]
		butterflyAVX2(&x[0], &y[0], len(x), ls)
		return
	}
	for i := range ls.moduli {
		l := ls.at(i)
		for j := range x {
			a, b := x[j][i], y[j][i]
			x[j][i], y[j][i] = l.reduce(a+b), l.reduce(a-b)
		}
	}
}

// split splits each of some nodes into its four grandchildren, in place. The nodes
// lie one after another in x, and are 4·quarter long. A column is the
// four coefficients a, b, c, d at the same place in each quarter. Columns are independent,
// and only the given number of leading ones are done, so that threads can share a node.
// With w the node's root, and w0 and w1 those of its children:
//
//	a, b, c, d ← a + w·c, b + w·d, a − w·c, b − w·d
//	a, b, c, d ← a + w0·b, a − w0·b, c + w1·d, c − w1·d
//
// Only a needs reducing, to 0.5p. The products by w are at most 0.63p, and those by w0 and
// w1, of numbers up to 2.63p, are at most 0.67p. So the results are at most 1.8p.
func (ls *lanes) split(x []residues, quarter, columns, nodes int, roots, childRoots []residues) {
	if Accelerated() && columns > 0 && nodes > 0 {
		_, _, _ = x[(4*nodes-1)*quarter+columns-1], roots[nodes-1], childRoots[2*nodes-1]
		if cpu.AVX512 && columns > 1 {
			splitAVX512(&x[0], quarter, columns, nodes, &roots[0], &childRoots[0], ls)
		} else {
			splitAVX2(&x[0], quarter, columns, nodes, &roots[0], &childRoots[0], ls)
		}
		return
	}
	for n := range nodes {
		x0, x1, x2, x3 := quarters(x[4*quarter*n:], quarter, columns)
		for i := range ls.moduli {
			l := ls.at(i)
			w, w0, w1 := l.multiplier(roots[n][i]), l.multiplier(childRoots[2*n][i]), l.multiplier(childRoots[2*n+1][i])
			for j := range x0 {
				a, b, c, d := l.reduce(x0[j][i]), x1[j][i], l.times(x2[j][i], w), l.times(x3[j][i], w)
				a, b, c, d = a+c, l.times(b+d, w0), a-c, l.times(b-d, w1)
				x0[j][i], x1[j][i], x2[j][i], x3[j][i] = a+b, a-b, c+d, c-d
			}
		}
	}
}

// join, given the inverse roots, undoes split but for a factor of 4:
//
//	a, b, c, d ← a + b, w0·(a − b), c + d, w1·(c − d)
//	a, b, c, d ← a + c, b + d, w·(a − c), w·(b − d)
//
// The sum a + c can reach 8p, and is reduced. So can a − c, and its product by w is under
// 4.4p², as mul needs. The largest result is b + d, two products of at most 0.76p each.
func (ls *lanes) join(x []residues, quarter, columns, nodes int, roots, childRoots []residues) {
	if Accelerated() && columns > 0 && nodes > 0 {
		_, _, _ = x[(4*nodes-1)*quarter+columns-1], roots[nodes-1], childRoots[2*nodes-1]
		if cpu.AVX512 && columns > 1 {
			joinAVX512(&x[0], quarter, columns, nodes, &roots[0], &childRoots[0], ls)
		} else {
			joinAVX2(&x[0], quarter, columns, nodes, &roots[0], &childRoots[0], ls)
		}
		return
	}
	for n := range nodes {
		x0, x1, x2, x3 := quarters(x[4*quarter*n:], quarter, columns)
		for i := range ls.moduli {
			l := ls.at(i)
			w, w0, w1 := l.multiplier(roots[n][i]), l.multiplier(childRoots[2*n][i]), l.multiplier(childRoots[2*n+1][i])
			for j := range x0 {
				a, b, c, d := x0[j][i], x1[j][i], x2[j][i], x3[j][i]
				a, b, c, d = a+b, l.times(a-b, w0), c+d, l.times(c-d, w1)
				x0[j][i], x1[j][i], x2[j][i], x3[j][i] = l.reduce(a+c), b+d, l.times(a-c, w), l.times(b-d, w)
			}
		}
	}
}

func quarters(x []residues, quarter, columns int) (x0, x1, x2, x3 []residues) {
	return x[:columns], x[quarter:][:columns], x[2*quarter:][:columns], x[3*quarter:][:columns]
}

// mulTips multiplies each tip of x by the same tip of y, which may be x. The tips come in
// fours. Tip 2j is a polynomial modulo x^tip − w with w = roots[j], and tip 2j+1 is the
// same with w = −roots[j].
//
// A term of degree tip + k therefore counts as w times one of degree k. With b the
// coefficients of w·y followed by those of y, coefficient k of the product is
//
//	Σ a[j]·b[tip+k−j]     where a holds the coefficients of x
func (ls *lanes) mulTips(x, y []residues, tip int, roots []residues) {
	if Accelerated() && len(x) > 0 {
		fours := len(x) / (4 * tip)
		_, _ = y[len(x)-1], roots[2*fours-1]
		mulTipsAVX2(&x[0], &y[0], tip, fours, &roots[0], ls)
		return
	}
	// Each sum is taken twice: roughly, to find the quotient, and modulo 2^64, to find the
	// remainder. As b is at most 0.63p, a sum is under 9p², and the quotient is out by less
	// than 4, which the last reduction puts right.
	var a, b [2 * maxTip]float64
	var wholeA, wholeB [2 * maxTip]int64
	for n := range len(x) / tip {
		xs, ys := x[n*tip:][:tip], y[n*tip:][:tip]
		for i := range ls.moduli {
			l := ls.at(i)
			w := roots[n/2][i] * float64(1-n%2*2)
			for j := range xs {
				a[j], b[j], b[tip+j] = xs[j][i], l.mul(ys[j][i], w), l.reduce(ys[j][i])
				wholeA[j], wholeB[j], wholeB[tip+j] = int64(a[j]), int64(b[j]), int64(b[tip+j])
			}
			for k := range xs {
				// Every tip has at least four terms, and writing those out saves most of a short loop.
				c, wholeC := (*[4]float64)(b[tip+k-3:]), (*[4]int64)(wholeB[tip+k-3:])
				rough := a[0]*c[3] + a[1]*c[2] + a[2]*c[1] + a[3]*c[0]
				wrapped := wholeA[0]*wholeC[3] + wholeA[1]*wholeC[2] + wholeA[2]*wholeC[1] + wholeA[3]*wholeC[0]
				for j := 4; j < tip; j++ {
					rough += a[j] * b[tip+k-j]
					wrapped += wholeA[j] * wholeB[tip+k-j]
				}
				xs[k][i] = l.reduce(float64(wrapped - int64(rough*l.reciprocal)*l.p))
			}
		}
	}
}

// gather undoes spread for a whole number of groups. It multiplies each element of src
// by factor, recovers the coefficient as remainderTheorem describes, and adds the carry.
// The low width bytes of the sum go to dst, and the rest is the next carry.
//
// The assembly kernel destroys src, and needs a spare word at the end of dst. dst may start where src
// does.
func gather(dst []big.Word, src []residues, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64) {
	if Accelerated() && len(src) > 0 {
		_, _ = src[7], dst[len(src)*width/8]
		gatherAVX2(&dst[0], &src[0], len(src), width, factor, crt, carry)
		return
	}
	// A coefficient gives dst one word and extra bits more. The bits that don't yet fill a
	// word wait in pending.
	extra := uint(8*width - 64)
	var pending uint64
	var pendingBits uint
	for j := range src {
		var y residues
		sum := 0.0
		for i := range y {
			y[i] = fourPrimes.at(i).mul(src[j][i], factor[i])
			sum += y[i] * crt.weights[i]
		}
		k := float64(quotient(sum))
		v0, v1, v2 := carry[0], carry[1], uint64(0)
		for i := range y {
			multiplier := uint64(int64(y[i] + k*crt.fold[i] + crt.bias[i]))
			cofactor := &crt.cofactors[i]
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
		dst[0] = big.Word(pending | v0<<pendingBits)
		dst = dst[1:]
		pending = v0>>(64-pendingBits) | top<<pendingBits
		pendingBits += extra
		if pendingBits >= 64 {
			pendingBits -= 64
			dst[0] = big.Word(pending)
			dst = dst[1:]
			pending = top >> (extra - pendingBits)
		}
	}
}

// turn transposes the nodes of x in groups of ways, so that those of a group lie side by side in the
// lanes. If back is true, it undoes that. Each node has length coefficients. With two ways, a0a1 a2a3
// b0b1 b2b3 becomes a0b0 a1b1 a2b2 a3b3.
func turn(x []residues, ways, length int, back bool) {
	if ways == 4 && Accelerated() {
		from, to := [2]int{1, length / 4}, [2]int{4, 1} // the distances between squares, and between their rows
		if back {
			from, to = to, from
		}
		turnAVX2(&x[0], len(x)/length, length, &from, &to)
		return
	}
	var old [4 * maxTip]residues
	for ; ways > 1 && len(x) > 0; x = x[length:] {
		copy(old[:], x[:length])
		part := length / ways
		for i := range part {
			from, fromStep, to, toStep := i, part, i*ways, 1
			if back {
				from, fromStep, to, toStep = to, toStep, from, fromStep
			}
			a, b := &old[from], &old[from+fromStep]
			if ways == 2 {
				x[to], x[to+toStep] = residues{a[0], a[1], b[0], b[1]}, residues{a[2], a[3], b[2], b[3]}
				continue
			}
			c, d := &old[from+2*fromStep], &old[from+3*fromStep]
			for lane := range a {
				out := &x[to+lane*toStep]
				out[0], out[1], out[2], out[3] = a[lane], b[lane], c[lane], d[lane]
			}
		}
	}
}
