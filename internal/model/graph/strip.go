package graph

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A Strip says where a long and narrow space repeats itself. Moving a state by the Period leaves
// all that is true of it as it is, while it stays within one of the Sections. So there, every
// period does the same to a pass's cells.
//
// Paths by (1,−1), (1,0) and (1,1) within 0 ≤ y ≤ 3 have the period (1,0). A wall from x = 100 to 10^9
// makes three sections, which leave out the few levels round each of its ends.
type Strip struct {
	Period   []int
	Sections []Section // ascending
	States   float64   // about how many the levels of one LongestRise have
}

// A Section is the levels from First to Last.
type Section struct{ First, Last int }

func (t *Strip) mirror(last int) *Strip {
	m := &Strip{Period: t.Period, States: t.States}
	for _, s := range slices.Backward(t.Sections) {
		m.Sections = append(m.Sections, Section{last - s.Last, last - s.First})
	}
	return m
}

// A changeFinder finds the periods in which the rules may change. It looks at a window that holds
// the states of period 0. That of period j is the same, moved by j times the period.
type changeFinder struct {
	*Space
	period, drift []int        // in u, and as a point with t
	window, place polytope.Box // likewise
	periods       int          // the last
	repeats       int          // of the shortest period in this one
	changes       []Section    // of periods
	budget        int          // of boxes on which conditions may yet be judged
}

// AsStrip returns the space with a Strip, or false if it has none. It is not reversed.
func (s *Space) AsStrip() (*Space, bool) {
	const mostJudged = 1 << 15 // about a tenth of a second
	p := &s.graph.Problem
	if s.Statistic != nil || s.Hull.Empty || !s.graph.plain && (p.Rules == nil || p.Rules.Shortest) {
		return nil, false
	}
	const leastJudged, levelsForEach = 1 << 8, 1 << 8
	f := &changeFinder{Space: s, budget: min(mostJudged, leastJudged+s.Last/levelsForEach)}
	if !f.findPeriod() {
		return nil, false
	}
	f.lengthenPeriod()
	if !f.findWindow() || !f.findChanges() {
		return nil, false
	}
	strip, rise := *s, s.LongestRise()
	strip.Strip = &Strip{Period: f.period}
	for i := range min(rise, 4) {
		states, _ := s.Measure(s.Last/2 - i)
		strip.Strip.States += states * float64(rise) / float64(min(rise, 4))
	}
	// Paths begin, and a pass drops layers early, within a step of either end.
	slices.SortFunc(f.changes, func(a, b Section) int { return cmp.Compare(a.First, b.First) })
	first := s.Entry.Box.Hi[0] + rise
	for _, change := range append(f.changes, Section{f.periods + 1, f.periods + 1}) {
		if last := min(change.First*f.period[0]-1, s.Last-rise); last >= first {
			strip.Strip.Sections = append(strip.Strip.Sections, Section{first, last})
		}
		first = max(first, (change.Last+1)*f.period[0])
	}
	return &strip, len(strip.Strip.Sections) > 0
}

// findPeriod looks for the shortest move that keeps to the line through two of the hull's levels.
// If it is wrong, the hull's fences cross the window all the time, and there are no sections.
func (f *changeFinder) findPeriod() bool {
	const longest, mostStates = 1 << 12, 1 << 16
	early, found := f.Hull.Slab(f.Last/3, f.Last/3)
	late, foundLate := f.Hull.Slab(f.Last-f.Last/3, f.Last-f.Last/3)
	for more := 1; (!found || !foundLate) && more < min(f.Last/6, longest); more *= 2 { // some levels may be empty
		early, found = f.Hull.Slab(f.Last/3, f.Last/3+more)
		late, foundLate = f.Hull.Slab(f.Last-f.Last/3, f.Last-f.Last/3+more)
	}
	if !found || !foundLate || max(early.Volume(), late.Volume()) > min(mostStates, 64*float64(f.Last)) || late.Lo[0] <= early.Lo[0] {
		return false
	}
	levels := big.NewInt(int64(late.Lo[0] - early.Lo[0]))
	var moved, miss big.Int
	for rise := 1; rise <= min(longest, f.Last/4); rise++ {
		f.period = append(f.period[:0], rise)
		for i := 1; i < len(early.Lo) && len(f.period) == i; i++ {
			moved.Mul(big.NewInt(int64(late.Lo[i]-early.Lo[i])), big.NewInt(int64(rise)))
			moved.DivMod(moved.Add(&moved, miss.Rsh(levels, 1)), levels, &miss) // to the nearest
			width := max(early.Hi[i]-early.Lo[i], late.Hi[i]-late.Lo[i]) + 1
			if off := int(miss.Int64() - levels.Int64()/2); max(off, -off) <= rise*width && moved.IsInt64() {
				f.period = append(f.period, int(moved.Int64()))
			}
		}
		if len(f.period) == len(early.Lo) {
			f.periods = f.Last / rise
			return true
		}
	}
	return false
}

