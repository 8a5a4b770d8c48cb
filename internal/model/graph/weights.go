package graph

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Weights is a space's weights as integers, so that a DP needs no fractions. Modulo a
// number, a division is a multiplication by an inverse. Exactly, each level is scaled:
// its cells hold the true sums times a number that clears every denominator so far.
//
// With steps of weight 1/2 and 1/3, level L is scaled by 6^L, and the steps weigh 3 and 2.
// A step that climbs two levels takes on both their scales. A divisor that varies from point
// to point adds to its level's scale the least common multiple of all that occur there;
// walk.Inspect finds those. A start counts as a step from level −1, and an end as one to Last+1.
type Weights struct {
	Modulus uint64
	// Signed is true if a weight may be negative. Otherwise a negative weight counts as 0.
	Signed bool
	// Steady is true if the Factor of an arc is the same on every level.
	Steady bool
	// Each has a Weight for each of the graph's Effects.
	Each []Weight
	// Inspected is true once all the divisors that vary have been given to Divide.
	Inspected bool

	space      *Space
	perStep    *big.Int // the scale of each lowestRise levels
	lowestRise int
	levels     []int          // the levels that have a further scale, ascending
	divisors   []*big.Int     // those scales
	outside    []bignum.Power // a factor that has been taken out of every path

	onceBits, levelBits float64 // estimates of what the weights add to a count's length
}

// Weight is an effect's weight, which is a Factor times what Varies gives at its Place.
type Weight struct {
	Step    int
	Varies  *expr.Evaluator // nil if it is constant
	Divides bool            // as for its expr.Value
	// Recurs is true if the weight doesn't read t, and a pass comes to the same points on many levels. SameAs is then the
	// first effect with the same weight.
	Recurs bool
	SameAs int32
	// Repeats is the weight, if that is always the same, and so small that a DP does
	// better to add a row that many times than to multiply it. Otherwise it is Multiplies.
	Repeats int
	Bits    float64 // bounds what Varies gives; an inspection sets it for one that Divides

	content  *big.Rat
	negative bool // the weight may be negative
}

// Multiplies is the Repeats of a weight that isn't small.
const Multiplies = -1

// Weighed returns the space with Weights, if its graph IsWeighted. If chances is true, the weights will serve as
// probabilities, and none may be negative on a path. The space must not be reversed.
func (s *Space) Weighed(ctx context.Context, modulus uint64, chances bool) (*Space, error) {
	g, weighed := s.Graph, *s
	if !g.IsWeighted() {
		return s, g.CheckDivisors(modulus)
	}
	w := &Weights{Modulus: modulus, Inspected: true, space: &weighed, perStep: one, lowestRise: g.Leveled().LowestRise()}
	box, revisits, firsts := g.PlacesAndTimes(), s.Frame.Revisits(func(int) bool { return true }), map[string]int32{}
	for _, e := range g.Effects {
		own := Weight{Step: e.Step, content: e.Weight.Content(), Divides: e.Weight.Divides()}
		own.negative = own.content.Sign() < 0
		if e.Weight.Varies() {
			own.Recurs = revisits && e.Step != NoStep && !slices.Contains(e.Weight.Reads(), g.Axes())
			if own.Recurs {
				text := e.Weight.String()
				firsts[text] = cmp.Or(firsts[text], int32(len(w.Each))) // which isn't 0, since that effect changes nothing
				own.SameAs = firsts[text]
			}
			var err error
			own.Varies, err = e.Weight.Compile(box.Lo, box.Hi)
			if err != nil {
				return nil, err
			}
			if modulus != 0 {
				own.Varies = own.Varies.Modulo(modulus)
			}
			own.negative = own.negative || own.Divides || own.Varies.Least.Sign() < 0
		}
		if own.Varies != nil && !own.Divides {
			own.Bits = float64(max(own.Varies.Least.BitLen(), own.Varies.Most.BitLen()))
		}
		w.Signed = w.Signed || own.negative && !chances && modulus == 0
		w.Inspected = w.Inspected && !own.Divides && (!chances || !own.negative)
		w.Each = append(w.Each, own)
	}
	if modulus == 0 {
		w.takeOutUnit()
		w.takeOutShared(ctx)
		w.perStep = w.denominator(false)
		w.Divide(0, w.denominator(true))
		w.Divide(s.Last+1, w.denominator(true))
		w.onceBits, w.levelBits = w.bits()
	}
	weighed.Weights = w
	w.Steady = modulus != 0 || w.levels == nil && (w.lowestRise == 1 || w.perStep.Cmp(one) == 0) &&
		!slices.ContainsFunc(w.Each, func(own Weight) bool { return own.Divides })
	for i := range w.Each {
		w.Each[i].Repeats = w.repeats(int32(i))
	}
	weighed.setDegree(func(effect int32) int {
		if repeats := w.Each[effect].Repeats; repeats != Multiplies {
			return repeats
		}
		return ProductLoad
	})
	return &weighed, g.CheckDivisors(modulus)
}

