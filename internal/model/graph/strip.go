package graph

import "slices"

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
