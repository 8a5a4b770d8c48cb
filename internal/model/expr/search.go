package expr

import (
	"cmp"
	"slices"
	"sort"
)

// This file searches a box for the points at which a condition holds, or fails. It judges whole boxes by
// their intervals, and so finds one point among 10^12 in about a hundred verdicts.

// A Search looks at one condition. Its work is bounded, and when that is spent it finds nothing more.
type Search struct {
	condition *Condition
	reads     []int
	judge     func(lo, hi []int) Verdict
	verdicts  int // that it may yet ask for
}

// Search returns one for the boxes within a given one, which may evaluate about so many operations.
func (c *Condition) Search(lo, hi []int, operations int) *Search {
	const slowness = 8 // of math/big; it is more, but a huge box is worth a longer search
	judge, quick := c.Judge(lo, hi)
	if !quick {
		operations /= slowness
	}
	return &Search{c, c.Reads(), judge, operations / c.normal.size()}
}

// isAll reports whether a box is seen to have one verdict all over.
func (s *Search) isAll(lo, hi []int, verdict Verdict) bool {
	s.verdicts--
	return s.verdicts >= 0 && s.judge(lo, hi) == verdict
}

// Enclose returns a box, within a given one, that has all the points with a verdict. It returns nil if there
// is none. It cuts each side by itself, so exchanging two axes of the question exchanges those of the answer.
func (s *Search) Enclose(lo, hi []int, verdict Verdict) (innerLo, innerHi []int) {
	if s.isAll(lo, hi, verdict.opposite()) {
		return nil, nil
	}
	innerLo, innerHi = slices.Clone(lo), slices.Clone(hi)
	sliceLo, sliceHi := slices.Clone(lo), slices.Clone(hi)
	for _, axis := range s.reads {
		// thickness returns that of the thickest slice that has no such point.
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

// Boxes yields boxes that don't overlap, and that together are all the points of a given one with a verdict.
// They are whole on the axes that the condition doesn't read. It returns false if it couldn't finish, or if yield did.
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
