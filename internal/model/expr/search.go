package expr

import (
	"cmp"
	"slices"
	"sort"
)

// This file searches a box for the points at which a condition holds, or fails. It judges whole boxes by
// their intervals, and so finds one point among 10^12 in about a hundred verdicts.

// A Search looks for the points at which one condition holds, or fails. It has a budget of work, and finds nothing
// more once the budget is spent.
type Search struct {
	condition *Condition
	reads     []int
	judge     func(lo, hi []int) Verdict
	verdicts  int // how many more the budget allows
}

// Search returns a search of the boxes within the box from lo to hi. The search may evaluate about the given number
// of operations in all.
func (c *Condition) Search(lo, hi []int, operations int) *Search {
	const slowness = 8 // of math/big; it is more, but a huge box is worth a longer search
	judge, quick := c.Judge(lo, hi)
	if !quick {
		operations /= slowness
	}
	return &Search{c, c.Reads(), judge, operations / c.normal.size()}
}

// isAll reports whether the intervals show that a whole box has the given verdict.
func (s *Search) isAll(lo, hi []int, verdict Verdict) bool {
	s.verdicts--
	return s.verdicts >= 0 && s.judge(lo, hi) == verdict
}

// Enclose shrinks a box so that it still holds all its points with the given verdict. It returns nil if there is no
// such point. It shrinks each axis independently of the others, so a condition that is symmetric in two axes gives a
// symmetric box.
func (s *Search) Enclose(lo, hi []int, verdict Verdict) (innerLo, innerHi []int) {
	if s.isAll(lo, hi, verdict.opposite()) {
		return nil, nil
	}
	innerLo, innerHi = slices.Clone(lo), slices.Clone(hi)
	sliceLo, sliceHi := slices.Clone(lo), slices.Clone(hi)
	for _, axis := range s.reads {
		// thickness returns how thick a slice can be cut off one side without losing a point with the verdict.
		thickness := func(slice func(more int) (first, last int)) int {
			isEmpty := func(more int) bool {
				sliceLo[axis], sliceHi[axis] = slice(more)
				return s.isAll(sliceLo, sliceHi, verdict.opposite())
			}
			if lo[axis] == hi[axis] || !isEmpty(0) {
				return 0
			}
			return sort.Search(hi[axis]-lo[axis], func(more int) bool { return !isEmpty(more) })
		}
		innerLo[axis] += thickness(func(more int) (int, int) { return lo[axis], lo[axis] + more })
		innerHi[axis] -= thickness(func(more int) (int, int) { return hi[axis] - more, hi[axis] })
		sliceLo[axis], sliceHi[axis] = lo[axis], hi[axis]
		if innerLo[axis] > innerHi[axis] {
			return nil, nil
		}
	}
	if s.verdicts < 0 {
		return lo, hi
	}
	return innerLo, innerHi
}

// Boxes yields disjoint boxes that together hold exactly the points from lo to hi with the given verdict. It never
// cuts an axis that the condition doesn't read. It returns false if the budget ran out, or if yield returned false.
func (s *Search) Boxes(lo, hi []int, verdict Verdict, yield func(lo, hi []int) bool) bool {
	if lo, hi = s.Enclose(lo, hi, verdict); lo == nil {
		return true
	}
	if s.isAll(lo, hi, verdict) {
		return yield(lo, hi)
	}
	if s.verdicts < 0 || len(s.reads) == 0 {
		return false
	}
	axis := slices.MaxFunc(s.reads, func(a, b int) int { return cmp.Compare(hi[a]-lo[a], hi[b]-lo[b]) })
	if lo[axis] == hi[axis] { // one point, at which intervals may not be exact
		return s.condition.Holds(lo) != (verdict == Holds) || yield(lo, hi)
	}
	firstHi, secondLo := slices.Clone(hi), slices.Clone(lo)
	firstHi[axis] = lo[axis] + (hi[axis]-lo[axis])/2
	secondLo[axis] = firstHi[axis] + 1
	return s.Boxes(lo, firstHi, verdict, yield) && s.Boxes(secondLo, hi, verdict, yield)
}
