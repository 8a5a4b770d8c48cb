package formula

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// An endSet is the paths of linearly independent steps from some anchors to many ends, with nothing in their way.
// Each end has one multinomial, of how often each step is taken. Those numbers make a polytope, and the
// multinomials along one of its rows add up at once, by the hockey-stick identity:
//
//	C(m,0) + C(m+1,1) + … + C(m+k,k) = C(m+k+1,k)
//
// If there are several starts and one target, the target is the anchor, and the paths run backward.
type endSet struct {
	anchors polytope.Box
	steps   [][]int
	within  []polytope.Fence // on the other end of a path
	counts  polytope.Box     // of each step, after a first coordinate that is always 0
	lengths []polytope.Fence // on those

	graph  *graph.Graph
	blocks func(end []int) bool // nil if the half-spaces alone say where paths may end
}

// newEndSet returns the endSet of a graph, or nil if the graph isn't one.
func newEndSet(g *graph.Graph) *endSet {
	const mostAnchors, mostSteps = 1 << 20, 64
	if g.Features() != graph.HasSpread || g.Steps.Solver() == nil || g.HidesTime() || !g.Region.OnlyFences() ||
		g.Steps.Len() > mostSteps ||
		slices.ContainsFunc(g.Region.Fences, func(f polytope.Fence) bool { return !isOneWay(f, g) }) {
		return nil
	}
	s := &endSet{graph: g, anchors: g.Starts(), steps: g.Steps.Vectors()}
	s.within = slices.Concat(g.Region.Fences, g.Region.Box.Fences())
	if g.To != nil {
		s.anchors, s.steps = polytope.Box{Lo: g.To, Hi: g.To}, nil
		s.within = append(s.within, g.Starts().Fences()...)
		for _, step := range g.Steps.Vectors() {
			s.steps = append(s.steps, vec.Negated(step))
		}
	} else {
		s.within = slices.Concat(s.within, g.Spread.Ends.Fences, g.Spread.Limits)
		if !g.Spread.Ends.OnlyFences() {
			s.blocks = g.Spread.Ends.Tester()
		}
	}
	if s.anchors.Volume() > mostAnchors {
		return nil
	}
	s.steps = slices.Insert(slices.Clone(s.steps), 0, make([]int, g.Axes()))
	s.boundCounts()
	return s
}

// isOneWay reports whether no step leads toward a half-space's boundary, or no step away from it. A path is then within
// the half-space if its two ends are.
func isOneWay(fence polytope.Fence, g *graph.Graph) bool {
	goes := func(sign int) bool {
		return slices.ContainsFunc(g.Steps.Vectors(), func(step []int) bool { return fence.Dot(step).Sign() == sign })
	}
	return !goes(1) || !goes(-1)
}

func (s *endSet) boundCounts() {
	g := s.graph
	s.counts = polytope.Box{Lo: make([]int, len(s.steps)), Hi: make([]int, 1, len(s.steps))}
	rises := []*big.Int{new(big.Int)}
	for step := range g.Steps.Len() {
		s.counts.Hi = append(s.counts.Hi, g.Last()/g.Steps.Rise(step))
		rises = append(rises, big.NewInt(int64(g.Steps.Rise(step))))
	}
	s.lengths = []polytope.Fence{polytope.NewFence(rises, big.NewInt(int64(g.Last())))}
	if g.Steps.Timed {
		s.lengths = append(s.lengths, s.lengths[0].Facing(big.NewInt(int64(-g.Spread.First))))
	}
}

// countsFrom returns the numbers of steps that lead from an anchor to within the half-spaces.
func (s *endSet) countsFrom(anchor []int) *polytope.Polytope {
	fences := slices.Clone(s.lengths)
	for _, fence := range s.within {
		fences = append(fences, fence.In(anchor, s.steps))
	}
	return polytope.New(s.counts, fences)
}

// isRectangle reports whether the ends are so regular that the identity adds up their rows too.
func (s *endSet) isRectangle(counts *polytope.Polytope) bool {
	return len(s.steps) == 3 && len(counts.Fences) == 0 && !counts.Empty && s.blocks == nil
}

