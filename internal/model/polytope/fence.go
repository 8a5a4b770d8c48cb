package polytope

import (
	"math/big"
	"slices"
)

// A Fence is a half-space: the points u that satisfy the linear inequality Σ Coef·u[Axis] ≤ Max. Such a point is
// within the fence, and any other point is beyond it. Fences share their numbers, so those must not be changed.
type Fence struct {
	Terms []Term // by ascending axis, with no zero coefficient
	Max   *big.Int
}

// Term is one axis's part of a Fence.
type Term struct {
	Axis int
	Coef *big.Int
}

// NewFence returns the fence coef·u ≤ most in lowest terms. Points are whole, so the bound
// can be rounded down: 2x+4y ≤ 7 becomes x+2y ≤ 3.
func NewFence(coef []*big.Int, most *big.Int) Fence {
	divisor := new(big.Int)
	for _, c := range coef {
		if c.Sign() != 0 {
			divisor.GCD(nil, nil, divisor, c)
		}
	}
	if divisor.Sign() == 0 {
		return Fence{Max: most}
	}
	fence := Fence{Max: new(big.Int).Div(most, divisor)}
	for axis, c := range coef {
		if c.Sign() != 0 {
			fence.Terms = append(fence.Terms, Term{axis, new(big.Int).Quo(c, divisor)})
		}
	}
	return fence
}

// AtMost returns the fence u[axis] ≤ most.
func AtMost(axis, most int) Fence {
	return Fence{[]Term{{axis, big.NewInt(1)}}, big.NewInt(int64(most))}
}

// AtLeast returns the fence u[axis] ≥ least.
func AtLeast(axis, least int) Fence {
	bound := big.NewInt(int64(least))
	return Fence{[]Term{{axis, big.NewInt(-1)}}, bound.Neg(bound)}
}

// Dot returns the left-hand side at u.
func (f Fence) Dot(u []int) *big.Int {
	var product, x big.Int
	sum := new(big.Int)
	for _, t := range f.Terms {
		if u[t.Axis] != 0 {
			sum.Add(sum, product.Mul(t.Coef, x.SetInt64(int64(u[t.Axis]))))
		}
	}
	return sum
}

// Reads reports whether the fence has a term for an axis.
func (f Fence) Reads(axis int) bool {
	return slices.ContainsFunc(f.Terms, func(term Term) bool { return term.Axis == axis })
}

// Facing returns a parallel fence that bounds the other side: −(left-hand side) ≤ most.
func (f Fence) Facing(most *big.Int) Fence {
	terms := make([]Term, len(f.Terms))
	for i, t := range f.Terms {
		terms[i] = Term{t.Axis, new(big.Int).Neg(t.Coef)}
	}
	return Fence{terms, most}
}

// In rewrites a fence on points as one on the coordinates u of origin + Σ u[i]·basis[i].
func (f Fence) In(origin []int, basis [][]int) Fence {
	coef := make([]*big.Int, len(basis))
	for i, vector := range basis {
		coef[i] = f.Dot(vector)
	}
	most := f.Dot(origin)
	return NewFence(coef, most.Sub(f.Max, most))
}

// Least returns the least value that the left-hand side has in the box.
func (f Fence) Least(box Box) *big.Int {
	room := f.room(box, -1)
	return room.Sub(f.Max, room)
}

// Cuts reports whether some point of the box is beyond the fence. Exchanging the corners
// makes Excludes use the greatest value of each term in place of the least.
func (f Fence) Cuts(box Box) bool { return f.Excludes(Box{box.Hi, box.Lo}) }

// Excludes reports whether every point of the box is beyond the fence.
func (f Fence) Excludes(box Box) bool { return f.room(box, -1).Sign() < 0 }

// room returns Max minus the least value that the left-hand side has in the box. It leaves
// out the term of the axis except, or none if that is −1.
func (f Fence) room(box Box, except int) *big.Int {
	var product, x big.Int
	room := new(big.Int).Set(f.Max)
	for _, t := range f.Terms {
		if t.Axis == except {
			continue
		}
		end := box.Lo[t.Axis]
		if t.Coef.Sign() < 0 {
			end = box.Hi[t.Axis]
		}
		room.Sub(room, product.Mul(t.Coef, x.SetInt64(int64(end))))
	}
	return room
}

