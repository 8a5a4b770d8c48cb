package compile

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file keeps local patterns out of the automaton, which would have a case for each way that their tests
// might come out together. A forbidden one becomes an obstacle or a closed edge, and the weights and the
// statistic become functions of the point.

// mostLocalTests bounds the patterns times the steps, since each pair is looked at by itself.
const mostLocalTests = 1 << 17

// takeOutLocalForbids turns local forbidden patterns into obstacles and closed edges. It blocks each forbidden point,
// and for each forbidden edge it appends the edge's last point to closed[step]. It returns the patterns that are
// left.
func takeOutLocalForbids(forbid []*pattern.Node, rules *problem.Rules, g *graph.Graph,
	closed [][]int) (rest []*pattern.Node, err error) {
	const mostVainSearches = 8
	var places []*expr.Condition
	readsTime := func(test *pattern.Node) bool { return test.Uses()&expr.UsesTime != 0 }
	all, vainSearches := (&pattern.Node{Op: pattern.Either, Subs: forbid}).Choices(), 0
	for _, choice := range all {
		tests := choice.AppendTests(nil)
		switch reach := choice.Reach(); {
		case tests == nil || slices.ContainsFunc(tests, readsTime):
		case reach == 0 && !rules.Obstructs(): // where a slide passes, no pattern looks
			place, err := choice.Landing(make([]int, g.Axes()), pattern.StartName)
			if err != nil {
				return nil, err
			}
			places = append(places, place)
			continue
		case reach == 1 && vainSearches < mostVainSearches && len(all)*g.Steps.Len() <= mostLocalTests:
			if heads, found := forbiddenEdges(choice, g); found {
				for step, points := range heads {
					closed[step] = append(closed[step], points...)
				}
				continue
			}
			vainSearches++
		}
		rest = append(rest, choice)
	}
	if len(rest) == len(all) {
		return forbid, nil
	}
	if rest != nil { // the choices of one pattern can share their instructions
		rest = []*pattern.Node{{Op: pattern.Either, Subs: rest}}
	}
	if places != nil {
		err = g.Region.Block(&shape.Unless{Condition: expr.AnyOf(g.Axes(), places...).Not()})
	}
	return rest, err
}

// forbiddenEdges returns, for each step, the points on which the step lands when it matches a local pattern. It
// returns false if those points are many. It also does if the pattern closes edges of every step, since package
// simplify may then find a blocked point instead.
func forbiddenEdges(forbidden *pattern.Node, g *graph.Graph) (heads [][]int, found bool) {
	const mostSearches = 64
	if g.Steps.Unlisted != nil {
		return nil, false
	}
	names, searches := g.Steps.Names(), 0
	for step, vector := range g.Steps.Vectors() {
		landing, err := forbidden.Landing(vector, names[step])
		var r region.Region
		if err == nil && !landing.IsNever() {
			err = r.Compile(&shape.Unless{Condition: expr.AllOf(g.Axes(), landing).Not()}, g.Region.Box)
			if searches++; !r.OnlyPoints() || searches > mostSearches {
				return nil, false
			}
		}
		if err != nil {
			return nil, false
		}
		heads = append(heads, r.Points)
	}
	return heads, len(heads) == 1 || slices.ContainsFunc(heads, func(points []int) bool { return len(points) == 0 })
}

// fewestTabled is the number of local scores from which they become tables, if all of them can.
const fewestTabled = 4

// FewestComputed is the number of local scores from which they become functions of the point, even if some fit no
// table. Tests force it down.
var FewestComputed = 9

// A localEffect is what the local scores do to a path as one step lands.
type localEffect struct{ factors, terms []*expr.Value }

