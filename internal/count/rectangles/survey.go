package rectangles

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/region"
)

// A survey is what a rectangle holds.
type survey struct {
	open, blocked rectangle // that hold all such cells; inside out if there are none
	// Of the edges between open and blocked cells, the one that is furthest from the two sides
	// parallel to it. The gap to those is 0 if no edge was looked for.
	side      int
	edge, gap int32
}

// A bundle sums up some neighbouring slabs, so that a wide rectangle needn't look at each.
type bundle struct {
	isSimple     bool       // each has one run, and those overlap
	inner, outer region.Run // the rows that are open in all of them, and in any
}

func bundlesOf(p *region.Profile, rows region.Run) []bundle {
	bundles := slices.Repeat([]bundle{{true, rows, region.Run{Lo: rows.Hi}}}, len(p.Slabs)>>Tuning.BundleBits+1)
	for i := range len(p.Slabs) - 1 {
		b, runs := &bundles[i>>Tuning.BundleBits], p.Runs(i, rows)
		for _, run := range runs {
			b.inner = region.Run{Lo: max(b.inner.Lo, run.Lo), Hi: min(b.inner.Hi, run.Hi)}
			b.outer = region.Run{Lo: min(b.outer.Lo, run.Lo), Hi: max(b.outer.Hi, run.Hi)}
		}
		b.isSimple = b.isSimple && len(runs) == 1 && b.inner.Lo < b.inner.Hi
	}
	return bundles
}

func (c *cutter) survey(r rectangle) survey {
	const workBetweenChecks, pieceBytes = 1 << 18, 50
	slabs, rows := c.profile.Slabs, r[1]
	first, last := slabAt(slabs, r[0].Lo), slabAt(slabs, r[0].Hi-1)
	insideOut := rectangle{{Lo: r[0].Hi, Hi: r[0].Lo}, {Lo: rows.Hi, Hi: rows.Lo}}
	open, blocked, size := insideOut, insideOut, 1<<Tuning.BundleBits
	for i := first; i <= last; {
		// All that is open lies within outer. Nothing is blocked in lowest or in highest.
		var outer, lowest, highest region.Run
		end := i + size
		if b := &c.bundles[i>>Tuning.BundleBits]; i&(size-1) == 0 && b.isSimple && last-first >= 16*size && end <= last {
			outer, lowest, highest = b.outer, b.inner, b.inner
		} else if runs := c.profile.Runs(i, rows); len(runs) > 0 {
			lowest, highest, end = runs[0], runs[len(runs)-1], i+1
			outer = region.Run{Lo: lowest.Lo, Hi: highest.Hi}
		} else {
			end = i + 1
		}
		if outer.Lo < rows.Hi && outer.Hi > rows.Lo {
			open.include(slabs[i].X, slabs[end].X, outer.Lo, outer.Hi)
		}
		shut := rows
		if lowest.Lo <= rows.Lo {
			shut.Lo = max(shut.Lo, lowest.Hi)
		}
		if highest.Hi >= rows.Hi {
			shut.Hi = min(shut.Hi, highest.Lo)
		}
		if shut.Lo < shut.Hi {
			blocked.include(slabs[i].X, slabs[end].X, shut.Lo, shut.Hi)
		}
		i = end
	}
	s := survey{open: r.meet(open), blocked: r.meet(blocked)}
	for i := first; i <= last && last-first < Tuning.FewSlabs; i++ {
		runs := c.profile.Runs(i, rows)
		for _, run := range runs {
			s.consider(r, 1, run.Lo)
			s.consider(r, 1, run.Hi)
		}
		same := func(a, b region.Run) bool {
			return max(a.Lo, rows.Lo) == max(b.Lo, rows.Lo) && min(a.Hi, rows.Hi) == min(b.Hi, rows.Hi)
		}
		if i > first && !slices.EqualFunc(runs, c.profile.Runs(i-1, rows), same) {
			s.consider(r, 0, slabs[i].X)
		}
	}
	c.work += 1 + last - first
	if c.work > workBetweenChecks {
		c.work = 0
		soFar := work.Cost{Seconds: c.seconds / float64(c.job.Threads), Bytes: pieceBytes * float64(len(c.pieces))}
		c.err = cmp.Or(c.job.Err(), c.job.Afford(soFar))
	}
	return s
}

// include grows a rectangle to hold some cells, which lie to the right of any that it has.
func (r *rectangle) include(left, right, lo, hi int32) {
	r[0].Lo, r[0].Hi, r[1].Lo, r[1].Hi = min(r[0].Lo, left), right, min(r[1].Lo, lo), max(r[1].Hi, hi)
}

func (s *survey) consider(r rectangle, side int, edge int32) {
	if gap := min(edge-r[side].Lo, r[side].Hi-edge); gap > s.gap {
		s.side, s.edge, s.gap = side, edge, gap
	}
}

// slabAt returns the slab that has a column.
func slabAt(slabs []region.Slab, x int32) int {
	after, _ := slices.BinarySearchFunc(slabs, x+1, func(slab region.Slab, x int32) int { return cmp.Compare(slab.X, x) })
	return after - 1
}
