package strip

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/recur"
)

// planRecurrence offers to count a space that has one state on each level, and no rule that changes along
// it. Its steps are then a linear recurrence already. With the steps 1 and 2, the ways to level n are the
// coefficient of x^n in 1/(1 − x − x²). The space is Weighed for the modulus.
func planRecurrence(job work.Job, s *graph.Space, modulus uint64) method.Plan {
	const longestRise = 1 << 29 // which the transform can take
	rise := min(s.LongestRise(), s.Last)
	if modulus == 0 || !isRecurrence(s) || rise > longestRise {
		return method.Plan{}
	}
	first, last := s.Exit.Box.Lo[0], min(s.Exit.Box.Hi[0], s.Hull.Box.Hi[0])
	e := plan.Estimate{Cost: recur.CoefficientCost(job, modulus, s.Last, rise+2)}
	e.How, e.Bytes = fmt.Sprintf("a linear recurrence of order %d", rise), e.Bytes+8*float64(rise)
	if first < last {
		e.Seconds *= 2
	}
	return method.OfCount(plan.Count{Estimate: e, Run: func(job work.Job) (*big.Int, error) {
		over, under := fractionOf(s, rise, modulus)
		count, err := sumOfCoefficients(job, modulus, first, last, over, under)
		return new(big.Int).SetUint64(count), err
	}})
}

func isRecurrence(s *graph.Space) bool {
	g, varies := s.Graph, func(e graph.Effect) bool { return e.Weight.Varies() }
	return s.Coordinates() == 2 && vec.IsZero(s.Frame.Basis[1]) && !s.Hull.Empty && !s.Exit.Empty && !s.Masked() &&
		g.Features()&^(graph.HasSpread|graph.HasWeights) == 0 && !slices.ContainsFunc(g.Effects, varies) &&
		g.Starts().Volume() == 1 && (g.Spread == nil || g.Spread.Ends.OnlyFences())
}

// fractionOf returns the power series of the paths that would end on each level, without the steps that
// rise by more than so many.
func fractionOf(s *graph.Space, longestRise int, m uint64) (over, under []uint64) {
	weight := func(effect int32) uint64 {
		if s.Weights == nil {
			return 1 % m
		}
		return s.Weights.Factor(effect, 0, 0).Uint64()
	}
	mode := &s.Modes[0]
	under = make([]uint64, longestRise+1, longestRise+2)
	under[0] = 1 % m
	for _, arc := range mode.Arcs {
		if rise := s.Steps[arc.Step][0]; rise <= longestRise {
			under[rise] = modular.Sub(under[rise], weight(arc.Effect), m)
		}
	}
	return []uint64{modular.Mul(weight(mode.AtStart), weight(mode.AtEnd), m)}, under
}

// sumOfCoefficients adds up those of a power series from x^first to x^last. It overwrites under.
func sumOfCoefficients(job work.Job, m uint64, first, last int, over, under []uint64) (uint64, error) {
	switch {
	case first > last:
		return 0, nil
	case first == last:
		return recur.Coefficient(job, m, last, over, under)
	}
	// Dividing by 1 − x makes each coefficient the sum of all those up to it.
	under = append(under, 0)
	for i := len(under) - 1; i > 0; i-- {
		under[i] = modular.Sub(under[i], under[i-1], m)
	}
	all, err := recur.Coefficient(job.Part(0.5), m, last, over, under)
	if first == 0 || err != nil {
		return all, err
	}
	before, err := recur.Coefficient(job.Part(0.5), m, first-1, over, under)
	return modular.Sub(all, before, m), err
}
