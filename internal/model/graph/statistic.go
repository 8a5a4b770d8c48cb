package graph

import (
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A Statistic is the last coordinate of a space whose graph has a Statistic. A row then holds the
// paths to one point by their statistic so far: the coefficients of a polynomial, which
// an arc shifts along. Here a step adds 2:
//
//	value       0 1 2 3 4
//	before      1 3 1
//	after           1 3 1
type Statistic struct {
	// Unit is a fraction of which all that is added is a multiple.
	Unit *big.Rat
	// A path that ends with the coordinate c has the value Stride·c + Offset, in units.
	Stride, Offset int
	// Paths end with a coordinate from Least to Most.
	Least, Most int
	// Period, unless 0, is a number modulo which the coordinate is kept, from 0 up. An arc then turns a row round.
	Period int
	// Passes, unless nil, is a further test of the value in units, which is its one argument.
	Passes func(value []int) bool

	adders        []adder
	perStep, once [2]int // the least and the most that an arc adds, and a start or an end
	lowestRise    int
	mirrored      bool // the coordinate is minus the value so far
}

// An adder is what an effect adds to the statistic, in units: a factor, times a function of the Place unless that is
// nil.
type adder struct {
	factor int
	varies func(place []int) int64
}

// ErrLargeStatistic is the error for a value beyond the limit.
var ErrLargeStatistic = fault.Limitf("the statistic could pass the limit of ±10^18, " +
	"if every step added the most and fractions had one denominator; use smaller values")

// addStatistic appends the statistic to the space's coordinates.
func (s *Space) addStatistic() error {
	g := s.Graph
	t := &Statistic{Unit: g.statisticUnit(), lowestRise: g.Leveled().LowestRise()}
	const room = 0.99 * far // for the coordinate
	box := g.PlacesAndTimes()
	for _, e := range g.Effects {
		evaluator, err := e.Adds.Compile(box.Lo, box.Hi)
		if err != nil {
			return err
		}
		factor := new(big.Rat).Quo(e.Adds.Content(), t.Unit).Num()
		own, bounds := adder{factor: int(factor.Int64())}, &t.perStep
		if e.Step == NoStep {
			bounds = &t.once
		}
		for _, extreme := range []*big.Int{evaluator.Least, evaluator.Most} {
			size, _ := new(big.Int).Mul(extreme, factor).Float64()
			if math.Abs(size) > room {
				return ErrLargeStatistic
			}
			added := int(extreme.Int64()) * own.factor
			bounds[0], bounds[1] = min(bounds[0], added), max(bounds[1], added)
		}
		if e.Adds.Varies() && own.factor != 0 {
			own.varies, _, _ = evaluator.Words()
		}
		t.adders = append(t.adders, own)
	}
	bySteps := float64(s.Last/t.lowestRise) * float64(max(-t.perStep[0], t.perStep[1]))
	if bySteps+2*float64(max(-t.once[0], t.once[1])) > room {
		return ErrLargeStatistic
	}
	t.Stride, t.Offset = s.findStride(t.Unit)
	if err := t.setTest(g); err != nil {
		return err
	}
	t.perStep[0], t.once[0] = polytope.FloorDiv(t.perStep[0], t.Stride), polytope.FloorDiv(t.once[0], t.Stride)
	t.perStep[1], t.once[1] = t.perStep[1]/t.Stride, t.once[1]/t.Stride
	least, most := InUnits(*g.Statistic, t.Unit)
	t.Least, t.Most = -polytope.FloorDiv(t.Offset-least, t.Stride), polytope.FloorDiv(most-t.Offset, t.Stride)
	last := s.Coordinates()
	s.insertCoordinate(last, -far, far, 0)
	s.Entry, s.Statistic = s.Entry.With(polytope.AtLeast(last, 0), polytope.AtMost(last, 0)), t
	return nil
}

// setTest sets Passes and Period.
func (t *Statistic) setTest(g *Graph) error {
	if g.Statistic.Test == nil {
		return nil
	}
	if g.Period != nil {
		t.Period, t.Stride, t.Offset = int(new(big.Rat).Quo(g.Period, t.Unit).Num().Int64()), 1, 0
	}
	condition, err := g.Statistic.InUnits(t.Unit)
	if err == nil {
		t.Passes, err = condition.Whole([]int{-far}, []int{far})
	}
	return err
}

// FindPeriod sets the graph's Period, if whether a path counts depends only on its statistic modulo some number.
func (g *Graph) FindPeriod() {
	unit := g.statisticUnit()
	if from, period := g.Statistic.Tail(unit); period > 0 && from == math.MinInt {
		g.Period = unit.Mul(unit, big.NewRat(int64(period), 1))
	}
}

// failing returns a bit for each coordinate from lo to hi, which is set if the coordinate's value fails the test. It
// returns nil if there is no test.
func (t *Statistic) failing(scratch *Scratch, lo, hi int) []uint64 {
	if t.Passes == nil || lo > hi {
		return nil
	}
	scratch.ending = append(scratch.ending[:0], make([]uint64, (hi-lo)/64+1)...)
	for i := range hi - lo + 1 {
		if scratch.point = append(scratch.point[:0], t.Stride*(lo+i)+t.Offset); !t.Passes(scratch.point) {
			scratch.ending[i/64] |= 1 << (i % 64)
		}
	}
	return scratch.ending
}

// turned reduces a coordinate modulo the Period, if there is one. The coordinate must be less than one Period too
// high.
func (t *Statistic) turned(coordinate int) int {
	if t.Period == 0 {
		return coordinate
	}
	if _, hi := t.span(0, 0); coordinate > hi {
		return coordinate - t.Period
	}
	return coordinate
}

// InUnits returns the least and the greatest multiple of a unit that lie in a range. An end that is missing, or that
// no statistic could reach, becomes ±2^61.
func InUnits(r expr.Bounds, unit *big.Rat) (lo, hi int) {
	floor := func(bound *big.Rat, sign int64) int {
		if bound == nil {
			return far
		}
		n := new(big.Int).Mul(bound.Num(), unit.Denom())
		n.Div(n.Mul(n, big.NewInt(sign)), new(big.Int).Mul(bound.Denom(), unit.Num()))
		if !n.IsInt64() {
			return far * n.Sign()
		}
		return min(max(int(n.Int64()), -far), far)
	}
	return -floor(r.Min, -1), floor(r.Max, 1)
}

// span returns the values that a path may have on a level, and still end within the range.
func (t *Statistic) span(level, last int) (lo, hi int) {
	done, left := level/t.lowestRise, (last-level)/t.lowestRise
	if t.mirrored {
		done, left = left, done
	}
	lo = max(t.once[0]+t.perStep[0]*done, t.Least-t.once[1]-t.perStep[1]*left)
	hi = min(t.once[1]+t.perStep[1]*done, t.Most-t.once[0]-t.perStep[0]*left)
	if t.Period > 0 {
		lo, hi = 0, t.Period-1
	}
	if t.mirrored {
		return -hi, -lo
	}
	return lo, hi
}

// Adds returns what an effect adds to the last coordinate, given the state that it leads to.
func (s *Space) Adds(scratch *Scratch, effect int32, u []int) int {
	t := s.Statistic
	if t.mirrored && s.Graph.Effects[effect].Step == NoStep { // seeds are given as states, before the end
		return 0
	}
	adds := t.adders[effect].factor
	if varies := t.adders[effect].varies; varies != nil {
		adds *= int(varies(s.Place(scratch, effect, u)))
	}
	if t.Period > 0 {
		return adds - t.Period*polytope.FloorDiv(adds, t.Period)
	}
	if t.Stride > 1 {
		return polytope.FloorDiv(adds, t.Stride)
	}
	return adds
}

// FromEnd is like Reverse, except that the Statistic's coordinate is what a path has yet to gain. So a pass can begin
// from 0, without knowing the values with which paths end.
func (s *Space) FromEnd() *Space {
	r := s.Reverse()
	if r.Statistic != nil {
		last := r.Coordinates() - 1
		r.Entry, r.Statistic.mirrored = r.Entry.With(polytope.AtLeast(last, 0), polytope.AtMost(last, 0)), false
	}
	return r
}

// KnowsEntry reports whether a pass simply begins in every state of Entry. It doesn't in the reverse of a space with
// many ends, whose Entry may be far larger than what paths reach.
func (s *Space) KnowsEntry() bool {
	return !s.Reversed || s.Target != nil && (s.Statistic == nil || !s.Statistic.mirrored)
}

// findStride looks for a number modulo which every step to a level adds the same, in units.
// A walk by ±1 is at an odd height after an odd number of steps, so with the statistic
// ".: x" the stride is 2. Every second value would be missing from a row. So the
// coordinate gains each addition over the stride, rounded down, and what the rounding
// drops adds up to the same offset on every path.
//
// It knows only linear values, and paths that all take the same number of steps. Otherwise
// the stride is 1. The space has its modes, and no statistic yet.
func (s *Space) findStride(unit *big.Rat) (stride, offset int) {
	const mostLevels = 1 << 24 // which are added up one by one
	g := s.Graph
	if g.Spread != nil || s.LongestRise() > 1 || s.Last > mostLevels {
		return 1, 0
	}
	clock, common := s.Clock(), new(big.Int)
	var first [2]*big.Int // what the first arc adds at level 0, and for each further level
	for _, e := range g.Effects {
		if !e.Adds.IsLinear() {
			return 1, 0
		}
		// A linear value is a constant, plus a multiple of each coordinate.
		atOrigin := e.Adds.At(clock.Origin)
		terms := []*big.Int{new(big.Rat).Quo(atOrigin, unit).Num()}
		for _, vector := range clock.Basis {
			gain := e.Adds.At(vec.Difference(clock.Origin, vector))
			terms = append(terms, gain.Quo(gain.Sub(atOrigin, gain), unit).Num())
		}
		if e.Step != NoStep && first[0] == nil {
			first = [2]*big.Int(terms)
		}
		for i, term := range terms {
			if e.Step != NoStep && i < len(first) {
				term = new(big.Int).Sub(term, first[i])
			}
			common.GCD(nil, nil, common, term)
		}
	}
	if first[0] == nil || common.Sign() == 0 || common.BitLen() > 32 {
		return 1, 0
	}
	stride = int(common.Int64())
	dropped, perLevel := int(new(big.Int).Mod(first[0], common).Int64()), int(new(big.Int).Mod(first[1], common).Int64())
	for level := 1; level <= s.Last && stride > 1; level++ {
		dropped = (dropped + perLevel) % stride
		offset += dropped
	}
	return stride, offset
}