// eachTerm yields the terms of the count.
func (s *endSet) eachTerm(yield func(term) bool) {
	for anchor, more := slices.Clone(s.anchors.Lo), true; more; more = s.anchors.Next(anchor) {
		if !s.graph.Region.Box.Contains(anchor) || s.graph.Region.Blocks(anchor) {
			continue
		}
		if counts := s.countsFrom(anchor); !s.termsOf(anchor, counts, yield) {
			return
		}
	}
}

// termsOf yields the terms of one anchor, and returns false if yield does.
func (s *endSet) termsOf(anchor []int, counts *polytope.Polytope, yield func(term) bool) bool {
	pair, last := make([]int, 2), len(s.steps)-1
	factors := [][]int{pair, nil}
	// product yields C(a+b, b) times the multinomial of some parts.
	product := func(parts []int, a, b int, subtract bool) bool {
		pair[0], pair[1], factors[1] = a, b, parts
		return b < 0 || yield(term{factors, subtract})
	}
	if lo, hi := counts.Box.Lo, counts.Box.Hi; s.isRectangle(counts) { // the ends up to (a,b) have C(a+b+2, a+1) − 1 paths
		none := []int{0}
		return product(none, hi[1]+1, hi[2]+1, false) && product(none, lo[1], hi[2]+1, true) &&
			product(none, hi[1]+1, lo[2], true) && product(none, lo[1], lo[2], false)
	}
	frame, end := region.Frame{Origin: anchor, Basis: s.steps}, make([]int, len(anchor))
	for row, hi := range counts.Rows(0) {
		others, lo, taken := row[:last], row[last], 0
		for _, count := range others {
			taken += count
		}
		if s.blocks == nil && lo < hi {
			if !product(others, taken+1, hi, false) || !product(others, taken+1, lo-1, true) {
				return false
			}
			continue
		}
		for u := slices.Clone(row); u[last] <= hi; u[last]++ {
			if frame.Point(end, u); (s.blocks == nil || !s.blocks(end)) && !product(others, taken, u[last], false) {
				return false
			}
		}
	}
	return true
}

// countTerms estimates how many terms there are, from those of the first anchor.
func (s *endSet) countTerms() float64 {
	sample := s.countsFrom(s.anchors.Lo)
	terms, rows := sample.Measure(0)
	if s.isRectangle(sample) {
		terms = 4
	} else if s.blocks == nil {
		terms = min(terms, 2*rows)
	}
	if s.anchors.Volume() > 1 { // the others may have more ends than the first has
		terms = s.anchors.Volume() * max(terms, min(s.graph.Spread.Ends.Bounds().Volume(), 4))
	}
	return terms
}

// plan offers the quicker of two ways: exact terms, or residues from a table of factorials.
func (s *endSet) plan(job work.Job, modulus uint64) plan.Count {
	const anchorSeconds, termSeconds = 20e-6, 40e-9
	terms, mostSteps := s.countTerms(), s.graph.Last()/s.graph.Steps.LowestRise()
	all := sum{pieces: 1, piece: func(int) iter.Seq[term] { return s.eachTerm }, terms: terms, queries: 2 * terms}
	all.longest = []int{mostSteps/2 + 2, mostSteps/2 + 1} // no term's parts add up to more
	how := fmt.Sprintf("a sum of %.3g multinomials", terms)
	listing := s.anchors.Volume()*anchorSeconds + terms*termSeconds*float64(len(s.steps))
	each := modular.MultinomialsCost(job, all.longest, all.queries, cmp.Or(modulus, ntt.OwnPrime))
	each.Seconds += listing
	if modulus != 0 {
		return offerResidue(how, each, all.residue, modulus)
	}
	exact := bignum.MultinomialCost(slices.Repeat([]int{mostSteps/(len(s.steps)-1) + 1}, len(s.steps)-1), job.Threads)
	exact.Seconds = listing + terms*exact.Seconds
	return plan.Best(job, offer(how, exact, all.exact), offerByPrimes(job, how, each, all.residue, s.graph.Bits()))
}