// narrow shrinks lo..hi to the values on the axis that the fence may allow, when the other
// coordinates are in the box.
func (f Fence) narrow(box Box, axis, lo, hi int) (int, int) {
	room, slope := f.room(box, axis), new(big.Int)
	for _, t := range f.Terms {
		if t.Axis == axis {
			slope = t.Coef
		}
	}
	if slope.Sign() != 0 {
		room.Div(room, new(big.Int).Abs(slope))
	}
	// A bound of ±2^62 is already outside every box (see MaxCoordinate), so a larger one
	// can be cut to that.
	if !room.IsInt64() || room.BitLen() > 62 {
		room.SetInt64(int64(room.Sign()) << 62)
	}
	return narrowBy(slope.Sign(), int(room.Int64()), lo, hi)
}

// tighten narrows each of the box's sides in place, and returns false if none of it is left.
func (f Fence) tighten(box Box) bool {
	for _, t := range f.Terms {
		lo, hi := f.narrow(box, t.Axis, box.Lo[t.Axis], box.Hi[t.Axis])
		if lo > hi {
			return false
		}
		box.Lo[t.Axis], box.Hi[t.Axis] = lo, hi
	}
	return !f.Excludes(box)
}

// narrowBy shrinks lo..hi to the x with slope·x ≤ room. If none is left, lo > hi.
func narrowBy(slope, room, lo, hi int) (int, int) {
	switch {
	case slope > 0:
		return lo, min(hi, FloorDiv(room, slope))
	case slope < 0:
		return max(lo, -FloorDiv(room, -slope)), hi
	case room < 0:
		return 1, 0
	}
	return lo, hi
}

// FloorDiv returns a/b rounded down, for b > 0. It runs for every fence on every row, so
// the commonest divisors, 1 and 2, avoid a division.
func FloorDiv(a, b int) int {
	switch {
	case b == 1:
		return a
	case b == 2:
		return a >> 1
	case a%b < 0:
		return a/b - 1
	}
	return a / b
}

// A wordFence is a Fence whose sums are proven to fit an int anywhere in its polytope's
// box.
type wordFence struct {
	terms []wordTerm
	most  int
}

type wordTerm struct{ axis, coef int }

// inWords converts the fence to ints. It returns false, and a useless fence, unless the
// absolute values of Max and of all the terms add up to less than 2^63 throughout the box.
func (f Fence) inWords(box Box) (wordFence, bool) {
	var product, x big.Int
	largest := new(big.Int).Abs(f.Max)
	small := wordFence{make([]wordTerm, len(f.Terms)), int(f.Max.Int64())}
	for i, t := range f.Terms {
		x.SetInt64(int64(max(-box.Lo[t.Axis], box.Hi[t.Axis], 1)))
		largest.Add(largest, product.Abs(product.Mul(t.Coef, &x)))
		small.terms[i] = wordTerm{t.Axis, int(t.Coef.Int64())}
	}
	return small, largest.BitLen() <= 63
}

// narrow is Fence.narrow in ints.
func (f *wordFence) narrow(box Box, axis, lo, hi int) (int, int) {
	room, slope := f.most, 0
	for _, t := range f.terms {
		switch {
		case t.axis == axis:
			slope = t.coef
		case t.coef > 0:
			room -= t.coef * box.Lo[t.axis]
		default:
			room -= t.coef * box.Hi[t.axis]
		}
	}
	return narrowBy(slope, room, lo, hi)
}

// tighten is Fence.tighten in ints. Narrowing a side never moves the end at which its term
// is least, so the room is computed once for all the terms.
func (f *wordFence) tighten(box Box) bool {
	least := func(t wordTerm) int { return min(t.coef*box.Lo[t.axis], t.coef*box.Hi[t.axis]) }
	room := f.most
	for _, t := range f.terms {
		room -= least(t)
	}
	for i := 0; i < len(f.terms) && room >= 0; i++ {
		t := f.terms[i]
		box.Lo[t.axis], box.Hi[t.axis] = narrowBy(t.coef, room+least(t), box.Lo[t.axis], box.Hi[t.axis])
	}
	return room >= 0
}
