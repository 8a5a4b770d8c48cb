package graph

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// valueModes lets a search tell paths apart by their statistic, if only some values count. It numbers each pair of a
// mode and a value as the search meets the pair, and the search uses those numbers as its modes. A nil *valueModes
// leaves the modes as they are.
type valueModes struct {
	graph            *Graph
	pairs            []valueMode
	placeOf          map[string]int
	mayRise, mayFall bool // once a path has started
	// Values that differ by a multiple of period have the same future: all of them, or else those from tail up.
	period, tail *big.Rat
}

type valueMode struct {
	mode  int
	value *big.Rat
}

// none is the mode before a path starts, and after it has left the range for good.
const none = -1

func newValueModes(g *Graph) (*valueModes, error) {
	v, box := &valueModes{graph: g, placeOf: map[string]int{}}, g.PlacesAndTimes()
	isLater := make([]bool, len(g.Effects))
	for _, mode := range g.Modes {
		isLater[mode.AtEnd] = true
	}
	for i, e := range g.Effects {
		if e.Step == NoStep && !isLater[i] {
			continue
		}
		evaluator, err := e.Adds.Compile(box.Lo, box.Hi)
		if err != nil {
			return nil, err
		}
		for _, extreme := range []*big.Int{evaluator.Least, evaluator.Most} {
			sign := extreme.Sign() * e.Adds.Content().Sign()
			v.mayRise, v.mayFall = v.mayRise || sign > 0, v.mayFall || sign < 0
		}
	}
	unit := g.statisticUnit()
	if from, period := g.Statistic.Tail(unit); period > 0 && (from == math.MinInt || !v.mayFall) {
		v.period = new(big.Rat).Mul(unit, big.NewRat(int64(period), 1))
		if from != math.MinInt {
			v.tail = new(big.Rat).Mul(unit, big.NewRat(int64(from), 1))
		}
	}
	return v, nil
}

// own returns the graph's mode in a pair.
func (v *valueModes) own(pair int) int {
	if v == nil {
		return pair
	}
	return v.pairs[pair].mode
}

// after returns the pair of a path after an arc or a start, given the pair before, and the mode and the effect that
// the arc has. It returns none if the statistic can never again be in the range.
func (v *valueModes) after(pair, mode int, effect int32, at []int) int {
	if v == nil {
		return mode
	}
	value, wanted := new(big.Rat), v.graph.Statistic
	if pair != none {
		value = v.pairs[pair].value
	}
	value = v.graph.plus(value, effect, at)
	tooLow, tooHigh := wanted.Below(value), wanted.Above(value)
	if tooLow && !v.mayRise || tooHigh && !v.mayFall {
		return none
	}
	if !tooLow && !v.mayFall && wanted.Max == nil && wanted.Test == nil { // all higher values have the same future
		value = wanted.Min
	}
	if v.period != nil && (v.tail == nil || value.Cmp(v.tail) > 0) {
		turns := new(big.Rat).Sub(value, cmp.Or(v.tail, new(big.Rat)))
		turns.Quo(turns, v.period)
		turns.SetInt(new(big.Int).Div(turns.Num(), turns.Denom()))
		value = new(big.Rat).Sub(value, turns.Mul(turns, v.period))
	}
	key := strconv.Itoa(mode) + " " + value.RatString()
	if _, known := v.placeOf[key]; !known {
		v.placeOf[key], v.pairs = len(v.pairs), append(v.pairs, valueMode{mode, value})
	}
	return v.placeOf[key]
}

// mayEnd reports whether a path that ends at a point and t has a value in the range.
func (v *valueModes) mayEnd(pair int, at []int) bool {
	return v == nil || v.graph.Wants(v.graph.plus(v.pairs[pair].value, v.graph.Modes[v.own(pair)].AtEnd, at))
}

func (v *valueModes) bytes() int {
	const pairBytes = 250
	if v == nil {
		return 0
	}
	return pairBytes * len(v.pairs)
}
