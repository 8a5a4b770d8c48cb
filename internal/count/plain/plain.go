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
// all, and byRows is offered only for what crossesBox accepts.
package plain

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Size is what the planner expects of a problem. All but Last enters only the estimate.
type Size struct {
	States, HeldStates float64 // that paths reach: in all, and in the levels held at once
	TestSeconds        float64 // for asking the blocked set about one point
	// Last is a level that no path passes. It is used only if the problem has several
	// ends and no length, and so doesn't say.
	Last int
}

// stateBytes is a state's share of a map, with room for the map to grow.
const stateBytes = 160

// statesBetweenChecks is how often the limits and the meter are looked at: about every millisecond.
const statesBetweenChecks = 1 << 12

// A Tally is the count for each value of the statistic, written as by big.Rat's RatString.
// If that isn't tallied, all paths have the value 0.
type Tally map[string]uint64

// Plan offers to count any problem's paths modulo modulus, which is not 0.
func Plan(job work.Job, p *problem.Problem, size Size, modulus uint64) plan.Count {
	tallying := PlanTally(job, p, size, modulus)
	return plan.Count{Estimate: tallying.Estimate, Run: func(job work.Job) (*big.Int, error) {
		tally, err := tallying.Run(job)
		total := uint64(0)
		for _, ways := range tally {
			total = sum(total, ways, modulus)
		}
		return new(big.Int).SetUint64(total), err
	}}
}

// PlanTally is Plan for each value of the statistic.
func PlanTally(job work.Job, p *problem.Problem, size Size, modulus uint64) plan.Plan[Tally] {
	const stepSeconds, scoreSeconds, addSeconds = 120e-9, 1e-6, 1e-9 // in a map, in fractions, and in a slice
	by := func(cost work.Cost, run func(work.Job) (Tally, error)) plan.Plan[Tally] {
		return plan.Plan[Tally]{Estimate: plan.Estimate{Cost: cost}, Run: run}
	}
	if endsBlocked(p) {
		return by(work.Cost{}, func(work.Job) (Tally, error) { return nil, nil })
	}
	steps, eachSeconds := float64(p.Steps.Len()), stepSeconds
	if p.Rules != nil && len(p.Rules.Scored()) > 0 {
		eachSeconds = scoreSeconds
	}
	cost := work.Cost{Seconds: size.States * (size.TestSeconds + steps*eachSeconds), Bytes: stateBytes * size.HeldStates}
	levels := by(cost, func(job work.Job) (Tally, error) { return byLevels(job, p, size.Last, modulus) })
	if !crossesBox(p) {
		return levels
	}
	volume, longest := boxSize(p)
	rows := by(work.Cost{Seconds: volume * (size.TestSeconds + steps*addSeconds), Bytes: 8 * volume / longest}, func(job work.Job) (Tally, error) {
		ways, err := byRows(job, p, modulus)
		return Tally{"0": ways}, err
	})
	return plan.Best(job, rows, levels)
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
