// Package sparse counts the paths across a box with few blocked points, however
// large the box is. It uses inclusion-exclusion over the first blocked point that
// a path meets. Put the origin, the k blocked points and the target in an order
// where no point lies below an earlier one. Then
//
//	weight(origin) = 1
//	weight(t) = −Σ weight(s)·multinomial(t − s)     over the earlier s ≤ t
//
// −weight(t) counts the paths to t that meet no other blocked point, so the
// answer is −weight(target). On a 2×2 board with (1,1) blocked, weight(1,1) is
// −2, and the answer is 1·6 − 2·2 = 2.
//
// A closed edge adds its two ends to the points. Paths may pass those. The weight of the edge's head is minus the
// paths to its tail, and that of the tail is 0.
//
// The cost is k²/2 comparisons, and a multinomial for each comparable pair.
package sparse

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Method is inclusion-exclusion over the blocked points.
var Method = method.Method{
	Name:        "sparse",
	Answers:     method.Total,
	Knows:       graph.HasModes,
	Plan:        offer,
	WorthAsking: 20e-6,
	Kernels:     method.Multinomials,
}

func offer(job work.Job, r *method.Request) method.Plan {
	g, edges, onlyEdges := r.Graph.ClosedEdges()
	if !onlyEdges {
		return method.Unfit("it takes no patterns, except those that close an edge")
	}
	box, isBox := g.Box()
	switch {
	case !isBox:
		return method.Unfit("it needs a target, and steps that are linearly independent")
	case !box.Listable():
		return method.Unfit("it needs what is blocked as a list of points of the box, not as a rule")
	case box.Open() && edges == nil || len(box.MovingSides()) == 0: // with nothing to exclude, the sum is one multinomial
		return formula.Method.Plan(job, &method.Request{Graph: g, Modulus: r.Modulus})
	}
	return method.OfCount(planBox(job, box, edges, r.Modulus))
}

// planBox offers to count the paths across a box that take none of some edges, modulo modulus unless that is 0.
// The box is Listable, has a side above 0, and its graph is not Hopeless.
func planBox(job work.Job, box *graph.Box, edges []graph.Edge, modulus uint64) plan.Count {
	if edges == nil && FitsWord(box) {
		return planWord(box, modulus)
	}
	// Listing more coordinates than mostListed would cost more than a rough figure loses.
	const mostListed, pairSeconds, coordinateBytes = 1 << 17, 1e-9, 64
	p, blocked := problem{Sides: box.MovingSides(), Modulus: modulus}, box.ListLength()
	p.Edges = box.Edges(edges)
	k := blocked + 2*float64(len(p.Edges))
	coordinates := k * float64(len(box.Origin))
	if coordinates <= mostListed {
		p.Points = p.withEdgeEnds(box.List())
	}
	e := bestWay(job, p).Estimate
	if coordinates > mostListed {
		primes := 1.0
		if modulus == 0 {
			primes += box.Bits() / 62
		}
		e.Seconds += k * k / 2 * pairSeconds * primes / work.Speedup(job.Threads)
		e.Bytes += coordinates * coordinateBytes
	}
	if e.How = fmt.Sprintf("%.6g blocked points", blocked); edges != nil {
		e.How += fmt.Sprintf(" and %d closed edges", len(p.Edges))
	}
	return plan.Count{Estimate: e, Run: func(job work.Job) (*big.Int, error) {
		return problem{p.Sides, p.withEdgeEnds(box.List()), p.Edges, modulus}.count(job)
	}}
}

// problem asks for the paths from the origin to Sides that avoid Points.
type problem struct {
	Sides  []int // at least one, all above 0
	Points []int // len(Sides) numbers each, inside the box, in any order, perhaps repeated
	// Edges are closed. Their ends are not blocked, but are among the Points, apart from the origin and the target.
	Edges   []graph.Edge
	Modulus uint64 // 0 is exact
}

// withEdgeEnds returns the Points, given those that are blocked.
func (p problem) withEdgeEnds(points []int) []int {
	for _, edge := range p.Edges {
		if !vec.IsZero(edge.From) {
			points = append(points, edge.From...)
		}
		if !slices.Equal(edge.To, p.Sides) {
			points = append(points, edge.To...)
		}
	}
	return points
}

// A way is a count in one kind of arithmetic. It needs p's points sorted and distinct,
// without the origin or the target. pairs estimates the comparable pairs, and affects only
// the speed. There are four:
//
//	countByIntegers       exact, in big integers
//	countByManyPrimes     exact, by Chinese remainders
//	countByFactorials     residues, from tables of factorials
//	countByMultinomials   residues, for any modulus and any box
type way func(job work.Job, p problem, pairs float64) (*big.Int, error)

// count chooses its way only once it has all the points, without their repeats.
func (p problem) count(job work.Job) (_ *big.Int, err error) {
	p.Points, err = sortedDistinct(job, p.Points, len(p.Sides))
	if err != nil {
		return nil, err
	}
	return bestWay(job, p).Run(job)
}

// isPlainlyZero reports a modulus of 1, or one point that every path meets.
func (p problem) isPlainlyZero() bool {
	if p.Modulus == 1 || len(p.Sides) == 1 && len(p.Points)+len(p.Edges) > 0 {
		return true
	}
	for point := range slices.Chunk(p.Points, len(p.Sides)) {
		if slices.Equal(point, p.Sides) || point[0] == 0 && slices.Max(point) == 0 {
			return true
		}
	}
	return false
}
