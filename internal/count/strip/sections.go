package strip

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/modular"
)

const far = polytope.MaxCoordinate

// A changeFinder finds the periods in which the rules may change. It looks at a window that holds
// the states of period 0. That of period j is the same, moved by j times the period.
type changeFinder struct {
	*graph.Space
	period, drift []int           // in u, and as a point with t
	window, place polytope.Box    // likewise
	periods       int             // the last
	changes       []graph.Section // of periods
	budget        int             // of boxes on which conditions may yet be judged
	judged        map[string]bool // the rules that have been
}

// withSections returns a space with its Strip, or nil if it has none. The space is not reversed.
func withSections(s *graph.Space) *graph.Space {
	const mostJudged = 1 << 15 // about a tenth of a second
	const leastJudged, levelsForEach = 1 << 8, 1 << 8
	f := &changeFinder{Space: s, budget: min(mostJudged, leastJudged+s.Last/levelsForEach), judged: map[string]bool{}}
	if s.Hull.Empty || !f.findPeriod() {
		return nil
	}
	f.lengthenPeriod()
	if !f.findWindow() || !f.findChanges() {
		return nil
	}
	strip, rise := *s, s.LongestRise()
	strip.Strip = &graph.Strip{Period: f.period}
	for i := range min(rise, 4) {
		states, _ := s.Measure(s.Last/2 - i)
		strip.Strip.States += states * float64(rise) / float64(min(rise, 4))
	}
	// Paths begin, and a pass drops layers early, within a step of either end.
	slices.SortFunc(f.changes, func(a, b graph.Section) int { return cmp.Compare(a.First, b.First) })
	first := s.Entry.Box.Hi[0] + rise
	for _, change := range append(f.changes, graph.Section{First: f.periods + 1, Last: f.periods + 1}) {
		if last := min(change.First*f.period[0]-1, s.Last-rise); last >= first {
			strip.Strip.Sections = append(strip.Strip.Sections, graph.Section{First: first, Last: last})
		}
		first = max(first, (change.Last+1)*f.period[0])
	}
	if len(strip.Strip.Sections) == 0 {
		return nil
	}
	return &strip
}

// findPeriod looks for the shortest move that follows the line through two levels of the bounding polytope. A wrong
// period does no harm: the polytope's faces then cross the window all the time, and there are no sections.
func (f *changeFinder) findPeriod() bool {
	const longest, mostStates = 1 << 12, 1 << 16
	early, found := f.Hull.Slab(f.Last/3, f.Last/3)
	late, foundLate := f.Hull.Slab(f.Last-f.Last/3, f.Last-f.Last/3)
	for more := 1; (!found || !foundLate) && more < min(f.Last/6, longest); more *= 2 { // some levels may be empty
		early, found = f.Hull.Slab(f.Last/3, f.Last/3+more)
		late, foundLate = f.Hull.Slab(f.Last-f.Last/3, f.Last-f.Last/3+more)
	}
	if !found || !foundLate || max(early.Volume(), late.Volume()) > min(mostStates, 64*float64(f.Last)) ||
		late.Lo[0] <= early.Lo[0] {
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

// regions returns all that block a point or a state before the last level.
func (f *changeFinder) regions() []*region.Region {
	regions := []*region.Region{f.Region}
	if f.Graph.Spread != nil && f.endsEarly() {
		regions = append(regions, &f.Graph.Spread.Ends)
	}
	for _, zone := range f.Graph.Zones {
		regions = append(regions, zone.Guard, zone.Closed)
	}
	return slices.DeleteFunc(regions, func(r *region.Region) bool { return r == nil })
}

func (f *changeFinder) endsEarly() bool { return f.Exit.Box.Lo[0] < f.Last }

// lengthenPeriod multiplies the period so that remainders, such as x%3 or t%2, come round with it.
func (f *changeFinder) lengthenPeriod() {
	const longest = 1 << 10
	var periods []int
	for _, r := range f.regions() {
		tabulated, _ := r.Tabulated()
		for _, c := range slices.Concat(r.Conditions, tabulated) {
			periods = append(periods, c.Periods()...)
		}
	}
	for _, e := range f.Graph.Effects {
		periods = append(periods, e.Weight.Periods()...)
	}
	repeats := 1
	for _, period := range periods {
		if multiple := repeats / modular.GCD(repeats, period) * period; multiple <= min(longest, f.periods/4) {
			repeats = multiple
		}
	}
	for i := range f.period {
		f.period[i] *= repeats
	}
	f.periods /= repeats
}

// findWindow bounds the states, moved back to period 0, by the half-spaces that are parallel to the period.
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
	isCrossed := func(fence polytope.Fence) bool { return fence.Dot(f.period).Sign() != 0 }
	parallel := slices.DeleteFunc(slices.Clone(f.Hull.Fences), isCrossed)
	window, found := polytope.New(box, parallel).Slab(box.Lo[0], box.Hi[0])
	if !found {
		return false
	}
	clock := f.Clock()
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
		f.place.Lo = append(f.place.Lo, clock.Origin[axis]+int(lo.Int64()))
		f.place.Hi = append(f.place.Hi, clock.Origin[axis]+int(hi.Int64()))
	}
	return true
}

