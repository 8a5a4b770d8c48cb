// Package best counts the paths with the least or the greatest statistic, a level at a time. It is the DP of package
// walk with two numbers for each state: the least cost of reaching it, and the ways to do so at that cost.
//
//	cost(u) = min cost(v) + what the arc adds, over the arcs from v to u
//	ways(u) = Σ ways(v), over the arcs that give that least cost
//
// So the time and the memory don't depend on how large the costs are. It holds only as many levels as a step can
// climb, where package chain would list every state.
package best

import (
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/corridor"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Method is the DP for the best paths of a graph that has levels and no weights.
var Method = method.Method{
	Name:    "best",
	Answers: method.Total,
	Knows:   graph.Walkable&^(graph.HasWeights|graph.HasStatistic|graph.HasStates) | graph.HasBest,
	Plan:    offer,
	Kernels: method.LeastCosts,
}

func offer(job work.Job, r *method.Request) method.Plan {
	const arcSeconds, rowSeconds, stateBytes = 8e-9, 200e-9, 48
	g := r.Graph
	if g.Best == nil {
		return method.Unfit("it is only for the least or the greatest statistic")
	}
	space, err := g.Space(job.Ctx)
	if err != nil {
		return method.Refused(err)
	}
	costs, unit, bits, err := g.Costs(g.PlacesAndTimes())
	if err != nil || bits+math.Log2(g.MostSteps()+2) >= 62 {
		return method.Unfit("the statistic might not fit 64 bits")
	}
	size, e := walk.EstimatePass(job, space, cells.Reach(), space.Last)
	e.Seconds = size.States*(space.ArcsInto()*arcSeconds+space.MaskSeconds()) + size.Rows*space.ArcsInto()*rowSeconds
	e.Bytes = float64(space.LongestRise()+1) * (stateBytes*size.PeakWords + sourceBytes*size.PeakRows*space.ArcsInto())
	if e.How = fmt.Sprintf("%.3g cells, each a cost and a count", size.States); corridor.Fits(g) {
		e.Seconds, e.How = size.States*corridor.CellSeconds, e.How+", in the corridor of the best paths"
	}
	return method.Plan{Estimate: e, Run: func(job work.Job) (method.Answer, error) {
		p := &pass{space: space, costs: costs, modulus: r.Modulus}
		if g.Best.OnlyValue {
			p.modulus = 1
		}
		if p.within, err = corridor.Find(job.Part(0), g); err != nil {
			return method.Answer{}, err
		}
		least, ways, err := p.count(job)
		if err != nil || least == unreached {
			return method.Answer{}, err
		}
		total := method.TallyOf(ways)
		total.Best = new(big.Rat).Mul(unit, big.NewRat(least, 1))
		return method.Answer{Total: total}, nil
	}}
}

// count returns the least cost, and the ways with that cost.
//
// An exact count is first made in floats, since the best paths are mostly few. If a float can't hold their number, it
// still tells how many primes the count needs.
func (p *pass) count(job work.Job) (least int64, ways *big.Int, err error) {
	const exact = 1 << 53
	began := time.Now()
	total, err := p.run(job)
	if err != nil || p.modulus != 0 {
		return total.cost, new(big.Int).SetUint64(total.ways), err
	}
	about := math.Float64frombits(total.ways)
	if about < exact {
		return total.cost, big.NewInt(int64(about)), nil
	}
	primeCount := math.Ceil(min(math.Log2(about)+1, p.space.Graph.Bits()) / modular.PrimeBits)
	seconds := time.Since(began).Seconds() * primeCount / work.Speedup(job.Threads)
	if err := job.Afford(work.Cost{Seconds: seconds}); err != nil {
		return 0, nil, err
	}
	primes, err := modular.Primes(job.Part(0), int(primeCount))
	if err != nil {
		return 0, nil, err
	}
	ways, err = modular.CombineOne(job, primes, func(job work.Job, prime uint64) (uint64, error) {
		residue, err := (&pass{space: p.space, costs: p.costs, within: p.within, modulus: prime}).run(job)
		return residue.ways, err
	})
	return total.cost, ways, err
}
