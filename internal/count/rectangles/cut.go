package rectangles

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// A rectangle is some columns, and some rows.
type rectangle [2]region.Run

func (r rectangle) side(i int) int { return int(r[i].Hi - r[i].Lo) }

// hasMargins reports whether an inner rectangle is smaller by a good part. Taking off
// thin margins could go on for every column of a slope.
func (r rectangle) hasMargins(inner rectangle) bool {
	const part = 8
	return r.side(0)-inner.side(0) > r.side(0)/part || r.side(1)-inner.side(1) > r.side(1)/part
}

// A piece is a rectangle, and how it is passed.
type piece struct {
	rectangle
	kind    kind
	seconds float32
}

type kind uint8

const (
	blocked kind = iota
	mixed        // cell by cell, looking at the profile
	swept        // open, and cell by cell
	crossed      // open, and by products
)

// Sizes say how finely a board is cut. They change only speed and memory.
type Sizes struct {
	MixedSide   int     // a mixed rectangle is cut until one of its sides is this short
	CellSeconds float64 // to sweep an open cell; a mixed one takes twice that
}

// Tuning is the sizes in use. Tests force them to extremes.
var Tuning = Sizes{MixedSide: 48, CellSeconds: 0.6e-9}

// A pace estimates the time of pieces.
type pace struct{ transform func(length int) work.Cost }

func newPace(modulus uint64, steps int) pace {
	return pace{ntt.RingCost(cmp.Or(modulus, ntt.OwnPrime), 2*steps)}
}

// open returns the time of an open rectangle, by the quicker way.
func (p pace) open(width, height int) (float64, kind) {
	const sideSeconds = 8e-9
	sweeping := Tuning.CellSeconds * float64(width) * float64(height)
	if sweeping < sideSeconds*float64(width+height) {
		return sweeping, swept
	}
	transforms := p.transform(2*width).Seconds + p.transform(2*height).Seconds + 2*p.transform(width+height).Seconds
	if crossing := 3*transforms + sideSeconds*float64(width+height); crossing < sweeping {
		return crossing, crossed
	}
	return sweeping, swept
}

// A cutter cuts a half into pieces, in an order in which each comes after those to its left and below.
type cutter struct {
	*half
	pace
	job     work.Job
	clipped [2][]region.Run // the runs of a slab, and of the one before
	work    int             // since the last check
	err     error
}

func (h *half) cut(job work.Job, r *region.Region, p pace) (err error) {
	if h.profile, err = r.Profile(job, h.Board); err != nil {
		return err
	}
	c := &cutter{half: h, pace: p, job: job}
	c.cut(rectangle{{Hi: int32(h.Sides[0])}, {Hi: int32(h.Sides[1])}})
	return c.err
}

// cut takes off a rectangle's blocked margins, or else its open ones, or else cuts it in two.
func (c *cutter) cut(r rectangle) {
	if c.err != nil {
		return
	}
	s := c.survey(r)
	switch {
	case s.open.side(0) <= 0:
		c.add(r, blocked)
	case s.blocked.side(0) <= 0:
		c.add(r, swept)
	case min(r.side(0), r.side(1)) <= Tuning.MixedSide && max(r.side(0), r.side(1)) <= 4*Tuning.MixedSide:
		c.add(r, mixed)
	case r.hasMargins(s.open):
		c.around(r, s.open, blocked)
	case r.hasMargins(s.blocked):
		c.around(r, s.blocked, swept)
	default:
		first, second := r, r
		first[s.side].Hi, second[s.side].Lo = s.edge, s.edge
		c.cut(first)
		c.cut(second)
	}
}

