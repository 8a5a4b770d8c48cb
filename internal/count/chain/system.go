package chain

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// This file turns a Markov chain into equations in integers, in an order that keeps them narrow. A fair walk between
// 0 and 3 that ends at 3 has these, in which x(end) = 1:
//
//	2·x(1) − x(2) = 0
//	2·x(2) − x(1) − x(3) = 0
//	x(3) − x(end) = 0

// A system has an equation for each state, and as many unknowns. The first is that of the sink, and is the only one
// whose right side is 1 and not 0. The last unknown is that of the source, which is the answer.
type system struct {
	rows []row
	// blocks has where each component begins, and then the end. An equation has no unknown of a later component.
	blocks []int
	// reach has, for each unknown, the earliest of its component that shares an equation with it, as its own or as the
	// other's. Elimination fills in nothing beyond that.
	reach []int
	bits  float64 // the answer's numerator and denominator are each below 2^bits
}

// A row is the left side of an equation. A column may come twice.
type row struct {
	columns []int32
	*coefficients
}

// coefficients holds one number for each column of a row. Rows with the same weights share their coefficients.
type coefficients struct {
	long  []*big.Int
	small []int64 // the same, if their sizes add up to less than 2^62
	// The bits of that sum, and of the row's Euclidean length if no column comes twice.
	sumBits, lengthBits float64
}

func newSystem(job work.Job, g *graph.Graph) (*system, error) {
	t := g.States
	weigh, err := g.Weigher()
	if err != nil {
		return nil, err
	}
	s := &system{bits: 1}
	order := s.arrange(t)
	place := make([]int32, t.Nodes())
	for i, node := range order {
		place[node] = int32(i)
	}
	var shared vec.Index // the effects of the arcs of a state, if their weights are constant
	var sharedRows []*coefficients
	s.rows = make([]row, len(order))
	for i, node := range order {
		r, effects := &s.rows[i], make([]int, 0, len(t.From(node)))
		r.columns = append(make([]int32, 0, 1+cap(effects)), place[node])
		for _, arc := range t.From(node) {
			r.columns, effects = append(r.columns, place[arc.To]), append(effects, int(arc.Label))
		}
		if number := shared.Find(effects); number >= 0 {
			r.coefficients = sharedRows[number]
		} else {
			weights := []*big.Rat{big.NewRat(-1, 1)}
			for _, arc := range t.From(node) {
				weight, err := weigh(node, arc)
				if err := cmp.Or(err, job.Err()); err != nil {
					return nil, err
				}
				weights = append(weights, weight)
			}
			r.coefficients = clearDenominators(weights)
			if !slices.ContainsFunc(effects, func(effect int) bool { return g.Effects[effect].Weight.Varies() }) {
				shared.Add(effects)
				sharedRows = append(sharedRows, r.coefficients)
			}
		}
		s.bits += r.bits()
	}
	s.findReach()
	return s, nil
}

// clearDenominators returns whole multiples of minus some weights.
func clearDenominators(weights []*big.Rat) *coefficients {
	c, under := new(coefficients), expr.CommonUnit(weights...).Denom()
	var sum, squares, z big.Int
	for _, weight := range weights {
		own := new(big.Int).Quo(under, weight.Denom())
		c.long = append(c.long, own.Neg(own.Mul(own, weight.Num())))
		sum.Add(&sum, z.Abs(own))
		squares.Add(&squares, z.Mul(own, own))
	}
	for i := 0; i < len(weights) && sum.BitLen() <= 62; i++ {
		c.small = append(c.small, c.long[i].Int64())
	}
	c.sumBits, c.lengthBits = bignum.Log2(&sum), bignum.Log2(&squares)/2
	return c
}

// bits bounds those of the row's length. By Hadamard's inequality, the product of the lengths bounds every determinant
// in Cramer's rule.
func (r *row) bits() float64 {
	const rounding = 1e-9
	if len(slices.Compact(slices.Sorted(slices.Values(r.columns)))) < len(r.columns) {
		return r.sumBits + rounding
	}
	return r.lengthBits + rounding
}

// arrange returns the states in the order of the unknowns, and sets the blocks.
func (s *system) arrange(t *graph.States) (order []int32) {
	loops := t.Order.Loops
	for len(order) < len(t.Order.Nodes) {
		s.blocks = append(s.blocks, len(order))
		if node := t.Order.Nodes[len(order)]; len(loops) == 0 || loops[0][0] != node {
			order = append(order, node)
		} else {
			order, loops = append(order, narrowOrder(t, loops[0])...), loops[1:]
		}
	}
	s.blocks = append(s.blocks, len(order))
	return order
}