// WeighedSpace returns the graph's Space, Weighed for a count.
func (g *Graph) WeighedSpace(ctx context.Context, modulus uint64) (*Space, error) {
	space, err := g.Space(ctx)
	if err != nil {
		return nil, err
	}
	return space.Weighed(ctx, modulus, false)
}

// ProductLoad is how many arcs an arc counts for in a Degree, if its weight is applied by multiplying.
const ProductLoad = 2

// denominator returns the common denominator of the weights' constant factors. It takes the weights of the starts and
// the ends if ofEnds is true, and otherwise those of the arcs.
func (w *Weights) denominator(ofEnds bool) *big.Int {
	var contents []*big.Rat
	for _, own := range w.Each {
		if own.Step == NoStep == ofEnds {
			contents = append(contents, own.content)
		}
	}
	return expr.CommonUnit(contents...).Denom()
}

// bits estimates how many bits the weights add to a cell: in all, and for each level.
func (w *Weights) bits() (once, perLevel float64) {
	scale := bignum.Log2(w.denominator(false))
	for i, own := range w.Each {
		bits := bignum.Log2(own.content.Num()) - bignum.Log2(own.content.Denom())
		if own.Divides && !w.Inspected { // which is right for the rising products of an urn
			bits += math.Log2(float64(w.space.Last) + 2)
		}
		if own.Step == NoStep || w.space.Graph.Effects[i].Marked {
			once = max(once, bits+own.Bits)
		} else { // a weight that varies is at its largest in few places
			perLevel = max(perLevel, scale/float64(w.lowestRise)+(bits+own.Bits/2)/float64(w.space.Steps[own.Step][0]))
		}
	}
	return once + 2*bignum.Log2(w.denominator(true)), perLevel
}

// SetInspected records that Divide has been given all the divisors, and corrects the estimates by those divisors.
func (w *Weights) SetInspected() {
	w.Inspected = true
	if w.Modulus != 0 {
		return
	}
	w.onceBits, w.levelBits = w.bits()
	for _, divisor := range w.divisors {
		w.levelBits += bignum.Log2(divisor) / float64(w.space.Last+1)
	}
}

// Divide makes a level's scale a multiple of a further divisor.
func (w *Weights) Divide(level int, divisor *big.Int) {
	if divisor.CmpAbs(one) == 0 {
		return
	}
	i, found := slices.BinarySearch(w.levels, level)
	if !found {
		w.levels, w.divisors = slices.Insert(w.levels, i, level), slices.Insert(w.divisors, i, one)
	}
	w.divisors[i] = new(big.Int).Mul(w.divisors[i], divisor)
}