// around adds the margins round an inner rectangle, which are all of one kind, and cuts that.
func (c *cutter) around(r, inner rectangle, margins kind) {
	c.add(rectangle{{Lo: r[0].Lo, Hi: inner[0].Lo}, r[1]}, margins)
	c.add(rectangle{inner[0], {Lo: r[1].Lo, Hi: inner[1].Lo}}, margins)
	c.cut(inner)
	c.add(rectangle{inner[0], {Lo: inner[1].Hi, Hi: r[1].Hi}}, margins)
	c.add(rectangle{{Lo: inner[0].Hi, Hi: r[0].Hi}, r[1]}, margins)
}

// add adds a piece, unless it is empty. One that is swept may be crossed instead.
func (c *cutter) add(r rectangle, k kind) {
	if r.side(0) == 0 || r.side(1) == 0 {
		return
	}
	const pieceSeconds, clearSeconds = 50e-9, 0.2e-9
	width, height := r.side(0), r.side(1)
	seconds := clearSeconds * float64(width+height)
	switch k {
	case mixed:
		seconds = 2 * Tuning.CellSeconds * float64(width*height)
	case swept:
		seconds, k = c.open(width, height)
	}
	if k == crossed {
		c.longest = max(c.longest, 2*width, 2*height)
	}
	c.pieces = append(c.pieces, piece{r, k, float32(pieceSeconds + seconds)})
	c.seconds += pieceSeconds + seconds
}

// A survey is what a rectangle holds.
type survey struct {
	open, blocked rectangle // the least that hold all such cells; inside out if there are none
	// Of the edges between open and blocked cells, the one that is furthest from the two sides parallel to it.
	side      int
	edge, gap int32
}

func (r *rectangle) include(columns region.Run, lo, hi int32) {
	r[0].Lo, r[0].Hi, r[1].Lo, r[1].Hi = min(r[0].Lo, columns.Lo), columns.Hi, min(r[1].Lo, lo), max(r[1].Hi, hi)
}

func (s *survey) consider(r *rectangle, side int, edge int32) {
	if gap := min(edge-r[side].Lo, r[side].Hi-edge); gap > s.gap {
		s.side, s.edge, s.gap = side, edge, gap
	}
}

func (c *cutter) survey(r rectangle) survey {
	const workBetweenChecks = 1 << 18
	insideOut := rectangle{{Lo: r[0].Hi, Hi: r[0].Lo}, {Lo: r[1].Hi, Hi: r[1].Lo}}
	s, slabs := survey{open: insideOut, blocked: insideOut}, c.profile.Slabs
	for i := slabAt(slabs, r[0].Lo); slabs[i].X < r[0].Hi; i++ {
		columns := region.Run{Lo: max(slabs[i].X, r[0].Lo), Hi: min(slabs[i+1].X, r[0].Hi)}
		runs, y := c.clipped[i%2][:0], r[1].Lo
		for _, run := range c.profile.Runs(i, r[1]) {
			run.Lo, run.Hi = max(run.Lo, r[1].Lo), min(run.Hi, r[1].Hi)
			if y < run.Lo {
				s.blocked.include(columns, y, run.Lo)
			}
			s.open.include(columns, run.Lo, run.Hi)
			s.consider(&r, 1, run.Lo)
			s.consider(&r, 1, run.Hi)
			runs, y = append(runs, run), run.Hi
		}
		if y < r[1].Hi {
			s.blocked.include(columns, y, r[1].Hi)
		}
		if c.clipped[i%2] = runs; !slices.Equal(runs, c.clipped[1-i%2]) {
			s.consider(&r, 0, columns.Lo)
		}
		c.work += 1 + len(runs)
	}
	if c.work > workBetweenChecks {
		c.work, c.err = 0, cmp.Or(c.job.Err(), c.job.Afford(work.Cost{Seconds: c.seconds / float64(c.job.Threads), Bytes: 50 * float64(len(c.pieces))}))
	}
	return s
}

// slabAt returns the slab that has a column.
func slabAt(slabs []region.Slab, x int32) int {
	after, _ := slices.BinarySearchFunc(slabs, x+1, func(slab region.Slab, x int32) int { return cmp.Compare(slab.X, x) })
	return after - 1
}
