package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file proves that some axes are alike: that exchanging them leaves the problem as it is.
//
// It takes the problem apart into facts, such as "this is a step" or "this box is blocked". Two
// axes are alike if exchanging them turns each fact into a fact. If x is like y and y like z,
// then x is like z, so the axes fall into groups, within which they may be put in any order.
// Facts are compared as text, so it may miss a symmetry, but never sees one that isn't there.

// A fact writes its text, with the axes renamed.
type fact func(rename func(axis int) int) string

// facts is those of a problem.
type facts struct {
	known  map[string]bool
	about  [][]fact        // for each axis, those that mention it
	points []*shape.Points // each a set that must stay as it is; they may be too many for text
	work   int             // bytes of text written, and coordinates read
}

// mostFactWork is about half a second's. Axes that are left by then are taken to be unlike.
const mostFactWork = 1 << 26

func (f *facts) add(axes []int, write fact) {
	f.known[write(func(axis int) int { return axis })] = true
	for _, axis := range axes {
		f.about[axis] = append(f.about[axis], write)
	}
}

// An entry is what a fact says of one axis.
type entry struct {
	axis int
	text string
}

// addEntries adds a fact of some kind that says something of some axes.
func (f *facts) addEntries(kind string, entries []entry) {
	axes := make([]int, len(entries))
	for i, e := range entries {
		axes[i] = e.axis
	}
	f.add(axes, func(rename func(int) int) string {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(rename(a.axis), rename(b.axis)) })
		var text strings.Builder
		text.WriteString(kind)
		for _, e := range entries {
			text.WriteString(" " + strconv.Itoa(rename(e.axis)) + "=" + e.text)
		}
		return text.String()
	})
}

// addCondition adds one whose axes are the point's, and perhaps t and the step's after them.
func (f *facts) addCondition(kind string, c *expr.Condition) {
	axes := len(f.about)
	var about []int
	for _, axis := range c.Reads() {
		if axis != axes {
			about = append(about, axis%(axes+1))
		}
	}
	f.add(about, func(rename func(int) int) string {
		return kind + " " + c.Form(func(axis int) int { return axis/(axes+1)*(axes+1) + rename(axis%(axes+1)) })
	})
}

func (f *facts) addRegion(kind string, r *region.Region) {
	for _, fence := range r.Fences {
		var entries []entry
		for _, term := range fence.Terms {
			entries = append(entries, entry{term.Axis, term.Coef.String()})
		}
		f.addEntries(kind+" fence "+fence.Max.String(), entries)
	}
	for _, box := range r.Boxes {
		var entries []entry
		for axis, lo := range box.Lo {
			if hi := box.Hi[axis]; lo > r.Box.Lo[axis] || hi < r.Box.Hi[axis] {
				entries = append(entries, entry{axis, strconv.Itoa(lo) + ".." + strconv.Itoa(hi)})
			}
		}
		f.addEntries(kind+" box", entries)
	}
	for _, condition := range r.Conditions {
		f.addCondition(kind, condition)
	}
	f.points = append(f.points, &shape.Points{Axes: len(f.about), Coords: r.Points})
}

// hold reports whether the facts are the same with two axes exchanged.
func (f *facts) hold(a, b int) bool {
	exchange := func(axis int) int {
		if axis == a || axis == b {
			return a + b - axis
		}
		return axis
	}
	for _, about := range [][]fact{f.about[a], f.about[b]} {
		for _, write := range about {
			const factWork = 32
			text := write(exchange)
			f.work += factWork + len(text)
			if !f.known[text] {
				return false
			}
		}
	}
	other := make([]int, len(f.about))
	for _, set := range f.points {
		for point := range slices.Chunk(set.Coords, set.Axes) {
			f.work += copy(other, point)
			other[a], other[b] = point[b], point[a]
			if point[a] != point[b] && !set.Contains(other) {
				return false
			}
		}
	}
	return true
}

// groupBy cuts each group into those whose axes are alike.
func groupBy(groups [][]int, alike func(a, b int) bool) (finer [][]int) {
	for _, group := range groups {
		first := len(finer)
		for _, axis := range group {
			i := len(finer) - 1 // alike axes tend to be neighbours
			for i >= first && !alike(finer[i][0], axis) {
				i--
			}
			if i < first {
				i, finer = len(finer), append(finer, nil)
			}
			finer[i] = append(finer[i], axis)
		}
	}
	return finer
}

// groupsByCorners groups the axes by what is quick to compare, such as the starts and the ends.
func (g *Graph) groupsByCorners(ends []stepset.End) [][]int {
	p := &g.Problem
	points := [][]int{g.Starts().Lo, g.Starts().Hi, g.Region.Box.Lo, g.Region.Box.Hi, p.To}
	if p.Steps.Unlisted != nil {
		points = append(points, p.Steps.Unlisted.Lo, p.Steps.Unlisted.Hi)
	}
	for _, end := range ends {
		points = append(points, end.To)
	}
	const manyCoordinates = 1 << 14 // which take long to sort, and seldom have the same sums by chance
	if len(g.Region.Points) > manyCoordinates {
		sums := make([]int, len(p.From))
		for point := range slices.Chunk(g.Region.Points, len(sums)) {
			for axis, x := range point {
				sums[axis] += x
			}
		}
		points = append(points, sums)
	}
	return groupBy([][]int{vec.UpTo(len(p.From))}, func(a, b int) bool {
		return !slices.ContainsFunc(points, func(point []int) bool { return point != nil && point[a] != point[b] })
	})
}

// groupsByRules cuts those groups by all else. It returns false if there is a rule that it can't see into.
func (g *Graph) groupsByRules(groups [][]int) ([][]int, bool) {
	p, axes := &g.Problem, len(g.Problem.From)
	rules := cmp.Or(p.Rules, new(problem.Rules))
	if !g.Region.Transparent() || g.Effects != nil || rules.Shortest || len(rules.Edges) > 0 || g.obstructions != nil ||
		!g.plain && len(p.Via) > 0 {
		return nil, false
	}
	f := &facts{known: map[string]bool{}, about: make([][]fact, axes)}
	names, listed := p.Steps.Names(), p.Steps.Listed()
	if box := boxRound(listed, axes); !p.Steps.Named() && !p.Steps.Planar() && p.Steps.Unlisted == nil && p.Steps.AreBox(box) { // which says it all
		listed, groups = nil, groupBy(groups, func(a, b int) bool { return box.Lo[a] == box.Lo[b] && box.Hi[a] == box.Hi[b] })
	}
	for i, step := range listed {
		var entries []entry
		for axis, x := range step {
			if x != 0 {
				entries = append(entries, entry{axis, strconv.Itoa(x)})
			}
		}
		f.addEntries("step "+names[i:i+1], entries)
	}
	f.addRegion("blocked", &g.Region)
	if g.spread != nil {
		f.addRegion("end", &g.spread.ends)
	}
	for i, test := range rules.Tests() {
		// A test of both the step and the point leads to another mode after each step.
		if reads := test.Condition.Reads(); len(reads) > 0 && reads[0] <= axes && reads[len(reads)-1] > axes {
			return nil, false
		}
		f.addCondition("test "+strconv.Itoa(i), test.Condition)
	}
	return groupBy(groups, func(a, b int) bool { return f.work < mostFactWork && f.hold(a, b) }), true
}

// boxRound returns the least box that holds zero and some steps.
func boxRound(steps [][]int, axes int) polytope.Box {
	box := polytope.Box{Lo: make([]int, axes), Hi: make([]int, axes)}
	for _, step := range steps {
		box.Include(step)
	}
	return box
}
