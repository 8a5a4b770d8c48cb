package symmetry

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A quotient is a graph whose axes fall into groups that are interchangeable. Points that differ only in
// the order of their coordinates within each group make an [Orbit], and as many paths lead
// to each of them. So this is a smaller graph for the same count, with a state for each
// orbit and mode. Unit steps to (2,2,2) pass 27 points, but only 10 orbits:
//
//	level   0    1    2    3    4    5    6
//	        000  001  002  012  022  122  222
//	                  011  111  112
//
// From 001, one step leads into 002 and two lead into 011. It is immutable.
type quotient struct {
	Groups [][]int // of axes, each ascending
	// Paths end on no level before First or after Last. Levels are the graph's own only if it has a length.
	First, Last int
	// LongestRise bounds the levels that a step climbs.
	LongestRise int
	// Reversible is true if paths go from one point to one other, with no rule but the obstacles.
	Reversible bool

	graph      *graph.Graph
	timed      bool
	lowestRise int   // of a kind of step, or 0 if there is none
	grade      []int // for each group: the levels that +1 on one of its axes climbs, unless timed
	kinds      []stepKind
	arcs       [][][]graph.Arc // for each mode and kind
	bounds     polytope.Box    // of the coordinates in each group
	starts     polytope.Box    // likewise
	blocks     func(sorted []int) bool
	arrivals   []arrival
	weights    *weights
}

// A stepKind is the steps that are the same but for the order of interchangeable axes.
type stepKind struct {
	step    int // one of them
	changes []change
}

// A change adds a number to some of a group's axes. The sum of all the counts is not 0.
type change struct{ group, by, count int }

// anyCount is the count of a change in Unlisted steps, which may move any number of axes.
const anyCount = -1

// newQuotient returns the quotient of a graph, or nil if too few of its axes are interchangeable. For a
// cover, each of the given ends must stay as it is too. The graph must not be Unreachable.
func newQuotient(g *graph.Graph, ends []stepset.End) *quotient {
	const leastOrders = 6 // the least symmetry that may repay a hash table: that of three axes
	if g.Axes() < 3 {
		return nil
	}
	s := &quotient{graph: g, Groups: groupsByCorners(g, ends)}
	if s.orders() < leastOrders {
		return nil
	}
	classes := stepClasses(g)
	s.Groups = groupsByRules(g, classes, s.Groups)
	if s.orders() < leastOrders || !s.setLevels(ends) {
		return nil
	}
	s.Reversible = g.IsPlain() && g.Target() != nil && ends == nil
	s.bounds, s.starts = s.common(g.Region.Bounds()), s.common(g.Starts())
	s.blocks = g.Region.WithFences(s.sortedFences(&g.Region)).Tester()
	s.setKinds(classes)
	s.setArrivals(ends)
	return s
}

// setWeights gives the quotient the graph's weights, if it has any.
func (s *quotient) setWeights() (err error) {
	if !s.graph.IsWeighted() {
		return nil
	}
	s.weights, err = newWeights(s.graph, max(s.lowestRise, 1))
	return err
}

// orders returns in how many ways the interchangeable axes can be ordered, which no orbit's size exceeds.
func (s *quotient) orders() float64 {
	orders := 1.0
	for _, group := range s.Groups {
		if box := s.graph.Region.Box; box.Lo[group[0]] < box.Hi[group[0]] { // or else all orders give one point
			orders *= math.Gamma(float64(len(group) + 1))
		}
	}
	return min(orders, math.MaxFloat64)
}

// describe tells people which axes are interchangeable.
func (s *quotient) describe() string {
	var sizes []string
	for _, group := range s.Groups {
		if len(group) > 1 {
			sizes = append(sizes, strconv.Itoa(len(group)))
		}
	}
	return strings.Join(sizes, " and ") + " interchangeable axes"
}

// common returns for each group the part of a box's sides that all its axes have.
func (s *quotient) common(box polytope.Box) (sides polytope.Box) {
	for _, group := range s.Groups {
		lo, hi := math.MinInt, math.MaxInt
		for _, axis := range group {
			lo, hi = max(lo, box.Lo[axis]), min(hi, box.Hi[axis])
		}
		sides.Lo, sides.Hi = append(sides.Lo, lo), append(sides.Hi, hi)
	}
	return sides
}

// sortedFences returns the half-spaces whose coefficients ascend within each group. A point
// that ascends likewise is within all the others if it is within those, by the
// rearrangement inequality. Of the 552 half-spaces of max(*)−min(*) ≤ 3 in 24 axes, one is left.
func (s *quotient) sortedFences(r *region.Region) []polytope.Fence {
	zero := new(big.Int)
	return slices.DeleteFunc(slices.Clone(r.Fences), func(fence polytope.Fence) bool {
		coef := slices.Repeat([]*big.Int{zero}, len(r.Box.Lo))
		for _, term := range fence.Terms {
			coef[term.Axis] = term.Coef
		}
		return slices.ContainsFunc(s.Groups, func(group []int) bool {
			return !slices.IsSortedFunc(group, func(a, b int) int { return coef[a].Cmp(coef[b]) })
		})
	})
}

