package frontier

import (
	"fmt"
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A survey is the size of a sweep, as it is guessed from the number of items on each frontier.
type survey struct {
	states, peak float64   // on all the levels, and on the largest
	bits         float64   // of the count
	shares       []float64 // of each slice in the work; the last stands for all that follow
	leaps        work.Cost
}

// survey looks at the slices of a sweep that doesn't leap over the given sections. It returns false if the
// sweep is too wide.
func (b *board) survey(sections []section, modulus uint64) (v survey, fits bool) {
	const mostLevels = 1 << 15 // after which the later slices are taken to be like the earlier
	s := b.newSweeper()
	if s == nil {
		return v, false
	}
	states, looked, left := 1.0, 0, s.slices()
	v.bits = math.Log2(b.starts.Volume() * b.ends.Volume())
	for _, own := range sections {
		left -= own.end - own.first
	}
	for ; s.slice < s.slices() && looked < mostLevels; left-- {
		levels, err := s.next()
		if err != nil {
			return v, false
		}
		own := 0.0
		for i := range levels {
			states = min(2*states, b.statesOn(&levels[i]))
			own, v.peak = own+states, max(v.peak, states)
		}
		bits := b.bitsPerCycle() * float64(max(s.cycles, 0))
		v.states, v.bits, v.shares, looked = v.states+own, v.bits+bits, append(v.shares, own), looked+s.area+len(levels)
		if len(sections) > 0 && s.slice > sections[0].first {
			times := float64(sections[0].end - sections[0].first)
			v.bits += times * bits
			v.leaps = v.leaps.Then(leapCost(states, own, times, v.bits, modulus))
			s.slice, sections, left = sections[0].end, sections[1:], left+1
		}
	}
	further := max(float64(left), 0) / float64(len(v.shares))
	v.shares = append(v.shares, v.states/float64(len(v.shares)))
	v.states, v.bits, v.leaps.Seconds = v.states*(1+further), v.bits*(1+further), v.leaps.Seconds*(1+further)
	for i := range v.shares {
		v.shares[i] /= v.states
	}
	return v, true
}

// bitsPerCycle is about how much an edge lengthens the count, if it closes a cycle of the board.
func (b *board) bitsPerCycle() float64 {
	if b.OfEdges {
		return 1.4
	}
	return 0.85
}

// isPlanar reports whether the board's edges can't cross.
func (b *board) isPlanar() bool { return b.graph.Steps.Planar() }

// statesOn guesses how many states there are after a level. Its constants are fitted to square and cubic boards.
func (b *board) statesOn(l *level) float64 {
	if b.isPlanar() && !b.OfEdges {
		states := motzkin(l.live)
		for _, ends := range []float64{b.starts.Volume(), b.ends.Volume()} {
			if ends > 1 { // a piece may lead to one from anywhere on the frontier
				states *= max(float64(l.live)/8, 1)
			}
		}
		return states
	}
	// Any two items may be mates, so the states are the involutions of the items.
	before, states := 1.0, 1.0
	for items := 1; items < l.live; items++ {
		before, states = states, states+float64(items)*before
	}
	return states * math.Pow(1.3, float64(l.fillable)) / 2
}

// motzkin returns the number of words of so many brackets and blanks in which the brackets match.
func motzkin(length int) float64 {
	before, words := 1.0, 1.0
	for n := 2.0; n <= float64(length); n++ {
		before, words = words, ((2*n+1)*words+3*(n-1)*before)/(n+2)
	}
	return words
}

// leapCost estimates a leap over so many slices. They have some states between them, and more on all their levels.
func leapCost(states, sliceStates, times, bits float64, modulus uint64) work.Cost {
	const slicesToClose, addSeconds, productSeconds = 12, 4e-9, 3e-9
	cost := work.Cost{Seconds: slicesToClose * sliceStates * stateSeconds, Bytes: 16 * sliceStates}
	switch periods := min(times, 3*states); {
	case modulus != 0:
		cost.Seconds += periods * (sliceStates*addSeconds + states*productSeconds)
		if !modular.HasFactorials(1<<16, modulus) { // the recurrence is then found by elimination
			cost.Seconds, cost.Bytes = cost.Seconds+periods*states*states*productSeconds/8, cost.Bytes+8*periods*states
		}
	case times < float64(leastExactLeap)*states:
		cost.Seconds, cost.Bytes = times*sliceStates*(stateSeconds+bits/16*byteSeconds), states*bits
	default:
		cost.Seconds += periods * sliceStates * (stateSeconds + periods*byteSeconds)
		cost.Seconds += 4 * bignum.MulSeconds(states*bits/2, states*bits/2)
		cost.Bytes += states * (2*bits + periods*periods)
	}
	return cost
}

// cellBytes returns the size of a state's count in a sweep, given the length of the result.
func (b *board) cellBytes(bits float64, modulus uint64) float64 {
	if modulus != 0 {
		bits = 0
	}
	return 8 * float64(b.terms()) * math.Floor(bits/64+1.4)
}

// planMates offers the engine that takes any board.
func (b *board) planMates(modulus uint64) plan.Plan[[]*big.Int] {
	v, fits := b.survey(b.sections(), modulus)
	if !fits || b.byLength && b.Uncounted {
		return plan.Plan[[]*big.Int]{}
	}
	cellBytes := b.cellBytes(v.bits, modulus)
	e := plan.Estimate{Watched: true, Bits: v.bits + 1}
	e.How = fmt.Sprintf("a table of mates, with up to %.3g states", v.peak)
	e.Seconds, e.Bytes = v.states*(stateSeconds+cellBytes*byteSeconds), v.peak*(stateBytes+4*cellBytes)
	if e.Cost = e.Then(v.leaps); v.leaps.Seconds > 0 {
		e.How += ", and leaps along the longest side"
	}
	return plan.Plan[[]*big.Int]{Estimate: e, Run: func(job work.Job) ([]*big.Int, error) {
		return b.countByMates(job, modulus, v.shares)
	}}
}
