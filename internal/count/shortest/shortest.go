// Package shortest counts the shortest paths, once a breadth-first search has found each state's distance. It goes
// back from the ends, one distance at a time:
//
//	ways(u) = Σ ways(v) over the arcs from u to v, where v is one step further from the start than u
//
// So it visits only the states that lie on a shortest path, which in a maze are few. A front is those at one distance.
// They seldom lie side by side, so a front is a list, and not the rows of package walk. Package flood finds the fronts.
package shortest

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/flood"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Method counts back along the distances of a graph's Flood.
var Method = method.Method{
	Name:    "shortest",
	Answers: method.Total,
	Knows:   graph.HasModes | graph.HasSpread | graph.HasShortest | graph.HasObstruction,
	Plan:    offer,
	Kernels: method.RowSums,
}

func offer(_ work.Job, r *method.Request) method.Plan {
	const stateSeconds, wordSeconds, stateBytes = 15e-9, 0.1e-9, 100
	g, arcs := r.Graph, 0
	if g.Flood() == nil {
		return method.Unfit("it is only for the shortest paths across much of a bounded region")
	}
	for _, mode := range g.Modes {
		arcs = max(arcs, len(mode.Arcs))
	}
	if arcs > cells.MostAddends {
		return method.Unfit("there are too many steps")
	}
	// It takes every state to be on a shortest path, and the counts to be as long as they could be.
	p := &pass{arith: cells.For(r.Modulus, arcs), arcs: max(arcs, 1), width: 1, bits: 1}
	states, widest := g.Reached()
	words := p.arith.Words(g.Bits() / 2)
	e := plan.Estimate{Watched: true, Doubt: 64}
	e.Seconds, e.Bytes = states*(stateSeconds+words*wordSeconds), widest*(stateBytes+16*words)
	e.How = fmt.Sprintf("at most %.3g cells, %s", states, p.arith.Describe(g.Bits()))
	return method.OfCount(plan.Count{Estimate: e, Run: func(job work.Job) (*big.Int, error) {
		return p.count(job, g.Flood(), g.Last())
	}})
}

// A pass holds the ways on from each state of a front.
type pass struct {
	arith cells.Arith
	arcs  int // the most from any state

	ways, spare []uint64
	width       int
	bits        float64 // every count is below 2^bits
}

// count returns the paths to the ends of a flood, which are at a distance.
func (p *pass) count(job work.Job, f *graph.Flooded, last int) (*big.Int, error) {
	const wordsBetweenChecks = 1 << 18
	back, states := f.Back(f.Ends)
	p.ways = slices.Repeat([]uint64{p.arith.One()}, states)
	for distance, reported, unwatched := last, last, 0; distance > 0; distance-- {
		states = back.Step()
		p.makeRoom()
		if unwatched += (len(back.Tight) + 1) * p.width; unwatched > wordsBetweenChecks {
			err := job.Afford(work.Cost{Bytes: 32 * float64(states*p.width+len(back.Tight))})
			if err := cmp.Or(err, job.Advance(float64(reported-distance)/float64(last))); err != nil {
				return nil, err
			}
			reported, unwatched = distance, 0
		}
		p.addUp(back.Tight, states)
	}
	return p.arith.Reduce(p.arith.SumOfCells(new(big.Int), p.ways, p.width)), nil
}

// makeRoom widens the cells if the next front's could outgrow them. Their bound soon drifts far above them, so it
// measures them first.
func (p *pass) makeRoom() {
	const spareBits = 32 // so that they aren't measured on every level
	growth := math.Log2(float64(p.arcs)) + 1e-9
	if p.bits += growth; p.bits <= p.arith.Capacity(p.width) {
		return
	}
	p.bits = p.arith.Bits(p.ways, p.width) + growth
	if width := p.arith.Width(p.bits + spareBits); width > p.width {
		wider := make([]uint64, len(p.ways)/p.width*width)
		p.arith.Widen(wider, width, p.ways, p.width)
		p.ways, p.width = wider, width
	}
}

// addUp finds the ways on from each of so many states, given the arcs from those to the front.
func (p *pass) addUp(tight []flood.Tight, states int) {
	width, modulus := p.width, p.arith.Modulus()
	sums := slices.Grow(p.spare[:0], states*width)[:states*width]
	clear(sums)
	for _, arc := range tight {
		if from, to := int(arc.From), int(arc.To); modulus != 0 {
			sums[from] = modular.Add(sums[from], p.ways[to], modulus)
		} else {
			p.arith.Add(sums[from*width:][:width], p.ways[to*width:])
		}
	}
	p.arith.Carry(sums, width)
	p.ways, p.spare = sums, p.ways
}