// rangeOf returns the least and the greatest value that a half-space's left-hand side takes in a box.
func rangeOf(fence polytope.Fence, box polytope.Box) (lo, hi *big.Int) {
	hi = fence.Facing(fence.Max).Least(box)
	return fence.Least(box), hi.Neg(hi)
}

// findChanges returns false if there is a rule that may change anywhere.
func (f *changeFinder) findChanges() bool {
	bounds := append([]*polytope.Polytope{f.Hull}, f.Zones...)
	if f.endsEarly() {
		bounds = append(bounds, f.Exit)
	}
	for _, p := range bounds {
		for _, fence := range slices.Concat(p.Fences, p.Box.Fences()) {
			lo, hi := rangeOf(fence, f.window)
			f.addCrossing(lo, hi, fence.Dot(f.period), fence.Max)
		}
	}
	if f.Graph.Obstruction != nil && f.drifts(vec.UpTo(f.Graph.Axes())) {
		return false
	}
	if w := f.Weights; w != nil {
		changes := func(e graph.Effect) bool { return !f.addRule(e.Weight.Form(keep), e.Weight.Changes) }
		if !w.Steady || !w.Inspected || slices.ContainsFunc(f.Graph.Effects, changes) {
			return false
		}
	}
	return !slices.ContainsFunc(f.regions(), func(r *region.Region) bool { return !f.addRegion(r) })
}

// drifts reports whether a period changes any of some axes, of which the last may be t.
func (f *changeFinder) drifts(axes []int) bool {
	return slices.ContainsFunc(axes, func(axis int) bool { return f.drift[axis] != 0 })
}

// addCrossing adds the periods in which a value may cross a bound, in either direction. In period 0 the value is from
// lo to hi, and each period adds gain to it.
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
		f.changes = append(f.changes, graph.Section{First: max(first, 0), Last: min(last, f.periods)})
	}
}

func (f *changeFinder) addBox(box polytope.Box) {
	for axis, lo := range box.Lo {
		for _, bound := range []int{lo - 1, box.Hi[axis]} {
			if f.drift[axis] != 0 {
				f.addCrossing(big.NewInt(int64(f.place.Lo[axis])), big.NewInt(int64(f.place.Hi[axis])),
					big.NewInt(int64(f.drift[axis])), big.NewInt(int64(bound)))
			}
		}
	}
}

// addRegion adds all of a region but its half-spaces. It returns false if the region may change anywhere.
func (f *changeFinder) addRegion(r *region.Region) bool {
	if !f.drifts(vec.UpTo(len(r.Box.Lo))) {
		return true
	}
	for _, box := range r.Boxes {
		f.addBox(box)
	}
	tabulated, steady := r.Tabulated()
	for i := 0; i < len(r.Points) && steady; i += len(r.Box.Lo) {
		point := r.Points[i : i+len(r.Box.Lo)]
		f.addBox(polytope.Box{Lo: point, Hi: point})
	}
	for _, c := range slices.Concat(r.Conditions, tabulated) {
		steady = steady && f.addRule(c.Form(keep), c.Changes)
	}
	return steady
}

func keep(axis int) int { return axis }

// A rule is a condition or a weight. It reports whether a move within a box may change it.
type rule func(lo, hi, move []int) bool

// addRule adds the periods in which a rule changes. It returns false if those may be anywhere.
func (f *changeFinder) addRule(text string, changes rule) bool {
	if f.judged[text] { // many zones share a condition, and many arcs a weight
		return true
	}
	f.judged[text] = true
	return f.addChanges(changes, 0, f.periods)
}

// addChanges finds the periods from first to last in which a rule may change, by bisection. The halves overlap, so that
// no change can hide between two halves that are steady. It returns false if it runs out of budget.
func (f *changeFinder) addChanges(changes rule, first, last int) bool {
	box := f.place.Clone()
	for axis, d := range f.drift {
		box.Lo[axis], box.Hi[axis] = box.Lo[axis]+min(first*d, last*d), box.Hi[axis]+max(first*d, last*d)
	}
	f.budget--
	switch middle := first + (last-first)/2; {
	case !changes(box.Lo, box.Hi, f.drift):
	case last-first <= 1:
		f.changes = append(f.changes, graph.Section{First: first, Last: last})
	default:
		return f.budget > 0 && f.addChanges(changes, first, middle) && f.addChanges(changes, middle, last)
	}
	return true
}