// takeOutLocalScores replaces the local patterns of the weights and the statistic by patterns that never match. It
// returns the effect of the local scores at the start, and then after each step. If there are few local scores it
// leaves them and returns nil, since a DP is quicker with a constant weight in each of a few modes.
func takeOutLocalScores(rules *problem.Rules, g *graph.Graph, scored []*pattern.Node) ([]localEffect, error) {
	scores := slices.Concat(rules.Weights, rules.Stats)
	var local []int
	for i, score := range scores {
		if score.Pattern.IsLocal() && score.Pattern.AppendTests(nil) != nil && !score.Value.Divides() {
			local = append(local, i)
		}
	}
	if len(local) < fewestTabled || len(local)*g.Steps.Len() > mostLocalTests {
		return nil, nil
	}
	var effects []localEffect
	names := string(rune(pattern.StartName)) + g.Steps.Names()
	for step, vector := range slices.Insert(slices.Clone(g.Steps.Vectors()), 0, make([]int, g.Axes())) {
		weights, stats := newCases(g, 1, (*big.Rat).Mul), newCases(g, 0, (*big.Rat).Add)
		for _, i := range local {
			landing, landingErr := scores[i].Pattern.Landing(vector, names[step])
			value, valueErr := scores[i].ValueAfter(vector)
			switch isWeight := i < len(rules.Weights); {
			case landingErr != nil || valueErr != nil:
				return nil, cmp.Or(landingErr, valueErr)
			case landing.IsNever():
			case isWeight && weights.add(landing, value), !isWeight && stats.add(landing, value):
				noteDivisor(rules, g, i, value)
			}
		}
		if len(weights.others)+len(stats.others) > 0 && len(local) < FewestComputed {
			return nil, nil
		}
		effects = append(effects, localEffect{weights.values(), stats.values()})
	}
	for _, i := range local {
		scored[i] = &pattern.Node{Op: pattern.Either}
	}
	return effects, nil
}

// cases gathers values, each of which applies where a condition holds. Constants that apply at a few points
// go into a table, so that a DP needs one look at each point, however many they are.
type cases struct {
	box      polytope.Box
	identity *expr.Value // the value where no case applies
	combine  func(z, x, y *big.Rat) *big.Rat
	tables   []*table
	others   []*expr.Value
}

// A table has the cases whose conditions read the same axes.
type table struct {
	axes    []int
	points  [][]int // on those axes
	values  []*big.Rat
	placeOf vec.Index
	singly  []*expr.Value // the same cases, in case the points are too far apart for a lookup
}

func newCases(g *graph.Graph, identity int64, combine func(z, x, y *big.Rat) *big.Rat) *cases {
	return &cases{box: g.PlacesAndTimes(), identity: expr.Constant(identity, 1), combine: combine}
}

// add adds a value that applies where a condition holds. It returns false if the condition is seen to hold nowhere.
func (c *cases) add(condition *expr.Condition, value *expr.Value) bool {
	points, listed := pointsWhere(condition, c.box)
	if listed && points == nil {
		return false
	}
	chosen, axes := condition.Choose(value, c.identity), condition.Reads()
	if !listed || value.Varies() {
		c.others = append(c.others, chosen)
		return true
	}
	i := slices.IndexFunc(c.tables, func(t *table) bool { return slices.Equal(t.axes, axes) })
	if i < 0 {
		i, c.tables = len(c.tables), append(c.tables, &table{axes: axes})
	}
	t := c.tables[i]
	t.singly = append(t.singly, chosen)
	for _, point := range points {
		if place, isNew := t.placeOf.Add(point); isNew {
			t.points, t.values = append(t.points, point), append(t.values, value.Content())
		} else {
			t.values[place] = c.combine(new(big.Rat), t.values[place], value.Content())
		}
	}
	return true
}

// values returns values whose product, or for a statistic whose sum, is the value of all the cases.
func (c *cases) values() []*expr.Value {
	values := c.others
	for _, t := range c.tables {
		if lookup := expr.Lookup(t.axes, t.points, t.values, c.identity.Content()); lookup != nil {
			values = append(values, lookup)
		} else {
			values = append(values, t.singly...)
		}
	}
	return values
}

// pointsWhere lists the points of a box at which a condition holds, by their coordinates on the axes that it reads.
// It returns false if they are many.
func pointsWhere(condition *expr.Condition, box polytope.Box) (points [][]int, listed bool) {
	const mostPoints, operations = 1 << 10, 1 << 16
	axes := condition.Reads()
	listed = condition.Search(box.Lo, box.Hi, operations).Boxes(box.Lo, box.Hi, expr.Holds, func(lo, hi []int) bool {
		var own polytope.Box
		for _, axis := range axes {
			own.Lo, own.Hi = append(own.Lo, lo[axis]), append(own.Hi, hi[axis])
		}
		for point, more := slices.Clone(own.Lo), true; more && len(points) <= mostPoints; more = own.Next(point) {
			points = append(points, slices.Clone(point))
		}
		return len(points) <= mostPoints
	})
	return points, listed
}
