package region

import (
	"sort"
)

// A Profile gives the open cells of a board as runs, column by column. Neighbouring columns
// that are the same make one slab. This board has three:
//
//	y=2   . . # #
//	y=1   . # # #      x=0: 0..2     x=1: 0 and 2     x=2..3: 0
//	y=0   . . . .
type Profile struct {
	Slabs []Slab // ascending, and then one past the board to end the last

	runs []Run
}

// A Slab begins at a column.
type Slab struct{ X, firstRun int32 }

// A Run is the rows from Lo up to Hi, which is left out.
type Run struct{ Lo, Hi int32 }

// Runs returns the runs of a slab that meet the given rows. They ascend, and don't touch.
func (p *Profile) Runs(slab int, rows Run) []Run {
	first, end := p.Slabs[slab].firstRun, p.Slabs[slab+1].firstRun
	runs := p.runs[first:end]
	if len(runs) == 1 {
		if runs[0].Hi <= rows.Lo || runs[0].Lo >= rows.Hi {
			return nil
		}
		return runs
	}
	runs = runs[sort.Search(len(runs), func(i int) bool { return runs[i].Hi > rows.Lo }):]
	return runs[:sort.Search(len(runs), func(i int) bool { return runs[i].Lo >= rows.Hi })]
}

func joinProfiles(parts []*Profile, width int) *Profile {
	slabs, runs := 1, 0
	for _, part := range parts {
		slabs, runs = slabs+len(part.Slabs), runs+len(part.runs)
	}
	p := &Profile{make([]Slab, 0, slabs), make([]Run, 0, runs)}
	for _, part := range parts {
		for _, slab := range part.Slabs {
			p.Slabs = append(p.Slabs, Slab{slab.X, slab.firstRun + int32(len(p.runs))})
		}
		p.runs = append(p.runs, part.runs...)
	}
	p.Slabs = append(p.Slabs, Slab{int32(width), int32(len(p.runs))})
	return p
}

// Bytes returns the memory that the profile holds.
func (p *Profile) Bytes() float64 { return float64(8 * (cap(p.Slabs) + cap(p.runs))) }

// A Board is a region in which only two axes move, seen from a corner. Its cell (x,y) is x steps
// of Signs[0] along Axes[0] from the Corner, and y along the other. Its sides are below 2^30.
type Board struct {
	Corner      []int
	Axes, Signs [2]int
	Sides       [2]int // in cells
}
