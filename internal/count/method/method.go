// Package method is what the planner and the methods of counting have in common.
//
// The planner makes a [Request]. Each [Method] that may be able to answer it then looks for its own
// structure in the request's graph, and offers a [Plan] or says why it can't. Running the best plan
// gives an [Answer].
package method

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// A Method is a way to count. Each is a package of its own, with an entry in the planner's table.
type Method struct {
	Name string
	// The planner asks a method only for what it Answers, and only about graphs whose features it Knows.
	// So a method has to ask for a kind of graph, and can't forget to refuse one.
	Answers Want
	Knows   graph.Features
	// Plan makes the method's offer. If a Total is wanted, the graph is not Hopeless.
	Plan func(work.Job, *Request) Plan

	// The method isn't asked if the best plan so far takes under WorthAsking seconds, since asking
	// would be likely to cost more than it saves.
	WorthAsking float64
	// Floor, unless nil, quickly finds a time that the method's offer is unlikely to beat.
	Floor func(work.Job, *Request) float64
	// Dense is true if the method visits every point. In many axes, such a method is slow even to ask.
	Dense   bool
	Kernels Kernels
}

// Kernels is the kinds of arithmetic in a method. Two methods that share one could make the same
// mistake, so neither can check the other.
type Kernels int

// The kinds of arithmetic.
const (
	Multinomials Kernels = 1 << iota
	RowSums              // of a DP's cells
	RowProducts          // of such cells and a factor
	Transforms           // which multiply polynomials
	Backtracking
	Frontiers
	LeastCosts
	Lists // of every state
)

// A Request is what the planner wants to know of a graph.
type Request struct {
	Graph   *graph.Graph
	Want    Want
	Modulus uint64 // 0 is exact

	// Precision, unless 0, lets a method round. An answer may then be too low by 2^−Precision of itself. The Modulus
	// is 0, and the caller only adds up the rows of a tally. Deficit is that of the last Imprecise error, if any.
	Precision int
	Deficit   float64

	// Ends is for EachEnd. The graph is a cover of them, as package compile makes it. With Cumulative,
	// all have one target, and each has all the lengths from the graph's least up to its own.
	Ends       []stepset.End
	Cumulative bool
	// Boxes is for EachBox, which is like EachEnd. Each of the Ends has no target, but a box of them.
	Boxes []polytope.Box

	// These are for EachLevel: the graph's space, which may be reversed, the arithmetic of
	// the cells, and the number of levels at which the caller will stop to read them.
	Space *graph.Space
	Arith cells.Arith
	Stops float64

	// Planner returns the best plan for another request, to a method that counts a graph by way of plainer ones.
	Planner func(work.Job, *Request) Plan
}

// Imprecise is the error of a method that has rounded too much. Its errors are a share of a bound on the answer, and
// the answer has turned out to be about Deficit bits below that bound. The planner then asks every method again.
type Imprecise struct{ Deficit float64 }

func (e *Imprecise) Error() string { return "the count was rounded too much" }

// Want is what a request asks for, or a set of such things.
type Want int

// The things that may be wanted.
const (
	Total     Want = 1 << iota // all the graph's paths: for a count, a tally or a check
	EachEnd                    // the paths to each of several ends: for the terms of a sequence
	EachBox                    // the paths to each of several boxes of ends: likewise
	EachLevel                  // the paths to every state: for ranks, samples and tables
)

// A Plan is a method's offer.
type Plan = plan.Plan[Answer]

// An Answer has just the field that the request wants.
type Answer struct {
	Total Tally
	// AtEnd returns the paths to one of the ends, and does only as much of the work as those need. Each
	// call must ask for a later end than the call before.
	AtEnd func(job work.Job, end int) (Tally, error)
	// Pass must advance before it is read.
	Pass Pass
}

// A Pass counts the paths from the start of a space to each state, a level at a time.
type Pass interface {
	// Advance moves on to a level that is no lower. The job's meter fills as the
	// pass nears the space's last level.
	Advance(job work.Job, level int) error
	// Next returns the next level that may have a path.
	Next() int
	// At returns the cell of a state of the current level; nil stands for 0.
	At(u []int) []uint64
	// Current returns the current level's layer, or nil if it is empty. It is valid
	// until the pass advances.
	Current(job work.Job) *cells.Layer
	// Snapshot returns copies of the layers from which walk.Resume can go on.
	Snapshot(job work.Job) []*cells.Layer
}

// Unfit returns the offer of a method that can't answer a request.
func Unfit(why string) Plan { return plan.Unfit[Answer](why) }

// Refused returns the offer of a method that fits, but would fail with err.
func Refused(err error) Plan { return plan.Refused[Answer](err) }

// OfCount turns the plan of a number into that of a Total.
func OfCount(p plan.Count) Plan {
	return plan.Map(p, func(count *big.Int) Answer { return Answer{Total: TallyOf(count)} })
}

// OfTallies turns the plan of a tally for each end into that of EachEnd. The first is also the Total.
func OfTallies(p plan.Plan[[]Tally]) Plan {
	return plan.Map(p, func(tallies []Tally) Answer {
		return Answer{Total: tallies[0], AtEnd: func(_ work.Job, end int) (Tally, error) { return tallies[end], nil }}
	})
}
