// Package method is what the planner and the methods of counting have in common.
//
// The planner makes a [Request]. Each [Method] that may be able to answer it then looks for its own
// structure in the request's graph, and offers a [Plan] or says why it can't. Running the best plan
// gives an [Answer].
package method

import (
	"math/big"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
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

// A Tally is the number of some paths for each value of their statistic. With no statistic, all paths
// have the value 0. The zero Tally has no paths.
type Tally struct {
	Values []int // ascending, as multiples of Unit
	Ways   []*big.Int
	Unit   *big.Rat // nil if there is no statistic
	// Scale turns ways into a true sum of weights, which may be a fraction.
	Scale []bignum.Power
	// Best is nil unless only the best paths count, and there is one. It is then their statistic, in place of Values.
	Best *big.Rat
	// IsRounded is true if the ways may be too low, as the request's Precision allows.
	IsRounded bool
}

// TallyOf returns the tally of so many paths that have no statistic.
func TallyOf(count *big.Int) Tally { return Tally{Values: onlyZero, Ways: []*big.Int{count}} }

// Times returns the tally with its Scale multiplied by a power.
func (t Tally) Times(base *big.Rat, exponent int) Tally {
	if exponent != 0 && base.Cmp(big.NewRat(1, 1)) != 0 {
		t.Scale = append(slices.Clip(t.Scale), bignum.PowersOf(base, exponent)...)
	}
	return t
}

var onlyZero = []int{0}

// Value returns the value of row i as a fraction.
func (t Tally) Value(i int) *big.Rat {
	if t.Best != nil {
		return new(big.Rat).Set(t.Best)
	}
	value := new(big.Rat).SetInt64(int64(t.Values[i]))
	switch {
	case t.Unit == nil:
	case t.Unit.IsInt(): // which spares a gcd
		value.Num().Mul(value.Num(), t.Unit.Num())
	default:
		value.Mul(value, t.Unit)
	}
	return value
}

// Within returns the rows whose values are within some bounds.
func (t Tally) Within(bounds expr.Bounds) Tally {
	if t.Unit != nil && bounds.IsBounded() {
		lo, hi := graph.InUnits(bounds, t.Unit)
		first := sort.SearchInts(t.Values, lo)
		end := max(first, sort.SearchInts(t.Values, hi+1))
		t.Values, t.Ways = t.Values[first:end], t.Ways[first:end]
	}
	return t
}

// Sum adds up the ways of all the values. It is not reduced by a modulus.
func (t Tally) Sum() *big.Int {
	if t.Unit == nil && len(t.Ways) == 1 { // which may be too long to copy
		return t.Ways[0]
	}
	sum := new(big.Int)
	for _, ways := range t.Ways {
		sum.Add(sum, ways)
	}
	return sum
}

// Moment is Sum with the ways of each value multiplied by that value, in units.
func (t Tally) Moment() *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for i, ways := range t.Ways {
		sum.Add(sum, term.Mul(term.SetInt64(int64(t.Values[i])), ways))
	}
	return sum
}

// ScalingCost estimates multiplying a number of so many bits by some powers. It returns the product's bits too.
func ScalingCost(bits float64, powers []bignum.Power) (float64, work.Cost) {
	if more := bignum.PowerBits(powers); more > 0 {
		bits += more
		return bits, work.Cost{Seconds: 3 * bignum.MulSeconds(bits/2, bits/2), Bytes: 2 * bits}
	}
	return bits, work.Cost{}
}

// Residue returns a fraction modulo m. If it has none, the error calls the fraction what.
func Residue(f *big.Rat, m uint64, what string) (uint64, error) {
	over := modular.Reduce(new(big.Int).Set(f.Num()), m).Uint64()
	if f.IsInt() {
		return over, nil
	}
	under := modular.Reduce(new(big.Int).Set(f.Denom()), m).Uint64()
	if modular.GCD(under, m) != 1 {
		return 0, graph.NoInverse(what, f.Denom(), m)
	}
	return modular.Mul(over, modular.Inverse(under, m), m), nil
}