// setLevels finds levels that are the same all over an orbit, or returns false if they are too many.
func (s *quotient) setLevels(ends []stepset.End) bool {
	g := s.graph
	s.timed, s.Last = g.Leveled().Timed || g.ReadsTime(), g.Last()
	if s.timed {
		s.First = max(g.Length, 0)
		for _, end := range ends {
			s.First, s.Last = 0, max(s.Last, end.Length)
		}
		return true
	}
	const mostGrade = 1 << 40 // so that the rise of an Unlisted step fits a word
	grade, same := s.evenGrade()
	ints, fits := grade.Ints(mostGrade)
	if !fits {
		return false
	}
	for _, group := range s.Groups {
		s.grade = append(s.grade, ints[group[0]])
	}
	height := polytope.Fence{Max: new(big.Int)}
	for axis := range grade {
		height.Terms = append(height.Terms, polytope.Term{Axis: axis, Coef: &grade[axis]})
	}
	// Unless there is a better bound, the highest corner of the region is one.
	last := height.Facing(height.Max).Least(g.Region.Box)
	last.Neg(last)
	lowest := height.Least(g.Starts())
	if last.Sub(last, lowest).Cmp(big.NewInt(polytope.MaxCoordinate)) > 0 {
		return false
	}
	if g.Spread == nil {
		last.Sub(grade.Dot(g.Target()), lowest)
	} else if same && g.Steps.Len() > 0 {
		last.Mul(big.NewInt(int64(s.Last)), g.Steps.Divisor())
	}
	s.Last = int(last.Int64())
	return last.IsInt64() && s.Last <= polytope.MaxCoordinate
}

// evenGrade returns the steps' grade if it is the same on interchangeable axes. Otherwise it returns a
// multiple of its mean over all their orders, which is a grade too.
func (s *quotient) evenGrade() (_ basis.Vector, same bool) {
	grade := s.graph.Steps.Grade()
	if len(groupBy(s.Groups, func(a, b int) bool { return grade[a].Cmp(&grade[b]) == 0 })) == len(s.Groups) {
		return grade, true
	}
	even, multiple := make(basis.Vector, len(grade)), big.NewInt(1)
	for _, group := range s.Groups {
		multiple.Mul(multiple, big.NewInt(int64(len(group))))
	}
	for _, group := range s.Groups {
		sum := new(big.Int)
		for _, axis := range group {
			sum.Add(sum, &grade[axis])
		}
		sum.Quo(sum.Mul(sum, multiple), big.NewInt(int64(len(group))))
		for _, axis := range group {
			even[axis].Set(sum)
		}
	}
	return even, false
}

// setKinds sorts the steps into kinds, and leaves out those that climb past the last level.
func (s *quotient) setKinds(classes []int) {
	steps := s.graph.Steps
	var seen vec.Index
	for i, step := range steps.Listed() {
		kind, key := stepKind{step: i}, []int{classes[i]}
		for _, tie := range s.orbitOf(step) {
			if tie.Value != 0 {
				kind.changes = append(kind.changes, change{tie.Group, tie.Value, tie.Count})
				key = append(key, tie.Group, tie.Value, tie.Count)
			}
		}
		if _, isNew := seen.Add(key); isNew {
			s.addKind(kind)
		}
	}
	if steps.Unlisted != nil {
		kind, sides := stepKind{step: len(steps.Listed())}, s.common(steps.Unlisted.Box)
		for group := range s.Groups {
			for _, by := range []int{sides.Lo[group], sides.Hi[group]} {
				if by != 0 {
					kind.changes = append(kind.changes, change{group, by, anyCount})
				}
			}
		}
		s.addKind(kind)
	}
	for _, mode := range s.graph.Modes {
		own := make([][]graph.Arc, len(s.kinds))
		for i, kind := range s.kinds {
			own[i] = mode.ArcsBy(kind.step)
		}
		s.arcs = append(s.arcs, own)
	}
}

func (s *quotient) addKind(kind stepKind) {
	rise, free := big.NewInt(1), false
	if !s.timed {
		rise.SetInt64(0)
		for _, c := range kind.changes {
			free = c.count == anyCount
			moved := big.NewInt(int64(s.most(c)))
			rise.Add(rise, moved.Mul(moved.Mul(moved, big.NewInt(int64(c.by))), big.NewInt(int64(s.grade[c.group]))))
		}
	}
	if free || rise.Cmp(big.NewInt(int64(s.Last))) <= 0 {
		s.kinds, s.LongestRise = append(s.kinds, kind), max(s.LongestRise, int(rise.Int64()))
		s.lowestRise = min(cmp.Or(s.lowestRise, math.MaxInt), int(rise.Int64()))
	}
}

// most returns how many axes a change may move.
func (s *quotient) most(c change) int {
	if c.count == anyCount {
		return len(s.Groups[c.group])
	}
	return c.count
}

// orbitOf returns a point's orbit.
func (s *quotient) orbitOf(point []int) (orbit Orbit) {
	for group, axes := range s.Groups {
		for _, axis := range axes {
			orbit, _ = orbit.with(Tie{group, point[axis], 1})
		}
	}
	return orbit
}
