package lattice

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/count/sparse"
	"github.com/latticepath/latticepath/internal/dp/sweep"
	"github.com/latticepath/latticepath/internal/dp/walk"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Method is a way to count.
type Method string

// The methods. Which one Auto picks may change between releases.
const (
	Auto    Method = "auto"    // the cheapest that fits, by estimate
	Formula Method = "formula" // a closed form
	Sparse  Method = "sparse"  // inclusion-exclusion over the blocked points
	Sweep   Method = "sweep"   // the DP across a box, for unit steps
	Walk    Method = "walk"    // the DP for any steps
)

type method struct {
	name     Method
	estimate func(job work.Job, p *model.Problem, modulus uint64) model.Estimate
	count    func(job work.Job, p *model.Problem, modulus uint64) (*big.Int, error)
	// worthAsking is the time of the best method so far, below which this one's
	// estimate would cost more than it could save.
	worthAsking float64
	kernels     kernels
}

// kernels names the arithmetic that a method shares with others.
type kernels int

const (
	multinomialKernels kernels = iota
	cellKernels
	ownKernels
)

var (
	formulaMethod = &method{Formula, formula.Estimate, formula.Count, 0, multinomialKernels}
	sparseMethod  = &method{Sparse, estimateSparse, countSparse, 20e-6, multinomialKernels}
	sweepMethod   = &method{Sweep, sweep.Estimate, sweep.Count, 20e-6, cellKernels}
	walkMethod    = &method{Walk, walk.Estimate, walk.Count, 0.25, cellKernels}
	plainMethod   = &method{"a plain DP", plain.Estimate, plain.Count, 1e-3, ownKernels}

	methods = []*method{formulaMethod, sparseMethod, sweepMethod, walkMethod}
)

func methodNamed(name Method) *method {
	for _, m := range methods {
		if m.name == name {
			return m
		}
	}
	return nil
}

func estimateSparse(job work.Job, p *model.Problem, modulus uint64) model.Estimate {
	// Listing more coordinates than these would cost more than a rough figure loses.
	const mostListed, pairSeconds, pointBytes = 1 << 17, 1e-9, 64
	if why := p.Listable(); why != "" {
		return model.Unfit(why)
	}
	if p.Hopeless() || len(p.MovingSides()) == 0 {
		return model.Estimate{How: "no blocked points"}
	}
	k := p.ListLength()
	if k == 0 {
		return model.Estimate{Cost: formula.Estimate(job, p, modulus).Cost, How: "no blocked points"}
	}
	estimate := model.Estimate{How: fmt.Sprintf("%.6g blocked points", k)}
	if k*float64(len(p.From)) <= mostListed {
		estimate.Cost = sparse.Estimate(sparse.Problem{Sides: p.MovingSides(), Points: p.List(), Modulus: modulus}, job.Threads)
		return estimate
	}
	estimate.Cost = sparse.Estimate(sparse.Problem{Sides: p.MovingSides(), Modulus: modulus}, job.Threads)
	primes := 1.0
	if modulus == 0 {
		primes += p.Bits() / 62
	}
	estimate.Seconds += k * k / 2 * pairSeconds * primes / work.Speedup(job.Threads)
	estimate.Bytes += k * pointBytes * float64(len(p.From))
	return estimate
}

func countSparse(job work.Job, p *model.Problem, modulus uint64) (*big.Int, error) {
	if p.Hopeless() || len(p.MovingSides()) == 0 {
		return formula.Count(job, p, modulus)
	}
	return sparse.Count(job, sparse.Problem{Sides: p.MovingSides(), Points: p.List(), Modulus: modulus})
}