// lengthenPeriod multiplies the period so that remainders, such as x%3 or t%2, come round with it.
func (f *changeFinder) lengthenPeriod() {
	const longest = 1 << 10
	conditions := slices.Clip(f.Region.Conditions)
	if rules := f.graph.Problem.Rules; rules != nil {
		conditions = append(conditions, rules.Ends...)
		for _, test := range rules.Tests() {
			conditions = append(conditions, test.Condition)
		}
	}
	f.repeats = 1
	for _, c := range conditions {
		for _, divisor := range c.Divisors() {
			if multiple := f.repeats / modular.GCD(f.repeats, divisor) * divisor; multiple <= longest && multiple <= f.periods/4 {
				f.repeats = multiple
			}
		}
	}
	for i := range f.period {
		f.period[i] *= f.repeats
	}
	f.periods /= f.repeats
}

// findWindow bounds the states, moved back to period 0, by the fences that are parallel to the period.
func (f *changeFinder) findWindow() bool {
	box, travel := f.Hull.Box.Clone(), new(big.Int)
	for i, x := range f.period[1:] {
		if travel.Mul(big.NewInt(int64(x)), big.NewInt(int64(f.periods))).CmpAbs(big.NewInt(far)) > 0 {
			return false
		}
		box.Lo[i+1], box.Hi[i+1] = box.Lo[i+1]-max(x*f.periods, 0), box.Hi[i+1]-min(x*f.periods, 0)
	}
	box.Lo[0], box.Hi[0] = 0, f.period[0]-1
	if slices.Min(box.Lo) < -far || slices.Max(box.Hi) > far {
		return false
	}
	parallel := slices.DeleteFunc(slices.Clone(f.Hull.Fences), func(fence polytope.Fence) bool { return fence.Dot(f.period).Sign() != 0 })
	window, found := polytope.New(box, parallel).Slab(box.Lo[0], box.Hi[0])
	if !found {
		return false
	}
	clock := f.withLevel()
	f.window, f.drift = window, make([]int, len(clock.Origin))
	for axis := range clock.Origin {
		along := polytope.AtMost(axis, 0).Dot
		coordinate := polytope.Fence{Max: new(big.Int)}
		for i, vector := range clock.Basis {
			coordinate.Terms = append(coordinate.Terms, polytope.Term{Axis: i, Coef: along(vector)})
		}
		lo, hi := rangeOf(coordinate, window)
		drift := coordinate.Dot(f.period)
		travel.Mul(drift, big.NewInt(int64(f.periods)))
		if slices.ContainsFunc([]*big.Int{lo, hi, travel}, func(n *big.Int) bool { return n.CmpAbs(big.NewInt(far)) > 0 }) {
			return false
		}
		f.drift[axis] = int(drift.Int64())
		f.place.Lo, f.place.Hi = append(f.place.Lo, clock.Origin[axis]+int(lo.Int64())), append(f.place.Hi, clock.Origin[axis]+int(hi.Int64()))
	}
	return true
}

// rangeOf returns that of a fence's left-hand side in a box.
func rangeOf(fence polytope.Fence, box polytope.Box) (lo, hi *big.Int) {
	hi = fence.Facing(fence.Max).Least(box)
	return fence.Least(box), hi.Neg(hi)
}