func (w *Weights) repeats(effect int32) int {
	const mostRepeats, mostRise = 4, 8
	own, s, rise, scaled := &w.Each[effect], w.space, 0, w.perStep.Cmp(one) != 0
	if own.Step != NoStep {
		rise = s.Steps[own.Step][0]
	}
	onAnyLevel := own.Step == NoStep && s.Graph.Spread != nil
	if own.Varies != nil || !w.Steady || scaled && (rise > mostRise || onAnyLevel) {
		return Multiplies
	}
	if factor := w.Factor(effect, 0, rise); factor.IsUint64() && factor.Uint64() <= mostRepeats {
		return int(factor.Int64())
	}
	return Multiplies
}

// Factor returns the constant part of an effect's weight, scaled for going from one level to another.
func (w *Weights) Factor(effect int32, from, to int) *big.Int {
	own := &w.Each[effect]
	if w.Modulus != 0 {
		m := new(big.Int).SetUint64(w.Modulus)
		factor := new(big.Int)
		factor.ModInverse(own.content.Denom(), m) // which CheckDivisors has shown to exist, unless m is 1
		return factor.Mod(factor.Mul(factor, own.content.Num()), m)
	}
	factor := w.Between(from, to)
	return factor.Quo(factor.Mul(factor, own.content.Num()), own.content.Denom())
}

// FactorWords estimates how many words an arc's Factor has.
func (w *Weights) FactorWords(effect int32) float64 {
	return 1 + math.Floor(w.levelBits*float64(w.space.Steps[w.Each[effect].Step][0])/64)
}

// Between returns the scale of the level to, divided by the scale of the earlier level from.
func (w *Weights) Between(from, to int) *big.Int {
	times := min(to, w.space.Last)/w.lowestRise - max(from, 0)/w.lowestRise
	scale := new(big.Int).Exp(w.perStep, big.NewInt(int64(times)), nil)
	for i := sort.SearchInts(w.levels, from+1); i < len(w.levels) && w.levels[i] <= to; i++ {
		scale.Mul(scale, w.divisors[i])
	}
	return scale
}

// Unscale returns the powers by which to multiply the scaled sum of the paths that end on a level, to get their true
// sum. Each path's end must have been weighed by the Factor from Last to Last+1.
func (w *Weights) Unscale(level int) []bignum.Power {
	powers := append(slices.Clip(w.outside), bignum.Power{Base: w.perStep, Exponent: -(level / w.lowestRise)})
	for i, own := range w.levels {
		if own <= level || own > w.space.Last {
			powers = append(powers, bignum.Power{Base: w.divisors[i], Exponent: -1})
		}
	}
	return slices.DeleteFunc(powers, func(p bignum.Power) bool { return p.Base.Cmp(one) == 0 })
}

// Times multiplies a Factor by the part of an effect's weight that varies, at a Place. A backward pass may ask about
// places that are on no path. So the result is 0 where the weight is undefined, is negative although the weights
// aren't Signed, or is longer than its Bits.
func (w *Weights) Times(factor *big.Int, effect int32, place []int) *big.Int {
	product := new(big.Int).Set(factor)
	if varies := w.Each[effect].Varies; varies != nil {
		over, under := varies.At(place)
		product.Mul(product, over)
		switch {
		case under.Sign() == 0:
			return new(big.Int)
		case w.Modulus == 0:
			product.Quo(product, under)
		default:
			m, inverse := new(big.Int).SetUint64(w.Modulus), new(big.Int)
			inverse.ModInverse(new(big.Int).Mod(under, m), m) // it stays 0 if there is none
			product.Mod(product.Mul(product, inverse), m)
		}
	}
	if !w.Signed && product.Sign() < 0 ||
		w.Modulus == 0 && float64(product.BitLen()-factor.BitLen()) > w.Each[effect].Bits {
		return new(big.Int)
	}
	return product
}

// WeightOf returns the whole of an effect's weight, given the state that it leads to and the
// levels that it goes between. It is nil if the space has no Weights.
func (s *Space) WeightOf(scratch *Scratch, effect int32, u []int, from, to int) *big.Int {
	if s.Weights == nil {
		return nil
	}
	return s.Weights.Times(s.Weights.Factor(effect, from, to), effect, s.Place(scratch, effect, u))
}

