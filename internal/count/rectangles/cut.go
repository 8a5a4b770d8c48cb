package rectangles

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/region"
)

// A rectangle is some columns, and some rows.
type rectangle [2]region.Run

func (r rectangle) side(i int) int { return int(r[i].Hi - r[i].Lo) }

func (r rectangle) meet(other rectangle) rectangle {
	for i := range r {
		r[i] = region.Run{Lo: max(r[i].Lo, other[i].Lo), Hi: min(r[i].Hi, other[i].Hi)}
	}
	return r
}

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
	FewSlabs    int     // a rectangle with up to so many is cut along an edge, and any other in the middle
	BundleBits  int     // a bundle has 2^BundleBits slabs
	CellSeconds float64 // to sweep an open cell; a mixed one takes twice that
}

// Tuning is the sizes in use. Tests force them to extremes.
var Tuning = Sizes{MixedSide: 32, FewSlabs: 32, BundleBits: 4, CellSeconds: 0.45e-9}

// A cutter cuts some of a board's columns.
type cutter struct {
	cuts
	pace
	profile *region.Profile
	bundles []bundle
	job     work.Job
	work    int // since the last check
	err     error
}

// cut cuts the two halves of the board at once.
func (b *board) cut(job work.Job, r *region.Region) (err error) {
	if b.profile, err = r.Profile(job, b.Board); err != nil {
		return err
	}
	var halves [2]cuts
	bundles := bundlesOf(b.profile, region.Run{Hi: int32(b.Sides[1])})
	err = job.Each(len(halves), func(_, i int) error {
		c := &cutter{pace: b.pace, profile: b.profile, bundles: bundles, job: job}
		c.cut(rectangle{{Lo: int32(i * b.Sides[0] / 2), Hi: int32((i + 1) * b.Sides[0] / 2)}, {Hi: int32(b.Sides[1])}})
		halves[i] = c.cuts
		return c.err
	})
	b.pieces = slices.Concat(halves[0].pieces, halves[1].pieces)
	b.seconds, b.longest = halves[0].seconds+halves[1].seconds, max(halves[0].longest, halves[1].longest)
	return err
}

// cut takes off a rectangle's blocked margins, then its open ones, and cuts what is left in two.
func (c *cutter) cut(r rectangle) {
	if c.err != nil {
		return
	}
	switch s := c.survey(r); {
	case s.open.side(0) <= 0:
		c.add(r, blocked)
	case s.blocked.side(0) <= 0:
		c.add(r, swept)
	case min(r.side(0), r.side(1)) <= Tuning.MixedSide && max(r.side(0), r.side(1)) <= 4*Tuning.MixedSide:
		c.add(r, mixed)
	default:
		c.peel(r, &s, false)
	}
}

// peel goes on with a rectangle within the one that was surveyed.
func (c *cutter) peel(r rectangle, s *survey, isPeeled bool) {
	inner, margins := r.meet(s.open), blocked
	if !r.hasMargins(inner) {
		inner, margins = r.meet(s.blocked), swept
	}
	switch {
	case min(inner.side(0), inner.side(1)) > 0 && r.hasMargins(inner):
		c.add(rectangle{{Lo: r[0].Lo, Hi: inner[0].Lo}, r[1]}, margins)
		c.add(rectangle{inner[0], {Lo: r[1].Lo, Hi: inner[1].Lo}}, margins)
		c.peel(inner, s, true)
		c.add(rectangle{inner[0], {Lo: inner[1].Hi, Hi: r[1].Hi}}, margins)
		c.add(rectangle{{Lo: inner[0].Hi, Hi: r[0].Hi}, r[1]}, margins)
	case s.gap == 0 && max(r.side(0), r.side(1)) > 1: // there are too many edges to choose among
		side := 0
		if r.side(1) > r.side(0) {
			side = 1
		}
		c.halve(r, side, (r[side].Lo+r[side].Hi)/2)
	case isPeeled:
		c.cut(r)
	default:
		c.halve(r, s.side, s.edge)
	}
}

func (c *cutter) halve(r rectangle, side int, edge int32) {
	first, second := r, r
	first[side].Hi, second[side].Lo = edge, edge
	c.cut(first)
	c.cut(second)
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
