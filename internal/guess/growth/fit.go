package growth

import (
	"math"
	"math/big"
	"slices"
)

// A node is what a fit reads at one term of the dominant class.
type node struct {
	sign int        // of the term; if that is 0, the rest is missing
	root *big.Float // n^(−1/12), of which every t is a power
	// values has n, log n and log|a(n)|. Then, for each class j, it has the ratio of the term of that class
	// in the same block to a(n), without the factor of about μ^(j−dominant) that their distance explains.
	values []*big.Float
}

// A layout has the nodes of each of four fits, from the highest n down. The first fit ends last.
type layout [4][]node

// The numbers of an estimate, by their place. The ratio of each class follows them.
const (
	logBase = iota
	exponent
	logAmplitude
	firstRatio
)

// An estimate is the solution of one fit.
type estimate []*big.Float

// node returns the node of the block that starts at an offset in a stretch, where n is a multiple of the period.
func (c *classes) node(s *stretch, offset int) node {
	term := s.values[offset+c.dominant]
	if term.Sign() == 0 {
		return node{}
	}
	n := add(s.start, fromInt(offset+c.dominant))
	logN := log(n)
	values := []*big.Float{n, logN, add(log(term), s.logScale)}
	for j, other := range s.values[offset : offset+c.period] {
		ratio := quo(other, term)
		values = append(values, ratio.SetMantExp(ratio, -c.distanceBits(j)))
	}
	return node{term.Sign(), exp(quo(logN, fromInt(-12))), values}
}

// distanceBits returns about log₂ μ^(j−dominant).
func (c *classes) distanceBits(j int) int { return int(float64(j-c.dominant) * c.logBase / math.Ln2) }

// fit returns an estimate for each number of corrections from 0 up that the nodes allow, with t = n^(−1/s).
//
// Write each of the nodes' values as a polynomial in t, in Newton's form. If log|a(n)| − n·log μ − α·log n
// has the degree K, then its coefficients K+1 and K+2 are 0. That is two equations for log μ and α, and
// the first K+1 coefficients then give the value at t = 0, which is log C.
func fit(nodes []node, s int) (estimates []estimate) {
	const n, logN, logTerm = 0, 1, 2
	if len(nodes) < 3 || slices.ContainsFunc(nodes, func(at node) bool { return at.sign == 0 }) {
		return nil
	}
	points := make([]*big.Float, len(nodes))
	for i, at := range nodes {
		points[i] = newFloat().Set(at.root)
		for range 12/s - 1 {
			points[i].Mul(points[i], at.root)
		}
	}
	newton := dividedDifferences(nodes, points)
	atZero, basis := slices.Repeat([]*big.Float{newFloat()}, len(newton[0])), fromInt(1)
	for k := range len(nodes) - 2 {
		for v, coefficient := range newton[k] {
			atZero[v] = add(atZero[v], mul(coefficient, basis))
		}
		basis.Mul(basis, points[k]).Neg(basis)
		minor := func(u, v int) *big.Float {
			return sub(mul(newton[k+1][u], newton[k+2][v]), mul(newton[k+1][v], newton[k+2][u]))
		}
		determinant := minor(n, logN)
		if determinant.Sign() == 0 {
			break
		}
		logMu, alpha := quo(minor(logTerm, logN), determinant), quo(minor(n, logTerm), determinant)
		logC := sub(atZero[logTerm], add(mul(logMu, atZero[n]), mul(alpha, atZero[logN])))
		estimates = append(estimates, append(estimate{logMu, alpha, logC}, atZero[firstRatio:]...))
	}
	return estimates
}

// dividedDifferences returns, for each order, the coefficient in Newton's form of each of the nodes' values.
func dividedDifferences(nodes []node, points []*big.Float) [][]*big.Float {
	table := make([][]*big.Float, len(nodes))
	for i, at := range nodes {
		for _, value := range at.values {
			table[i] = append(table[i], newFloat().Set(value))
		}
	}
	one, scale, difference := fromInt(1), newFloat(), newFloat()
	for order := 1; order < len(table); order++ {
		for i := order; i < len(table); i++ {
			scale.Quo(one, difference.Sub(points[i], points[order-1]))
			for v, value := range table[i] {
				value.Mul(difference.Sub(value, table[order-1][v]), scale)
			}
		}
	}
	return table
}
