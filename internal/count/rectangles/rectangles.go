// Package rectangles counts the paths across a board that is made of large open rectangles.
//
// It keeps a front: for each row, the paths that are about to enter it from the left, and for each
// column those about to enter it from below. Passing a rectangle turns what enters by two of its
// sides into what leaves by the other two. If the rectangle is open, the ways from one side to
// another are binomials, so that takes four products of polynomials (cross.go), and time
// for its perimeter and not its area. A staircase is cut like this (cut.go):
//
//	# # # # # # c c      A is open, and so are b and c. What is left
//	# # # # c c c c      above b and above c is a smaller staircase,
//	# # b b A A A A      and is cut in the same way.
//	b b b b A A A A
//
// Each halving adds the same total perimeter, so a board of side n takes O(n log² n) time.
// Problem setters know this as divide and conquer for lattice paths under a staircase.
// The two halves of the board are passed at once, from either end, and joined in the middle.
//
// It works modulo a number that has no prime factor up to the sum of the sides, since it divides
// by factorials. An exact count is put together from many such residues.
package rectangles

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// A board is cut into two halves, of which the second is seen from the target.
type board struct {
	halves [2]half
	steps  int // in a path
}

type half struct {
	region.Board
	profile *region.Profile
	pieces  []piece
	seconds float64 // for one modulus, on one thread
	longest int     // transform
}

// Fits says why the method can't count a box modulo modulus, or returns "" if it may.
func Fits(box *graph.Box, modulus uint64) (whyNot string) {
	const mostCells = 1 << 29
	sides := box.MovingSides()
	switch {
	case !box.Unit || len(box.Origin) != 2 || len(sides) != 2:
		return "it needs unit steps across a board"
	case !box.Region.Transparent():
		return "it needs what is blocked as points, boxes and conditions, not as a map or at random"
	case sides[0]+sides[1] > mostCells:
		return "the sides add up to more than 2^29"
	case modulus != 0 && !modular.HasFactorials(uint64(sides[0]+sides[1]), modulus):
		return "the modulus has a prime factor that is at most the sum of the sides"
	}
	return ""
}

// LeastCost returns less than a box that Fits is likely to cost, without cutting it.
func LeastCost(job work.Job, box *graph.Box, modulus uint64) work.Cost {
	b, points := newBoard(box), float64(len(box.Region.Points)/2)
	for i := range b.halves {
		h := &b.halves[i]
		h.seconds, _ = newPace(modulus, b.steps).open(h.Sides[0], h.Sides[1])
		h.seconds *= (1 + math.Sqrt(points)/4) / 2 // k scattered points need about √k cuts across the board
	}
	return b.cost(job, box.Bits(), modulus)
}

// Plan offers to count the paths across a box that it Fits, modulo modulus unless that is 0.
// It cuts the board, which takes a good part of the time of a residue.
func Plan(job work.Job, box *graph.Box, modulus uint64) plan.Count {
	least := LeastCost(job, box, modulus)
	if err := job.Afford(least); err != nil {
		p := plan.Refused[*big.Int](err)
		p.Cost, p.How = least, "at least this, for a board that isn't cut"
		return p
	}
	b := newBoard(box)
	err := job.Each(len(b.halves), func(_, i int) error {
		return job.InHalfTheMemory(func(job work.Job) error { return b.halves[i].cut(job, box.Region, newPace(modulus, b.steps)) })
	})
	if errors.Is(err, region.ErrRagged) {
		return plan.Unfit(err.Error())
	} else if err != nil {
		return plan.Refused[*big.Int](err)
	}
	e := plan.Estimate{Cost: b.cost(job, box.Bits(), modulus), How: fmt.Sprintf("%d rectangles", len(b.halves[0].pieces)+len(b.halves[1].pieces))}
	return plan.Count{Estimate: e, Run: func(job work.Job) (*big.Int, error) {
		if modulus != 0 {
			residue, err := b.residue(job, modulus)
			return new(big.Int).SetUint64(residue), err
		}
		primes, err := ntt.OwnPrimes(job, box.Bits(), max(b.halves[0].longest, b.halves[1].longest))
		if err != nil {
			return nil, err
		}
		return modular.CombineOne(job, primes, b.residue)
	}}
}

// newBoard halves the longer side, whose cells become the columns.
func newBoard(box *graph.Box) *board {
	long := 0
	if box.Sides[1] > box.Sides[0] {
		long = 1
	}
	x, y, width, height := box.Units[long], box.Units[1-long], box.Sides[long]+1, box.Sides[1-long]+1
	target := slices.Clone(box.Origin)
	target[x.Axis] += x.Sign * (width - 1)
	target[y.Axis] += y.Sign * (height - 1)
	b, axes := &board{steps: width + height - 2}, [2]int{x.Axis, y.Axis}
	b.halves[0].Board = region.Board{Corner: box.Origin, Axes: axes, Signs: [2]int{x.Sign, y.Sign}, Sides: [2]int{width / 2, height}}
	b.halves[1].Board = region.Board{Corner: target, Axes: axes, Signs: [2]int{-x.Sign, -y.Sign}, Sides: [2]int{width - width/2, height}}
	return b
}

func (b *board) cost(job work.Job, bits float64, modulus uint64) work.Cost {
	const setupSeconds, stepSeconds, pieceBytes, garbageFactor = 100e-6, 6e-9, 24, 1.2
	each, held := work.Cost{Seconds: setupSeconds + stepSeconds*float64(b.steps), Bytes: 16 * float64(b.steps)}, 0.0
	for _, h := range b.halves {
		spectrum := newPace(modulus, b.steps).transform(h.longest).Bytes
		each.Seconds += h.seconds
		each.Bytes += garbageFactor * (2.5*spectrum + 8*float64(3*(h.Sides[0]+h.Sides[1])))
		if h.profile != nil {
			held += 2 * (h.profile.Bytes() + pieceBytes*float64(cap(h.pieces)))
		}
	}
	each.Seconds /= work.Speedup(job.Threads)
	if modulus == 0 {
		each = work.Cost{Seconds: each.Seconds * (bits/ntt.OwnPrimeBits + 1), Bytes: 2 * each.Bytes * float64(job.Threads)}.Then(modular.CombineCost(bits, job.Threads))
	}
	each.Bytes += held
	return each
}

// residue passes both halves, and adds up over the rows the ways to the middle times the ways on.
func (b *board) residue(job work.Job, modulus uint64) (uint64, error) {
	t, err := newTables(job, modulus, max(b.halves[0].Sides[0], b.halves[1].Sides[0]), b.halves[0].Sides[1], max(b.halves[0].longest, b.halves[1].longest))
	if err != nil {
		return 0, err
	}
	var rows [2][]uint64
	err = job.Each(len(rows), func(_, i int) (err error) {
		h := &b.halves[i]
		rows[i], err = h.pass(job.Part(h.seconds/(b.halves[0].seconds+b.halves[1].seconds)), t)
		return err
	})
	if err != nil {
		return 0, err
	}
	slices.Reverse(rows[1])
	return modular.Dot(rows[0], rows[1], modulus), nil
}
