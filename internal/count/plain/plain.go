// Package plain is the textbook DP modulo a word, for checking the other methods:
//
//	ways(p) = Σ ways(p − step), or 0 if p is blocked.
//
// It is slow on purpose. It reads the problem and not its graph, it asks the
// blocked set about every point, and it shares no automaton, region, cell or kernel
// with them. So a fault in any of those, or in the graph's compiler, shows up as
// a difference. It takes about 10 ns for each point of a box of unit steps, and
// otherwise about 100 ns for each state and step.
//
// Every rule of a problem must be written here a second time. byLevels knows them
// all, and byRows is offered only for what crossesBox accepts. Paths that avoid themselves have no DP, so bySearch
// follows each of them, with the rules of byLevels. So does byStates, for best paths and for steps that can return.
package plain

import (
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Size is what the planner expects of a problem. The first three enter only the estimate.
type Size struct {
	States, HeldStates float64 // that paths reach: in all, and in the levels held at once
	TestSeconds        float64 // for asking the blocked set about one point
	// Last is a level that no path passes. It is used only if the problem has several
	// ends or lengths.
	Last int
	// Box holds every open point of a Hamiltonian path, or every point that paths reach if IsListed.
	Box polytope.Box
	// IsListed is true if only the best paths count, or if the steps can return with no length.
	IsListed bool
}

// stateBytes is a state's share of a map, with room for the map to grow.
const stateBytes = 160

// statesBetweenChecks is how often the limits and the meter are looked at: about every millisecond.
const statesBetweenChecks = 1 << 12

// A Tally is the count for each value of the statistic, written as by big.Rat's RatString.
// If that isn't tallied, all paths have the value 0.
type Tally map[string]uint64

// PlanTally offers to count any problem's paths for each value of the statistic, modulo modulus, which is not 0.
func PlanTally(job work.Job, p *problem.Problem, size Size, modulus uint64) plan.Plan[Tally] {
	if endsBlocked(p) {
		return by(work.Cost{}, func(work.Job) (Tally, error) { return nil, nil })
	}
	if p.Steps.Unlisted != nil {
		return plan.Refused[Tally](p.Steps.ErrUnlisted())
	}
	if p.Rules.Avoids() {
		cost := work.Cost{Seconds: levelsCost(p, size).Seconds}
		return by(cost, func(job work.Job) (Tally, error) { return bySearch(job, p, size.Box, modulus) })
	}
	if listsStates(p, size) {
		if p.Rules.Returns && p.Rules.StatRange.IsBounded() {
			return plan.Refused[Tally](fault.Limitf("the plain DP can't follow a statistic round loops without end"))
		}
		cost := levelsCost(p, size)
		cost.Seconds, cost.Bytes = 6*cost.Seconds, size.States*float64(stateBytes+moveBytes*p.Steps.Len())
		return by(cost, func(job work.Job) (Tally, error) { return byStates(job, p, size, modulus) })
	}
	levels := by(levelsCost(p, size), func(job work.Job) (Tally, error) {
		tally := Tally{}
		return tally, byLevels(job, p, size.Last, modulus, func([]int, int) Tally { return tally })
	})
	if !crossesBox(p) {
		return levels
	}
	rows := by(rowsCost(p, size), func(job work.Job) (Tally, error) {
		ways, err := byRows(job, p, modulus, [][]int{p.To})
		return Tally{"0": ways[0]}, err
	})
	return plan.Best(job, rows, levels)
}

func by[T any](cost work.Cost, run func(work.Job) (T, error)) plan.Plan[T] {
	return plan.Plan[T]{Estimate: plan.Estimate{Cost: cost}, Run: run}
}

func levelsCost(p *problem.Problem, size Size) work.Cost {
	const stepSeconds, scoreSeconds = 120e-9, 1e-6 // in a map, and in fractions
	eachSeconds := stepSeconds
	if p.Rules != nil && len(p.Rules.Scored()) > 0 {
		eachSeconds = scoreSeconds
	}
	tests := 1.0 // for each state
	for i := 0; p.Rules != nil && p.Rules.Slide && i < p.Steps.Len(); i++ {
		_, hops := vec.Primitive(p.Steps.Vectors()[i])
		tests += float64(hops)
	}
	seconds := size.States * (tests*size.TestSeconds + float64(p.Steps.Len())*eachSeconds)
	return work.Cost{Seconds: seconds, Bytes: stateBytes * size.HeldStates}
}

func rowsCost(p *problem.Problem, size Size) work.Cost {
	const addSeconds = 1e-9
	volume, longest := boxSize(p)
	return work.Cost{Seconds: volume * (size.TestSeconds + float64(p.Steps.Len())*addSeconds), Bytes: 8 * volume / longest}
}

func endsBlocked(p *problem.Problem) bool {
	return (p.Rules == nil || !p.Rules.Spread) && p.Blocks(p.From) || p.To != nil && p.Blocks(p.To)
}

func sum(a, b, modulus uint64) uint64 {
	if a >= modulus-b {
		return a - (modulus - b)
	}
	return a + b
}