// narrowOrder puts a component's states so that neighbours stand close together. It is the reverse Cuthill-McKee
// order: that of a breadth-first search from a state at the component's edge, backwards. On a board it goes by
// diagonals from a corner.
func narrowOrder(t *graph.States, component []int32) []int32 {
	component = slices.Sorted(slices.Values(component))
	neighbours := make([][]int32, len(component))
	for i, node := range component {
		for _, arc := range t.From(node) {
			if j, inside := slices.BinarySearch(component, arc.To); inside {
				neighbours[i], neighbours[j] = append(neighbours[i], int32(j)), append(neighbours[j], int32(i))
			}
		}
	}
	order := []int32{0}
	for range 3 { // each search ends far from where it began, and the next begins there
		seen := make([]bool, len(component))
		order = append(order[:0], order[len(order)-1])
		seen[order[0]] = true
		for i := 0; i < len(order); i++ {
			for _, next := range neighbours[order[i]] {
				if !seen[next] {
					seen[next], order = true, append(order, next)
				}
			}
		}
	}
	for i, place := range order {
		order[i] = component[place]
	}
	slices.Reverse(order)
	return order
}

func (s *system) findReach() {
	s.reach = vec.UpTo(len(s.rows))
	for b, first := range s.blocks[:len(s.blocks)-1] {
		for i := first; i < s.blocks[b+1]; i++ {
			for _, column := range s.rows[i].columns {
				if j := int(column); j >= first {
					s.reach[max(i, j)] = min(s.reach[max(i, j)], i, j)
				}
			}
		}
	}
}

// rowBytes is the memory of an equation while it is solved, besides its terms and its band.
const rowBytes = 600

// costs estimates the factoring of the system modulo a word, and each solving after that.
func (s *system) costs() (factoring work.Cost, solvingSeconds float64) {
	const productSeconds, entrySeconds, rowSeconds, termSeconds, longTermSeconds = 1.2e-9, 30e-9, 60e-9, 3e-9, 60e-9
	const termBytes = 16
	for i, r := range s.rows {
		width, terms := float64(i-s.reach[i]), float64(len(r.columns))
		for j := s.reach[i]; j < i; j += 1 + int(width)/8 { // a sample of the row's entries
			factoring.Seconds += (1 + math.Floor(width/8)) * 2 * productSeconds * float64(j-max(s.reach[i], s.reach[j]))
		}
		factoring.Seconds += 40*rowSeconds + width*entrySeconds
		factoring.Bytes += rowBytes + terms*termBytes + 16*width
		if solvingSeconds += rowSeconds + 3*width*productSeconds + terms*termSeconds; r.small == nil {
			solvingSeconds += terms * (longTermSeconds + 2*productSeconds*float64(len(r.long[0].Bits())))
		}
	}
	return factoring, solvingSeconds
}

// planSystem offers the sum over all lengths.
func planSystem(job work.Job, g *graph.Graph, modulus uint64) method.Plan {
	if len(g.States.Order.Nodes) == 0 { // every path has the chance 0
		return method.OfCount(plan.Count{Run: func(work.Job) (*big.Int, error) { return new(big.Int), nil }})
	}
	if err := job.Afford(work.Cost{Bytes: g.States.Bytes() + rowBytes*float64(len(g.States.Order.Nodes))}); err != nil {
		return method.Refused(err)
	}
	s, err := newSystem(job, g)
	if err != nil {
		return method.Refused(err)
	}
	cost, solving := s.costs()
	cost.Bytes += g.States.Bytes()
	e := plan.Estimate{Cost: cost, Bits: s.bits, How: fmt.Sprintf("%d linear equations, modulo a word", len(s.rows)-2)}
	lifting := float64(s.digits())*solving + reconstructionSeconds(s.bits)
	if modulus == 0 { // a short answer is found early, and solveExactly looks at the limits before it goes on
		e.Seconds += lifting
		e.Watched, e.Doubt = true, e.Seconds/(cost.Seconds+earlyDigits*solving)
		e.How += fmt.Sprintf(", lifted to at most %d words", s.digits())
	}
	return method.Plan{Estimate: e, Run: func(job work.Job) (method.Answer, error) {
		if err := job.Afford(cost); err != nil { // which is no guess
			return method.Answer{}, err
		}
		total, err := s.solve(job, modulus, lifting)
		return method.Answer{Total: total}, err
	}}
}