// findChanges returns false if there is a rule that may change anywhere.
func (f *changeFinder) findChanges() bool {
	g, fences, endsEarly := f.graph, slices.Concat(f.Hull.Fences, f.Hull.Box.Fences()), f.Exit.Box.Lo[0] < f.Last
	if endsEarly {
		fences = slices.Concat(fences, f.Exit.Fences, f.Exit.Box.Fences())
	}
	for i := 0; i < len(f.zones) && len(g.Problem.Via) > 0; i++ {
		fences = append(append(fences, f.zones[i].Fences...), f.zones[i].Box.Fences()...)
	}
	for _, fence := range fences {
		lo, hi := rangeOf(fence, f.window)
		f.addCrossing(lo, hi, fence.Dot(f.period), fence.Max)
	}
	steady := f.addRegion(f.Region) && (!endsEarly || g.spread == nil || f.addRegion(&g.spread.ends))
	rules := g.Problem.Rules
	if rules == nil {
		return steady
	}
	steady = steady && (g.obstructions == nil || !f.moves())
	for _, edge := range rules.Edges {
		f.addBox(polytope.Box{Lo: edge[0], Hi: edge[0]})
		f.addBox(polytope.Box{Lo: edge[1], Hi: edge[1]})
	}
	for _, test := range rules.Tests() {
		steady = steady && f.addCondition(test.Condition, 2*len(f.drift)-1, 0, f.periods)
	}
	if w := f.Weights; w != nil {
		mayVary := !f.moves() && !rules.UsesTime()
		return steady && w.Steady && w.Inspected && (mayVary || !slices.ContainsFunc(w.Each, func(own Weight) bool { return own.Varies != nil }))
	}
	return steady
}

// moves reports whether a period changes the point.
func (f *changeFinder) moves() bool {
	return slices.ContainsFunc(f.drift[:len(f.drift)-1], func(x int) bool { return x != 0 })
}

// addCrossing adds the periods in which some values, which begin from lo to hi and gain so much
// in each, pass from at most a bound to above it, or back.
func (f *changeFinder) addCrossing(lo, hi, gain, bound *big.Int) {
	if gain.Sign() == 0 {
		return
	}
	period := func(value *big.Int) int {
		j := new(big.Int).Sub(bound, value)
		if j.Quo(j, gain); !j.IsInt64() {
			return j.Sign() * far * 2
		}
		return max(min(int(j.Int64()), 2*far), -2*far)
	}
	first, last := min(period(lo), period(hi))-1, max(period(lo), period(hi))+1
	if last >= 0 && first <= f.periods {
		f.changes = append(f.changes, Section{max(first, 0), min(last, f.periods)})
	}
}

func (f *changeFinder) addBox(box polytope.Box) {
	for axis, lo := range box.Lo {
		for _, bound := range []int{lo - 1, box.Hi[axis]} {
			if f.drift[axis] != 0 {
				f.addCrossing(big.NewInt(int64(f.place.Lo[axis])), big.NewInt(int64(f.place.Hi[axis])), big.NewInt(int64(f.drift[axis])), big.NewInt(int64(bound)))
			}
		}
	}
}

// addRegion adds all of a region but its fences.
func (f *changeFinder) addRegion(r *region.Region) bool {
	if !f.moves() || !r.Transparent() {
		return !f.moves()
	}
	for _, box := range r.Boxes {
		f.addBox(box)
	}
	for point := range slices.Chunk(r.Points, len(r.Box.Lo)) {
		f.addBox(polytope.Box{Lo: point, Hi: point})
	}
	return !slices.ContainsFunc(r.Conditions, func(c *expr.Condition) bool { return !f.addCondition(c, len(r.Box.Lo), 0, f.periods) })
}

// addCondition halves some periods until the condition reads no axis that drifts, as far as it is
// undecided in them. The halves overlap, so that nothing can change between two that are steady.
func (f *changeFinder) addCondition(c *expr.Condition, axes, first, last int) bool {
	box := polytope.Box{Lo: slices.Repeat([]int{-far}, axes), Hi: slices.Repeat([]int{far}, axes)} // as a step's axes stay
	for axis, d := range f.drift[:min(axes, len(f.drift))] {
		box.Lo[axis], box.Hi[axis] = f.place.Lo[axis]+min(first*d, last*d), f.place.Hi[axis]+max(first*d, last*d)
	}
	_, reads := c.Over(box.Lo, box.Hi, f.repeats)
	f.budget--
	switch middle := first + (last-first)/2; {
	case !slices.ContainsFunc(reads, func(axis int) bool { return axis < len(f.drift) && f.drift[axis] != 0 }):
	case last-first <= 1:
		f.changes = append(f.changes, Section{first, last})
	default:
		return f.budget > 0 && f.addCondition(c, axes, first, middle) && f.addCondition(c, axes, middle, last)
	}
	return true
}