// IsSuspect reports whether an inspection must look at an effect, because its weight may divide by what varies, or
// may be a negative probability.
func (w *Weights) IsSuspect(effect int32, chances bool) bool {
	return w.Each[effect].Divides || chances && w.Each[effect].negative
}

// Sign returns the sign of an effect's Factor.
func (w *Weights) Sign(effect int32) int { return w.Each[effect].content.Sign() }

// Unweighed returns a space of the same paths without Weights, and without a Statistic.
func (s *Space) Unweighed() (*Space, error) {
	g := *s.Graph
	g.Statistic, g.space = nil, nil
	return g.Space(context.Background()) // whose lattice is known already
}

// takeOutUnit moves the unit of a summed statistic out of the weights. Every walk has just one marked effect, and so
// has that unit as a factor just once.
func (w *Weights) takeOutUnit() {
	g := w.space.Graph
	if !slices.ContainsFunc(g.Effects, func(e Effect) bool { return e.Marked }) {
		return
	}
	unit := g.statisticUnit()
	w.outside = bignum.PowersOf(unit, 1)
	for i, e := range g.Effects {
		if e.Marked {
			w.Each[i].content = new(big.Rat).Quo(w.Each[i].content, unit)
		}
	}
}

// takeOutShared moves out of the weights a factor that all paths to the target share.
//
// Take the steps R, D and X = R + D, with the weights 1/2, 1/4 and 1/4. Had X the weight
// of R times that of D, every path to (x,y) would weigh 2^−x·4^−y. Without that factor,
// the weights are 1, 1 and 2: the numbers are shorter, and need no multiplying.
//
// In general it picks independent steps of which all the others are sums, and divides each
// step's weights by what those give it. It keeps the result if the numbers grow more slowly.
func (w *Weights) takeOutShared(ctx context.Context) {
	const mostSteps, mostTimes = 64, 64 // beyond which it is slow, and seldom gains
	s := w.space
	if s.Target == nil || s.Graph.Starts().Volume() > 1 || len(s.Steps) > mostSteps || len(s.Steps) == 0 {
		return
	}
	contents := make([][]*big.Rat, len(s.Steps))
	for i, own := range w.Each {
		if own.Step != NoStep && !s.Graph.Effects[i].Marked {
			contents[own.Step] = append(contents[own.Step], own.content)
		}
	}
	order := vec.UpTo(len(s.Steps))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Steps[a][0], s.Steps[b][0]) })
	var chosen [][]int
	var units []*big.Rat
	var solver *basis.Solver
	for _, step := range order {
		if more, _ := basis.NewSolver(ctx, append(chosen, s.Steps[step])); more != nil { // an error only loses the gain
			solver, chosen, units = more, append(chosen, s.Steps[step]), append(units, expr.CommonUnit(contents[step]...))
		}
	}
	shared := func(move []int, most int) (powers []bignum.Power, found bool) {
		move = slices.Clone(move)
		s.SetMode(move, 0)
		solution, found := solver.Solve(move)
		times, fit := solution.Ints(most)
		for i := 0; i < len(times) && fit; i++ {
			powers = append(powers, bignum.PowersOf(units[i], times[i])...)
		}
		return powers, found && fit
	}
	if solver == nil {
		return
	}
	less := *w
	less.Each = slices.Clone(w.Each)
	for i, own := range w.Each {
		if own.Step == NoStep {
			continue
		}
		powers, found := shared(s.Steps[own.Step], mostTimes)
		factor, err := bignum.Fraction(work.New(ctx), one, powers)
		if !found || err != nil {
			return
		}
		less.Each[i].content = new(big.Rat).Quo(own.content, factor)
	}
	outside, found := shared(s.Target, far)
	_, before := w.bits()
	if _, after := less.bits(); found && after < before {
		w.Each, w.outside = less.Each, append(w.outside, outside...)
	}
}
