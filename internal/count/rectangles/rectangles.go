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
// A second front passes the same pieces backward from the target, until the two meet.
//
// It works modulo a number that has no prime factor up to the sum of the sides, since it divides
// by factorials. An exact count is put together from many such residues.
package rectangles

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// A board is cut into pieces, in an order in which each comes after those to its left and below.
type board struct {
	region.Board
	pace    pace
	profile *region.Profile
	cuts
}

// cuts is the pieces of some of a board's columns.
type cuts struct {
	pieces  []piece
	seconds float64 // for one modulus, on one thread
	longest int     // transform
}

// Method crosses a board a rectangle at a time.
var Method = method.Method{
	Name:        "rectangles",
	Answers:     method.Total,
	Plan:        offer,
	WorthAsking: 5e-3,
	Floor:       leastSeconds,
	Kernels:     method.Transforms,
}

func offer(job work.Job, r *method.Request) method.Plan {
	box, whyNot := recognize(r.Graph, r.Modulus)
	if whyNot != "" {
		return method.Unfit(whyNot)
	}
	return method.OfCount(planBoard(job, box, r.Modulus))
}

// recognize returns a graph as a box that the method may count modulo modulus, or else says why it is none.
func recognize(g *graph.Graph, modulus uint64) (_ *graph.Box, whyNot string) {
	const mostCells = 1 << 29
	box, isBox := g.Box()
	switch sides := box.MovingSides(); {
	case !isBox || !box.Steps.Unit || len(sides) != 2:
		return nil, "it needs a target, and unit steps across a board"
	case !box.Region.Transparent():
		return nil, "it needs what is blocked as points, boxes and conditions, not as a map or at random"
	case sides[0]+sides[1] > mostCells:
		return nil, "the sides add up to more than 2^29"
	case modulus != 0 && !modular.HasFactorials(uint64(sides[0]+sides[1]), modulus):
		return nil, "the modulus has a prime factor that is at most the sum of the sides"
	}
	return box, ""
}

// planBoard offers to count the paths across a board, modulo modulus unless that is 0. It cuts
// the board if that is quick. Otherwise it estimates from a sample, and leaves the cutting to the run.
func planBoard(job work.Job, box *graph.Box, modulus uint64) plan.Count {
	const (
		mostSampleSeconds, sampleCellSeconds = 0.3, 0.05e-9 // a sample must cost less than a sweep
		quickSeconds, runSeconds             = 0.8, 150e-9  // for cutting
	)
	b := newBoard(box, modulus)
	affordable := 1e-3 + sampleCellSeconds*float64(b.Sides[0])*float64(b.Sides[1])
	sample, ok := box.Region.Sample(job, b.Board, min(mostSampleSeconds, affordable))
	if !ok {
		return plan.Unfit[*big.Int]("the obstacles leave no large open rectangles")
	}
	cutting := (sample.Seconds + runSeconds*sample.Runs) / work.Speedup(job.Threads)
	e := b.guess(job, box, sample, modulus)
	e.Seconds += cutting
	if cutting < min(quickSeconds, affordable) && job.Afford(e.Required()) == nil {
		if err := b.cut(job, &box.Region); err != nil {
			return plan.Refused[*big.Int](err)
		}
		e = plan.Estimate{Cost: b.cost(job, box.Bits(), modulus), How: fmt.Sprintf("%d rectangles", len(b.pieces))}
	}
	count := func(job work.Job, modulus uint64) (*big.Int, error) { return b.count(job, box, modulus) }
	return plan.Count{Estimate: e, RunModulo: count,
		Run: func(job work.Job) (*big.Int, error) { return count(job, modulus) }}
}

// count cuts the board first, unless that is done.
func (b *board) count(job work.Job, box *graph.Box, modulus uint64) (*big.Int, error) {
	if b.pieces == nil {
		if err := b.cut(job, &box.Region); err != nil {
			return nil, err
		}
		if err := job.Afford(b.cost(job, box.Bits(), modulus)); err != nil {
			return nil, err
		}
	}
	if modulus != 0 {
		residue, err := b.residue(job, modulus)
		return new(big.Int).SetUint64(residue), err
	}
	primes, err := modular.TransformPrimes(job, box.Bits(), b.longest)
	if err != nil {
		return nil, err
	}
	return modular.CombineOne(job, primes, b.residue)
}

// newBoard makes the cells along the longer side the columns.
func newBoard(box *graph.Box, modulus uint64) *board {
	moving := func(side int) bool { return side > 0 }
	long := slices.IndexFunc(box.Sides, moving)
	short := long + 1 + slices.IndexFunc(box.Sides[long+1:], moving)
	if box.Sides[short] > box.Sides[long] {
		long, short = short, long
	}
	x, y, sides := box.Steps.Units[long], box.Steps.Units[short], [2]int{box.Sides[long] + 1, box.Sides[short] + 1}
	return &board{
		Board: region.Board{Corner: box.Origin, Axes: [2]int{x.Axis, y.Axis}, Signs: [2]int{x.Sign, y.Sign}, Sides: sides},
		pace:  pace{ntt.RingCost(cmp.Or(modulus, ntt.OwnPrime), 2*sides[0])},
	}
}

// residue passes the pieces from both ends until they meet. The two fronts then lie on the
// same edges, and each path crosses just one of those.
func (b *board) residue(job work.Job, modulus uint64) (uint64, error) {
	t, err := newTables(job, modulus, b)
	if err != nil {
		return 0, err
	}
	var fronts [2]*front
	var taken atomic.Int64
	err = job.Each(len(fronts), func(_, i int) error {
		fronts[i] = newFront(job, b, t, i == 1)
		return fronts[i].pass(&taken)
	})
	if err != nil {
		return 0, err
	}
	forward, backward := fronts[0], fronts[1]
	slices.Reverse(backward.rows)
	slices.Reverse(backward.columns)
	byRows := modular.Dot(forward.rows, backward.rows, modulus)
	return modular.Add(byRows, modular.Dot(forward.columns, backward.columns, modulus), modulus), nil
}
