package expr

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
)

// This file makes values that depend on whether a condition holds, for weights and statistics that have no memory.

// A lookup is a whole number that is the same everywhere but at some listed points.
type lookup struct {
	axes      []int // the axes that it reads
	lo, hi    []int // the bounding box of the listed points, on those axes
	entries   map[int]*big.Int
	points    [][]int
	elsewhere *big.Int

	// test, unless nil, takes the place of the list. The number is 1 where it is true, and 0 elsewhere.
	test func(p []int) bool
}

// Indicator returns the value that is 1 where a test is true, and 0 elsewhere. The test must read only the given
// axes, and must be safe for concurrent use.
func Indicator(axes []int, test func(p []int) bool) *Value {
	return newValue(&node{op: opLookup, lookup: &lookup{axes: axes, test: test}})
}

// spelling returns a text that two lookups share only if they give the same numbers.
func (l *lookup) spelling() string {
	if l.test != nil { // functions can't be compared
		return fmt.Sprintf("%p", l)
	}
	return fmt.Sprint(l.axes, l.lo, l.hi, l.entries, l.elsewhere)
}

// words compiles a lookup whose numbers fit an int64.
func (l *lookup) words() wordFunc {
	if l.test == nil {
		return func(p []int) int64 { return l.at(p).Int64() }
	}
	return func(p []int) int64 {
		if l.test(p) {
			return 1
		}
		return 0
	}
}

// Lookup returns the value that is values[i] at points[i], and is the constant elsewhere at any other point. The
// value reads only the given axes, and each point has one coordinate for each of those axes. Lookup returns nil if
// the points are too far apart.
func Lookup(axes []int, points [][]int, values []*big.Rat, elsewhere *big.Rat) *Value {
	l := &lookup{axes: axes, lo: slices.Clone(points[0]), hi: slices.Clone(points[0]), points: points}
	volume := 1.0
	for i := range axes {
		for _, point := range points {
			l.lo[i], l.hi[i] = min(l.lo[i], point[i]), max(l.hi[i], point[i])
		}
		volume *= float64(l.hi[i] - l.lo[i] + 1)
	}
	if volume > 1<<62 {
		return nil
	}
	unit := CommonUnit(append(slices.Clip(values), elsewhere)...)
	l.entries, l.elsewhere = map[int]*big.Int{}, new(big.Rat).Quo(elsewhere, unit).Num()
	for k, point := range points {
		l.entries[l.placeOf(func(i int) int { return point[i] })] = new(big.Rat).Quo(values[k], unit).Num()
	}
	return newValue(combine(opMul, fractionNode(unit), &node{op: opLookup, lookup: l}))
}

// placeOf returns the position of a point in the box from lo to hi, in lexicographic order, or −1 if the point is
// outside the box.
func (l *lookup) placeOf(coordinate func(i int) int) (place int) {
	for i, lo := range l.lo {
		x := coordinate(i)
		if x < lo || x > l.hi[i] {
			return -1
		}
		place = place*(l.hi[i]-lo+1) + x - lo
	}
	return place
}

// at returns the number at a point, which must not be changed.
func (l *lookup) at(p []int) *big.Int {
	if l.test != nil {
		return big.NewInt(l.words()(p))
	}
	return cmp.Or(l.entries[l.placeOf(func(i int) int { return p[l.axes[i]] })], l.elsewhere)
}

// over returns the interval of the numbers in a box.
func (l *lookup) over(box []interval) interval {
	if l.test != nil {
		return interval{new(big.Int), big.NewInt(1)}
	}
	values := []*big.Int{l.elsewhere}
	for _, point := range l.points {
		inside := true
		for i, axis := range l.axes {
			inside = inside && box[axis].lo.Int64() <= int64(point[i]) && int64(point[i]) <= box[axis].hi.Int64()
		}
		if inside {
			values = append(values, l.entries[l.placeOf(func(i int) int { return point[i] })])
		}
	}
	return enclosing(values...)
}

// Choose returns the value "if the condition holds, then, else otherwise". Neither of the two values may Divide.
func (c *Condition) Choose(then, otherwise *Value) *Value {
	difference := combine(opSum, then.root, combine(opNeg, otherwise.root))
	return newValue(combine(opSum, otherwise.root, combine(opMul, c.normal.indicator(), difference)))
}

// indicator returns the number that is 1 where a normalized condition holds, and 0 elsewhere. Between integers,
// a > b has the indicator max(0, min(1, a−b)).
func (n *node) indicator() *node {
	zero, one := constant(span{}, new(big.Int)), constant(span{}, big.NewInt(1))
	if n.op != opChain {
		join, parts := opMax, []*node{zero}
		if n.op == opAnd {
			join, parts = opMin, []*node{one}
		}
		for _, arg := range n.args {
			parts = append(parts, arg.indicator())
		}
		return combine(join, parts...)
	}
	excess, r := combine(opSum, n.args[0], combine(opNeg, n.args[1])), n.relations[0]
	if r&equal != 0 {
		opposite := &node{op: opChain, args: n.args, relations: []relation{r.negated()}}
		return combine(opSum, one, combine(opNeg, opposite.indicator()))
	}
	switch r {
	case less:
		excess = combine(opNeg, excess)
	case less | greater:
		excess = combine(opAbs, excess)
	}
	return combine(opMax, zero, combine(opMin, one, excess))
}
